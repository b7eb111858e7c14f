import type { Transaction } from '../document/transaction.js';
import { instantiate } from '../links/inherit.js';
import { configIn } from '../model/linked-entries.js';
import { displayName, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { placementOf, type Point } from '../resolve/matrix.js';
import { setEntry } from '../writes/components.js';
import { offsetsAt } from '../writes/placement.js';
import { append, refuseLoop } from '../writes/tree.js';
import { checkName, requireParent, requireRecord } from './lookup.js';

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
  const name = project.tree(scope).freeName(parentId, template.name);
  const record = instantiate(tx, scope, template, { name, parentId });
  const config = { ...transform, ...placementOf(transform), ...offsets };
  setEntry(tx, scope, record, 'Transform', { name: 'Transform', config });
  return record.id;
}

export function createVariant(tx: Transaction, templateId: string): string {
  const base = requireRecord(tx.project, null, templateId);
  const name = tx.project.templates.freeName(null, `${displayName(base)} Variant`);
  return instantiate(tx, null, base, { name, parentId: null }).id;
}

export function rename(tx: Transaction, scope: Scope, record: NodeRecord, name: string): void {
  if (record.name !== checkName(name)) tx.put(scope, { ...record, name });
}
