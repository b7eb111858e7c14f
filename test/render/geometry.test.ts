import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { boxAround, overlaps } from '../../src/render/box.js';
import { SpatialGrid, type GridEntry } from '../../src/render/scene/spatial-grid.js';
import { at, editorOf, mount, node, projectOf, show, square, target, unmountAll } from './rig.js';

afterEach(unmountAll);

describe('picking', () => {
  it('uses the turned shape, not the box around it', async () => {
    const { geometry } = await show([
      node('diamond', { ...at(0, 0, 45), ...square('#f00', 40) }),
      node('disc', { ...at(100), Shape: { type: 'circle', radius: 20 } }),
      node('line', {
        ...at(200),
        Shape: {
          type: 'line',
          point1X: -20,
          point1Y: -20,
          point2X: 20,
          point2Y: 20,
          pixelLine: true,
        },
      }),
    ]);
    const hits = (x: number, y: number) => geometry.actorsAt({ x, y }).join();
    expect([hits(26, 0), hits(113, 13), hits(210, 12)]).to.deep.equal(['diamond', 'disc', 'line']);
    expect([hits(20, 20), hits(117, 17), hits(210, -10)]).to.deep.equal(['', '', '']);
    expect(geometry.actorsIn(boxAround(24, 24, 3))).to.deep.equal([]);
    expect(geometry.actorsIn(boxAround(28, 0, 3))).to.deep.equal(['diamond']);
  });

  it('lists a stack top first, straight after an edit', async () => {
    const { editor, geometry } = await show([
      node('front', { ...at(0, -5), ...square('#f00', 20, { sortingLayer: 'front' }) }),
      node('low', { ...at(0, 5), ...square('#f00') }),
      node('high', { ...at(), ...square('#f00') }),
    ]);
    expect(geometry.actorsAt({ x: 0, y: 0 })).to.deep.equal(['front', 'low', 'high']);
    editor.setWorldPosition(target('high'), { x: 0, y: 8 });
    expect(geometry.actorsAt({ x: 0, y: 0 })).to.deep.equal(['front', 'high', 'low']);
  });

  it('finds an actor that draws nothing by its placeholder, while overlays show', async () => {
    const { geometry, renderer } = await show(
      [node('empty', at()), node('flat', { ...at(50, 0, 0, 0), ...square('#f00') })],
      [],
      { overlays: {} },
    );
    expect(geometry.actorsAt({ x: 5, y: 5 })).to.deep.equal(['empty']);
    expect(geometry.actorsIn(boxAround(0, 0, 99))).to.have.members(['empty', 'flat']);
    renderer.overlays = null;
    expect(geometry.actorsAt({ x: 0, y: 0 })).to.deep.equal([]);
  });

  it('skips hidden actors and all under them', async () => {
    const { geometry, scene, renderer, colorAt } = await show([
      node('parent', at(), [node('child', square('#f00'))]),
    ]);
    scene.hidden = new Set(['parent']);
    expect(geometry.actorsAt({ x: 0, y: 0 })).to.deep.equal([]);
    await renderer.drawComplete;
    expect(colorAt(0, 0)).to.equal('#000000');
    scene.hidden = new Set();
    expect(geometry.actorsAt({ x: 0, y: 0 })).to.deep.equal(['child']);
  });
});

