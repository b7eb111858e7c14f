import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { parseProject, TargetSet } from '../../../src/core/index.js';
import { actor, at, instance, node, saved } from '../../support/projects.js';
import { describeReal, realText, realUrl } from '../../support/real-projects.js';
import {
  box,
  clickOn,
  control,
  holding,
  mount,
  square,
  TEMPLATES,
  until,
  type Spot,
} from './rig.js';

function ringImage() {
  const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 32 });
  const context = canvas.getContext('2d')!;
  context.lineWidth = 4;
  context.arc(16, 16, 14, 0, Math.PI * 2);
  context.stroke();
  return canvas.toDataURL();
}

const sortingLayer = 'default';
const rings = {
  sprite: { Sprite: { src: ringImage(), width: 128, height: 128, sortingLayer } },
  shape: { Shape: { type: 'circle', radius: 56, fill: '', strokeWidth: 16, sortingLayer } },
};
const tile = (x: number, y: number, templateId = 'tile') =>
  instance(`${x} ${y}`, templateId, at(x, y));

describe('what a press takes hold of', () => {
  for (const [kind, ring] of Object.entries(rings)) {
    it(`is what shows through a hollow ${kind}, which once selected drags by its box`, async () => {
      const { click, drag, selected, position } = await mount([
        box('gem'),
        node('ring', { ...at(0, 1), ...ring }),
      ]);
      await click([0, 0]);
      expect(selected()).to.eql(['gem']);
      await click([56, 0]);
      expect(selected()).to.eql(['ring']);
      await drag([
        [0, 0],
        [100, 0],
      ]);
      expect(['gem', 'ring'].map(position)).to.eql([
        [0, 0],
        [100, 1],
      ]);
    });
  }

  it('is any of those whose boxes are there, from the context menu', async () => {
    const { down, up, selected, viewport } = await mount([
      box('gem'),
      node('ring', { ...at(0, 1), ...rings.sprite }),
    ]);
    await down([0, 0], 'right');
    await up('right');
    await until(() => control(viewport, 'Select ring'));
    expect(selected()).to.eql(['gem']);
    await clickOn(control(viewport, 'Select ring'));
    expect(selected()).to.eql(['ring']);
  });

  it('is the selection under a smaller actor, though a click picks the top', async () => {
    const { editor, drag, click, position, selected } = await mount([
      box('wall', 0, 0, 200),
      box('corner', 0, 30),
    ]);
    editor.select([actor('wall')]);
    await drag([
      [0, 30],
      [20, 30],
    ]);
    expect(['wall', 'corner'].map(position)).to.eql([
      [20, 0],
      [0, 30],
    ]);
    await click([0, 30]);
    expect(selected()).to.eql(['corner']);
  });

  it('is not an actor that overflows the view, until that is selected', async () => {
    const { editor, drag, click, position, selected } = await mount([
      box('sky', 0, -9, 9600),
      box('a'),
    ]);
    const path: Spot[] = [
      [-100, -100],
      [50, 50],
    ];
    await drag(path);
    expect([selected(), editor.dirty]).to.eql([['a'], false]);
    await click([-100, -100]);
    await drag(path);
    expect(position('sky')).to.eql([150, 141]);
  });

  it('is all of a block for a marquee from inside it, but not the room that it stays in', async () => {
    const block = [8, 24, 40].flatMap((y) => [8, 24, 40].map((x) => tile(x, y)));
    const { drag, selected } = await mount([box('room', 0, -9, 300), ...block]);
    await drag(
      [
        [8, 8],
        [40, 40],
      ],
      'Control',
    );
    expect(selected()).to.have.length(9).and.not.include('room');
  });

  it('is a copy for as long as Alt is down', async () => {
    const { editor, down, moveTo, up, placed, selected } = await mount([tile(0, 0)]);
    await down([0, 0]);
    await moveTo([60, 0]);
    await holding('Alt', async () => {
      expect(placed('tile')).to.have.deep.members([
        [0, 0],
        [60, 0],
      ]);
    });
    expect([placed('tile'), selected()]).to.eql([[[60, 0]], ['0 0']]);
    await holding('Alt', async () => {
      await moveTo([90, 0]);
      await up();
    });
    expect(placed('tile')).to.have.deep.members([
      [0, 0],
      [90, 0],
    ]);
    editor.undo();
    expect([placed('tile'), editor.canUndo]).to.eql([[[0, 0]], false]);
  });
});

