import { applyMatrix, multiply, tidy, type Matrix, type Point } from '../../core/resolve/matrix.js';
import { corners } from '../../render/box.js';
import { CENTRE } from '../camera.js';
import { selectionFrame, type SelectionFrame } from '../selection-frame.js';
import { draggedTo } from '../snap.js';
import type { Press, ToolContext, ToolPointer } from '../tool.js';
import { snapshot, type Snapshot } from '../transforms.js';
import { closed, resizeCursor, sidesWithRoom, type Side } from './box-grips.js';
import type { HandleProvider } from './handle.js';
import { viewHandles } from './view-handles.js';

/** Degrees, with Shift. */
const ANGLE_STEP = 15;
/** How far the rotation handle stands off the box, in CSS pixels. */
const STALK = 22;

/** The linear map a, b, c, d that leaves the point where it is. */
function about({ x, y }: Point, a: number, b: number, c: number, d: number): Matrix {
  return [a, b, c, d, x - a * x - c * y, y - b * x - d * y];
}

function transform(context: ToolContext, label: string, actors: Snapshot, by: Matrix): void {
  context.gesture(label).update(() => {
    for (const [target, m] of actors) context.editor.setWorldMatrix(target, multiply(by, m));
  });
}

/** One actor turns about its origin, and several about their middle. */
function rotate(start: ToolPointer, context: ToolContext, frame: SelectionFrame): Press {
  const { nodes, matrix } = frame;
  const actors = snapshot(context.editor, nodes);
  const pivot = nodes.length > 1 ? frame.world(CENTRE) : applyMatrix(matrix, CENTRE);
  const bearing = ({ x, y }: Point): number => Math.atan2(y - pivot.y, x - pivot.x);
  const before = Math.atan2(matrix[1], matrix[0]);
  return {
    move(pointer) {
      const step = ((pointer.shift ? ANGLE_STEP : 1) * Math.PI) / 180;
      const turn = Math.round((before + bearing(pointer) - bearing(start)) / step) * step - before;
      const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
      transform(context, 'rotate', actors, about(pivot, cos, sin, -sin, cos));
      return { cursor: 'grabbing' };
    },
  };
}

/** The opposite side stays where it is, or with Alt the middle. */
function scale(start: ToolPointer, context: ToolContext, frame: SelectionFrame, side: Side): Press {
  const { editor } = context;
  const actors = snapshot(editor, frame.nodes);
  const from = frame.local(side);
  // Stretching a turned actor along the frame's axes would shear it, which no Transform can hold.
  const mustKeepRatio = actors.length > 1 && actors.some(([, m]) => tidy(m[0] * m[1]));
  return {
    move(pointer) {
      const to = applyMatrix(frame.inverse, draggedTo(editor, frame.world(side), start, pointer));
      const pivot = frame.local(pointer.alt ? CENTRE : { x: -side.x, y: -side.y });
      const factor = (axis: 'x' | 'y'): number | undefined => {
        const length = from[axis] - pivot[axis];
        return length ? (to[axis] - pivot[axis]) / length : undefined;
      };
      let [x, y] = [factor('x'), factor('y')];
      if (pointer.shift || mustKeepRatio) x = y = Math.abs(x ?? 0) > Math.abs(y ?? 0) ? x : y;
      x ??= 1;
      y ??= 1;
      // A scale of 0 would leave nothing to take hold of again.
      if (!tidy(x * y)) return;
      const stretch = multiply(about(pivot, x, 0, 0, y), frame.inverse);
      transform(context, 'scale', actors, multiply(frame.matrix, stretch));
    },
  };
}

export const rotateHandle: HandleProvider = {
  id: 'rotate',
  handlesFor(context) {
    const frame = selectionFrame(context);
    if (!frame.box) return undefined;
    const [, , c, d] = frame.matrix;
    const foot = frame.world({ x: 0, y: -1 });
    const length = STALK / context.camera.zoom / Math.hypot(c, d);
    const knob = { x: foot.x - c * length, y: foot.y - d * length };
    const press = (start: ToolPointer): Press => rotate(start, context, frame);
    return { handles: [{ ...knob, shape: 'round', cursor: 'grab', press }], lines: [[foot, knob]] };
  },
};

/** The square handles. They change the size of one actor's views where it has one, or else the scale. */
export const scaleHandles: HandleProvider = {
  id: 'scale',
  handlesFor(context) {
    const sizes = context.editor.view.state.resizing !== 'scale' && viewHandles(context);
    if (sizes) return sizes;
    const frame = selectionFrame(context);
    const { box, matrix } = frame;
    if (!box) return undefined;
    return {
      handles: sidesWithRoom(box, matrix, context.camera.zoom).map((side) => ({
        ...frame.world(side),
        cursor: resizeCursor(side, matrix),
        press: (start) => scale(start, context, frame, side),
      })),
      lines: [closed(corners(box, matrix))],
      middle: frame.world(CENTRE),
    };
  },
};
