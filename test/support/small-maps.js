// Small Tiled maps in JSON, with pictures that are made here.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';

const root = mkdtempSync(join(tmpdir(), 'scene-elements-'));
process.once('exit', () => rmSync(root, { recursive: true }));

/** A folder with the given files, removed on exit. Objects are written as JSON. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(root, 'maps-'));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
  }
}

/** Blocks of 4 pixels in unrelated colours, so that any shift, flip or wrong order shows. Some are magenta. */
export function picture(width, height, seed = 0) {
  const png = new PNG({ width, height });
  for (let at = 0; at < width * height; at++) {
    const block = ((at % width) >> 2) * 131 + ((at / width) >> 2) * 7919 + seed * 104_729;
    const noise = Math.imul(block ^ (block >>> 3), 0x9e3779b1) >>> 0;
    png.data.writeUInt32BE(noise % 7 ? (noise | 0xff) >>> 0 : 0xff00ffff, at * 4);
  }
  return PNG.sync.write(png);
}

/** A tileset of 4 by 4 tiles of 16 pixels, unless `more` says otherwise. */
export const sheet = (more = {}) => ({
  firstgid: 1,
  name: 'ground',
  image: 'ground.png',
  imagewidth: 64,
  imageheight: 64,
  tilewidth: 16,
  tileheight: 16,
  ...more,
});

const layer = (type, id, name, more) => ({ type, id, name, visible: true, opacity: 1, ...more });

export const tileLayer = (id, name, rows, more) =>
  layer('tilelayer', id, name, {
    width: rows[0].length,
    height: rows.length,
    data: rows.flat(),
    ...more,
  });

export const objectLayer = (id, name, objects, more) =>
  layer('objectgroup', id, name, {
    objects: objects.map((it) => (it.template ? it : { visible: true, x: 0, y: 0, ...it })),
    ...more,
  });

export const imageLayer = (id, name, image, more) =>
  layer('imagelayer', id, name, { image, ...more });

export const group = (id, name, layers, more) => layer('group', id, name, { layers, ...more });

export const mapOf = (layers, more = {}) => ({
  type: 'map',
  version: '1.8',
  orientation: 'orthogonal',
  renderorder: 'right-down',
  width: 8,
  height: 8,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [sheet()],
  layers,
  ...more,
});

/** `flip` is the top three bits of a gid. */
export const flipped = (gid, flip) => (gid | (flip << 29)) >>> 0;

export const property = (name, type, value, propertytype) => ({ name, type, value, propertytype });
