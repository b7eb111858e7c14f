import { expect } from '@open-wc/testing';
import { assetsIn } from '../../../src/elements/shared/files/opener.js';
import { createProject, Editor, limits } from '../../../src/index.js';
import {
  answer,
  asksBeforeLeaving,
  catchDownloads,
  click,
  find,
  findAll,
  isFirefox,
  makeFolder,
  mount,
  OLD_PROJECT,
  press,
  projectText,
  replace,
  ROCK,
  rockName,
  typeInName,
  until,
} from './rig.js';

const itWithHandles = isFirefox ? it.skip : it;
const textAt = async (url: string) => (await fetch(url)).text();

describe('<scene-editor> saving', () => {
  it('downloads on Ctrl+S, with the text that is still being typed', async () => {
    const element = await mount();
    const downloads = catchDownloads();
    await typeInName(element, 'et');
    await press('Control', 's');
    await until(() => downloads.length && !element.dirty);
    expect([downloads[0].name, await downloads[0].text]).to.eql([
      'data.json',
      projectText('Rocket'),
    ]);
  });

  it('lets the page store the text, and keeps edits made meanwhile unsaved', async () => {
    const element = await mount();
    const downloads = catchDownloads();
    const stored: string[] = [];
    element.addEventListener('save', ({ detail }: any) =>
      detail.waitUntil(Promise.resolve(stored.push(detail.text))),
    );
    element.editor.rename(ROCK, 'A');
    const saved = element.save();
    element.editor.rename(ROCK, 'B');
    expect([await saved, element.dirty, stored, downloads]).to.eql([
      true,
      true,
      [projectText('A')],
      [],
    ]);
    element.editor.undo();
    expect(element.dirty).to.equal(false);
  });

  it('shows a save that hangs, offers a way on, and takes the late answer', async () => {
    const element = await mount();
    const { setTimeout } = window;
    let stall!: () => void;
    replace(window, 'setTimeout', (run: () => void, ms: number) =>
      ms === 10_000 ? ((stall = run), 0) : setTimeout(run, ms),
    );
    let finish!: (value?: unknown) => void;
    element.addEventListener('save', ({ detail }) =>
      detail.waitUntil(new Promise((resolve) => (finish = resolve))),
    );
    element.editor.rename(ROCK, 'A');
    const saved = element.save();
    expect(element.matches(':state(saving)')).to.equal(true);
    await find(element, '.banner', 'Saving');
    stall();
    const downloads = catchDownloads();
    await answer(element, 'Download a copy');
    expect([await downloads[0].text, element.dirty]).to.eql([projectText('A'), true]);
    finish();
    expect([await saved, element.matches(':state(saving), :state(dirty)')]).to.eql([true, false]);
    await element.updateComplete;
    expect(findAll(element, '[part=banner]')).to.eql([]);
  });

  it('saves again while an earlier request hangs', async () => {
    const element = await mount();
    const answers = [new Promise(() => {}), Promise.resolve()];
    element.addEventListener('save', ({ detail }: any) => detail.waitUntil(answers.shift()));
    element.editor.rename(ROCK, 'A');
    void element.save();
    expect([await element.save(), element.dirty]).to.eql([true, false]);
  });

  itWithHandles('leaves the last of several quick saves on disk, without asking', async () => {
    const disk = await makeFolder({ 'data.json': projectText() });
    const element = await mount();
    await element.open();
    const saves = ['A', 'B', 'C'].map(
      (name) => (element.editor.rename(ROCK, name), element.save()),
    );
    await Promise.all(saves);
    expect([await disk.read('data.json'), element.dirty]).to.eql([projectText('C'), false]);
  });

  it('refuses a waitUntil that comes too late to be heard', async () => {
    const element = await mount();
    let waitUntil!: (stored: Promise<unknown>) => void;
    element.addEventListener('save', (event) => {
      event.preventDefault();
      ({ waitUntil } = (event as CustomEvent).detail);
    });
    await element.save();
    expect(() => waitUntil(Promise.resolve())).to.throw('before');
  });

  it('stays unsaved when the page only cancels the event', async () => {
    const element = await mount();
    const downloads = catchDownloads();
    element.addEventListener('save', (event) => event.preventDefault());
    element.editor.rename(ROCK, 'A');
    expect([await element.save(), element.dirty, downloads]).to.eql([false, true, []]);
  });

  const failures: [string, () => Promise<unknown>][] = [
    ['Offline', () => Promise.reject(new Error('Offline'))],
    ['503', async () => new Response('', { status: 503 })],
  ];
  for (const [cause, store] of failures) {
    it(`keeps the edits and says so when the page’s save fails: ${cause}`, async () => {
      const element = await mount();
      const downloads = catchDownloads();
      element.addEventListener('save', ({ detail }: any) => detail.waitUntil(store()));
      element.editor.rename(ROCK, 'A');
      expect(await element.save()).to.equal(false);
      await find(element, 'dialog', cause);
      await answer(element, 'Download a copy');
      await until(() => downloads.length);
      expect([await downloads[0].text, element.dirty]).to.eql([projectText('A'), true]);
    });
  }

  it('asks before the page is left, for a half-typed field too, unless ephemeral', async () => {
    const element = await mount();
    expect(asksBeforeLeaving()).to.equal(false);
    await typeInName(element, 'et');
    expect(asksBeforeLeaving()).to.equal(true);
    element.ephemeral = true;
    expect(asksBeforeLeaving()).to.equal(false);
  });

  it('does not ask a viewer about a converted project', async () => {
    await mount('<scene-editor readonly></scene-editor>', OLD_PROJECT);
    expect(asksBeforeLeaving()).to.equal(false);
  });

  itWithHandles(
    'writes back to the opened file, and asks if it is no longer a project',
    async () => {
      const disk = await makeFolder({ 'level.json': projectText('Disk') });
      const element = await mount();
      await element.open();
      for (const name of ['A', 'B']) {
        element.editor.rename(ROCK, name);
        await element.save();
        expect([await disk.read('level.json'), element.dirty]).to.eql([projectText(name), false]);
      }

      await disk.write('level.json', 'Notes');
      element.editor.rename(ROCK, 'Mine');
      const cancelled = element.save();
      await answer(element, 'Cancel');
      expect([await cancelled, await disk.read('level.json')]).to.eql([false, 'Notes']);
      const saved = element.save();
      await answer(element, 'Overwrite');
      expect([await saved, await disk.read('level.json')]).to.eql([true, projectText('Mine')]);
    },
  );

  itWithHandles('keeps the edits and the file when writing is refused', async () => {
    const disk = await makeFolder({ 'data.json': projectText() });
    const element = await mount();
    await element.open();
    element.editor.rename(ROCK, 'A');
    replace(FileSystemFileHandle.prototype, 'createWritable', () =>
      Promise.reject(new Error('Denied')),
    );
    await element.save();
    await find(element, 'dialog', 'Denied');
    expect([element.dirty, await disk.read('data.json')]).to.eql([true, projectText()]);
  });

  it('never writes another project to the opened file', async () => {
    const disk = await makeFolder({ 'data.json': projectText('Disk'), 'assets/a.png': 'a' });
    const element = await mount();
    const downloads = catchDownloads();
    await element.openFolder();
    element.editor.open(createProject());
    await element.save();
    expect([downloads.length, await disk.read('data.json')]).to.eql([1, projectText('Disk')]);
  });

  it('reports on a converted file, and never writes over it', async () => {
    const disk = await makeFolder({ 'data.json': OLD_PROJECT });
    const element = await mount();
    const downloads = catchDownloads();
    await element.open();
    await find(element, 'dialog', 'older dacha');
    expect(element.dirty).to.equal(true);
    await element.save();
    expect([downloads[0].name, await disk.read('data.json')]).to.eql([
      'data-converted.json',
      OLD_PROJECT,
    ]);
  });
});

