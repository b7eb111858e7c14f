import { expect } from '@open-wc/testing';
import { TEMPLATE_DRAG_TYPE } from '../../../src/elements/shared/template-drag.js';
import { actor, at, node, saved } from '../../support/projects.js';
import { mount, press, tank, type Spot } from './rig.js';

async function placing(id: string, actors: object[] = []) {
  const rig = await mount(actors);
  rig.editor.view.set({ tool: 'template', placing: id });
  await rig.toolbar.updateComplete;
  return rig;
}

describe('the template tool', () => {
  it('snaps a 16 px tile at (-1, -1) to (-8, -8)', async () => {
    const { click, placed, notices } = await placing('tile');
    await click([-1, -1]);
    expect(placed('tile')).to.eql([[-8, -8]]);
    expect(notices).to.eql(['Placed tile at -8, -8']);
  });

  it('snaps by bounds, by the branch’s when the root draws nothing, or not at all', async () => {
    const { click, placed, editor } = await placing('wide');
    await click([3, 3]);
    editor.view.set({ placing: 'bare' });
    await click([101, 3]);
    editor.view.set({ placing: 'tile', snap: false });
    await click([-101, 3]);
    expect(['wide', 'plate', 'tile'].flatMap(placed)).to.eql([
      [-4, 8],
      [112, 0],
      [-101, 3],
    ]);
  });

  it('shows a ghost of the whole branch without editing', async () => {
    const { moveTo, pixel, editor } = await placing('tank');
    expect((await pixel([-2, 48]))[0]).to.equal(0);
    await moveTo([0, 0]);
    expect((await pixel([-2, 48]))[0]).to.be.above(100);
    expect(editor.dirty).to.be.false;
  });

  it('paints five cells under a scaled parent once each, as one undo step', async () => {
    const { editor, drag, placed } = await placing('tile', [node('parent', at(7, 3, 0, 2))]);
    const before = saved(editor);
    editor.select([actor('parent')]);
    editor.view.set({ nesting: true });
    await drag([
      [16, 16],
      [144, 20],
      [16, 12],
    ]);
    expect(placed('tile')).to.eql([16, 48, 80, 112, 144].map((x) => [x, 16]));
    expect(editor.stage!.children('parent')).to.have.length(5);
    expect(editor.selection.targets).to.eql([actor('parent')]);
    editor.undo();
    expect([saved(editor), editor.canUndo]).to.eql([before, false]);
  });

  it('paints tiles of any size edge to edge, and skips those already there', async () => {
    const { drag, placed } = await placing('wide');
    await drag([
      [12, 24],
      [60, 24],
    ]);
    await drag([
      [12, 24],
      [84, 24],
    ]);
    expect(placed('wide')).to.eql([12, 36, 60, 84].map((x) => [x, 24]));
  });

  it('fills a rectangle with Shift, as one undo step', async () => {
    const { drag, placed, editor } = await placing('tile');
    await drag(
      [
        [8, 8],
        [200, 200],
        [-24, 24],
      ],
      'Shift',
    );
    expect(placed('tile')).to.eql([8, 24].flatMap((y) => [-24, -8, 8].map((x) => [x, y])));
    editor.undo();
    expect(editor.stage!.size).to.equal(0);
  });

  it('takes a stroke back on Escape', async () => {
    const { down, moveTo, up, editor, placed } = await placing('tile');
    await down([8, 8]);
    await moveTo([40, 8]);
    expect(placed('tile')).to.have.length(3);
    await press('Escape');
    await up();
    expect([placed('tile'), editor.canUndo, editor.view.state.tool]).to.eql([
      [],
      false,
      'template',
    ]);
  });

  it('refuses a huge fill and a huge stroke, and places nothing', async () => {
    const { drag, viewport, editor, notices } = await placing('tile');
    const corners: Spot[] = [
      [-2e6, -1e6],
      [2e6, 1e6],
    ];
    viewport.camera = { x: 0, y: 0, zoom: 1e-4 };
    await drag(corners, 'Shift');
    await drag(corners);
    expect(notices).to.have.length(2);
    for (const notice of notices) expect(notice).to.include('100,000');
    expect([editor.stage!.size, editor.canUndo]).to.eql([0, false]);
  });

  it('picks the template of the instance under the pointer', async () => {
    const { click, moveTo, editor } = await placing('tile', [tank('t')]);
    await click([0, 50], 'Alt');
    expect([editor.view.state.placing, editor.dirty]).to.eql(['tank', false]);
    editor.view.set({ tool: 'pointer', placing: 'tile' });
    await moveTo([0, 0]);
    await press('i');
    expect(editor.view.state).to.include({ tool: 'template', placing: 'tank' });
  });

  it('nests inside an open template, and refuses a loop', async () => {
    const { editor, viewport, click, notices, placed } = await placing('tile', [tank('t')]);
    editor.openTemplate('tank');
    await viewport.drawComplete;
    await click([40, 8]);
    const nested = editor.stage!.children('tank')[1];
    expect(nested.templateId).to.equal('tile');
    editor.view.set({ placing: editor.createVariant('tank') });
    await click([-40, 8]);
    expect(notices.at(-1)).to.include('cannot contain itself');
    editor.showScene('a');
    expect(placed(nested.id)).to.eql([[40, 8]]);
  });

  it('places by keyboard alone, a tile apart', async () => {
    const { viewport, placed, notices } = await mount();
    viewport.focus();
    await press('t', 'Enter', 'ArrowRight', 'Enter');
    expect(placed('tile')).to.eql([
      [8, 8],
      [24, 8],
    ]);
    expect(notices).to.eql(['Template', 'Placed tile at 8, 8', '24, 8', 'Placed tile at 24, 8']);
  });

  it('takes a dropped template, unless the host has left the tool out', async () => {
    const { editor, part, placed } = await mount();
    const dataTransfer = new DataTransfer();
    dataTransfer.setData(TEMPLATE_DRAG_TYPE, 'tile');
    const { x, y } = part('canvas').getBoundingClientRect();
    const drop = () => {
      const event = new MouseEvent('drop', { clientX: x + 440, clientY: y + 258 });
      part('canvas').dispatchEvent(Object.assign(event, { dataTransfer }));
    };
    drop();
    editor.view.set({ allowed: { tools: ['pointer'] } });
    drop();
    expect(placed('tile')).to.eql([[40, 8]]);
  });

  it('explains a scene in which nothing draws, until something does', async () => {
    const { part, click } = await placing('tile', [node('logic', at())]);
    expect(part('empty').innerText).to.include('draws anything');
    await click([50, 50]);
    expect(part('empty')).to.be.null;
  });

  it('says what to do in an empty scene, and when there is nothing to place', async () => {
    const { editor, part, click, notices } = await mount([], { templates: [] });
    expect(part('empty').innerText).to.include('Add an actor or a template');
    editor.view.set({ tool: 'template' });
    await click([0, 0]);
    expect(notices[0]).to.include('no template to place');
  });
});
