import type { NodeRecord } from '../model/record.js';
import type { Scope, Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { builtComponent, worldMatrixOf } from '../resolve/build.js';
import { allFollowers, type Located } from '../resolve/lineage.js';
import { invert, localMatrix, multiply } from '../resolve/matrix.js';
import { announceMove } from './follow-children.js';
import { outermost, requireParent, requireRecord } from './lookup.js';
import { setWorldMatrix } from './placement.js';
import type { Transaction } from './transaction.js';
import { ordersBefore, reparent } from './tree-edits.js';

export function moveRecord(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  parentId: string | null,
  order: string,
): void {
  const { project } = tx;
  const tree = project.tree(scope);
  const root = tree.ancestors(record).at(-1);
  // A template that changes branch keeps its local values, or its instances would jump.
  const keepsWorld =
    parentId !== record.parentId &&
    (scope !== null || (!!root && tree.isWithin(parentId, root.id)));
  // Bases come first, so that a follower needs an override only where its copy differs.
  const staying: Located[] = keepsWorld
    ? [[scope, record], ...(scope === null ? allFollowers(project, record.id) : [])]
    : [];
  const locals = staying.map((located) =>
    localMatrix(builtComponent(project, ...located, 'Transform')),
  );

  reparent(tx, scope, record, parentId, order);
  if (scope === null) announceMove(tx, record.id, record.parentId);
  staying.forEach(([where, old], i) => {
    const now = project.tree(where).get(old.id)!;
    // A follower under a scale of 0 has no position to keep, and must not stop the move.
    if (i && !invert(worldMatrixOf(project, where, now.parentId))) return;
    setWorldMatrix(
      tx,
      where,
      now,
      multiply(worldMatrixOf(project, where, old.parentId), locals[i]!),
    );
  });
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
  const orders = ordersBefore(tx, scope, parentId, nextId, moving.length);
  moving.forEach(([, { id }], i) => moveRecord(tx, scope, tree.get(id)!, parentId, orders[i]!));
}