describe('placing among other instances', () => {
  async function placing(placing: string, actors: object[]) {
    const flag = node('flag', { ...at(), Shape: { type: 'line', point1X: 20, point2X: 40 } });
    const moss = node('moss', { ...at(), ...square(16) });
    const rig = await mount(actors, { templates: [...TEMPLATES, flag, moss] });
    rig.editor.view.set({ tool: 'template', placing });
    return rig;
  }

  for (const id of ['tile', 'bare', 'flag']) {
    it(`makes no double of a ${id} by a second click or a held Enter`, async () => {
      const { click, placed, notices } = await placing(id, []);
      await click([8, 8]);
      await click([8, 8]);
      for (let i = 0; i < 3; i++) await sendKeys({ down: 'Enter' });
      await sendKeys({ up: 'Enter' });
      expect(placed(id)).to.have.length(1);
      expect(notices.at(-1)).to.equal(`${id} is already there`);
    });
  }

  it('makes no double over hidden tiles, and fills a cell whose hidden tile is deleted', async () => {
    const { editor, drag, placed } = await placing('tile', [tile(8, 8), tile(24, 8)]);
    editor.view.set({ hidden: new TargetSet([actor('8 8'), actor('24 8')]) });
    editor.delete(actor('24 8'));
    await drag([
      [8, 8],
      [40, 8],
    ]);
    expect(placed('tile')).to.eql([8, 24, 40].map((x) => [x, 8]));
  });

  it('lines up with an instance of its size that is off the grid', async () => {
    const { drag, click, placed } = await placing('tile', [tile(0, 0), tile(-100, 3, 'moss')]);
    await drag([
      [3, 3],
      [33, 3],
    ]);
    await drag([
      [-103, 22],
      [-86, 22],
    ]);
    await click([2, -14]);
    await click([201, 1]);
    expect(placed('tile').join(' ')).to.equal('0,0 16,0 32,0 -100,19 -84,19 0,-16 200,8');
  });
});

describeReal('picking in a real game', () => {
  async function levelOne() {
    const rig = await mount();
    const { editor, viewport } = rig;
    editor.assets.base = realUrl('gmtk-jam-2026', 'assets/');
    editor.open(parseProject(await realText('gmtk-jam-2026')));
    const { project } = editor;
    editor.showScene(project.sceneIds.find((id) => project.scenes.get(id)!.name === 'Level 1')!);
    viewport.camera = { x: -100, y: -150, zoom: 1 };
    await viewport.drawComplete;
    return rig;
  }

  it('drags a selected wall from under the corner piece', async () => {
    const { editor, drag, click, selected } = await levelOne();
    const stage = editor.stage!;
    const wall = [...editor.project.tree(editor.scope!).values()].find(
      ({ name }) => name === 'Static Wall R 2',
    )!;
    const [{ id }] = stage.children(wall.id);
    const back = { scene: editor.scope!, actor: id };
    await click([-204, -252]);
    expect(selected()).to.have.length(1).and.not.include(wall.id).and.not.include(id);
    editor.select([back]);
    editor.view.set({ guides: false });
    await drag([
      [-204, -252],
      [-164, -252],
    ]);
    expect([selected(), editor.worldMatrix(back)[4]]).to.eql([[id], -164]);
  });

  it('draws a marquee from the dark backdrop', async () => {
    const { editor, drag, selected, viewport } = await levelOne();
    const before = saved(editor);
    const [backdrop] = viewport.geometry.actorsAt({ x: -100, y: -100 });
    await drag([
      [-100, -100],
      [-260, -200],
    ]);
    expect(saved(editor)).to.equal(before);
    expect(selected()).to.not.be.empty.and.not.include(backdrop);
  });
});
