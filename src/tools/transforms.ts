import type { Editor } from '../core/editor/editor.js';
import type { Gesture } from '../core/history/gesture.js';
import { tidy, type Matrix, type Point } from '../core/resolve/matrix.js';
import type { SceneNode } from '../core/resolve/scene-source.js';
import { scopeOf, type Target } from '../core/model/target.js';
import { transformBox } from '../render/box.js';
import { announce } from './announce.js';
import { CENTRE } from './camera.js';
import { extentOf } from './extent.js';
import { findGuides } from './guides.js';
import { targetOf } from './picking.js';
import { selectionFrame } from './selection-frame.js';
import { moveStep, snap } from './snap.js';
import type { Press, ToolContext, ToolPointer } from './tool.js';

/** Actors with their world matrices from before a gesture. */
export type Snapshot = (readonly [target: Target, matrix: Matrix])[];

export function snapshot(editor: Editor, nodes: readonly SceneNode[]): Snapshot {
  const stage = editor.stage!;
  return nodes.map((node) => [targetOf(editor, node.id), stage.worldMatrix(node)]);
}

function shift(editor: Editor, actors: Snapshot, x: number, y: number): void {
  for (const [target, m] of actors) editor.setWorldPosition(target, { x: m[4] + x, y: m[5] + y });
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
export function nudge(context: ToolContext, { x, y }: Point, gesture: () => Gesture): boolean {
  const { editor } = context;
  const actors = snapshot(editor, selectionFrame(context).nodes);
  if (!actors.length) return false;
  gesture().extend(() => shift(editor, actors, x, y));
  announceMove(editor, actors);
  return true;
}

/**
 * The actor that was grabbed is the one that snaps, and the others keep their distance from it.
 * While Alt is down, copies move in their place.
 */
export function move(start: ToolPointer, context: ToolContext, grabbed: string[]): Press {
  const { editor, geometry } = context;
  const { nodes } = selectionFrame(context);
  const lead = nodes.find(({ id }) => grabbed.includes(id)) ?? nodes[0];
  if (!lead) return {};
  const [, , , , x, y] = editor.stage!.worldMatrix(lead);
  const box = geometry.bounds(lead.id) ?? geometry.branchBounds(lead.id);
  const bounds = box && transformBox(box, [1, 0, 0, 1, -x, -y]);
  const extent = box ?? extentOf(context, lead.id);
  const gesture = context.gesture('move');
  const { selection } = editor;
  const originals = snapshot(editor, nodes);
  // A copy of an open template's root would be another template, out of sight.
  const canCopy = lead.id !== editor.view.state.templateId;
  let actors = originals;

  /** Starts the drag again, with copies or with the actors themselves. */
  const restart = (withCopies: boolean): void => {
    actors = originals;
    gesture.update(() => {
      if (!withCopies) return;
      const copies = editor.duplicate(originals.map(([target]) => target));
      actors = copies.map((target) => [target, editor.worldMatrix(target)]);
    });
    editor.select(withCopies ? actors.map(([target]) => target) : selection);
  };

  let last = CENTRE;
  return {
    move(pointer) {
      const isCopying = canCopy && !!pointer.alt;
      if (gesture.active && isCopying !== (actors !== originals)) {
        restart(isCopying);
        last = CENTRE;
      }
      const step = moveStep(editor);
      const dx = pointer.x - start.x;
      const dy = pointer.y - start.y;
      const to = snap({ x: x + dx, y: y + dy }, step, bounds);
      const isAcross = Math.abs(dx) > Math.abs(dy);
      const moves = {
        x: pointer.shift ? isAcross : !!(step || dx),
        y: pointer.shift ? !isAcross : !!(step || dy),
      };
      const wanted = { x: moves.x ? to.x - x : 0, y: moves.y ? to.y - y : 0 };
      const reached = transformBox(extent, [1, 0, 0, 1, wanted.x, wanted.y]);
      const axes = (['x', 'y'] as const).filter((axis) => moves[axis]);
      const { pull, guides } = findGuides(context, reached, pointer, axes);
      const by = { x: wanted.x + pull.x, y: wanted.y + pull.y };
      if (by.x !== last.x || by.y !== last.y) {
        gesture[isCopying ? 'extend' : 'update'](() => shift(editor, actors, by.x, by.y));
      }
      last = by;
      return { cursor: isCopying ? 'copy' : 'move', handles: { grips: [], guides } };
    },
    drop: () => announceMove(editor, actors),
  };
}
