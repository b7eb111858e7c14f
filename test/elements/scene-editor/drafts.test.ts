import { expect } from '@open-wc/testing';
import { clear, keys, set, values } from 'idb-keyval';
import { database as store } from '../../../src/elements/scene-editor/drafts/database.js';
import { draftFromText } from '../../../src/elements/scene-editor/drafts/draft-text.js';
import { lastingStore } from '../../../src/elements/scene-editor/drafts/lasting-store.js';
import {
  answer,
  catchDownloads,
  click,
  find,
  findAll,
  isFirefox,
  makeFolder,
  mount,
  OLD_PROJECT,
  openPage,
  projectText,
  replace,
  ROCK,
  rockName,
  until,
} from './rig.js';
import { storedTexts } from './stored-drafts.js';

const EDITOR = '<scene-editor draft="level"></scene-editor>';
const untilStored = (...texts: string[]) =>
  until(async () => String(await storedTexts()) === String(texts));

async function leaveDraft(name: string) {
  const element = await mount(EDITOR);
  element.editor.rename(ROCK, name);
  element.remove();
}

/** Storage is used in turn, so this waits for every search that has begun. */
async function offers(element: any) {
  await lastingStore.abandoned('');
  await element.updateComplete;
  return element.shadowRoot.querySelectorAll('.banner').length;
}

