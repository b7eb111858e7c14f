import type { Entry } from './entry.js';
import { readClassed } from './read-properties.js';
import type { TiledWangColor, TiledWangSet } from './tilesets.js';

function readColor(entry: Entry): TiledWangColor {
  return {
    ...readClassed(entry),
    name: entry.text('name'),
    color: entry.color('color') ?? '#ff0000',
    probability: entry.number('probability', 1),
  };
}

function readNumbers(entry: Entry, name: string, length: number): number[] {
  const numbers = entry.list(name).map(Number);
  if (numbers.length === length && numbers.every(Number.isInteger)) return numbers;
  return entry.refuse(name, `${length} whole numbers`);
}

/** The type that a set's marks show. */
export function wangTypeOf(tiles: readonly (readonly number[])[]): TiledWangSet['type'] {
  const uses = (parity: number): boolean =>
    tiles.some((marks) => marks.some((mark, at) => mark > 0 && at % 2 === parity));
  return uses(0) === uses(1) ? 'mixed' : uses(0) ? 'edge' : 'corner';
}

function readWangSet(entry: Entry): TiledWangSet {
  const colorsIn = (name: string): TiledWangColor[] =>
    entry.children(name, 'colour').map(readColor);
  // Before Tiled 1.5, edges and corners each counted their own colours from 1.
  const edgeColors = colorsIn('edgecolors');
  const colors = [...colorsIn('colors'), ...edgeColors, ...colorsIn('cornercolors')];
  const tiles = new Map<number, number[]>();
  for (const tile of entry.children('wangtiles', `Wang tile of ${entry.owner}`)) {
    // Those files also list flipped tiles, which Tiled now drops too.
    if (['hflip', 'vflip', 'dflip'].some((flip) => tile.flag(flip))) continue;
    const marks = readNumbers(tile, 'wangid', 8).map((mark, at) =>
      mark && at % 2 ? mark + edgeColors.length : mark,
    );
    if (marks.some((mark) => mark < 0 || mark > colors.length)) {
      tile.refuse('wangid', 'colours that the set has');
    }
    tiles.set(tile.count('tileid'), marks);
  }
  const type = entry.has('type')
    ? entry.choice('type', ['mixed', 'corner', 'edge'])
    : wangTypeOf([...tiles.values()]);
  return { ...readClassed(entry), name: entry.text('name'), type, colors, tiles };
}

/** Terrains from before Tiled 1.5, as the one set that Tiled makes of them. */
function readTerrains(terrains: readonly Entry[], tiles: readonly Entry[]): TiledWangSet {
  const marked = tiles
    .filter((tile) => tile.has('terrain'))
    .map((tile): [number, number[]] => {
      const [topLeft, topRight, bottomLeft, bottomRight] = readNumbers(tile, 'terrain', 4).map(
        (index) => (terrains[index] ? index + 1 : 0),
      );
      return [tile.count('id'), [0, topRight!, 0, bottomRight!, 0, bottomLeft!, 0, topLeft!]];
    });
  return {
    name: 'Terrains',
    className: '',
    properties: new Map(),
    type: 'corner',
    colors: terrains.map(readColor),
    tiles: new Map(marked),
  };
}

export function readWangSets(tileset: Entry, tiles: readonly Entry[]): TiledWangSet[] {
  const terrains = tileset.children('terrains', 'terrain');
  const sets = tileset.children('wangsets', 'Wang set').map(readWangSet);
  return terrains.length > 0 ? [readTerrains(terrains, tiles), ...sets] : sets;
}
