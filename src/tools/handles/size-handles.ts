import type { ComponentDefinition } from '../../core/components/define-component.js';
import { IDENTITY, numberOr, type Point } from '../../core/resolve/matrix.js';
import { boxAround, corners } from '../../render/box.js';
import { CENTRE } from '../camera.js';
import type { ToolPointer } from '../tool.js';
import { closed, pointOn, resizeCursor, sidesWithRoom, type Side } from './box-grips.js';
import { defineHandles } from './field-handles.js';
import type { HandleProvider } from './handle.js';

/** A size of 0 would leave nothing to take hold of again. */
const MIN_SIZE = 1;

/**
 * Handles on two number fields that are the size of a box about the actor's origin. They take the
 * place of the scale handles, and answer to Shift and Alt as those do.
 */
export function sizeHandles<Definition extends ComponentDefinition = ComponentDefinition>(
  component: Definition | string,
  widthField: keyof Definition['fields'] & string,
  heightField: keyof Definition['fields'] & string,
): HandleProvider {
  return defineHandles<ComponentDefinition>(component, (context) => {
    const { config, matrix, zoom, set, moveOrigin } = context;
    const fields = { x: widthField, y: heightField };
    const stored = { x: numberOr(config[fields.x], 0), y: numberOr(config[fields.y], 0) };
    const size = { x: Math.abs(stored.x), y: Math.abs(stored.y) };
    const box = boxAround(0, 0, size.x / 2, size.y / 2);

    const resize = (side: Side, to: Point, { shift, alt }: ToolPointer): void => {
      const reached = (axis: 'x' | 'y'): number => {
        const half = to[axis] * side[axis];
        return alt ? half * 2 : half + size[axis] / 2;
      };
      const growth = (axis: 'x' | 'y'): number =>
        side[axis] && size[axis] ? reached(axis) / size[axis] : 0;
      /** Sets one field, and returns how far that moves the middle. */
      const resizeAlong = (axis: 'x' | 'y'): number => {
        if (!side[axis] && !shift) return 0;
        const wanted = shift ? size[axis] * Math.max(growth('x'), growth('y')) : reached(axis);
        const least = Math.min(MIN_SIZE, size[axis] || MIN_SIZE);
        // A negative size mirrors, and goes on doing so.
        const value = set(fields[axis], Math.max(least, wanted) * (stored[axis] < 0 ? -1 : 1));
        return alt ? 0 : ((Math.abs(value) - size[axis]) / 2) * side[axis];
      };
      moveOrigin({ x: resizeAlong('x'), y: resizeAlong('y') });
    };

    return {
      handles: sidesWithRoom(box, matrix, zoom).map((side) => ({
        ...pointOn(box, side),
        cursor: resizeCursor(side, matrix),
        drag: (to, pointer) => resize(side, to, pointer),
      })),
      lines: [closed(corners(box, IDENTITY))],
      middle: CENTRE,
      replaces: ['scale'],
    };
  });
}
