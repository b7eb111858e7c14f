import type { NodeRecord } from '../model/record.js';
import type { Scope, Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { worldMatrixOf } from '../resolve/build.js';
import { instanceRoot, isInheritedChild } from '../resolve/lineage.js';
import { announceMove } from './follow-children.js';
import { outermost, requireParent, requireRecord } from './lookup.js';
import { setWorldMatrix } from './placement.js';
import { keepingReferences } from './references.js';
import type { Transaction } from './transaction.js';
import { ordersBefore, reparent } from './tree-edits.js';

export function moveRecord(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  parentId: string | null,
  order: number,
): void {
  const { project } = tx;
  const tree = project.tree(scope);
  const root = tree.ancestors(record).at(-1);
  // A template that changes branch keeps its local values, or its instances would jump.
  const keepsWorld =
    parentId !== record.parentId &&
    (scope !== null || (!!root && tree.isWithin(parentId, root.id)));
  const world = worldMatrixOf(project, scope, record.id);
  reparent(tx, scope, record, parentId, order);
  if (scope === null) announceMove(tx, record.id, record.parentId);
  if (keepsWorld) setWorldMatrix(tx, scope, tree.get(record.id)!, world);
}

/** Moves records of one tree under `parentId`, before the child `beforeId` or else last. */
export function move(
  tx: Transaction,
  targets: Iterable<Target>,
  parentId: string | null,
  beforeId?: string,
): void {
  const { project } = tx;
  const moving = outermost(project, targets);
  if (!moving.length) return;
  const [scope] = moving[0]!;
  if (moving.some(([other]) => other !== scope)) throw new ProjectError('refused.mixedTargets');
  requireParent(project, scope, parentId);

  const tree = project.tree(scope);
  const siblings = tree.children(parentId);
  const records = new Set(moving.map(([, record]) => record));
  let index = siblings.length;
  if (beforeId !== undefined) {
    const before = requireRecord(project, scope, beforeId);
    if (before.parentId !== parentId)
      throw new ProjectError('refused.notSibling', { id: beforeId });
    index = tree.indexOf(before);
    while (records.has(siblings[index]!)) index++;
  }
  const start = index - moving.length;
  if (moving.every(([, record], i) => siblings[start + i] === record)) return;

  const nextId = siblings[index]?.id;
  const orders = scope === null ? [] : ordersBefore(tx, scope, parentId, nextId, moving.length);
  // An inherited child that leaves its instance can no longer be found through its template.
  const left = [...records]
    .filter((record) => scope !== null && record.parentId !== parentId)
    .filter((record) => isInheritedChild(project, tree, record))
    .map((record) => instanceRoot(project, tree, record));
  const holders = [...new Set(left)].flatMap((root) => tree.branch(root));
  keepingReferences(tx, scope, holders, () => {
    moving.forEach(([, { id }], i) => {
      // Moving a template can add siblings, so its order cannot be chosen ahead.
      const order = orders[i] ?? ordersBefore(tx, scope, parentId, nextId, 1)[0];
      moveRecord(tx, scope, tree.get(id)!, parentId, order!);
    });
  });
}
