import { Entry, isRaw } from './entry.js';
import type { TiledObject } from './objects.js';
import { readImage } from './read-image.js';
import { readObject, type ObjectContext } from './read-object.js';
import { readClassed, readProperties, readTypeOrClass } from './read-properties.js';
import { readWangSets } from './read-wang-sets.js';
import { ALIGNMENTS, type TiledTileInfo, type TiledTileset } from './tilesets.js';

/** Before Tiled 1.2, JSON has tiles by id, and their properties apart from them. */
function tileEntries(tileset: Entry): Entry[] {
  if (!isRaw(tileset.raw.tiles) && !tileset.has('tileproperties')) {
    return tileset.children('tiles', 'tile');
  }
  const tiles = tileset.child('tiles');
  const properties = tileset.child('tileproperties').raw;
  const types = tileset.child('tilepropertytypes').raw;
  return Object.keys({ ...tiles.raw, ...properties }).map((id) =>
    tileset.part(
      { ...tiles.child(id).raw, id, properties: properties[id], propertytypes: types[id] },
      `the tile “${id}”`,
    ),
  );
}

async function readTile(entry: Entry, context: ObjectContext): Promise<TiledTileInfo> {
  const image = readImage(entry);
  const crop = {
    x: entry.count('x', 0),
    y: entry.count('y', 0),
    width: entry.size('width') ?? image?.width ?? 0,
    height: entry.size('height') ?? image?.height ?? 0,
  };
  const isWhole =
    !crop.x && !crop.y && crop.width === image?.width && crop.height === image?.height;
  const objects: TiledObject[] = [];
  for (const object of entry.child('objectgroup').children('objects', 'object')) {
    objects.push(await readObject(object, context));
  }
  return {
    id: entry.count('id'),
    className: readTypeOrClass(entry),
    properties: readProperties(entry),
    probability: entry.number('probability', 1),
    image,
    crop: image && crop.width && crop.height && !isWhole ? crop : undefined,
    frames: entry
      .children('animation', `frame of ${entry.owner}`)
      .map((frame) => ({ id: frame.count('tileid'), duration: frame.count('duration') })),
    objects,
  };
}

function readSettings(entry: Entry): Omit<TiledTileset, 'path' | 'tiles' | 'wangSets'> {
  const image = readImage(entry);
  const tileWidth = image ? entry.positive('tilewidth') : entry.count('tilewidth', 0);
  const tileHeight = image ? entry.positive('tileheight') : entry.count('tileheight', 0);
  const offset = entry.child('tileoffset');
  const grid = entry.child('grid');
  return {
    ...readClassed(entry),
    isMissing: false,
    name: entry.text('name'),
    tileWidth,
    tileHeight,
    margin: entry.count('margin', 0),
    spacing: entry.count('spacing', 0),
    columns: entry.size('columns'),
    tileCount: entry.size('tilecount'),
    image,
    offset: { x: offset.number('x', 0), y: offset.number('y', 0) },
    objectAlignment: entry.choice('objectalignment', ALIGNMENTS),
    renderSize: entry.choice('tilerendersize', ['tile', 'grid']),
    fillMode: entry.choice('fillmode', ['stretch', 'preserve-aspect-fit']),
    grid: {
      orientation: grid.choice('orientation', ['orthogonal', 'isometric']),
      width: grid.count('width', tileWidth),
      height: grid.count('height', tileHeight),
    },
  };
}

export async function readTileset(
  entry: Entry,
  path: string | undefined,
  context: ObjectContext,
): Promise<TiledTileset> {
  const entries = tileEntries(entry);
  const tiles = new Map<number, TiledTileInfo>();
  for (const tile of entries) tiles.set(tile.count('id'), await readTile(tile, context));
  return { ...readSettings(entry), path, tiles, wangSets: readWangSets(entry, entries) };
}

export function missingTileset(path: string): TiledTileset {
  const name = path.replace(/^.*\/|\.\w+$/g, '');
  const settings = readSettings(new Entry({ name }, 'the tileset', path));
  return { ...settings, path, isMissing: true, tiles: new Map(), wangSets: [] };
}
