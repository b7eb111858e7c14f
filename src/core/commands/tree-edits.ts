import { checkLimit } from '../limits.js';
import { createId } from '../model/ids.js';
import type { Project } from '../model/project.js';
import {
  completeLayout,
  displayName,
  NO_COMPONENTS,
  NODE_LAYOUT,
  type NodeRecord,
} from '../model/record.js';
import type { Scope } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { dependencyPath } from '../resolve/lineage.js';
import type { Transaction } from './transaction.js';

type NewRecord = Pick<NodeRecord, 'name' | 'parentId'> & Partial<Omit<NodeRecord, 'order'>>;

function depthUnder(project: Project, scope: Scope, parentId: string | null): number {
  const tree = project.tree(scope);
  const parent = tree.get(parentId);
  return parent ? tree.ancestors(parent).length + 1 : 0;
}

/** Adds a record after its siblings, under the name it is given. */
export function append(tx: Transaction, scope: Scope, fields: NewRecord): NodeRecord {
  const { name, parentId } = fields;
  checkLimit('nesting', depthUnder(tx.project, scope, parentId));
  return tx.put(scope, {
    id: fields.id ?? createId(),
    name,
    parentId,
    order: tx.project.tree(scope).nextOrder(parentId),
    templateId: fields.templateId,
    components: fields.components ?? NO_COMPONENTS,
    layout: fields.layout ? completeLayout(fields.layout) : NODE_LAYOUT,
  });
}

export function removeBranch(tx: Transaction, scope: Scope, root: NodeRecord): void {
  for (const { id } of tx.project.tree(scope).branch(root)) tx.remove(scope, id);
}

/** The first of `count` orders just before the sibling `beforeId` or else last, and their step. */
export function ordersBefore(
  tx: Transaction,
  scope: Scope,
  parentId: string | null,
  beforeId: string | undefined,
  count: number,
): [first: number, step: number] {
  const tree = tx.project.tree(scope);
  const next = tree.get(beforeId);
  if (!next) return [tree.nextOrder(parentId), 1];

  const index = tree.indexOf(next);
  const low = tree.children(parentId)[index - 1]?.order ?? next.order - count - 1;
  const step = (next.order - low) / (count + 1);
  if (step > Math.max(1, Math.abs(low)) * 1e-13) return [low + step, step];
  // The gap is used up, which takes many insertions at one spot.
  [...tree.children(parentId)].forEach((sibling, i) => {
    tx.put(scope, { ...sibling, order: i < index ? i : i + count });
  });
  return [index, 1];
}

/** Throws, naming the loop, when `inner` contains or is based on the template `outerId`. */
export function refuseLoop(project: Project, inner: NodeRecord, outerId: string): void {
  const path = dependencyPath(project, inner, outerId);
  if (!path) return;
  const names = [path.at(-1)!, ...path].map(displayName);
  // A nested template usually has its base's name, and one mention is enough.
  const loop = names.filter((name, i) => name !== names[i - 1] || i === names.length - 1);
  throw new ProjectError('refused.loop', { loop: loop.join(' → ') });
}

/** Moves a record in its tree and leaves its components alone. */
export function reparent(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  parentId: string | null,
  order: number,
): NodeRecord {
  const { project } = tx;
  const tree = project.tree(scope);
  if (parentId === record.parentId) return tx.put(scope, { ...record, order });
  if (scope === null && parentId !== null) refuseLoop(project, record, parentId);
  if (tree.isWithin(parentId, record.id)) {
    throw new ProjectError('refused.intoItself', { name: displayName(record) });
  }
  const name = tree.freeName(parentId, record.name);
  const moved = tx.put(scope, { ...record, name, parentId, order });
  checkLimit('nesting', depthUnder(project, scope, tree.branch(moved).at(-1)!.parentId));
  return moved;
}
