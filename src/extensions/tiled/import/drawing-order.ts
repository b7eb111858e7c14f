import {
  createId,
  sortingLayers,
  type Editor,
  type Point,
  type Project,
} from '../../../core/index.js';
import { tidy, type Box } from './geometry.js';
import { objectOf, type StoredMap } from './stored.js';

// dacha draws by sorting layer, then by y and then by x. Tiled draws by layer, and then in an order
// of its own.

/** A sort offset counts in screen pixels, so it must outweigh any distance at any zoom. */
export const LIFT = 1_000_000;

/** The directions in which the project's later things are drawn on top. */
export function sortingSigns({ settings }: Project): Point {
  const groups = Array.isArray(settings.globalOptions) ? settings.globalOptions.map(objectOf) : [];
  const order = String(objectOf(groups.findLast((it) => it?.name === 'sorting')?.options)?.order);
  return { x: order.endsWith('Left') ? -1 : 1, y: order.startsWith('top') ? -1 : 1 };
}

/**
 * For boxes in the order in which Tiled draws them, the `sortOffsetY` that makes dacha agree. It is
 * 0 unless a box would be drawn under an earlier one that it meets. Boxes meet where they share a
 * square of a grid, which `cell` is the finest of.
 */
export function* sortOffsets(boxes: readonly Box[], cell: Point, signs: Point): Generator<number> {
  const squares = boxes.reduce((sum, box) => sum + Math.max(box.width, box.height) ** 2, 0);
  // On average a box then covers a few dozen squares at most.
  const coarse = Math.sqrt(squares / boxes.length) / 4;
  const [across, down] = [Math.max(cell.x, coarse), Math.max(cell.y, coarse)];
  type Key = readonly [level: number, y: number, x: number];
  const compare = (a: Key, b: Key): number => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
  /** By square, what is drawn last there so far. */
  const tops = new Map<string, Key>();

  for (const { x, y, width, height } of boxes) {
    const covered: string[] = [];
    const [left, top] = [Math.floor(tidy(x / across)), Math.floor(tidy(y / down))];
    // Counting from 0 ends even where a coordinate is too large to grow by 1.
    for (let row = 0; row < tidy((y + height) / down) - top; row++) {
      for (let column = 0; column < tidy((x + width) / across) - left; column++) {
        covered.push(`${left + column} ${top + row}`);
      }
    }
    const place = [tidy(y + height / 2) * signs.y, tidy(x + width / 2) * signs.x] as const;
    let key: Key = [0, ...place];
    for (const square of covered) {
      const under = tops.get(square);
      if (!under || compare(key, under) > 0) continue;
      key = [under[0], ...place];
      if (compare(key, under) <= 0) key = [under[0] + 1, ...place];
    }
    for (const square of covered) tops.set(square, key);
    yield key[0] * LIFT * signs.y + 0;
  }
}

export interface SortingLayer {
  readonly id: string;
  readonly name: string;
}

/**
 * Gives each of a map's layers a sorting layer, in their order. Those of the project are used where
 * their names and order agree, and new ones go behind "default".
 */
export function assignSortingLayers(
  editor: Editor,
  layers: readonly SortingLayer[],
  before: StoredMap['sorting'] = [],
): Map<string, SortingLayer> {
  const all = sortingLayers(editor.project);
  const idOf = ({ id, name }: Partial<SortingLayer>): string => id ?? name!;
  const known = new Map(before);
  const ids = new Set(layers.map(({ id }) => id));
  const staying = [...known.keys()].filter((id) => ids.has(id));
  // Unless the map has changed their order, the order that they were given here stands.
  const hasOldOrder = layers
    .filter(({ id }) => known.has(id))
    .every(({ id }, i) => id === staying[i]);
  const wanted = new Set(['default', ...layers.map(({ name }) => name)]);
  const firstWanted = all.findIndex(({ name }) => wanted.has(name));

  const assigned = new Map<string, SortingLayer>();
  let previous = -1;
  const add = (name: string): number => {
    const at = assigned.size ? previous + 1 : Math.max(0, firstWanted);
    all.splice(at, 0, { id: createId(), name });
    return at;
  };
  const find = (stem: string): number => {
    for (let count = 1; ; count++) {
      const name = count > 1 ? `${stem} ${count}` : stem;
      const at = all.findIndex((layer) => layer.name === name);
      if (at < 0) return add(name);
      if (at > previous) return at;
    }
  };
  for (const { id, name } of layers) {
    const own = all.findIndex((layer) => idOf(layer) === known.get(id));
    previous = own > previous || (own >= 0 && hasOldOrder) ? own : find(name);
    assigned.set(id, { id: idOf(all[previous]!), name: all[previous]!.name });
  }
  if (layers.length) editor.setSortingLayers(all);
  return assigned;
}
