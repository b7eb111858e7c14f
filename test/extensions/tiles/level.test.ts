import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { Problems } from '../../../src/core/index.js';
import { FLIP_X, TURN } from '../../../src/extensions/tiles/model/index.js';
import { find, makeFolder, until } from '../../elements/scene-editor/rig.js';
import { press } from '../../elements/scene-viewport/rig.js';
import { agreement, mount as mountView, pixelsOf, unmountAll } from '../../render/rig.js';
import { describeEngines, startInEngine } from '../../support/real-engine.js';
import { mountUser, SHEET, type Spot } from './user.js';

/** Counts what a user does: presses of a button or a key. A typed word is one. */
function countActions() {
  const stop = new AbortController();
  let count = 0;
  let isTyping = false;
  const note = (event: Event) => {
    const { key = '' } = event as KeyboardEvent;
    if (/^(Shift|Control|Alt)$/.test(key)) return;
    const types = key.length === 1 && event.composedPath()[0] instanceof HTMLInputElement;
    if (!(types && isTyping)) count++;
    isTyping = types;
  };
  for (const type of ['pointerdown', 'keydown']) {
    addEventListener(type, note, { capture: true, signal: stop.signal });
  }
  const steps: Record<string, number> = {};
  return {
    async step(name: string, work: () => Promise<unknown>) {
      count = 0;
      await work();
      steps[name] = count;
    },
    finish: () => (stop.abort(), steps),
  };
}

