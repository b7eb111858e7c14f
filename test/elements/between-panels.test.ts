import { expect, nextFrame } from '@open-wc/testing';
import { resetMouse, sendKeys, sendMouse } from '@web/test-runner-commands';
import { idOf } from '../../src/core/model/target.js';
import { actor, at, built, fileOf, instance, node } from '../support/projects.js';
import { centre, click, find, findAll, mount, press, replace, until } from './scene-editor/rig.js';
import { box, square, type Spot } from './scene-viewport/rig.js';

afterEach(() => resetMouse());

/** The whole editor on scene `a`, with the world's origin in the middle of the viewport. */
async function open(
  actors: object[],
  { templates = [] as object[], b = [] as object[], width = 1280 } = {},
) {
  const host = await mount(
    `<scene-editor ephemeral assets="/demo/game/assets/" style="width: ${width}px; height: 700px"></scene-editor>`,
    JSON.stringify(fileOf(templates, { a: actors, b })),
  );
  const viewport = host.shadowRoot!.querySelector('scene-viewport')!;
  viewport.camera = { x: 0, y: 0, zoom: 1 };
  await viewport.drawComplete;
  const named = async (name: string) => {
    const look = () => findAll(host, `[aria-label="${name}"]`).find((it) => it.checkVisibility());
    await until(look);
    await nextFrame();
    look()!.scrollIntoView({ block: 'nearest' });
    return look()!;
  };
  const spot = (x: number, y: number): Spot => [centre(viewport)[0] + x, centre(viewport)[1] + y];
  return {
    host,
    viewport,
    named,
    spot,
    editor: host.editor,
    clickOn: async (name: string) => click(await named(name)),
    choose: async (label: string) => click(await find(host, '.item', label)),
    selected: () => host.editor.selection.targets.map(idOf),
    async drag(from: Spot, to: Spot) {
      await sendMouse({ type: 'move', position: spot(...from) });
      await sendMouse({ type: 'down' });
      await sendMouse({ type: 'move', position: spot(...to) });
      await sendMouse({ type: 'up' });
    },
  };
}

