import type { Config, Point } from '../../../core/index.js';
import { addTileset, useTile } from '../../tiles/model/index.js';
import type { TiledImageLayer, TiledMap } from '../format/index.js';
import { plus, projectionOf, transformOf, type Box } from './geometry.js';
import type { Job } from './job.js';
import { allLayers, stemOf, type Size } from './load-map.js';
import type { Made } from './stored.js';
import { sizeOfImage } from './tilesets.js';

/** The box around the map's cells. An infinite map reaches as far as its chunks. */
function boundsOf(map: TiledMap): Box {
  const { origin, corner } = projectionOf(map);
  const chunks = allLayers(map.layers).flatMap((layer) =>
    layer.kind === 'tiles' ? layer.chunks : [],
  );
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of [
    { x: 0, y: 0, width: map.width, height: map.height },
    ...chunks,
  ]) {
    // On a staggered map, the neighbour of a corner's cell may reach further.
    const ends = (start: number, length: number): number[] =>
      [0, 1, length - 2, length - 1].map((step) => start + Math.max(0, Math.min(step, length - 1)));
    for (const column of ends(x, width)) {
      for (const row of ends(y, height)) {
        const point = plus(origin, corner(column, row));
        [left, right] = [Math.min(left, point.x), Math.max(right, point.x + map.tileWidth)];
        [top, bottom] = [Math.min(top, point.y - map.tileHeight), Math.max(bottom, point.y)];
      }
    }
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Whole copies of the image that cover the map, from the layer's origin at `place`. */
function repeatedBox(map: TiledMap, layer: TiledImageLayer, place: Point, size: Size): Box {
  const bounds = boundsOf(map);
  const span = (start: number, length: number, side: number): [start: number, length: number] => {
    const first = Math.floor(start / side);
    return [first * side, (Math.ceil((start + length) / side) - first) * side];
  };
  const [x, width] = layer.repeatX
    ? span(bounds.x - place.x, bounds.width, size.width)
    : [0, size.width];
  const [y, height] = layer.repeatY
    ? span(bounds.y - place.y, bounds.height, size.height)
    : [0, size.height];
  return { x, y, width, height };
}

/**
 * What makes a layer's actor show its image. `place` is the layer's origin in the world, and `view`
 * has the fields that the layer gives its Sprite.
 */
export function imageOfLayer(
  job: Job,
  layer: TiledImageLayer,
  place: Point,
  view: Config,
): Pick<Made, 'templateId' | 'components'> | undefined {
  const { editor, loaded, sources, notes } = job;
  const { image, repeatX, repeatY } = layer;
  const size = image && sizeOfImage(job, image);
  if (!size) return undefined;
  const name = stemOf(image.path) || 'image';
  const { colorKey } = image;
  const { id, paths } = sources.claim({
    kind: 'image',
    name,
    path: image.path || undefined,
    definition: [colorKey, size],
    images: [image],
  });
  const src = paths.get(image)!;
  const isRepeated = repeatX || repeatY;
  if (isRepeated) notes.add('repeat', { name: layer.name });
  const box = repeatedBox(loaded.map, layer, place, size);
  const { width, height } = box;
  const Transform = transformOf(
    plus(layer.offset, { x: box.x + width / 2, y: box.y + height / 2 }),
  );
  const Sprite = { ...view, width, height, ...(isRepeated && { fit: 'repeat' }) };
  const isReady = !colorKey && src.endsWith('.png') && loaded.pictures.get(image)?.isPng !== false;
  if (isReady) return { components: { Transform, Sprite: { src, ...Sprite } } };

  // dacha loads only PNG and knows no colour key. As a tile, the image is cut to a file that fits.
  const tile = `${size.width}x${size.height}`;
  const tileset = addTileset(editor, {
    id,
    name,
    folder: `tiles/${id}`,
    tileWidth: size.width,
    tileHeight: size.height,
    colorKey,
    tiles: { [tile]: { image: src, x: 0, y: 0, ...size } },
  });
  return { templateId: useTile(editor, { tileset, tile }), components: { Transform, Sprite } };
}
