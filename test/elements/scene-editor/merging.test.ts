import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { Review } from '../../../src/elements/shared/review/review.js';
import { mergeProjects, serializeProject, type SceneEditor } from '../../../src/index.js';
import {
  answer,
  click,
  find,
  findAll,
  isFirefox,
  makeFolder,
  mount,
  press,
  projectText,
  replace,
  ROCK,
  rockName,
  until,
} from './rig.js';

const itWithHandles = isFirefox ? it.skip : it;
const WIDE = '<scene-editor style="width: 780px; height: 560px"></scene-editor>';
const withCave = (text: string) => text.replace('"Two"', '"Cave"');
const MARKED = projectText().replace(
  /.*"Rock",\n/,
  '<<<<<<< HEAD\n"name": "Mine",\n=======\n"name": "Theirs",\n>>>>>>> other\n',
);

/** A white square at `x`, on black. */
function square(x: number, fill = '#ffffff') {
  const file = JSON.parse(projectText());
  file.systems = [{ name: 'Renderer', options: { backgroundColor: '#000000' } }];
  file.scenes[0].actors[0].components = [
    { name: 'Transform', config: { offsetX: x, offsetY: 0, rotation: 0, scaleX: 1, scaleY: 1 } },
    { name: 'Shape', config: { type: 'rectangle', sizeX: 40, sizeY: 40, fill } },
  ];
  return JSON.stringify(file);
}

/** The red, green and blue that the viewport shows at a point of the world. */
async function colourAt({ viewport }: SceneEditor, x: number, y = 10) {
  viewport!.camera = { x, y, zoom: 1 };
  await viewport!.updateComplete;
  await viewport!.drawComplete;
  const canvas = findAll(viewport!, 'canvas')[0] as HTMLCanvasElement;
  const { data } = canvas.getContext('2d')!.getImageData(canvas.width / 2, canvas.height / 2, 1, 1);
  return [...data.slice(0, 3)];
}

describe('<scene-editor> with conflicts', () => {
  const conflicted = (ours: string, theirs: string) =>
    mount(WIDE, serializeProject(mergeProjects(square(0), ours, theirs).project));

  it('draws both sides, and takes theirs from the inspector', async () => {
    const element = await conflicted(square(100), square(200));
    expect(await colourAt(element, 100)).to.eql([255, 255, 255]);
    expect((await colourAt(element, 200))[0]).to.be.within(150, 230);

    await click(await find(await find(element, 'scene-changes'), '.subject', 'Rock'));
    expect([...element.editor.selection]).to.eql([ROCK]);
    const inspector = await find(element, 'actor-inspector');
    await find(inspector, '.side.ours', '100');
    await find(inspector, '.side.theirs', '200');
    await click(await find(inspector, 'button', 'Take theirs'));
    expect(element.value).to.equal(square(200));
    await until(() => !findAll(element, 'scene-changes').length);
    expect(await colourAt(element, 100)).to.eql([0, 0, 0]);

    element.focus();
    await press('Control', 'z');
    await click(await find(await find(element, 'scene-changes'), 'button', 'Keep mine'));
    expect(element.value).to.equal(square(100));
  });

  it('draws their side beside ours where both are in one place', async () => {
    const element = await conflicted(square(0, '#ff0000'), square(0, '#00ff00'));
    expect(await colourAt(element, 0)).to.eql([255, 0, 0]);
    const [red, green] = await colourAt(element, 64);
    expect([red, green > 150]).to.eql([0, true]);
  });

  it('opens a text with git’s markers', async () => {
    const element = await mount(WIDE, MARKED);
    await find(element, '.side.theirs', 'Theirs');
    expect([rockName(element), element.dirty]).to.eql(['Mine', true]);
  });

  itWithHandles('saves a file that had git’s markers without them', async () => {
    const disk = await makeFolder({ 'data.json': MARKED });
    const element = await mount(WIDE);
    await element.open();
    await click(await find(element, '.conflict button', 'Take theirs'));
    expect(await element.save()).to.equal(true);
    expect(JSON.parse(await disk.read('data.json'))).to.eql(JSON.parse(projectText('Theirs')));
  });
});

