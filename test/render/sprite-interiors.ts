import { resolveScene, type Project, type ResolvedActor } from '../../src/core/index.js';
import { applyMatrix, invert, multiply, type Matrix } from '../../src/core/resolve/matrix.js';
import { boxAround, intersection, boxOf, transformBox } from '../../src/render/box.js';
import type { Camera } from '../../src/render/index.js';
import { flatten } from '../support/projects.js';

/** Two renderers may round an edge differently. */
const EDGE_PIXELS = 1;
const LEVELS = 16;

export interface Interior {
  readonly id: string;
  readonly name: string;
  /** Where each of its pixels starts in an `ImageData`. */
  readonly offsets: number[];
}

function offsetsIn(m: Matrix, config, width: number, height: number) {
  const inverse = invert(m);
  if (!inverse) return [];
  const halfWidth = Math.abs(config.width) / 2 - EDGE_PIXELS / Math.hypot(m[0], m[1]);
  const halfHeight = Math.abs(config.height) / 2 - EDGE_PIXELS / Math.hypot(m[2], m[3]);
  const around = transformBox(boxAround(0, 0, halfWidth, halfHeight), m);
  const { minX, minY, maxX, maxY } = intersection(around, boxOf(0, 0, width, height));
  const offsets: number[] = [];
  for (let y = Math.floor(minY); y < maxY; y++) {
    for (let x = Math.floor(minX); x < maxX; x++) {
      const own = applyMatrix(inverse, { x: x + 0.5, y: y + 0.5 });
      const isInside = Math.abs(own.x) < halfWidth && Math.abs(own.y) < halfHeight;
      if (isInside) offsets.push((y * width + x) * 4);
    }
  }
  return offsets;
}

/** Each sprite in a frame, from the project alone, so that one the renderer forgets is here too. */
export function spriteInteriors(
  project: Project,
  sceneId: string,
  { x, y, zoom }: Camera,
  { width, height }: ImageData,
): Interior[] {
  const screen: Matrix = [zoom, 0, 0, zoom, width / 2 - x * zoom, height / 2 - y * zoom];
  const interiorsOf = ({ id, name, components, worldMatrix }: ResolvedActor) =>
    [components.Sprite, components.Mesh]
      .filter((config) => config && !config.disabled)
      .map((config) => offsetsIn(multiply(screen, worldMatrix), config, width, height))
      .map((offsets) => ({ id, name, offsets }));
  return flatten(resolveScene(project, sceneId))
    .flatMap(interiorsOf)
    .filter(({ offsets }) => offsets.length > 0);
}

/**
 * The share of an interior's pixels that differ between two frames. With a `reach` of 1, a pixel may
 * be any mix of our pixels around it, as it is on a slanted edge or between two texels.
 */
export function wrongShare({ offsets }: Interior, ours: ImageData, theirs: ImageData, reach = 0) {
  const steps = reach ? [-1, 0, 1] : [0];
  const around = steps.flatMap((row) => steps.map((column) => (row * ours.width + column) * 4));
  const differs = (at: number) => {
    if (Math.abs(ours.data[at] - theirs.data[at]) <= LEVELS) return false;
    const near = around.map((step) => ours.data[at + step] ?? theirs.data[at]);
    const level = theirs.data[at];
    return level < Math.min(...near) - LEVELS || level > Math.max(...near) + LEVELS;
  };
  const wrong = offsets.filter((at) => differs(at) || differs(at + 1) || differs(at + 2));
  return wrong.length / offsets.length;
}