describeEngines('a level made from one sheet', () => {
  afterEach(unmountAll);

  it('takes few actions, and dacha draws it as we do and holds a body on its floor', async function () {
    this.timeout(240_000);
    const disk = await makeFolder({ 'assets/cave.png': SHEET });
    const {
      element,
      editor,
      viewport,
      painter,
      notices,
      clickOn,
      drag,
      dragInPalette,
      dragInWorld,
    } = await mountUser();
    const { step, finish } = countActions();
    const choose = (text: string) => clickOn(text, '.item');
    const named = (name: string) =>
      editor.stage!.children(null).find((node) => node.name === name)!;
    const rename = async (type: string) => {
      await sendKeys({ type });
      await press('Enter');
    };
    const addActor = async (name: string, at?: Spot) => {
      await clickOn('New actor');
      await find(element, 'input.rename');
      await rename(name);
      const [, , , , x, y] = editor.stage!.worldMatrix(named(name));
      if (at) await dragInWorld([[x, y], [at[0] + 9, at[1] + 9], at]);
    };
    const addComponent = async (name: string) => {
      await clickOn('Add Component', 'button');
      await rename(name);
    };

    await step('project', async () => {
      await clickOn('File');
      await choose('Open folder');
      await clickOn('Create project', 'dialog button');
      await until(() => editor.assets.folder && editor.project.actorCount === 1);
    });
    await step('sheet', async () => {
      await clickOn('Tiles');
      await clickOn('Add a sheet', '.empty button');
      await choose('cave.png');
      await clickOn('Add', 'dialog button');
    });
    await step('terrain', async () => {
      await clickOn('New terrain…');
      await choose('47 tiles');
    });
    viewport.camera = { x: 480, y: 240, zoom: 0.7 };
    await step('ground', () =>
      drag(
        [
          [0, 0],
          [59, 29],
        ],
        { key: 'Shift' },
      ),
    );
    await step('erase', () =>
      drag(
        [
          [2, 2],
          [57, 25],
        ],
        { key: 'Shift', button: 'right' },
      ),
    );
    await step('platform', () =>
      drag(
        [
          [26, 19],
          [36, 20],
        ],
        { key: 'Shift' },
      ),
    );
    await step('solid', () => clickOn('Solid: keep merged colliders'));
    const rock = painter.layer!;
    await step('turned tiles on a second layer', async () => {
      await clickOn('New tile layer');
      await dragInPalette([
        [7, 2],
        [8, 3],
      ]);
      await press('x');
      await drag([[28, 17]]);
      await press('x', 'z');
      await drag([[33, 17]]);
    });
    const plants = painter.layer!;
    await step('body', async () => {
      await press('v');
      await addActor('Guard', [200, 300]);
      await addComponent('Collider');
      await addComponent('RigidBody');
      await clickOn('', '[id="component.RigidBody.type"]');
      await sendKeys({ type: 'd' });
      await press('Enter');
    });
    await step('patrol path', async () => {
      await addComponent('Patrol');
      await clickOn('Add a path', 'button');
      const [, end] = (editor.stage!.component(named('Guard'), 'Patrol') as any).path;
      const [, , , , x, y] = editor.stage!.worldMatrix(named('Guard'));
      await dragInWorld([
        [x + end.x, y + end.y],
        [340, 330],
        [360, 340],
      ]);
    });
    await step('trigger', async () => {
      await addActor('Exit');
      await addComponent('Collider');
      const [, , , , x, y] = editor.stage!.worldMatrix(named('Exit'));
      viewport.camera = { x, y, zoom: 4 };
      const { sizeX, sizeY } = editor.stage!.component(named('Exit'), 'Collider') as any;
      await dragInWorld([
        [x + sizeX / 2, y + sizeY / 2],
        [x + 40, y + 30],
        [x + 60, y + 40],
      ]);
    });
    await step('save', async () => {
      await clickOn('Save', 'button.save');
      await until(() => !editor.dirty);
    });

    const counts = finish();
    expect(counts).to.include({
      sheet: 4,
      terrain: 2,
      platform: 1,
      erase: 1,
      solid: 1,
      'patrol path': 5,
      trigger: 7,
    });
    expect(notices).to.eql(['Opened game/data.json', 'Saved']);
    expect(await editor.service(Problems).settled()).to.eql([]);
    expect(rock.bounds).to.eql({ x: 0, y: 0, width: 60, height: 30 });
    expect(new Set([...plants.cells()].map(({ flip }) => flip))).to.eql(new Set([FLIP_X, TURN]));

    // The engine gets the files from the folder. It loads only what ends in .png.
    await editor.assets.storeHeld();
    let text = await disk.read('data.json');
    for (const path of new Set(text.match(/tiles\/[^"]+\.png/g))) {
      const file = await (await disk.handle(`assets/${path}`)).getFile();
      text = text.replaceAll(path, `${URL.createObjectURL(file)}#.png`);
    }
    const frames: [{ x: number; y: number; zoom: number }, ImageData][] = [];
    await startInEngine(text, {
      media: true,
      play({ component, step }) {
        const eye = named('Camera').id;
        for (const zoom of [0.61, 1, 1.37, 3]) {
          const camera = { x: 470, y: 290, zoom };
          Object.assign(component(eye, 'Transform').local.position, { x: camera.x, y: camera.y });
          component(eye, 'Camera').zoom = zoom;
          step(2);
          frames.push([
            camera,
            pixelsOf(document.querySelector<HTMLCanvasElement>('#root canvas')!),
          ]);
        }
      },
    });
    for (const [camera, theirs] of frames) {
      const view = mountView(editor, { width: 320, height: 180, camera });
      const share = agreement(await view.pixels(), theirs, 2);
      expect(share, `at zoom ${camera.zoom}`).to.be.above(0.995);
    }

    await startInEngine(text, {
      frames: 150,
      play({ component }) {
        const { y } = component(named('Guard').id, 'Transform').world.position;
        const { sizeY } = editor.stage!.component(named('Guard'), 'Collider') as any;
        expect(y + sizeY / 2).to.be.closeTo(26 * 16, 1);
        const { path } = component(named('Guard').id, 'Patrol');
        expect(path.at(-1).x).to.be.above(100);
        expect(component(named('Exit').id, 'Collider').shape.size.x).to.be.above(40);
      },
    });
  });
});
