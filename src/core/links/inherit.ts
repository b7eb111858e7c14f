import type { Transaction } from '../document/transaction.js';
import { inheritedEntry } from '../model/linked-entries.js';
import { NO_COMPONENTS, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { standInFor, standInId } from '../resolve/stand-ins.js';
import { append, ordersBefore } from '../writes/tree.js';

/** Adds a branch that follows the template's: instances in a scene, or templates with a base. */
export function instantiate(
  tx: Transaction,
  scope: Scope,
  template: NodeRecord,
  root: Pick<NodeRecord, 'name' | 'parentId'> & Partial<Pick<NodeRecord, 'id' | 'order'>>,
): NodeRecord {
  const children = [...tx.project.templates.children(template.id)];
  const components = scope === null ? template.components.map(inheritedEntry) : NO_COMPONENTS;
  const record = append(tx, scope, { ...root, templateId: template.id, components });
  for (const child of children) {
    const id = standInId(tx.project.tree(scope), record.id, child.id);
    instantiate(tx, scope, child, { id, name: child.name, parentId: record.id });
  }
  return record;
}

/**
 * The order that puts a stand-in for the template `child` where the template has that child. The
 * stand-ins of templates that are themselves waiting to be followed are no guide.
 */
export function orderLike(
  tx: Transaction,
  scope: Scope,
  parentId: string | null,
  child: NodeRecord,
): string {
  const { templates } = tx.project;
  const tree = tx.project.tree(scope);
  const siblings = templates.children(child.parentId);
  const index = templates.indexOf(child);
  const standIn = (sibling: NodeRecord | undefined): NodeRecord | undefined => {
    if (!sibling || (tx.unfollowed.get(sibling.id) ?? sibling).order !== sibling.order) return;
    return standInFor(tree, parentId!, sibling.id);
  };
  let next: NodeRecord | undefined;
  // The nearest neighbour on either side tells, so that a long run of them comes back in one pass.
  for (let away = 1; parentId !== null && siblings[index + away]; away++) {
    next = standIn(siblings[index + away]);
    const previous = !next && standIn(siblings[index - away]);
    if (previous) next = tree.children(parentId)[tree.indexOf(previous) + 1];
    if (next || previous) break;
  }
  return ordersBefore(tx, scope, parentId, next?.id)[0]!;
}

/** Gives one record a stand-in for a child of its template, where the template has that child. */
export function inheritChild(
  tx: Transaction,
  scope: Scope,
  parentId: string,
  child: NodeRecord,
): void {
  instantiate(tx, scope, child, {
    id: standInId(tx.project.tree(scope), parentId, child.id),
    name: child.name,
    parentId,
    order: orderLike(tx, scope, parentId, child),
  });
}
