import type { Transaction } from '../document/transaction.js';
import type { Project } from '../model/project.js';
import { displayName, type NodeRecord } from '../model/record.js';
import type { Scope, Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { worldMatrixOf } from '../resolve/build.js';
import { templateChain } from '../resolve/lineage.js';
import { setWorldMatrix } from '../writes/placement.js';
import { ordersBefore, reparent } from '../writes/tree.js';
import { outermost, requireParent, requireRecord } from './lookup.js';

/** A template inside what is made of it would be there twice, and its placement would count twice. */
function refuseOwnVariant(project: Project, template: NodeRecord, parentId: string | null): void {
  const { templates } = project;
  const parent = templates.get(parentId);
  const variant = (parent ? [parent, ...templates.ancestors(parent)] : []).find(
    ({ id, templateId }) =>
      !templates.isWithin(id, template.id) &&
      templateChain(project, templateId).some((base) => templates.isWithin(base.id, template.id)),
  );
  if (!variant) return;
  throw new ProjectError('refused.intoVariant', {
    name: displayName(template),
    variant: displayName(variant),
  });
}

export function moveRecord(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  parentId: string | null,
  order: string,
): void {
  const { project } = tx;
  const tree = project.tree(scope);
  if (parentId === record.parentId) return void reparent(tx, scope, record, parentId, order);
  if (scope === null) refuseOwnVariant(project, record, parentId);
  // A template that changes branch keeps its local values, or its instances would jump.
  const keepsWorld = scope !== null || tree.isWithin(parentId, tree.rootOf(record).id);
  const matrix = worldMatrixOf(project, scope, record.id);
  const name = tree.freeName(parentId, record.name);
  const moved = reparent(tx, scope, { ...record, name }, parentId, order);
  if (keepsWorld) setWorldMatrix(tx, scope, moved, matrix);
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
