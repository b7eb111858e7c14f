import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import {
  addTerrain,
  eraseEdits,
  FLIP_X,
  layoutMarks,
  TERRAIN_LAYOUTS,
  terrainEdits,
  tilesetOf,
} from '../../../src/extensions/tiles/model/index.js';
import { contents, drawn, level } from './rig.js';

/** For the right and the lower neighbour, the pairs of marks that are one place. */
const JOINS = [
  {
    x: 1,
    y: 0,
    pairs: [
      [1, 7],
      [2, 6],
      [3, 5],
    ],
  },
  {
    x: 0,
    y: 1,
    pairs: [
      [5, 7],
      [4, 0],
      [3, 1],
    ],
  },
];

function expectJoined(marksAt: (x: number, y: number) => readonly number[] | undefined) {
  for (let y = -3; y < 12; y++) {
    for (let x = -3; x < 12; x++) {
      for (const join of JOINS) {
        const [here, next] = [marksAt(x, y), marksAt(x + join.x, y + join.y)];
        const seam = (marks, side: number) =>
          join.pairs.map((pair) => marks?.[pair[side]] ?? 0).join();
        if (seam(here, 0) !== seam(next, 1))
          expect.fail(`(${x}, ${y}) does not join its neighbour`);
      }
    }
  }
}

describe('terrain', () => {
  it('has the same 47 tiles in both of their layouts', () => {
    const [square, wide] = TERRAIN_LAYOUTS.filter(({ id }) => id.startsWith('blob'));
    expect([...layoutMarks(wide).values()]).to.have.deep.members([...layoutMarks(square).values()]);
  });

  for (const layout of TERRAIN_LAYOUTS.filter(({ id }) => id !== 'blob-47-wide')) {
    it(`has the layout ${layout.id}, whose different tiles form a picture`, () => {
      const marks = layoutMarks(layout);
      const count = Number(/\d+/.exec(layout.id)) - (layout.id === 'corners-16' ? 1 : 0);
      expect(new Set(Array.from(marks.values(), String)).size).to.equal(count);
      // The picture of the corner set runs on past its border.
      const wrap = (n: number) => (layout.id === 'corners-16' ? (n + 4) % 4 : n);
      expectJoined((x, y) => marks.get(`${wrap(x)},${wrap(y)}`));
    });
  }

  for (const id of ['edges-16', 'corners-16', 'blob-47']) {
    it(`joins every tile of ${id} to its neighbours after any painting and erasing`, () => {
      const cell = fc.record({ x: fc.nat(4), y: fc.nat(4) });
      const strokes = fc.array(fc.tuple(fc.nat(2), fc.array(cell, { maxLength: 8 })), {
        minLength: 4,
      });
      fc.assert(
        fc.property(strokes, (all) => {
          const { editor, layer, terrain, tileset } = level();
          const ref = terrain(id);
          const { marks } = tilesetOf(editor.project, tileset)!.terrains.get(ref.terrain)!;
          for (const [paints, cells] of all) {
            layer.set(paints ? terrainEdits(layer, ref, cells) : eraseEdits(layer, cells));
            for (const { x, y } of cells) expect(!!layer.get(x, y)).to.equal(paints > 0);
          }
          expectJoined((x, y) => marks.get(layer.get(x, y)?.tile ?? ''));
        }),
        { seed: 47, numRuns: 25, includeErrorInReport: true },
      );
    });
  }

  it('makes do with the nine tiles of a box, and leaves other tiles alone', () => {
    const { layer, terrain, tile } = level();
    layer.set([{ x: 3, y: 0, tile: tile('9,9') }]);
    layer.set(terrainEdits(layer, terrain('box-9'), drawn('###', '###')));
    const keys = contents(layer).map((cell) => cell.split(' ')[2]);
    expect(keys).to.eql(['0,0', '0,2', '1,0', '1,2', '2,0', '2,2', '9,9']);
  });

  it('paints one ground into another, reading flipped tiles as they lie', () => {
    const { editor, layer, tileset, tile } = level();
    const corners = (bits: number) => [0, 1, 2, 3].flatMap((i) => [0, 1 + ((bits >> i) & 1)]);
    const terrain = addTerrain(editor, tileset, {
      name: 'Land',
      grounds: ['Grass', 'Water'].map((name) => ({ name, color: '#000' })),
      marks: Array.from({ length: 16 }, (_, bits) => [`${bits},0`, corners(bits)] as const),
    });
    // Water in the top left, which the flip takes to the top right.
    layer.set([{ x: 1, y: 0, tile: tile('8,0', FLIP_X) }]);
    layer.set(terrainEdits(layer, { tileset, terrain, ground: 2 }, drawn('#')));
    expect(contents(layer)).to.eql(['0 0 15,0 0', '1 0 13,0 0']);
  });
});
