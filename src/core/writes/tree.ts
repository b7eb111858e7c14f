import { checkLimit } from '../limits.js';
import { createId } from '../model/ids.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import {
  completeLayout,
  displayName,
  NO_COMPONENTS,
  NODE_LAYOUT,
  type NodeRecord,
} from '../model/record.js';
import { ordersBetween } from '../model/sibling-order.js';
import type { Scope } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { dependencyPath } from '../resolve/lineage.js';
import type { Transaction } from '../document/transaction.js';

type NewRecord = Pick<NodeRecord, 'name' | 'parentId'> & Partial<NodeRecord>;

function depthUnder(project: Project, scope: Scope, parentId: string | null): number {
  const tree = project.tree(scope);
  const parent = tree.get(parentId);
  return parent ? tree.ancestors(parent).length + 1 : 0;
}

/** Adds a record, by default after its siblings, under the name it is given. */
export function append(tx: Transaction, scope: Scope, fields: NewRecord): NodeRecord {
  const { name, parentId } = fields;
  checkLimit('nesting', depthUnder(tx.project, scope, parentId));
  return tx.put(scope, {
    id: fields.id ?? createId(),
    name,
    parentId,
    order: fields.order ?? tx.project.tree(scope).nextOrder(parentId),
    templateId: fields.templateId,
    components: fields.components ?? NO_COMPONENTS,
    layout: fields.layout ? completeLayout(fields.layout) : NODE_LAYOUT,
  });
}

export function removeBranch(tx: Transaction, scope: Scope, root: NodeRecord): void {
  for (const { id } of tx.project.tree(scope).branch(root)) tx.remove(scope, id);
}

/** `ordersBefore` in any tree. `put` stores a sibling that had to make room. */
export function ordersIn(
  tree: RecordTree,
  parentId: string | null,
  beforeId: string | undefined,
  count: number,
  put: (sibling: NodeRecord) => void,
): string[] {
  const next = tree.get(beforeId);
  if (!next) {
    const first = tree.nextOrder(parentId);
    return [first, ...ordersBetween(first, undefined, count - 1)];
  }
  const siblings = tree.children(parentId);
  const index = tree.indexOf(next);
  const low = siblings[index - 1]?.order;
  // Nothing fits between records that two writers gave one order, so the later ones move up.
  let end = index;
  while (low !== undefined && siblings[end]?.order === low) end++;
  const tied = siblings.slice(index, end);
  const orders = ordersBetween(low, siblings[end]?.order, count + tied.length);
  tied.forEach((sibling, i) => put({ ...sibling, order: orders[count + i]! }));
  return orders.slice(0, count);
}

/** Orders for `count` records just before the sibling `beforeId`, or else last. */
export function ordersBefore(
  tx: Transaction,
  scope: Scope,
  parentId: string | null,
  beforeId: string | undefined,
  count = 1,
): string[] {
  return ordersIn(tx.project.tree(scope), parentId, beforeId, count, (sibling) =>
    tx.put(scope, sibling),
  );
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

/** Moves a record in its tree, and leaves its name and components alone. */
export function reparent(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  parentId: string | null,
  order: string,
): NodeRecord {
  const { project } = tx;
  const tree = project.tree(scope);
  if (parentId === record.parentId) return tx.put(scope, { ...record, order });
  if (scope === null && parentId !== null) refuseLoop(project, record, parentId);
  if (tree.isWithin(parentId, record.id)) {
    throw new ProjectError('refused.intoItself', { name: displayName(record) });
  }
  const moved = tx.put(scope, { ...record, parentId, order });
  checkLimit('nesting', depthUnder(project, scope, tree.branch(moved).at(-1)!.parentId));
  return moved;
}