describe('<scene-editor> opening', () => {
  it('asks before it replaces unsaved edits', async () => {
    await makeFolder({ 'data.json': projectText('Disk') });
    const element = await mount();
    const downloads = catchDownloads();
    element.editor.rename(ROCK, 'A');
    const cancelled = element.open();
    await answer(element, 'Cancel');
    expect([await cancelled, rockName(element)]).to.eql([false, 'A']);

    const opened = element.open();
    await answer(element, 'Save');
    expect([await opened, rockName(element)]).to.eql([true, 'Disk']);
    expect(await downloads[0].text).to.equal(projectText('A'));

    element.editor.rename(ROCK, 'B');
    let inputs = 0;
    element.addEventListener('input', () => inputs++);
    element.editor.request({ action: 'new' });
    await answer(element, 'Discard');
    await until(() => element.editor.stage!.children(null)[0]?.name === 'Camera');
    expect([inputs, downloads.length]).to.eql([1, 1]);
  });

  itWithHandles(
    'shows the saved edits when the file being opened is the one just saved',
    async () => {
      await makeFolder({ 'data.json': projectText() });
      const element = await mount();
      await element.open();
      element.editor.rename(ROCK, 'A');
      const opened = element.open();
      await answer(element, 'Save');
      expect([await opened, rockName(element)]).to.eql([true, 'A']);
    },
  );

  it('explains a file that it cannot read, and keeps the open project', async () => {
    await makeFolder({ 'data.json': new Uint8Array([0xff, 0xfe, 0x7b, 0]) });
    const element = await mount();
    expect(await element.open()).to.equal(false);
    await find(element, 'dialog', 'not UTF-8');
    expect(rockName(element)).to.equal('Rock');
  });

  it('refuses too large a file without reading it', async () => {
    await makeFolder({ 'data.json': projectText() });
    const element = await mount();
    replace(Blob.prototype, 'arrayBuffer', () => expect.fail('It read the file'));
    replace(limits, 'textLength', 10);
    await element.open();
    await find(element, 'dialog', 'past the limit');
  });

  it('finds the project and its assets in a game’s repository', async () => {
    await makeFolder({
      'package.json': '{}',
      'data/data.json': projectText('Source'),
      'data/assets/art/big rock#1.png': 'pixels',
      'dist/data.json': projectText('Built'),
      'node_modules/game/data.json': projectText('Dependency'),
    });
    const element = await mount();
    await element.openFolder();
    const { assets } = element.editor;
    expect([rockName(element), await assets.list()]).to.eql(['Source', ['art/big rock#1.png']]);
    expect(await textAt(await assets.url('art\\big rock#1.png'))).to.equal('pixels');
    element.value = projectText();
    expect(assets.folder).to.equal(undefined);
  });

  it('asks which of several projects', async () => {
    await makeFolder({ 'a/data.json': projectText('A'), 'b/level.json': projectText('B') });
    const element = await mount();
    const opened = element.openFolder();
    await click(await find(element, 'dialog button', 'b/level.json'));
    expect([await opened, rockName(element)]).to.eql([true, 'B']);
  });

  itWithHandles('offers to start a project in a folder that has none', async () => {
    const disk = await makeFolder({ 'notes.txt': 'ideas' });
    const element = await mount();
    const opened = element.openFolder();
    await answer(element, 'Create project');
    expect([await opened, element.dirty]).to.eql([true, false]);
    expect(await disk.read('data.json')).to.equal(element.value);
    await element.editor.assets.write('tiles/grass.png', new Blob(['grass']));
    element.editor.createScene('Cave');
    await element.save();
    expect(await disk.read('assets/tiles/grass.png')).to.equal('grass');
    expect(await disk.read('data.json')).to.include('Cave');
  });

  it('takes the images in a folder with no project as the new one’s assets', async () => {
    await makeFolder({ 'art/rock.png': 'pixels' });
    const element = await mount();
    const opened = element.openFolder();
    await answer(element, 'Create project');
    await opened;
    expect(await element.editor.assets.list()).to.include('art/rock.png');
  });

  itWithHandles('uploads into the folder without replacing a file', async () => {
    const disk = await makeFolder({ 'data.json': projectText(), 'assets/a.png': 'old' });
    const element = await mount();
    await element.openFolder();
    expect(await element.editor.assets.upload(new File(['new'], 'a.png'))).to.equal('a-2.png');
    expect([await disk.read('assets/a.png'), await disk.read('assets/a-2.png')]).to.eql([
      'old',
      'new',
    ]);
  });

  itWithHandles('finds new and changed files when the window regains the focus', async () => {
    const files = { 'data.json': projectText(), 'assets/a.png': 'old', 'assets/same.png': 'same' };
    const disk = await makeFolder(files);
    const element = await mount();
    await element.openFolder();
    const { assets } = element.editor;
    const [same] = await Promise.all([assets.url('same.png'), assets.url('a.png')]);
    await disk.write('assets/a.png', 'repainted');
    await disk.write('assets/art/b.png', 'new');
    dispatchEvent(new Event('focus'));
    await until(async () => (await assets.list()).includes('art/b.png'));
    expect(await textAt(await assets.url('a.png'))).to.equal('repainted');
    expect(await assets.url('same.png')).to.equal(same);
  });

  it('uses a folder that it cannot write to, and keeps an upload in the page', async () => {
    const entries = ['game/src/data.json', 'game/public/assets/a.png'].map((path) => ({
      path,
      file: new File([path], path.split('/').pop()!),
    }));
    const editor = new Editor();
    const { assets } = editor;
    assets.folder = assetsIn({ entries }, entries[0].path);
    await assets.upload(new File(['new'], 'b.png'));
    expect([await assets.list(), assets.held.unsaved]).to.eql([['a.png', 'b.png'], ['b.png']]);
    expect(await textAt(await assets.url('b.png'))).to.equal('new');
  });
});
