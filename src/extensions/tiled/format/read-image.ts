import type { Entry } from './entry.js';
import type { TiledImage } from './tilesets.js';
import { fromBase64 } from './unpack.js';

/** The image of a tileset, a tile or an image layer. */
export function readImage(entry: Entry): TiledImage | undefined {
  if (!entry.has('image') && !entry.has('imagedata')) return undefined;
  const url = /^data:[^,]*;base64,/.exec(entry.text('image'));
  const data = url ? entry.text('image').slice(url[0].length) : entry.text('imagedata');
  return {
    path: data ? '' : entry.path('image'),
    bytes: data ? fromBase64(data) : undefined,
    width: entry.size('imagewidth'),
    height: entry.size('imageheight'),
    colorKey: entry.color('transparentcolor')?.slice(0, 7),
  };
}
