import type { Editor } from '../core/editor/editor.js';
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

/** The step that moves and handles snap to, if they do. */
export function moveStep({ view: { state } }: Editor): number | false {
  return state.snapMoves && state.gridStep;
}

/** Where a drag from `start` to `end` takes a point: by whole units, or else onto the grid. */
export function draggedTo(editor: Editor, held: Point, start: Point, end: Point): Point {
  const step = moveStep(editor);
  const by = snap({ x: end.x - start.x, y: end.y - start.y }, false);
  const wanted = { x: held.x + by.x, y: held.y + by.y };
  return step ? snap(wanted, step) : wanted;
}