describe('working across the panels', () => {
  it('zooms by wheel while any panel of the editor has the focus', async () => {
    const { viewport, clickOn } = await open([box('crate')]);
    const canvas = await find(viewport, '[part=canvas]');
    const wheel = () =>
      canvas.dispatchEvent(new WheelEvent('wheel', { deltaY: -400, cancelable: true }));
    expect(wheel(), 'left to the page').to.equal(true);
    await clickOn('crate');
    wheel();
    expect(viewport.camera.zoom).to.equal(2);
  });

  it('pans with Space straight after a click on a tool', async () => {
    const { viewport, clickOn, drag } = await open([box('crate')]);
    await clickOn('Pointer');
    await sendKeys({ down: ' ' });
    await drag([100, 100], [60, 100]);
    await sendKeys({ up: ' ' });
    expect(viewport.camera.x).to.equal(40);
  });

  it('keeps the focus when Undo runs out or a notice is closed', async () => {
    const { editor, viewport, named, clickOn, host } = await open([box('crate')]);
    editor.rename(actor('crate'), 'box');
    (await named('Undo')).focus();
    await press('Enter');
    expect(findAll(host, 'button:focus').map(({ ariaLabel }) => ariaLabel)).to.deep.equal(['Redo']);
    editor.notify({ key: 'inspector.idCopied' }, 'error');
    await clickOn('Close');
    expect(viewport.matches(':focus-within')).to.equal(true);
  });

  it('leaves a group out of a marquee that crosses only its origin', async () => {
    const { drag, selected } = await open([
      node('rocks', at(), [box('near', 30, 30), box('far', 250, 250)]),
      node('sound', at(-30, 0)),
    ]);
    await drag([-80, -80], [80, 80]);
    expect(selected()).to.have.members(['near', 'sound']);
  });

  it('pastes where the context menu was opened, as one step', async () => {
    const { host, editor, spot, choose, selected } = await open([box('one', -20), box('two', 20)]);
    const before = host.value;
    await sendMouse({ type: 'click', position: spot(0, 100) });
    await press('Control', 'a');
    await press('Control', 'c');
    await sendMouse({ type: 'click', position: spot(100, 60), button: 'right' });
    // Firefox would ask the user before it lets the menu read the clipboard.
    replace(navigator.clipboard, 'readText', () => Promise.reject(new Error('Not allowed')));
    await choose('Paste here');
    await until(() => selected().length === 2);
    const places = selected().map((id) => built(editor, id).worldMatrix.slice(4));
    expect(places[1][0] - places[0][0]).to.equal(40);
    expect(places[0][0]).to.be.closeTo(80, 1);
    expect(places[0][1]).to.be.closeTo(60, 1);
    editor.undo();
    expect(host.value).to.equal(before);
  });

  it('pans to what is pasted out of sight', async () => {
    const { viewport, clickOn } = await open([box('far', 5000, 0)]);
    await clickOn('far');
    await press('Control', 'c');
    await press('Control', 'v');
    expect(viewport.camera).to.deep.equal({ x: 5000, y: 0, zoom: 1 });
  });

  it('keeps the zoom when it frames an actor that draws nothing', async () => {
    const { viewport, clickOn } = await open([box('crate'), node('sound', at(900, 50))]);
    await clickOn('sound');
    await press('Enter');
    expect(viewport.camera).to.deep.equal({ x: 900, y: 50, zoom: 1 });
  });

  it('offers a level when the start scene draws nothing', async () => {
    const { editor, viewport } = await open([node('music')], { b: [box('one'), box('two')] });
    await click(await find(viewport, 'button', 'Show “b”'));
    expect(editor.scope).to.equal('b');
  });

  it('brings the row of a picked actor to the middle of a long list', async () => {
    const tiles = Array.from({ length: 200 }, (_, i) => box(`tile ${i}`, (i - 100) * 30));
    const { host, spot, named } = await open(tiles);
    await sendMouse({ type: 'click', position: spot(0, 0) });
    const [, middle] = centre(await find(host, '[role=tree]'));
    expect(centre(await named('tile 100'))[1]).to.be.closeTo(middle, 28);
  });

  it('scrolls the inspector back to the name only for other components', async () => {
    const tall = { ...at(), ...square(), Sprite: {}, Collider: { type: 'box' } };
    const { host, clickOn } = await open([
      node('one', tall),
      node('two', tall),
      node('other', { ...tall, Camera: {} }),
    ]);
    const panel = await find(await find(host, 'actor-inspector'), '.panel');
    const scrollAfter = async (name: string) => {
      await clickOn(name);
      await nextFrame();
      return panel.scrollTop;
    };
    await scrollAfter('one');
    panel.scrollTop = 200;
    expect([await scrollAfter('two'), await scrollAfter('other')]).to.deep.equal([200, 0]);
  });

  it('types over a clicked number and over the name of a new layer', async () => {
    const { host, editor, clickOn, named } = await open([box('crate', 15)]);
    await clickOn('Add to Layers, back to front');
    await named('Layer 2');
    await sendKeys({ type: 'ground' });
    await clickOn('crate');
    await clickOn('Offset X');
    await sendKeys({ type: '7' });
    await press('Enter');
    expect(built(editor, 'crate').worldMatrix[4]).to.equal(7);
    expect(JSON.parse(host.value).globalOptions[0].options.layers[1].name).to.equal('ground');
  });

  it('takes a path typed in the asset picker, and sizes the sprite to one frame', async () => {
    const { host, editor, clickOn, choose } = await open([node('ship', { Sprite: { slice: 2 } })]);
    await clickOn('ship');
    await clickOn('Choose Source');
    await find(host, '[role=combobox]');
    await sendKeys({ type: 'ship.png' });
    await press('Enter');
    await clickOn('Sprite actions');
    await choose('Use the image’s size');
    await until(() => built(editor, 'ship').components.Sprite['height'] === 24);
    expect(built(editor, 'ship').components.Sprite).to.include({ src: 'ship.png', width: 13 });
  });

  it('tells a nested template from its base when asking where to apply', async () => {
    const { host, editor, clickOn } = await open([instance('fort', 'Fort', at())], {
      templates: [node('Gun', { ...at(), ...square() }), node('Fort', at())],
    });
    editor.nestTemplate({ templateId: 'Gun', parentId: 'Fort' });
    const gun = actor(built(editor, 'fort').children[0].id);
    editor.setField(gun, 'Shape', 'fill', '#00ff00');
    editor.select([gun]);
    await clickOn('Apply Fill…');
    await find(host, '.item');
    const levels = findAll(host, '.item').map(({ innerText }) => /“(.*)”/.exec(innerText)![1]);
    expect(levels).to.deep.equal(['Fort › Gun', 'Gun']);
  });

  it('comes back from a template to the instance that led there', async () => {
    const { host, viewport, clickOn, selected } = await open([instance('fort', 'Fort', at())], {
      templates: [node('Fort', { ...at(), ...square() })],
    });
    await clickOn('fort');
    await click(await find(host, '[aria-label="Open template"]'));
    expect(selected()).to.deep.equal(['Fort']);
    await click(await find(viewport, 'nav button'));
    expect(selected()).to.deep.equal(['fort']);
  });

  it('does not offer to place the open template in itself', async () => {
    const { host, editor, viewport, clickOn } = await open([], {
      templates: [node('Fort', at()), node('Gun', at())],
    });
    await clickOn('Templates');
    await clickOn('Fort');
    await press('Enter');
    await clickOn('Template');
    expect(findAll(await find(host, 'scene-toolbar'), 'option')).to.have.length(1);
    await click(viewport);
    expect(editor.project.templates.children('Fort').map(({ name }) => name)).to.deep.equal([
      'Gun',
    ]);
  });

  it('goes on renaming a row while the list is reordered around it', async () => {
    const { editor, clickOn, named } = await open([box('one'), box('two'), box('three')]);
    await clickOn('three');
    await press('F2');
    await named('Rename');
    await sendKeys({ type: 'fir' });
    editor.moveActor(actor('three'), null, 'one');
    await nextFrame();
    await sendKeys({ type: 'st' });
    await press('Enter');
    expect(built(editor, 'three').name).to.equal('first');
  });

  it('fits the toolbar in one row at 360 px, stopped and playing', async () => {
    const { host, clickOn, named } = await open([box('crate')], { width: 360 });
    const toolbar = await find(host, 'scene-toolbar');
    expect(toolbar.offsetHeight).to.be.below(48);
    await clickOn('Play');
    await named('Stop');
    expect(toolbar.offsetHeight).to.be.below(48);
  });
});