describe('saving over a newer version', () => {
  itWithHandles('merges a file that changed on disk, and asks only about a conflict', async () => {
    const disk = await makeFolder({ 'data.json': projectText() });
    const element = await mount(WIDE);
    await element.open();
    element.editor.rename(ROCK, 'A');
    await disk.write('data.json', withCave(projectText()));
    expect(await element.save()).to.equal(true);
    expect([await disk.read('data.json'), element.dirty]).to.eql([
      withCave(projectText('A')),
      false,
    ]);

    element.editor.rename(ROCK, 'Mine');
    await disk.write('data.json', projectText('Theirs'));
    const stopped = element.save();
    await answer(element, 'Review');
    expect([await stopped, await disk.read('data.json')]).to.eql([false, projectText('Theirs')]);
    const saved = element.save();
    await answer(element, 'Keep mine');
    expect([await saved, await disk.read('data.json')]).to.eql([true, projectText('Mine')]);
  });

  /** A server for `level.json` that goes by ETags, and an editor in a form that shows it. */
  async function withServer() {
    const server = { text: projectText(), version: 1, puts: 0, isContended: false };
    const headers = () => ({ etag: `"${server.version}"` });
    replace(window, 'fetch', async () => new Response(server.text, { headers: headers() }));
    const form = await fixture<HTMLFormElement>(
      '<form><scene-editor name="level" etag-name="etag" src="level.json"></scene-editor></form>',
    );
    const element = form.querySelector('scene-editor')!;
    await element.loadComplete;
    const put = async (text, etag) => {
      server.puts++;
      if (etag !== headers().etag || server.isContended) return new Response('', { status: 412 });
      Object.assign(server, { text, version: server.version + 1 });
      return new Response(null, { status: 204, headers: headers() });
    };
    element.addEventListener('save', ({ detail }) =>
      detail.waitUntil(put(detail.text, detail.etag)),
    );
    const publish = (text) => Object.assign(server, { text, version: server.version + 1 });
    return { server, element, form, publish };
  }

  it('does not take its own save for someone else’s', async () => {
    const { server, element } = await withServer();
    const saves = ['A', 'B'].map((name) => (element.editor.rename(ROCK, name), element.save()));
    expect([await Promise.all(saves), server.text]).to.eql([[true, true], projectText('B')]);
  });

  it('gives up on a server that refuses every try, and keeps the edits', async () => {
    const { server, element } = await withServer();
    server.isContended = true;
    element.editor.rename(ROCK, 'A');
    expect([await element.save(), element.dirty, server.puts]).to.eql([false, true, 6]);
    await find(element, 'dialog', 'out of date');
  });

  it('holds a submit back for a conflict, and resets to the newer version', async () => {
    const { element, form, publish } = await withServer();
    const sent: unknown[] = [];
    form.onsubmit = () => (sent.push(Object.fromEntries(new FormData(form))), false);
    element.editor.rename(ROCK, 'Mine');
    publish(withCave(projectText('Theirs')));
    form.requestSubmit();
    await answer(element, 'Keep mine');
    await until(() => sent.length);
    expect(sent).to.eql([{ etag: '"2"', level: withCave(projectText('Mine')) }]);
    form.reset();
    await until(() => element.value === withCave(projectText('Theirs')));
  });
});

describe('showing changes', () => {
  it('lists and marks the edits since the last save, from the action search', async () => {
    const element = await mount(WIDE, square(0));
    element.editor.setField(ROCK, 'Transform', 'offsetX', 100);
    await click(await find(element, 'scene-viewport'));
    await press('Control', 'k');
    await sendKeys({ type: 'Show changes' });
    await press('Enter');
    await find(element, '.change', 'Transform.offsetX 0 → 100');
    expect((await colourAt(element, 0))[0]).to.be.within(60, 120);

    element.editor.markSaved();
    await find(element, 'h3', '0 changes');
    expect(await colourAt(element, 0)).to.eql([0, 0, 0]);
  });

  it('compares with a given text, and shows what was removed', async () => {
    const element = await mount(WIDE, square(0));
    element.editor.delete(ROCK);
    element.editor.service(Review).showChanges(square(300));
    await find(element, '.change.removed', 'One > Rock');
    expect((await colourAt(element, 300))[0]).to.be.within(60, 120);
    await click(await find(element, 'button[aria-label="Hide changes"]'));
    expect(await colourAt(element, 300)).to.eql([0, 0, 0]);
  });
});

describe('an element’s limits', () => {
  it('refuse every edit that the attributes do not name, until they go', async () => {
    const element = await mount('<scene-editor editable-components="Transform"></scene-editor>');
    const rename = () => element.editor.rename(ROCK, 'A');
    expect(rename).to.throw('You may not rename');
    element.setAttribute('allowed-edits', 'rename');
    rename();
    expect(() => element.editor.delete(ROCK)).to.throw('You may not delete');
    for (const name of ['allowed-edits', 'editable-components']) element.removeAttribute(name);
    element.editor.delete(ROCK);
  });
});
