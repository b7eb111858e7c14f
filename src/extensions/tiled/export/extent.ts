import type { JsonObject, Point } from '../../../core/index.js';
import { isTileLayer } from '../../tiles/model/index.js';
import { ORIGIN } from '../import/geometry.js';
import type { Size } from '../import/load-map.js';
import type { Actor } from './actors.js';
import { cellSizeOf } from './cells.js';
import type { Job } from './job.js';
import { cornersOf } from './outlines.js';
import type { PlannedLayer } from './plan.js';
import { numberOr } from './values.js';

/** Past this many empty cells, a map is written as an infinite one. */
const MOST_EMPTY_CELLS = 8_000_000;
const USUAL_CELL = 16;

/** The part of the world that the map is. */
export interface Extent extends Size {
  readonly infinite: boolean;
  /** The map's cell whose corner is the world's origin. */
  readonly origin: Point;
}

/** The cells of the layer with the most tiles, or else of the map that the scene came from. */
export function gridOf(job: Job, actors: readonly Actor[], imported: JsonObject): Size {
  const layers = actors.filter(({ record }) => isTileLayer(record));
  const sizes = layers
    .sort((a, b) => b.children.length - a.children.length)
    .flatMap((layer) => cellSizeOf(job, layer) ?? []);
  const side = (key: string): number =>
    Math.max(1, Math.round(numberOr(imported[key], USUAL_CELL)));
  return sizes[0] ?? { width: side('tileWidth'), height: side('tileHeight') };
}

/**
 * A finite map, which every engine reads, around the origin and all that is in the scene. One that
 * came from Tiled keeps its size, and grows only for tiles.
 */
export function extentOf(
  { report }: Job,
  layers: readonly PlannedLayer[],
  grid: Size,
  imported: JsonObject | undefined,
): Extent {
  const stated = (key: string): number => Math.max(1, Math.round(numberOr(imported?.[key], 1)));
  let [left, top, right, bottom] = [0, 0, stated('width'), stated('height')];
  if (imported?.infinite) return { width: right, height: bottom, infinite: true, origin: ORIGIN };
  const reach = (x: number, y: number): void => {
    [left, right] = [Math.min(left, Math.floor(x + 1e-6)), Math.max(right, Math.ceil(x - 1e-6))];
    [top, bottom] = [Math.min(top, Math.floor(y + 1e-6)), Math.max(bottom, Math.ceil(y - 1e-6))];
  };
  let [tileLayers, tiles] = [0, 0];
  for (const layer of layers) {
    if (layer.kind === 'tiles') {
      tileLayers++;
      tiles += layer.cells.length;
      for (const { x, y } of layer.cells) reach(x + 0.5, y + 0.5);
    } else if (layer.kind === 'objects' && !imported) {
      const corners = layer.objects.flatMap(({ outline }) => cornersOf(outline));
      for (const { x, y } of corners) reach(x / grid.width, y / grid.height);
    }
  }

  const size = { width: right - left, height: bottom - top };
  if (size.width * size.height * Math.max(1, tileLayers) - tiles > MOST_EMPTY_CELLS) {
    report.add('infinite');
    return { width: stated('width'), height: stated('height'), infinite: true, origin: ORIGIN };
  }
  const origin = { x: 0 - left, y: 0 - top };
  if (left || top)
    report.add('shifted', undefined, { x: origin.x * grid.width, y: origin.y * grid.height });
  return { ...size, infinite: false, origin };
}
