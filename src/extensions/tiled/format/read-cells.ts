import type { Entry } from './entry.js';
import type { TiledChunk } from './map.js';
import { quoted, refusal, within } from './messages.js';
import type { Pace } from './pace.js';
import { ID_BITS, type NumberedTileset } from './tilesets.js';
import { COMPRESSIONS, fromBase64, unpack } from './unpack.js';

export interface CellContext {
  readonly map: Entry;
  readonly tilesets: readonly NumberedTileset[];
  readonly pace: Pace;
}

/** Cells that are read between two looks at the clock. */
const BATCH = 50_000;

/** Gives the gid of each cell in turn, once it is known that there are `count`. */
type NextGid = () => number;

function checkCount(found: number, count: number): void {
  const expected = count.toLocaleString('en');
  if (found > count) throw refusal('tiled.read.tooMany', { expected });
  if (found < count) {
    throw refusal('tiled.read.tooFew', { found: Math.floor(found).toLocaleString('en'), expected });
  }
}

/** Some programs write a flipped tile as a negative number, with the same bits. */
function toGid(value: unknown): number {
  const gid = typeof value === 'string' && value.trim() ? Number(value) : value;
  if (typeof gid === 'number' && (gid === gid >>> 0 || gid === (gid | 0))) return gid;
  throw refusal('tiled.read.badGid', { found: quoted(value) });
}

function fromList(list: readonly unknown[], count: number): NextGid {
  checkCount(list.length, count);
  let at = 0;
  return () => toGid(list[at++]);
}

function fromCsv(csv: string, count: number): NextGid {
  const trimmed = csv.trim();
  const text = !trimmed || trimmed.endsWith(',') ? trimmed : `${trimmed},`;
  let found = 0;
  for (let at = text.indexOf(','); at >= 0; at = text.indexOf(',', at + 1)) found++;
  checkCount(found, count);
  let end = -1;
  return () => toGid(text.slice(end + 1, (end = text.indexOf(',', end + 1))));
}

function fromBytes(bytes: Uint8Array, count: number): NextGid {
  checkCount(bytes.length / 4, count);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  let at = 0;
  return () => view.getUint32(4 * at++, true);
}

async function openCells(layer: Entry, chunk: Entry, count: number): Promise<NextGid> {
  const encoding = layer.choice('encoding', ['csv', 'base64']);
  if (Array.isArray(chunk.raw.data)) return fromList(chunk.raw.data, count);
  if (encoding === 'csv') return fromCsv(chunk.text('data'), count);
  const compression = layer.choice('compression', COMPRESSIONS);
  return fromBytes(await unpack(fromBase64(chunk.text('data')), compression, count), count);
}

/** The entries that hold a layer's cells, each with its place and size. */
function chunkEntries(layer: Entry, map: Entry): Entry[] {
  const { data } = layer.raw;
  const isBlank = typeof data === 'string' ? !data.trim() : layer.list('data').length === 0;
  if (layer.has('chunks') || (isBlank && map.flag('infinite'))) {
    return layer.children('chunks', `chunk of ${layer.owner}`);
  }
  const { width = map.raw.width, height = map.raw.height } = layer.raw;
  return [layer.part({ x: 0, y: 0, width, height, data })];
}

export function countCells(layer: Entry, map: Entry): number {
  const chunks = chunkEntries(layer, map);
  return chunks.reduce((sum, chunk) => sum + chunk.count('width') * chunk.count('height'), 0);
}

async function readChunk(layer: Entry, chunk: Entry, context: CellContext): Promise<TiledChunk> {
  const width = chunk.count('width');
  const height = chunk.count('height');
  const next = await openCells(layer, chunk, width * height);
  const lowest = context.tilesets[0]?.firstGid ?? Infinity;
  const gids = new Uint32Array(width * height);
  for (let start = 0; start < gids.length; start += BATCH) {
    const end = Math.min(start + BATCH, gids.length);
    for (let at = start; at < end; at++) {
      const gid = next();
      // Flip bits with no tile are an empty cell.
      if (!(gid & ID_BITS)) continue;
      if ((gid & ID_BITS) < lowest) throw refusal('tiled.read.noTileset', { gid: gid & ID_BITS });
      gids[at] = gid;
    }
    await context.pace.advance(end - start);
  }
  // Early versions of Tiled could move a layer by whole cells.
  const x = chunk.integer('x') + layer.integer('x', 0);
  const y = chunk.integer('y') + layer.integer('y', 0);
  return { x, y, width, height, gids };
}

export function readChunks(layer: Entry, context: CellContext): Promise<TiledChunk[]> {
  return within('tiled.read.inLayer', { name: layer.text('name') }, async () => {
    const chunks: TiledChunk[] = [];
    for (const chunk of chunkEntries(layer, context.map)) {
      chunks.push(await readChunk(layer, chunk, context));
    }
    return chunks;
  });
}