describe('bounds', () => {
  it('count an actor’s own enabled views only', async () => {
    const shape = { type: 'rectangle', sizeX: 500, sizeY: 500, disabled: true };
    const { geometry } = await show([
      node(
        'a',
        {
          ...at(10, 0, 0, 2),
          ...square('#f00'),
          Shape: shape,
          Collider: { type: 'circle', radius: 99 },
        },
        [node('child', { ...at(50), ...square('#f00') })],
      ),
    ]);
    expect(geometry.bounds('a')).to.deep.equal(boxAround(10, 0, 20));
    expect(geometry.localBounds('a')).to.deep.equal(boxAround(0, 0, 10));
    expect(geometry.branchBounds('a')).to.deep.equal({ minX: -10, minY: -20, maxX: 130, maxY: 20 });
    expect(geometry.sceneBounds()).to.deep.equal(geometry.branchBounds('a'));
  });

  it('of a template are its root’s, or its branch’s when the root draws nothing', async () => {
    const child = (id: string) => node(id, { ...at(30), ...square('#f00') });
    const { geometry, editor } = await show(
      [node('scaled', at(7, 7, 0, 2))],
      [
        node('drawn', { ...at(500, 500), ...square('#f00', 8) }, [child('c1')]),
        node('bare', at(500, 500), [child('c2')]),
      ],
    );
    expect(geometry.templateBounds('drawn')).to.deep.equal(boxAround(0, 0, 4));
    expect(geometry.templateBounds('bare')).to.deep.equal(boxAround(30, 0, 10));
    expect(geometry.templateBounds('bare', 'scaled')).to.deep.equal(boxAround(60, 0, 20));
    editor.setField({ template: 'c2' }, 'Sprite', 'width', 2);
    expect(geometry.templateBounds('bare', 'scaled')).to.deep.equal(boxAround(60, 0, 2, 20));
  });

  it('read older spellings', async () => {
    const { geometry } = await show([
      node('shape', {
        ...at(),
        Shape: { type: 'rectangle', width: 40, height: 6, sortCenter: [0, 0] },
      }),
      node('sprite', {
        ...at(),
        Sprite: { width: 40, height: 6, rotation: 90, sortCenter: [0, 0] },
      }),
    ]);
    expect(geometry.bounds('shape')).to.deep.equal(boxAround(0, 0, 20, 3));
    expect(geometry.bounds('sprite')!.maxY).to.be.closeTo(20, 1e-9);
  });
});

describe('the spatial grid', () => {
  it('finds what a plain search does, after any moves and removals', () => {
    const place = fc.oneof(
      fc.integer({ min: -300, max: 300 }),
      fc.constantFrom(4 * 32_768, -1e9, 1e18),
    );
    const size = fc.oneof(fc.integer({ min: 0, max: 40 }), fc.constantFrom(0.01, 900, 1e9));
    const box = fc.tuple(place, place, size, size).map((values) => boxAround(...values));
    const steps = fc.array(fc.tuple(fc.nat(30), fc.option(box)), { maxLength: 80, size: 'max' });
    const law = fc.property(steps, box, (moves, area) => {
      const grid = new SpatialGrid<GridEntry>();
      const entries = new Map<number, GridEntry>();
      for (const [id, to] of moves) {
        const entry = entries.get(id) ?? { ...boxAround(0, 0), cell: undefined, slot: 0 };
        if (to) {
          entries.set(id, entry);
          grid.place(Object.assign(entry, to));
        } else {
          entries.delete(id);
          grid.remove(entry);
        }
      }
      expect(grid.search(area)).to.have.members(
        [...entries.values()].filter((entry) => overlaps(entry, area)),
      );
    });
    fc.assert(law, { seed: 1, numRuns: 300 });
  });
});

describe('picking by pixels', () => {
  const cases = {
    stretched: {},
    'flipped and sliced': { src: 'strip.png', slice: 4, flipX: true, flipY: true },
    repeated: {
      src: 'strip.png',
      fit: 'repeat',
      textureOffsetX: 7,
      textureOffsetY: -3,
      flipX: true,
    },
    turned: { rotation: 90 },
  };
  for (const [name, config] of Object.entries(cases)) {
    it(`hits a ${name} sprite just where it is drawn`, async () => {
      const sprite = square('#fff', 96, { src: 'strip.png', ...config });
      const view = mount(
        editorOf(projectOf([node('a', { ...at(), ...sprite })], [], undefined, 'transparent')),
      );
      const { data, width } = await view.pixels();
      let [wrong, clear] = [0, 0];
      for (let y = -48; y < 48; y += 3) {
        for (let x = -48; x < 48; x += 3) {
          const isDrawn = data[((y + 100) * width + x + 100) * 4 + 3] > 0;
          const isHit = view.geometry.actorsAt({ x: x + 0.5, y: y + 0.5 }, { slack: 0 }).length > 0;
          if (isDrawn !== isHit) wrong++;
          if (!isDrawn) clear++;
        }
      }
      expect(clear).to.be.above(50);
      expect(wrong).to.equal(0);
    });
  }
});