describe('<scene-editor> drafts', () => {
  beforeEach(async () => {
    await lastingStore.abandoned('');
    await clear(store);
  });

  it('offers edits back after the page is gone', async () => {
    const page = await openPage(`<script type="module" src="/src/index.ts"></script>${EDITOR}`);
    const first = page.document.querySelector('scene-editor');
    first.value = projectText();
    first.editor.rename(ROCK, 'Draft');
    await untilStored(projectText('Draft'));
    page.frameElement.remove();
    await until(async () => (await lastingStore.abandoned('level')).length);

    const element = await mount(EDITOR);
    await find(element, '.banner', 'Unsaved changes');
    expect(rockName(element)).to.equal('Rock');
    await answer(element, 'Restore');
    await until(() => rockName(element) === 'Draft' && element.dirty);
    catchDownloads();
    await element.save();
    await untilStored();
  });

  it('commits a waiting edit in the very task in which the page goes', async () => {
    const element = await mount(EDITOR);
    element.editor.rename(ROCK, 'Early');
    await untilStored(projectText('Early'));
    const { commit } = IDBTransaction.prototype;
    let commits = 0;
    replace(IDBTransaction.prototype, 'commit', function (this: IDBTransaction) {
      commits++;
      commit.call(this);
    });
    element.editor.rename(ROCK, 'Last');
    dispatchEvent(new Event('pagehide'));
    // A closing page runs microtasks, but no further task.
    for (let microtask = 0; microtask < 10; microtask++) await undefined;
    expect(commits).to.equal(1);
    await untilStored(projectText('Last'));
  });

  it('waits for a pause in the edits, but not for ever', async () => {
    const element = await mount(EDITOR);
    const waits: number[] = [];
    let now = 0;
    const { setTimeout } = window;
    replace(performance, 'now', () => now);
    replace(window, 'setTimeout', (run: () => void, ms: number) => {
      if (ms > 400 && ms < 1100) waits.push(Math.round(ms / 100));
      return setTimeout(run, ms);
    });
    for (now of [0, 900, 9500]) element.editor.rename(ROCK, `At ${now}`);
    expect(waits).to.eql([10, 10, 5]);
    element.editor.markSaved();
  });

  it('drops the draft when it is discarded or undone', async () => {
    await leaveDraft('Draft');
    const element = await mount(EDITOR);
    await answer(element, 'Discard');
    await untilStored();
    element.editor.rename(ROCK, 'A');
    await untilStored(projectText('A'));
    element.editor.undo();
    await untilStored();
  });

  it('keeps two tabs’ drafts apart, and offers neither to the other', async () => {
    const page = await openPage(`<script type="module" src="/src/index.ts"></script>${EDITOR}`);
    const other = page.document.querySelector('scene-editor');
    other.value = projectText();
    other.editor.rename(ROCK, 'A');
    await untilStored(projectText('A'));
    const element = await mount(EDITOR);
    expect(await offers(element)).to.equal(0);
    element.editor.rename(ROCK, 'B');
    await untilStored(projectText('A'), projectText('B'));
    element.editor.markSaved();
    await untilStored(projectText('A'));
  });

  it('offers each of two drafts with what it holds, and discards the one that is meant', async () => {
    await leaveDraft('Pebble');
    await leaveDraft('Boulder');
    const element = await mount(EDITOR);
    await find(element, '.banner', 'Changed: Boulder');
    await click(await find(await find(element, '.banner', 'Changed: Pebble'), 'button', 'Discard'));
    await untilStored(projectText('Boulder'));
    expect(await offers(element)).to.equal(1);
  });

  async function leaveFolderDraft() {
    const disk = await makeFolder({ 'data.json': projectText(), 'assets/a.png': 'a' });
    const first = await mount(EDITOR);
    await first.openFolder();
    first.editor.rename(ROCK, 'Draft');
    first.remove();
    return disk;
  }

  it('restores a folder’s draft with its assets, and saves back to its file', async function () {
    // Firefox has no folder picker that gives a handle, so a draft has none to keep.
    if (isFirefox) this.skip();
    const disk = await leaveFolderDraft();
    const element = await mount(EDITOR, projectText('Demo'));
    replace(window, 'showDirectoryPicker', () => expect.fail('It asked for the folder'));
    await answer(element, 'Restore');
    await until(() => element.editor.assets.folder);
    expect(await element.editor.assets.list()).to.eql(['a.png']);
    expect([await element.save(), await disk.read('data.json')]).to.eql([
      true,
      projectText('Draft'),
    ]);
  });

  it('asks before a folder’s draft overwrites a file that has changed since', async function () {
    // Firefox has no folder picker that gives a handle, so a draft has none to keep.
    if (isFirefox) this.skip();
    const disk = await leaveFolderDraft();
    await disk.write('data.json', projectText('Theirs'));
    const element = await mount(EDITOR, projectText('Demo'));
    await answer(element, 'Restore');
    await until(() => element.editor.assets.folder);
    const saved = element.save();
    await answer(element, 'Cancel');
    expect([await saved, await disk.read('data.json')]).to.eql([false, projectText('Theirs')]);
  });

  it('asks for the folder of a draft that cannot find it again', async () => {
    await makeFolder({ 'data.json': projectText(), 'assets/a.png': 'a' });
    const draft = await (await fetch('/test/fixtures/draft-1.json')).json();
    await set([draft.key, draft.id], { ...draft, name: 'game/data.json' }, store);
    const element = await mount(EDITOR, projectText('Demo'));
    await answer(element, 'Restore');
    await answer(element, 'Choose the folder');
    await until(() => !findAll(element, '[part=banner]').length);
    expect([rockName(element), await element.editor.assets.list()]).to.eql(['Boulder', ['a.png']]);
  });

  it('merges a draft with a file that has changed since', async () => {
    const draft = await (await fetch('/test/fixtures/draft-with-base.json')).json();
    await set([draft.key, draft.id], draft, store);
    const element = await mount(EDITOR, projectText().replace('"Two"', '"Cave"'));
    await find(element, '.banner', 'Restoring merges');
    await answer(element, 'Restore');
    await until(() => rockName(element) === 'Boulder');
    expect([element.value, element.dirty]).to.eql([
      projectText('Boulder').replace('"Two"', '"Cave"'),
      true,
    ]);
    expect([...element.editor.unsaved.records.get('one')!.keys()]).to.eql(['rock']);
  });

  it('shows where a draft conflicts with the newer file', async () => {
    await leaveDraft('Draft');
    const element = await mount(EDITOR, projectText('Newer'));
    await answer(element, 'Restore');
    await click(await find(element, '.conflict button', 'Take theirs'));
    expect(element.value).to.equal(projectText('Newer'));
  });

  it('warns when the file is newer than a draft that does not hold its base', async () => {
    const draft = await (await fetch('/test/fixtures/draft-1.json')).json();
    await set([draft.key, draft.id], draft, store);
    const element = await mount(EDITOR, projectText('Newer'));
    await find(element, '.banner', 'another version');
    expect(rockName(element)).to.equal('Newer');
  });

  it('keeps the draft through a submit until the stored file is seen to hold it', async () => {
    const element = await mount(
      '<form><scene-editor name="level" draft="level"></scene-editor></form>',
    );
    element.form!.onsubmit = () => !new FormData(element.form!);
    element.editor.rename(ROCK, 'Sent');
    element.form!.requestSubmit();
    element.remove();
    await find(await mount(EDITOR), '.banner', 'Unsaved changes');
    const reloaded = await mount(EDITOR, projectText('Sent').replaceAll('\n', '\r\n'));
    await untilStored();
    expect(await offers(reloaded)).to.equal(0);
  });

  it('keeps edits that the page replaced with another project', async () => {
    const element = await mount(EDITOR);
    element.editor.rename(ROCK, 'Draft');
    element.value = projectText('Other');
    await untilStored(projectText('Draft'));
  });

  it('keeps edits under their own key when the page moves to the next document', async () => {
    const element = await mount(EDITOR);
    element.editor.rename(ROCK, 'Draft');
    Object.assign(element, { draft: 'next', value: projectText('Next') });
    expect(await offers(element)).to.equal(0);
    expect(new Set((await keys(store)).map((name) => name[0]))).to.eql(new Set(['level']));
  });

  it('offers the edits to a user’s own file, with that file’s assets once it is open', async () => {
    await makeFolder({ 'data.json': projectText(), 'assets/a.png': 'a' });
    const first = await mount(EDITOR);
    await first.openFolder();
    first.editor.rename(ROCK, 'Draft');
    first.remove();
    const element = await mount(EDITOR, projectText('Demo'));
    await find(element, '.banner', 'game/data.json');
    await element.openFolder();
    await answer(element, 'Restore');
    await until(() => rockName(element) === 'Draft');
    expect(await element.editor.assets.list()).to.eql(['a.png']);
  });

  it('still protects an older project’s original after a restore', async () => {
    const form = '<form><scene-editor name="level" draft="level"></scene-editor></form>';
    const first = await mount(form, OLD_PROJECT);
    first.editor.createTemplate();
    first.parentElement!.remove();
    const element = await mount(form, OLD_PROJECT);
    await answer(element, 'Restore');
    await until(() => element.editor.project.templates.size);
    expect(new FormData(element.form!).get('level')).to.equal(OLD_PROJECT);
    expect(element.checkValidity()).to.equal(false);
  });

  for (const [method, name] of [
    ['put', 'QuotaExceededError'],
    ['getAllKeys', 'SecurityError'],
  ]) {
    it(`reports storage that fails with ${name}`, async () => {
      replace(IDBObjectStore.prototype, method, () => {
        throw new DOMException(name, name);
      });
      const element = await mount(EDITOR);
      element.editor.rename(ROCK, 'A');
      await find(element, '[role=alert]', name);
    });
  }

  it('opens a draft of format 1', async () => {
    const draft = await (await fetch('/test/fixtures/draft-1.json')).json();
    await set([draft.key, draft.id], draft, store);
    const element = await mount(EDITOR);
    expect((await find(element, '.banner')).textContent).not.to.include('another version');
    await answer(element, 'Restore');
    await until(() => element.value === draft.text);
  });

  it('opens a draft of format 2, with its files', async () => {
    const draft = draftFromText(await (await fetch('/test/fixtures/draft-2.json')).text());
    await set([draft.key, draft.id], draft, store);
    const element = await mount(EDITOR);
    await answer(element, 'Restore');
    await until(() => element.value === draft.text);
    expect(await (await element.editor.assets.read('art/rock.png')).text()).to.equal('pixels');
  });

  it('opens a draft of format 3, from its parts', async () => {
    const records = await (await fetch('/test/fixtures/draft-3.json')).json();
    for (const [name, value] of records) await set(name, value, store);
    const element = await mount(EDITOR, projectText('Saved'));
    expect((await find(element, '.banner')).textContent).not.to.include('Restoring merges');
    await answer(element, 'Restore');
    await until(() => rockName(element) === 'Boulder');
    const { scenes } = JSON.parse(element.value);
    expect(scenes.map(({ id, actors }) => [id, actors.map(({ name }) => name)])).to.eql([
      ['one', ['Pebble', 'Boulder']],
    ]);
    expect(element.value).to.include('"seed": 9007199254740993');
  });

  it('keeps files that are only in the page, even when the project itself is saved', async () => {
    const first = await mount(EDITOR);
    await first.editor.assets.write('a.png', new Blob(['pixels']));
    first.value = projectText('Another');
    expect(first.editor.assets.held.size).to.equal(0);
    first.remove();
    const element = await mount(EDITOR);
    await find(element, '.banner', 'Files: a.png');
    await answer(element, 'Restore');
    await until(() => element.editor.assets.held.unsaved.length);
    expect(await (await element.editor.assets.read('a.png')).text()).to.equal('pixels');
  });

  it('leaves a draft of a later format alone', async () => {
    await set(['level', 'x'], { version: 4, key: 'level', id: 'x', text: 'later' }, store);
    expect(await offers(await mount(EDITOR))).to.equal(0);
    expect((await values(store)).map(({ text }) => text)).to.eql(['later']);
  });
});
