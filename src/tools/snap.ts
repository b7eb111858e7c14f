import { tidy, type Point } from '../core/resolve/matrix.js';
import type { Box } from '../render/box.js';

/**
 * The origin nearest to `wanted` that puts the left and top edges of `bounds`, which are relative
 * to the origin, on grid lines. With no step, the nearest whole units.
 */
export function snap(wanted: Point, step: number | false, bounds?: Box): Point {
  const along = (value: number, edge = 0): number =>
    tidy(
      step && step > 0 ? step * Math.round(tidy((value + edge) / step)) - edge : Math.round(value),
    );
  return { x: along(wanted.x, bounds?.minX), y: along(wanted.y, bounds?.minY) };
}
