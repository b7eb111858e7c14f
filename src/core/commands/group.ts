import type { Transaction } from '../document/transaction.js';
import { keepLinks } from '../links/keep-links.js';
import type { Project } from '../model/project.js';
import { displayName, type NodeRecord } from '../model/record.js';
import { targetIn, type Scope, type Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { worldMatrixOf } from '../resolve/build.js';
import { createNode } from './create.js';
import { deleteTargets } from './delete.js';
import { outermost } from './lookup.js';
import { move } from './move.js';

/** Puts records under a new one at their middle, where the first of them was in the tree. */
export function groupRecords(tx: Transaction, scope: Scope, records: NodeRecord[]): string {
  const tree = tx.project.tree(scope);
  const matrices = records.map(({ id }) => worldMatrixOf(tx.project, scope, id));
  const middle = (axis: 4 | 5): number =>
    Math.round(matrices.reduce((sum, matrix) => sum + matrix[axis], 0) / matrices.length);
  const first = records[0]!;
  const parent = tree
    .ancestors(first)
    .find(({ id }) => records.every((record) => tree.isWithin(record.id, id)));
  if (scope === null && !parent) throw new ProjectError('refused.cannotGroup');
  const parentId = parent?.id ?? null;
  const id = createNode(tx, scope, { parentId, name: 'Group', x: middle(4), y: middle(5) });
  if (first.parentId === parentId) move(tx, [targetIn(scope, id)], parentId, first.id);
  // Instances need their own copy of the group before their parts can follow into it.
  if (scope === null) keepLinks(tx);
  move(
    tx,
    records.map((record) => targetIn(scope, record.id)),
    id,
  );
  return id;
}

export function group(tx: Transaction, targets: Iterable<Target>): Target {
  const chosen = outermost(tx.project, targets);
  const scope = chosen[0]?.[0];
  if (scope === undefined || chosen.some(([other]) => other !== scope)) {
    throw new ProjectError('refused.cannotGroup');
  }
  const records = chosen.map(([, record]) => record);
  return targetIn(scope, groupRecords(tx, scope, records));
}

/** Whether a record does nothing but hold others, so that nothing is lost when it goes. */
export function isGroup(project: Project, scope: Scope, record: NodeRecord): boolean {
  return (
    !record.templateId &&
    (scope !== null || record.parentId !== null) &&
    record.components.every(({ name }) => name === 'Transform') &&
    project.tree(scope).children(record.id).length > 0
  );
}

export function ungroup(tx: Transaction, targets: Iterable<Target>): Target[] {
  const { project } = tx;
  return outermost(project, targets).flatMap(([scope, record]) => {
    if (!isGroup(project, scope, record)) {
      throw new ProjectError('refused.notGroup', { name: displayName(record) });
    }
    const children = project.tree(scope).children(record.id);
    const freed = children.map(({ id }) => targetIn(scope, id));
    // A child may be about to need the group's name.
    tx.put(scope, { ...record, name: '' });
    move(tx, freed, record.parentId, record.id);
    // The parts of instances must be out of their copy of the group before it goes.
    if (scope === null) keepLinks(tx);
    deleteTargets(tx, [targetIn(scope, record.id)]);
    return freed;
  });
}
