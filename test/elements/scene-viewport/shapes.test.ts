import { expect } from '@open-wc/testing';
import { defineComponent, field, modernConfig } from '../../../src/core/index.js';
import { applyMatrix } from '../../../src/core/resolve/matrix.js';
import { colliderBox } from '../../../src/render/paint/collider.js';
import { pickActor } from '../../../src/tools/pick-actor.js';
import { actor, at, instance, node, saved } from '../../support/projects.js';
import { box, mount, press, square, type Spot } from './rig.js';

const sprite = (more = {}) => ({ Sprite: { src: '', width: 100, height: 60, ...more } });
const collider = (more = {}) => ({
  Collider: { type: 'box', sizeX: 100, sizeY: 60, offsetX: 0, offsetY: 0, ...more },
});
const placed = (more) => ({ Transform: { ...at().Transform, ...more } });

async function mountSelected(actors: object[], options?: object) {
  const rig = await mount(actors, options);
  const { editor } = rig;
  editor.select([actor('a')]);
  const config = (name: string): any => editor.stage!.component(editor.stage!.node('a')!, name);
  const pull = (from: Spot, to: Spot, key?: string) => rig.drag([from, [9, 9], to], key);
  // The test runner's mouse cannot count clicks.
  const doubleClick = async (spot: Spot) => {
    await rig.click(spot);
    const { x, y, width, height } = rig.part('canvas').getBoundingClientRect();
    const place = { clientX: x + width / 2 + spot[0], clientY: y + height / 2 + spot[1] };
    rig.part('canvas').dispatchEvent(new MouseEvent('dblclick', place));
  };
  return { ...rig, config, pull, doubleClick };
}

describe('the size handles of views', () => {
  const cases = [
    ['Sprite', sprite().Sprite, [50, 30], { width: 140, height: 80 }, [20, 10]],
    ['Mesh', sprite({ width: -100 }).Sprite, [50, 0], { width: -140, height: 60 }, [20, 0]],
    ['Shape', square(100, 60).Shape, [50, 30], { sizeX: 140, sizeY: 80 }, [20, 10]],
    ['Shape', { type: 'rectangle', width: 100, height: 60 }, [50, 0], { width: 140 }, [20, 0]],
    ['Shape', { type: 'circle', radius: 50 }, [50, 0], { radius: 70 }, [20, 0]],
    ['Shape', { type: 'ellipse', radiusX: 50, radiusY: 30 }, [50, 30], { radiusY: 40 }, [20, 10]],
    ['Shape', { type: 'line', point2X: 50, point2Y: 0 }, [50, 0], { point2Y: 50 }, [0, 0]],
    ['Sprite', sprite({ rotation: 90 }).Sprite, [30, 0], { width: 100, height: 120 }, [30, 0]],
  ] as const;
  for (const [name, stored, from, expected, [x, y]] of cases) {
    it(`change the size and not the scale of ${name} ${JSON.stringify(stored)}`, async () => {
      const { pull, config, transform } = await mountSelected([
        node('a', { ...at(), [name]: stored }),
      ]);
      await pull([...from], [90, 50]);
      expect(config(name)).to.include(expected);
      expect(transform('a')).to.eql(at(x, y).Transform);
    });
  }

  it('keep the far edge in place under a turned, scaled and mirrored parent', async () => {
    const parent = placed({ rotation: 90, scaleX: -2, scaleY: 2 });
    const { editor, pull, config } = await mountSelected([
      node('parent', parent, [node('a', { ...at(), ...sprite() })]),
    ]);
    await pull([0, -100], [0, -140]);
    expect(config('Sprite')).to.include({ width: 120, height: 60 });
    const far = applyMatrix(editor.worldMatrix(actor('a')), { x: -60, y: 0 });
    expect(far.y).to.be.closeTo(100, 1e-6);
  });

  it('override only the dragged field of an instance, and take a fitted collider along', async () => {
    const templates = [node('wall', { ...at(), ...sprite(), ...collider() })];
    const { editor, pull, config } = await mountSelected([instance('a', 'wall', at())], {
      templates,
    });
    const before = saved(editor);
    await pull([50, 0], [90, 0]);
    editor.setField({ template: 'wall' }, 'Sprite', 'height', 20);
    editor.setField({ template: 'wall' }, 'Collider', 'sizeY', 20);
    expect(config('Sprite')).to.include({ width: 140, height: 20 });
    expect(config('Collider')).to.include({ sizeX: 140, sizeY: 20 });
    for (let step = 0; step < 3; step++) editor.undo();
    expect([saved(editor), editor.canUndo]).to.eql([before, false]);
  });

  it('scale after K, and size the collider after Shift+C', async () => {
    const { editor, viewport, pull, config, transform } = await mountSelected([
      node('a', { ...at(), ...sprite(), ...collider() }),
    ]);
    viewport.focus();
    await press('k');
    await pull([50, 0], [150, 0]);
    expect([transform('a').scaleX, config('Sprite').width]).to.eql([2, 100]);
    editor.undo();
    await press('Shift+C');
    await pull([50, 0], [30, 0]);
    expect(config('Collider')).to.include({ sizeX: 80, offsetX: -10 });
    await pull([-10, 0], [-30, 20]);
    expect(config('Collider')).to.include({ offsetX: -30, offsetY: 20 });
    expect([transform('a'), config('Sprite').width]).to.eql([at().Transform, 100]);
  });
});

