import type { Matrix, Point } from '../../core/resolve/matrix.js';
import { boxAround } from '../../render/box.js';
import { CENTRE } from '../camera.js';
import type { Axis } from '../extent.js';
import type { ToolPointer } from '../tool.js';
import { pointOn, resizeCursor, sidesWithRoom, type Side } from './box-grips.js';
import type { FieldHandle } from './field-handles.js';

/** A size of 0 would leave nothing to take hold of again. */
const MIN_SIZE = 1;

/** Something with a width and a height, in the space that its handles are in. */
export interface Resizable {
  readonly size: Point;
  readonly middle?: Point;
  /** It keeps its ratio, as a circle does. */
  readonly isEven?: boolean;
  /** It can only grow about its middle. */
  readonly isPinned?: boolean;
  /** Returns the size that it has taken. */
  setSize(wanted: Point): Point;
  moveMiddle(to: Point): void;
}

/** The opposite side stays where it is, or with Alt the middle. Shift keeps the ratio. */
function resize(thing: Resizable, side: Side, to: Point, pointer: ToolPointer): void {
  const { size, middle = CENTRE } = thing;
  const isEven = thing.isEven || pointer.shift;
  const isPinned = thing.isPinned || pointer.alt;
  const reached = (axis: Axis): number => {
    const half = (to[axis] - middle[axis]) * side[axis];
    return isPinned ? half * 2 : half + size[axis] / 2;
  };
  const growth = (axis: Axis): number =>
    side[axis] && size[axis] ? reached(axis) / size[axis] : 0;
  const wanted = (axis: Axis): number => {
    if (!side[axis] && !isEven) return size[axis];
    const length = isEven ? size[axis] * Math.max(growth('x'), growth('y')) : reached(axis);
    return Math.max(Math.min(MIN_SIZE, size[axis] || MIN_SIZE), length);
  };
  const taken = thing.setSize({ x: wanted('x'), y: wanted('y') });
  const moved = (axis: Axis): number =>
    middle[axis] + ((taken[axis] - size[axis]) / 2) * side[axis];
  if (!isPinned) thing.moveMiddle({ x: moved('x'), y: moved('y') });
}

/** Handles on the corners and edges. `space` leads from theirs to the world. */
export function resizeHandles(thing: Resizable, space: Matrix, zoom: number): FieldHandle[] {
  const { size, middle = CENTRE } = thing;
  const box = boxAround(middle.x, middle.y, size.x / 2, size.y / 2);
  return sidesWithRoom(box, space, zoom).map((side) => ({
    ...pointOn(box, side),
    cursor: resizeCursor(side, space),
    axis: side.x && side.y ? undefined : side.x ? 'x' : 'y',
    drag: (to, pointer) => resize(thing, side, to, pointer),
  }));
}
