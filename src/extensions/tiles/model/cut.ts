import type { Point } from '../../../core/index.js';
import { cornerInSheet, fileName, placeOfKey, type Tileset } from './tileset.js';

/** A picture as rows of red, green, blue and alpha bytes. `ImageData` is one. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray | Uint8Array;
}

/** The top left corner of a frame in a picture. */
export interface Frame extends Point {
  readonly image: string;
}

/** Where a tile's picture comes from. Each tile has a file of its own, so that none can bleed. */
export interface TileSource {
  /** The file that its Sprite shows. */
  readonly path: string;
  /** Of one frame. */
  readonly width: number;
  readonly height: number;
  /** What to cut that file from. It is empty where the file is a collection's own picture. */
  readonly frames: readonly Frame[];
  readonly colorKey: string | undefined;
}

function frameOf(tileset: Tileset, key: string): Frame | undefined {
  const { image, x = 0, y = 0 } = tileset.tiles.get(key) ?? {};
  if (image) return { image, x, y };
  const place = placeOfKey(key);
  return place && tileset.image
    ? { image: tileset.image, ...cornerInSheet(tileset, place) }
    : undefined;
}

/** Undefined for a key that names no tile. */
export function tileSource(tileset: Tileset, key: string): TileSource | undefined {
  const info = tileset.tiles.get(key) ?? {};
  const { colorKey, folder } = tileset;
  const { image, width = tileset.tileWidth, height = tileset.tileHeight } = info;
  const isWhole = !info.frames && !colorKey && info.x === undefined && info.y === undefined;
  // dacha loads nothing but PNG.
  if (isWhole && image?.endsWith('.png'))
    return { path: image, width, height, frames: [], colorKey };
  const frames = (info.frames ?? [key]).flatMap((frame) => frameOf(tileset, frame) ?? []);
  const path = `${folder}/${fileName(key)}.png`;
  return frames.length ? { path, width, height, frames, colorKey } : undefined;
}

function clearColor(data: Uint8ClampedArray, color: string): void {
  const wanted = parseInt(color.slice(-6), 16);
  for (let at = 0; at < data.length; at += 4) {
    if (((data[at]! << 16) | (data[at + 1]! << 8) | data[at + 2]!) === wanted)
      data.fill(0, at, at + 4);
  }
}

/** The picture for a tile's file: its frames in a row. What lies outside a picture is clear. */
export function cutTile(
  { width, height, frames, colorKey }: TileSource,
  pictureOf: (image: string) => Pixels,
): Pixels & { readonly data: Uint8ClampedArray<ArrayBuffer> } {
  const stripWidth = width * frames.length;
  const data = new Uint8ClampedArray(stripWidth * height * 4);
  frames.forEach(({ image, x, y }, index) => {
    const sheet = pictureOf(image);
    const length = Math.max(0, Math.min(width, sheet.width - x)) * 4;
    for (let row = 0; row < Math.min(height, sheet.height - y); row++) {
      const start = ((y + row) * sheet.width + x) * 4;
      data.set(sheet.data.subarray(start, start + length), (row * stripWidth + index * width) * 4);
    }
  });
  if (colorKey) clearColor(data, colorKey);
  return { width: stripWidth, height, data };
}
