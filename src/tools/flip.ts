import { findPoints } from '../core/components/points.js';
import { modernConfig } from '../core/components/spellings.js';
import type { Editor } from '../core/editor/editor.js';
import type { Config } from '../core/model/record.js';
import type { Target } from '../core/model/target.js';
import { multiply, type Matrix } from '../core/resolve/matrix.js';
import type { SceneNode, SceneSource } from '../core/resolve/scene-source.js';
import { middleOfSelection } from './arrange.js';
import type { Axis } from './extent.js';
import { targetOf } from './picking.js';
import { selectionFrame } from './selection-frame.js';
import type { ToolContext } from './tool.js';

/** dacha's physics reads a negative scale as half a turn, so these are never given one. */
const PHYSICAL = ['Collider', 'RigidBody', 'CharacterBody'];

/** By component, the fields whose sign a mirror changes. `*` stands for the axis. */
const SIGNED = new Map([
  ['Transform', ['offset*', 'rotation']],
  ['Sprite', ['rotation']],
  ['Shape', ['point1*', 'point2*']],
  ['Collider', ['offset*', 'point1*', 'point2*']],
  ['RigidBody', ['oneWayNormal*']],
]);

interface Part {
  readonly target: Target;
  readonly components: ReadonlyMap<string, Config>;
}

function mirror(axis: Axis, at = 0): Matrix {
  return axis === 'x' ? [-1, 0, 0, 1, at * 2, 0] : [1, 0, 0, -1, 0, at * 2];
}

function branchOf(stage: SceneSource, node: SceneNode): SceneNode[] {
  return [node, ...stage.children(node.id).flatMap((child) => branchOf(stage, child))];
}

/** Mirrors what an actor holds in its own space, by the fields of its components. */
function mirrorFields(editor: Editor, { target, components }: Part, axis: Axis): void {
  const suffix = axis.toUpperCase();
  for (const [name, stored] of components) {
    const config = modernConfig(name, stored);
    for (const key of SIGNED.get(name)?.map((each) => each.replace('*', suffix)) ?? []) {
      const value = config[key];
      if (value && typeof value === 'number') editor.setField(target, name, key, -value);
    }
    if (name === 'Sprite' || name === 'Mesh') {
      editor.setField(target, name, `flip${suffix}`, !config[`flip${suffix}`]);
    }
    const fields = editor.components.get(name)?.fields ?? {};
    for (const found of findPoints(editor.project, name, fields, config)) {
      if (found.isInWorld || !found.points.some((point) => point[axis])) continue;
      const points = found.points.map((point) => ({ ...point, [axis]: 0 - point[axis] }));
      editor.setField(target, name, found.path, found.isList ? points : points[0]);
    }
  }
}

/** Mirrors the selection about its middle, so that it stays in the same box. */
export function flip(context: ToolContext, axis: Axis): void {
  const { editor } = context;
  const stage = editor.stage!;
  const across = mirror(axis, middleOfSelection(context, axis));
  const branches = selectionFrame(context).nodes.map((root) =>
    branchOf(stage, root).map((node) => ({
      target: targetOf(editor, node.id),
      components: stage.components(node),
    })),
  );
  editor.transact('flip', () => {
    for (const parts of branches) {
      const { target } = parts[0]!;
      const mirrored = multiply(across, editor.worldMatrix(target));
      const isPhysical = parts.some((part) => PHYSICAL.some((name) => part.components.has(name)));
      if (isPhysical) for (const part of parts) mirrorFields(editor, part, axis);
      editor.setWorldMatrix(target, isPhysical ? multiply(mirrored, mirror(axis)) : mirrored);
    }
  });
}
