import { configIn } from '../model/linked-entries.js';
import { displayName, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { followersOf, isInheritedChild } from '../resolve/lineage.js';
import { placementOf, type Point } from '../resolve/matrix.js';
import { setEntry } from './edit-components.js';
import { announceChild, instantiate } from './follow-children.js';
import { checkName, requireParent, requireRecord } from './lookup.js';
import { offsetsAt } from './placement.js';
import type { Transaction } from './transaction.js';
import { append, refuseLoop } from './tree-edits.js';

export interface NewNode extends Partial<Point> {
  readonly parentId?: string | null;
  readonly name?: string;
}

/** A plain actor or template with a Transform, at a point of the world or its parent's origin. */
export function createNode(tx: Transaction, scope: Scope, options: NewNode): string {
  const { parentId = null, name = scope === null ? 'Template' : 'Actor' } = options;
  requireParent(tx.project, scope, parentId);
  const offsets = offsetsAt(tx.project, scope, parentId, options);
  const record = append(tx, scope, {
    name: tx.project.tree(scope).freeName(parentId, checkName(name)),
    parentId,
    components: [{ name: 'Transform', config: { ...placementOf(undefined), ...offsets } }],
  });
  if (scope === null) announceChild(tx, record);
  return record.id;
}

/** An instance in a scene, or a nested template, with one whole Transform as its only override. */
export function place(
  tx: Transaction,
  scope: Scope,
  options: NewNode & { templateId: string },
): string {
  const { templateId, parentId = null } = options;
  const { project } = tx;
  const template = requireRecord(project, null, templateId);
  requireParent(project, scope, parentId);
  if (scope === null && parentId !== null) refuseLoop(project, template, parentId);
  const transform = configIn(template.components, 'Transform');
  const offsets = offsetsAt(project, scope, parentId, options);
  const record = instantiate(tx, scope, template, parentId);
  const config = { ...transform, ...placementOf(transform), ...offsets };
  setEntry(tx, scope, record, 'Transform', { name: 'Transform', config });
  if (scope === null) announceChild(tx, project.templates.get(record.id)!);
  return record.id;
}

export function createVariant(tx: Transaction, templateId: string): string {
  const base = requireRecord(tx.project, null, templateId);
  const name = tx.project.templates.freeName(null, `${displayName(base)} Variant`);
  return instantiate(tx, null, base, null, name).id;
}

export function rename(tx: Transaction, scope: Scope, record: NodeRecord, name: string): void {
  if (record.name === checkName(name)) return;
  tx.put(scope, { ...record, name });
  if (scope !== null) return;
  // Spawned children take their template's name, and game code finds them by it.
  for (const [, follower] of followersOf(tx.project, [record.id], [null])) {
    const inherited = isInheritedChild(tx.project, tx.project.templates, follower);
    if (inherited && follower.name === record.name) rename(tx, null, follower, name);
  }
}
