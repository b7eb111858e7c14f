import { expect } from '@open-wc/testing';
import { defineComponent, field } from '../../../src/core/index.js';
import { defineHandles } from '../../../src/tools/handles/field-handles.js';
import { sizeHandles } from '../../../src/tools/handles/size-handles.js';
import { actor, at, instance, node, saved } from '../../support/projects.js';
import { box, mount, press, square, type Spot } from './rig.js';

const Room = defineComponent('Room', {
  width: field.number({ default: 100, min: 20 }),
  depth: field.number({ default: 60 }),
});
const Path = defineComponent('Path', {
  points: field.list(field.struct({ x: field.number({ max: 150 }), y: field.number() })),
});

const pathHandles = defineHandles(Path, ({ config: { points }, set }) => ({
  lines: [points],
  handles: [
    ...points.slice(1).map((end, index) => {
      const middle = { x: (points[index].x + end.x) / 2, y: (points[index].y + end.y) / 2 };
      const insert = (point) => set('points', points.toSpliced(index + 1, 0, point));
      return { ...middle, shape: 'dot' as const, drag: insert, click: () => insert(middle) };
    }),
    ...points.map((point, index) => ({
      ...point,
      drag: (to) => ['x', 'y'].forEach((axis) => set(['points', index, axis], to[axis])),
      doubleClick: () => set(['points', index], undefined),
    })),
  ],
}));

const room = (transform = at(), Room = {}) => node('a', { ...transform, ...square(100, 60), Room });
const line = [
  { x: 50, y: 50 },
  { x: 130, y: 50 },
];
const walker = () => node('a', { ...at(), ...square(20), Path: { points: line } });

async function mountSelected(actors: object[], options?: object) {
  const rig = await mount(actors, options);
  const { editor } = rig;
  const remove = editor.use({
    components: [Room, Path],
    handles: [sizeHandles(Room, 'width', 'depth'), pathHandles],
  });
  editor.select([actor('a')]);
  const config = (name: string) =>
    editor.componentStates(actor('a')).find((state) => state.name === name)!.config;
  const pull = (from: Spot, to: Spot, key?: string) => rig.drag([from, [9, 9], to], key);
  return { ...rig, remove, config, pull };
}

describe('handles on a component’s fields', () => {
  it('change the size and not the scale, as one undo step', async () => {
    const { editor, pull, config, transform } = await mountSelected([room()]);
    const before = saved(editor);
    for (const [key, size, placed] of [
      [undefined, { width: 200, depth: 80 }, at(50, 10)],
      ['Shift', { width: 200, depth: 120 }, at(50, 30)],
      ['Alt', { width: 300, depth: 100 }, at()],
    ] as const) {
      await pull([50, 30], [150, 50], key);
      expect([config('Room'), transform('a')]).to.eql([size, placed.Transform]);
      editor.undo();
      expect([saved(editor), editor.canUndo]).to.eql([before, false]);
    }
  });

  it('stop at a field’s limit, with the opposite edge still in place', async () => {
    const { pull, config, position } = await mountSelected([room()]);
    await pull([50, 0], [-200, 0]);
    expect([config('Room').width, position('a')]).to.eql([20, [-40, 0]]);
  });

  it('work along a turned actor’s axes, and store round numbers', async () => {
    const { pull, config } = await mountSelected([room(at(0, 0, 30))]);
    await pull([43, 25], [87, 50]);
    expect(config('Room').width).to.equal(151);
  });

  it('override an instance’s field and leave its template alone', async () => {
    const templates = [node('room', { ...at(), Room: { width: 100, depth: 60 } })];
    const { editor, pull, config } = await mountSelected([instance('a', 'room', at())], {
      templates,
    });
    const template = editor.project.get({ template: 'room' });
    await pull([50, 0], [70, 0]);
    expect(config('Room')).to.eql({ width: 120, depth: 60 });
    expect(editor.project.get({ template: 'room' })).to.equal(template);
  });

  it('are taken back by Escape', async () => {
    const { editor, down, moveTo, up, config } = await mountSelected([room()]);
    await down([50, 0]);
    await moveTo([90, 0]);
    expect(config('Room').width).to.equal(140);
    await press('Escape');
    await up();
    expect([editor.dirty, editor.canUndo]).to.eql([false, false]);
  });

  it('move, add and remove the points of a list', async () => {
    const { pull, click, config, selected, editor, part } = await mountSelected([walker()]);
    await pull([130, 50], [200, 70]);
    await pull([100, 60], [100, 120]);
    expect(config('Path').points).to.eql([line[0], { x: 100, y: 120 }, { x: 150, y: 70 }]);
    await click([50, 50]);
    expect(selected()).to.eql(['a']);
    // The test runner's mouse cannot count clicks.
    const { x, y, width, height } = part('canvas').getBoundingClientRect();
    const spot = { clientX: x + width / 2 + 50, clientY: y + height / 2 + 50 };
    part('canvas').dispatchEvent(new MouseEvent('dblclick', spot));
    expect(config('Path').points).to.have.length(2);
    editor.undo();
    expect(config('Path').points).to.have.length(3);
  });

  it('are drawn with their lines, until the extension is removed', async () => {
    const { editor, pixel, remove } = await mountSelected([walker()]);
    editor.use({ handles: { points: null } });
    const background = await pixel([200, 200]);
    expect(await pixel([130, 50])).to.eql([255, 255, 255]);
    expect(await pixel([70, 50])).not.to.eql(background);
    remove();
    expect([await pixel([130, 50]), await pixel([70, 50])]).to.eql([background, background]);
  });

  it('give way to scaling when several actors are selected', async () => {
    const { editor, pull, transform } = await mountSelected([room(), box('b')]);
    editor.select([actor('a'), actor('b')]);
    await pull([50, 0], [150, 0]);
    expect(transform('a').scaleX).to.equal(2);
  });

  it('do not show for a component that the host keeps from the user', async () => {
    const { editor, pull } = await mountSelected([walker()]);
    editor.view.set({ allowed: { components: ['Transform'] } });
    await pull([130, 50], [140, 70]);
    expect(editor.dirty).to.be.false;
  });

  it('let a host take the transform’s away', async () => {
    const { editor, pull, transform } = await mountSelected([box('a', 0, 0, 100)]);
    editor.use({ handles: { scale: null } });
    await pull([48, 0], [98, 0]);
    expect(transform('a')).to.eql(at(50).Transform);
  });

  it('are listed as a problem when they throw, and the others still work', async () => {
    const { editor, pull, config, viewport } = await mountSelected([box('a', 0, 0, 100)]);
    const broken = defineHandles('Shape', () => {
      throw new Error('No radius');
    });
    editor.use({ handles: [broken] });
    await pull([50, 0], [150, 0]);
    expect(config('Shape').sizeX).to.equal(200);
    const texts = [...editor.reports.values()].map(({ message }) => viewport.format(message));
    expect(texts.join()).to.match(/handles of Shape.*No radius/);
  });
});
