import { mapLimits } from './limits.js';
import { LinkedFiles } from './linked-files.js';
import type { ReadMapOptions, TiledMap } from './map.js';
import { refusal } from './messages.js';
import { Pace } from './pace.js';
import { parseFile } from './parse-file.js';
import { measureLayers, readLayers } from './read-layers.js';
import { readClassed } from './read-properties.js';
import type { NumberedTileset } from './tilesets.js';

/** Reads TMX or JSON. It rejects with a `ProjectError` if the map is damaged or too large. */
export async function readMap(
  source: Uint8Array | string,
  options: ReadMapOptions = {},
): Promise<TiledMap> {
  options.signal?.throwIfAborted();
  const map = parseFile(source, 'map', '');
  const settings = {
    ...readClassed(map),
    orientation: map.choice('orientation', ['orthogonal', 'isometric', 'staggered', 'hexagonal']),
    renderOrder: map.choice('renderorder', ['right-down', 'right-up', 'left-down', 'left-up']),
    width: map.count('width', 0),
    height: map.count('height', 0),
    infinite: map.flag('infinite'),
    tileWidth: map.positive('tilewidth'),
    tileHeight: map.positive('tileheight'),
    hexSideLength: map.integer('hexsidelength', 0),
    staggerAxis: map.choice('staggeraxis', ['y', 'x']),
    staggerIndex: map.choice('staggerindex', ['odd', 'even']),
    parallaxOrigin: { x: map.number('parallaxoriginx', 0), y: map.number('parallaxoriginy', 0) },
    backgroundColor: map.color('backgroundcolor'),
  };
  const { cells, objects } = measureLayers(map);
  if (cells > mapLimits.cells) {
    throw refusal('tiled.read.cells', { limit: mapLimits.cells.toLocaleString('en') });
  }

  const files = new LinkedFiles(options);
  const tilesets: NumberedTileset[] = [];
  for (const entry of map.children('tilesets', 'tileset'))
    tilesets.push(await files.tileset(entry));
  tilesets.sort((a, b) => a.firstGid - b.firstGid);

  const pace = new Pace(cells + objects, options);
  const layers = await readLayers(map, {
    map,
    tilesets,
    pace,
    template: (path) => files.template(path),
  });
  options.onProgress?.(1);
  return { ...settings, tilesets, layers, missing: files.missing };
}
