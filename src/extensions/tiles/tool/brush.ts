import type { Point } from '../../../classes.js';
import { flipPoint } from '../model/flip.js';
import {
  combineFlips,
  terrainEdits,
  tilesetOf,
  type Area,
  type CellEdit,
  type Flip,
  type TerrainRef,
  type Tile,
  type TileLayer,
} from '../model/index.js';
import { chooseFor } from '../model/random.js';

export interface StampTile extends Point {
  readonly tile: Tile;
}

/** Tiles that are painted together. Their columns and rows count from its top left corner. */
export interface Stamp {
  readonly width: number;
  readonly height: number;
  readonly tiles: readonly StampTile[];
}

export type Brush = Stamp | TerrainRef;

export function isStamp(brush: Brush | undefined): brush is Stamp {
  return !!brush && 'tiles' in brush;
}

/** A stamp that just holds the tiles, or undefined for none. */
export function stampOf(tiles: readonly StampTile[]): Stamp | undefined {
  if (!tiles.length) return undefined;
  const extreme = (pick: (a: number, b: number) => number, axis: 'x' | 'y'): number =>
    tiles.reduce((best, each) => pick(best, each[axis]), tiles[0]![axis]);
  const [left, top] = [extreme(Math.min, 'x'), extreme(Math.min, 'y')];
  return {
    width: extreme(Math.max, 'x') - left + 1,
    height: extreme(Math.max, 'y') - top + 1,
    tiles: tiles.map(({ x, y, tile }) => ({ x: x - left, y: y - top, tile })),
  };
}

/** What is painted in an area. A tileset's tile is named as such, so it outlives its template. */
export function tilesIn(layer: TileLayer, area: Area): StampTile[] {
  return Array.from(layer.cells(area), ({ x, y, tileset, tile, template, flip }) => ({
    x,
    y,
    tile: tileset && tile ? { tileset, tile, flip } : { template, flip },
  }));
}

/** Flips each tile, and their places about the origin. */
export function flipTiles(tiles: readonly StampTile[], flip: Flip): StampTile[] {
  return tiles.map((each) => ({
    ...flipPoint(each, flip),
    tile: { ...each.tile, flip: combineFlips(each.tile.flip ?? 0, flip) },
  }));
}

/** The edits that repeat a stamp over some cells, with one copy's top left corner at `origin`. */
export function patternEdits(stamp: Stamp, cells: readonly Point[], origin: Point): CellEdit[] {
  const { width, height } = stamp;
  const tiles = new Map(stamp.tiles.map(({ x, y, tile }) => [y * width + x, tile]));
  const wrap = (value: number, size: number): number => ((value % size) + size) % size;
  return cells.flatMap(({ x, y }) => {
    const tile = tiles.get(wrap(y - origin.y, height) * width + wrap(x - origin.x, width));
    return tile ? { x, y, tile } : [];
  });
}

/** With a `seed`, each cell takes one of a stamp's tiles at random. */
export function brushEdits(
  layer: TileLayer,
  brush: Brush,
  cells: readonly Point[],
  origin: Point,
  seed?: number,
): CellEdit[] {
  if (!isStamp(brush)) return terrainEdits(layer, brush, cells);
  if (seed === undefined) return patternEdits(brush, cells, origin);
  const choices = brush.tiles.map(({ tile }) => {
    const info =
      'tileset' in tile && tilesetOf(layer.editor.project, tile.tileset)?.tiles.get(tile.tile);
    return { tile, weight: (info ? info.weight : undefined) ?? 1 };
  });
  return cells.map((cell) => ({
    ...cell,
    tile: chooseFor(cell, choices, ({ weight }) => weight, seed)!.tile,
  }));
}
