import { dataOf, type JsonObject, type Point, type Project } from '../../../core/index.js';
import { listOf, membersOf, numberOf, objectOf, sizeOf, textOf } from './stored.js';

/** What is particular to one tile. */
export interface TileInfo {
  /** A picture of its own, as in a collection of images. It then needs a `width` and `height`. */
  readonly image?: string | undefined;
  /** Where in that picture to cut it. Without these, the tile is the whole file. */
  readonly x?: number | undefined;
  readonly y?: number | undefined;
  readonly width?: number | undefined;
  readonly height?: number | undefined;
  /** Keys of tiles. Its file is then a strip of them, and its Sprite has that many slices. */
  readonly frames?: readonly string[] | undefined;
  /** How often it is chosen where several tiles would do. By default 1. */
  readonly weight?: number | undefined;
}

/**
 * The ground along a tile's top, top right, right, bottom right, bottom, bottom left, left and top
 * left: 0 for none, or else a position from 1 in the terrain's `grounds`. Tiled's `wangid` is this.
 */
export type Marks = readonly number[];

export interface Ground {
  readonly name: string;
  /** The CSS colour of its marks in the palette. */
  readonly color: string;
}

/** Tiles that join up. It is a Wang set, and its grounds are that set's colours. */
export interface Terrain {
  readonly id: string;
  readonly name: string;
  readonly grounds: readonly Ground[];
  /** By the tile's key. */
  readonly marks: ReadonlyMap<string, Marks>;
}

/** How a sheet is cut, in pixels. */
export interface Slicing {
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly margin: number;
  readonly spacing: number;
}

export interface Tileset extends Slicing {
  readonly id: string;
  readonly name: string;
  /** The sheet. A collection of images has none. */
  readonly image: string | undefined;
  /** Where its tiles' files go: a folder in `tiles/`, among the assets. */
  readonly folder: string;
  /** Moves each of its tiles from the bottom left corner of its cell. */
  readonly offsetX: number;
  readonly offsetY: number;
  /** A colour such as `#ff00ff` that is cut out. */
  readonly colorKey: string | undefined;
  /** A character sheet, where each row is one tile with that row's frames. */
  readonly strips: boolean;
  readonly tiles: ReadonlyMap<string, TileInfo>;
  readonly terrains: ReadonlyMap<string, Terrain>;
}

/** A sheet's tiles are named by column and row, which stay the same when the sheet grows. */
export function tileKey(column: number, row: number): string {
  return `${column},${row}`;
}

/** The column and row that a key names, if it is of that form. */
export function placeOfKey(key: string): Point | undefined {
  const match = /^(\d+),(\d+)$/.exec(key);
  return match ? { x: Number(match[1]), y: Number(match[2]) } : undefined;
}

/** The pixel where the tile at a column and row starts. */
export function cornerInSheet(slicing: Slicing, { x, y }: Point): Point {
  const { tileWidth, tileHeight, margin, spacing } = slicing;
  return { x: margin + x * (tileWidth + spacing), y: margin + y * (tileHeight + spacing) };
}

/** How many whole tiles a sheet of this size holds. */
export function sheetGrid(
  { tileWidth, tileHeight, margin, spacing }: Slicing,
  { width, height }: { readonly width: number; readonly height: number },
): { columns: number; rows: number } {
  const count = (side: number, tile: number): number =>
    Math.max(0, Math.floor((side - margin + spacing) / (tile + spacing)));
  return { columns: count(width, tileWidth), rows: count(height, tileHeight) };
}

/** Text that is safe as one part of a path on any system. */
export function fileName(text: string): string {
  return text.replace(/[^\p{L}\p{N}_-]+/gu, '-');
}

function readTile({ image, x, y, width, height, frames, weight }: JsonObject): TileInfo {
  const keys = listOf(frames).flatMap((key) => textOf(key) ?? []);
  const given = (value: unknown): number | undefined =>
    typeof value === 'number' && value >= 0 ? value : undefined;
  return {
    image: textOf(image),
    x: given(x),
    y: given(y),
    width: sizeOf(width),
    height: sizeOf(height),
    frames: keys.length ? keys : undefined,
    weight: given(weight),
  };
}

function readTerrain({ name, grounds, marks }: JsonObject, id: string): Terrain {
  const entries = Object.entries(objectOf(marks) ?? {}).flatMap(([key, value]) => {
    const numbers = textOf(value)?.split(',').map(Number);
    const isValid = numbers?.length === 8 && numbers.every((n) => Number.isInteger(n) && n >= 0);
    return isValid ? [[key, numbers] as const] : [];
  });
  return {
    id,
    name: textOf(name) ?? id,
    grounds: listOf(grounds).map((ground, index) => ({
      name: textOf(objectOf(ground)?.name) ?? String(index + 1),
      color: textOf(objectOf(ground)?.color) ?? '#ff8a3d',
    })),
    marks: new Map(entries),
  };
}

const read = new WeakMap<JsonObject, Tileset>();

function readTileset(stored: JsonObject, id: string): Tileset {
  let tileset = read.get(stored);
  if (tileset?.id === id) return tileset;
  const pixels = (key: string, least: number): number =>
    Math.max(least, Math.round(numberOf(stored[key])));
  tileset = {
    id,
    name: textOf(stored.name) ?? id,
    image: textOf(stored.image),
    // Files there are written without asking, so a project cannot aim them at other art.
    folder: `tiles/${fileName(textOf(stored.folder)?.replace(/^tiles\//, '') ?? id)}`,
    tileWidth: pixels('tileWidth', 1),
    tileHeight: pixels('tileHeight', 1),
    margin: pixels('margin', 0),
    spacing: pixels('spacing', 0),
    offsetX: numberOf(stored.offsetX),
    offsetY: numberOf(stored.offsetY),
    colorKey: textOf(stored.colorKey),
    strips: stored.strips === true,
    tiles: membersOf(stored.tiles, readTile),
    terrains: membersOf(stored.terrains, readTerrain),
  };
  read.set(stored, tileset);
  return tileset;
}

/** A tileset is the same object until it is edited. */
export function tilesetsOf(project: Project): Tileset[] {
  return [...membersOf(dataOf(project, 'tilesets'), readTileset).values()];
}

export function tilesetOf(project: Project, id: string | undefined): Tileset | undefined {
  const stored = id === undefined ? undefined : objectOf(dataOf(project, ['tilesets', id]));
  return stored && readTileset(stored, id!);
}