describe('colliders in the viewport', () => {
  // Each is 100 wide in the world and ends at x = 50. Physics takes the mirror for half a turn.
  const cases = [
    { type: 'box', sizeX: 50, sizeY: 60, offsetX: 0, offsetY: 0 },
    { type: 'box', sizeX: 50, sizeY: 60, centerX: 0, centerY: 0 },
    { type: 'circle', radius: 25, offsetX: 0, offsetY: 0 },
    { type: 'capsule', radius: 25, height: 80, offsetX: 0, offsetY: 0 },
    { type: 'segment', point1X: -25, point1Y: 0, point2X: 25, point2Y: 0, offsetX: 0, offsetY: 0 },
  ];
  for (const Collider of cases) {
    it(`sizes ${JSON.stringify(Collider)} under a mirrored parent`, async () => {
      const { editor, pull, config, transform } = await mountSelected([
        node('parent', placed({ scaleX: -2 }), [node('a', { ...at(), Collider })]),
      ]);
      await pull([50, 0], [90, 0]);
      const now = modernConfig('Collider', config('Collider'));
      const { minX, maxX } = colliderBox(now, editor.worldMatrix(actor('a')));
      expect([minX, maxX].map(Math.round)).to.eql([-50, 90]);
      expect(config('Collider')).to.have.all.keys(Object.keys(Collider));
      expect(transform('a')).to.eql(at().Transform);
    });
  }

  it('shows while its actor is selected', async () => {
    const { editor, pixel } = await mountSelected([
      node('a', { ...at(), ...square(200), ...collider({ debugColor: '#00ff00' }) }),
    ]);
    expect((await pixel([50, 15]))[1]).to.be.above(60);
    editor.select([]);
    expect(await pixel([50, 15])).to.eql([255, 0, 0]);
  });

  it('can be clicked where it is all that an actor has, and buries nothing smaller', async () => {
    const { click, selected } = await mount([
      box('backdrop', 0, 0, 400),
      node('trigger', { ...at(), ...collider({ sizeX: 200, sizeY: 200 }) }),
      box('coin', 95, 50),
    ]);
    for (const [spot, id] of [
      [[-60, -60], 'trigger'],
      [[90, 50], 'coin'],
      [[150, 150], 'backdrop'],
      [[100, 50], 'trigger'],
    ] as const) {
      await click([...spot]);
      expect(selected()).to.eql([id]);
    }
  });

  it('leaves the ground inside a visible actor’s sensor empty', async () => {
    const sight = node('sight', { ...at(), ...collider({ type: 'circle', radius: 150 }) });
    const { click, selected } = await mount([node('guard', { ...at(), ...square(20) }, [sight])]);
    await click([150, 0]);
    expect(selected()).to.eql(['sight']);
    await click([80, 60]);
    expect(selected()).to.eql([]);
  });
});

describe('points in the viewport', () => {
  const line = [
    { x: 50, y: 0 },
    { x: 150, y: 0 },
  ];
  const pairs = (points) => points.map(({ x, y }) => [x, y]);

  it('are dragged, added on the line and past its end, and removed', async () => {
    const Behaviors = { list: [{ id: 'b', name: 'Patrol', options: { path: line } }] };
    const { pull, doubleClick, config, selected } = await mountSelected([
      node('a', { ...at(0, 100), ...square(20), Behaviors }),
    ]);
    const path = () => pairs(config('Behaviors').list[0].options.path).join(' ');
    await pull([170, 100], [200, 150]);
    expect(path()).to.equal('50,0 150,0 200,50');
    await doubleClick([130, 100]);
    expect(path()).to.equal('50,0 130,0 150,0 200,50');
    await pull([70, 100], [70, 40]);
    await pull([50, 100], [40, 130]);
    await doubleClick([150, 100]);
    expect(path()).to.equal('40,30 70,-60 130,0 200,50');
    expect(selected()).to.eql(['a']);
  });

  it('are in the space that their field names, and no fewer than it asks', async () => {
    const Guard = { post: { x: 0, y: 30 }, route: line };
    const { editor, pull, doubleClick, config } = await mountSelected([
      node('a', { ...placed({ offsetY: 100, scaleY: 2 }), ...square(20), Guard }),
    ]);
    const route = field.list(field.point({ space: 'world' }), { min: 2 });
    editor.components.define(defineComponent('Guard', { post: field.point(), route }));
    await pull([0, 160], [-40, 200]);
    await pull([150, 0], [150, -70]);
    await doubleClick([50, 0]);
    expect(config('Guard')).to.eql({
      post: { x: -40, y: 50 },
      route: [line[0], { x: 150, y: -70 }],
    });
  });
});

describe('actor references in the viewport', () => {
  const scene = () => [
    node('a', { ...at(), ...square(20), Lever: { opens: 'door' } }),
    box('door', 200, 0, 40),
    box('gate', -200, 100, 40),
  ];

  it('are arrows, whose tip can be dropped on another actor', async () => {
    const { editor, pull, config, pixel } = await mountSelected(scene());
    const arrow = async () => [await pixel([100, -1]), await pixel([100, 0])];
    const drawn = await arrow();
    await pull([172, 0], [100, 200]);
    expect(editor.canUndo).to.equal(false);
    await pull([172, 0], [-200, 100]);
    expect(config('Lever')).to.eql({ opens: 'gate' });
    expect(await arrow()).not.to.eql(drawn);
  });

  it('are picked with a click that selects nothing, which Escape calls off', async () => {
    const { editor, click, selected } = await mountSelected(scene());
    const picked = pickActor(editor);
    await click([-200, 100]);
    expect([await picked, selected()]).to.eql(['gate', ['a']]);
    const dropped = pickActor(editor);
    await press('Escape');
    expect([await dropped, selected()]).to.eql([undefined, ['a']]);
  });
});
