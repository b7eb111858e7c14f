import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { Actions, TargetSet, type SceneEditor } from '../../../src/index.js';
import {
  centre,
  click,
  find,
  isFirefox,
  makeFolder,
  mount,
  press,
  projectText,
  ROCK,
  rockName,
  until,
} from './rig.js';

const KEY = 'scene-elements.views.1';
const open = (attributes = 'draft="level"', text = projectText()) =>
  mount(`<scene-editor ${attributes}></scene-editor>`, text);

async function viewOf(element: SceneEditor) {
  await element.viewport!.drawComplete;
  const { locked, hidden, gridStep, overlays } = element.editor.view.state;
  return {
    marks: [locked.targets, hidden.targets],
    grid: [gridStep, overlays.grid],
    camera: element.viewport!.camera,
    width: (await find(element, 'template-explorer')).offsetWidth,
  };
}

async function rearrange(element: SceneEditor) {
  const { view } = element.editor;
  const rock = new TargetSet([ROCK]);
  await element.viewport!.drawComplete;
  const overlays = { ...view.state.overlays, grid: true };
  view.set({ locked: rock, hidden: rock, gridStep: 32, overlays });
  const [x, y] = centre(element.viewport!);
  await sendMouse({ type: 'move', position: [x, y] });
  await sendMouse({ type: 'down', button: 'middle' });
  await sendMouse({ type: 'move', position: [x + 50, y + 30] });
  await sendMouse({ type: 'up', button: 'middle' });
  (await find(element, '.splitter.start')).focus();
  await press('ArrowRight');
}

describe('a project’s view', () => {
  it('comes back on the next visit, and for that project alone', async () => {
    const first = await open();
    const fresh = await viewOf(first);
    await rearrange(first);
    const left = await viewOf(first);
    for (const key of Object.keys(left)) expect(left[key], key).not.to.eql(fresh[key]);
    first.remove();

    const otherScenes = projectText().replace(/"(one|two)"/g, '"other $1"');
    const visits = [
      ['draft="level"', projectText(), left],
      ['draft="another"', projectText(), fresh],
      ['draft="level"', otherScenes, fresh],
    ] as const;
    for (const [attributes, text, view] of visits) {
      const element = await open(attributes, text);
      expect(await viewOf(element), attributes).to.eql(view);
      element.remove();
    }
  });

  it('is not stored for a playground, or a project that nothing names', async () => {
    for (const attributes of ['draft="level" ephemeral', '']) {
      const element = await open(attributes);
      await rearrange(element);
      element.remove();
    }
    expect(localStorage.getItem(KEY)).to.equal(null);
  });

  it('is read from format 1, and gives way to the host’s camera', async () => {
    localStorage.setItem(KEY, await (await fetch('/test/fixtures/views-1.json')).text());
    const element = await open();
    expect(await viewOf(element)).to.eql({
      marks: [[ROCK], []],
      grid: [24, true],
      camera: { x: 120, y: -40, zoom: 2 },
      width: 300,
    });
    element.viewport!.camera = { x: 1, y: 2, zoom: 3 };
    element.value = projectText('Next');
    expect((await viewOf(element)).camera).to.eql({ x: 1, y: 2, zoom: 3 });
  });

  it('starts afresh when what is stored is damaged', async () => {
    const values = { gridStep: -1, locked: [7, ['none', 'x']], 'camera ["one",null]': [0, 0, 0] };
    for (const stored of [
      '{',
      JSON.stringify([{ place: 'draft level', scenes: ['one'], values }]),
    ]) {
      localStorage.setItem(KEY, stored);
      const element = await open();
      const { marks, grid, camera } = await viewOf(element);
      expect([marks, grid, camera.zoom > 0]).to.eql([[[], []], [16, false], true]);
      element.remove();
    }
  });
});

(isFirefox ? describe.skip : describe)('recent folders', () => {
  const offer = (element: SceneEditor) => element.editor.service(Actions).offer('recent.0');

  it('reopen in one click, and are forgotten once they are gone', async () => {
    await makeFolder({ 'data.json': projectText('Mine'), 'assets/a.png': 'a' });
    const first = await mount();
    await first.openFolder();
    await until(() => offer(first));
    first.remove();

    const element = await mount();
    await click(await find(element, 'button', 'Reopen game'));
    await until(() => rockName(element) === 'Mine');
    expect(await element.editor.assets.list()).to.eql(['a.png']);

    await (await navigator.storage.getDirectory()).removeEntry('game', { recursive: true });
    offer(element)!.run();
    await find(element, 'dialog', 'moved or deleted');
    await until(() => !offer(element));
  });
});
