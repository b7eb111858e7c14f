import type { Editor } from '../core/editor/editor.js';
import { applyMatrix, multiply, tidy, type Matrix, type Point } from '../core/resolve/matrix.js';
import type { SceneNode } from '../core/resolve/scene-source.js';
import { scopeOf, type Target } from '../core/model/target.js';
import { transformBox } from '../render/box.js';
import { announce } from './announce.js';
import { CENTRE } from './camera.js';
import { targetOf } from './picking.js';
import { selectionFrame } from './selection-frame.js';
import { snap } from './snap.js';
import type { Press, ToolContext, ToolPointer } from './tool.js';

const ANGLE_STEP = 15;

type Snapshot = (readonly [target: Target, matrix: Matrix])[];

function snapshot(editor: Editor, nodes: readonly SceneNode[]): Snapshot {
  const stage = editor.stage!;
  return nodes.map((node) => [targetOf(editor, node.id), stage.worldMatrix(node)]);
}

function shift(editor: Editor, actors: Snapshot, x: number, y: number): void {
  for (const [target, m] of actors) editor.setWorldPosition(target, { x: m[4] + x, y: m[5] + y });
}

function moveStep({ view: { state } }: Editor): number | false {
  return state.snapMoves && state.gridStep;
}

/** The linear map a, b, c, d that leaves `pivot` where it is. */
function about({ x, y }: Point, a: number, b: number, c: number, d: number): Matrix {
  return [a, b, c, d, x - a * x - c * y, y - b * x - d * y];
}

function transform(context: ToolContext, label: string, actors: Snapshot, by: Matrix): void {
  context.gesture(label).update(() => {
    for (const [target, m] of actors) context.editor.setWorldMatrix(target, multiply(by, m));
  });
}

function announceMove(editor: Editor, actors: Snapshot): void {
  const [target] = actors[0]!;
  const record = editor.project.get(target);
  if (!record) return;
  const [x, y] = editor.worldMatrix(target).slice(4).map(tidy);
  announce(editor, 'viewport.moved', { count: actors.length, name: record.name, x: x!, y: y! });
}

/** Puts the middle of the targets' origins at a point of the stage, as a drag there would. */
export function centreOn(editor: Editor, targets: readonly Target[], point: Point): void {
  const actors: Snapshot = targets
    .filter((target) => scopeOf(target) === editor.scope)
    .map((target) => [target, editor.worldMatrix(target)]);
  const mean = (at: 4 | 5): number => actors.reduce((sum, [, m]) => sum + m[at], 0) / actors.length;
  const { x, y } = snap({ x: point.x - mean(4), y: point.y - mean(5) }, moveStep(editor));
  shift(editor, actors, x, y);
}

/** Moves the selection by whole units. Returns false when there is nothing to move. */
export function nudge(context: ToolContext, { x, y }: Point): boolean {
  const { editor } = context;
  const actors = snapshot(editor, selectionFrame(context).nodes);
  if (!actors.length) return false;
  context.gesture('move').extend(() => shift(editor, actors, x, y));
  announceMove(editor, actors);
  return true;
}

/** The actor that was grabbed is the one that snaps, and the others keep their distance from it. */
export function move(start: ToolPointer, context: ToolContext, grabbed: string[]): Press {
  const { editor, geometry } = context;
  const { nodes } = selectionFrame(context);
  const lead = nodes.find(({ id }) => grabbed.includes(id)) ?? nodes[0];
  if (!lead) return {};
  const [, , , , x, y] = editor.stage!.worldMatrix(lead);
  const box = geometry.bounds(lead.id) ?? geometry.branchBounds(lead.id);
  const bounds = box && transformBox(box, [1, 0, 0, 1, -x, -y]);
  const gesture = context.gesture('move');
  // A copy of an open template's root would be another template, out of sight.
  const isCopying = start.alt && lead.id !== editor.view.state.templateId;
  let actors = snapshot(editor, nodes);
  if (isCopying) {
    gesture.extend(() => {
      const copies = editor.duplicate(actors.map(([target]) => target));
      actors = copies.map((target) => [target, editor.worldMatrix(target)]);
    });
    editor.select(actors.map(([target]) => target));
  }
  let last = CENTRE;
  return {
    move(pointer) {
      const step = moveStep(editor);
      const dx = pointer.x - start.x;
      const dy = pointer.y - start.y;
      const to = snap({ x: x + dx, y: y + dy }, step, bounds);
      const isAcross = Math.abs(dx) > Math.abs(dy);
      const by = {
        x: (pointer.shift ? isAcross : step || dx) ? to.x - x : 0,
        y: (pointer.shift ? !isAcross : step || dy) ? to.y - y : 0,
      };
      if (by.x !== last.x || by.y !== last.y) {
        gesture[isCopying ? 'extend' : 'update'](() => shift(editor, actors, by.x, by.y));
      }
      last = by;
      return { cursor: isCopying ? 'copy' : 'move', handles: undefined };
    },
    drop: () => announceMove(editor, actors),
  };
}

/** One actor turns about its origin, and several about their middle. */
export function rotate(start: ToolPointer, context: ToolContext): Press {
  const frame = selectionFrame(context);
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

/** The opposite grip stays where it is, or with Alt the middle. */
export function scale(start: ToolPointer, context: ToolContext, grip: Point): Press {
  const { editor } = context;
  const frame = selectionFrame(context);
  const actors = snapshot(editor, frame.nodes);
  const held = frame.world(grip);
  const from = frame.local(grip);
  // Stretching a turned actor along the frame's axes would shear it, which no Transform can hold.
  const mustKeepRatio = actors.length > 1 && actors.some(([, m]) => tidy(m[0] * m[1]));
  return {
    move(pointer) {
      const step = moveStep(editor);
      const by = snap({ x: pointer.x - start.x, y: pointer.y - start.y }, false);
      const wanted = { x: held.x + by.x, y: held.y + by.y };
      const to = applyMatrix(frame.inverse, step ? snap(wanted, step) : wanted);
      const pivot = frame.local(pointer.alt ? CENTRE : { x: -grip.x, y: -grip.y });
      const factor = (axis: 'x' | 'y'): number | undefined => {
        const side = from[axis] - pivot[axis];
        return side ? (to[axis] - pivot[axis]) / side : undefined;
      };
      let [x, y] = [factor('x'), factor('y')];
      if (pointer.shift || mustKeepRatio) x = y = Math.abs(x ?? 0) > Math.abs(y ?? 0) ? x : y;
      // A scale of 0 would leave nothing to take hold of again.
      if (tidy((x ??= 1) * (y ??= 1))) {
        const stretch = multiply(about(pivot, x, 0, 0, y), frame.inverse);
        transform(context, 'scale', actors, multiply(frame.matrix, stretch));
      }
    },
  };
}
