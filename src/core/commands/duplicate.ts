import { checkLimit } from '../limits.js';
import { createId } from '../model/ids.js';
import type { RecordTree } from '../model/record-tree.js';
import { type NodeRecord } from '../model/record.js';
import { targetIn, type Scope, type Target } from '../model/target.js';
import { announceChild } from './follow-children.js';
import { outermost } from './lookup.js';
import { redirectEntries } from './references.js';
import type { Transaction } from './transaction.js';
import { append } from './tree-edits.js';

/**
 * Copies branches of `from` under `intoId`, or else each beside its original. References among them
 * point at the copies; the others stay. `keepIds` keeps each id that the destination does not have.
 */
export function copyBranches(
  tx: Transaction,
  scope: Scope,
  from: RecordTree,
  roots: readonly NodeRecord[],
  intoId?: string | null,
  keepIds?: boolean,
): string[] {
  const tree = tx.project.tree(scope);
  const branches = roots.map((root) => from.branch(root));
  const originals = branches.flat();
  if (scope !== null) checkLimit('actors', tx.project.actorCount + originals.length);
  const ids = new Map(originals.map(({ id }) => [id, keepIds && !tree.has(id) ? id : createId()]));
  // An id found in data that no definition describes is taken for a reference.
  const kinds =
    scope === null ? (['actor', 'template', 'unknown'] as const) : (['actor', 'unknown'] as const);

  for (const branch of branches) {
    branch.forEach((record, index) => {
      const parentId = index
        ? ids.get(record.parentId!)!
        : intoId === undefined
          ? record.parentId
          : intoId;
      // An inherited child takes a copy for its base only when its parent does.
      const baseParentId = from.get(record.templateId)?.parentId;
      const isInherited = !!baseParentId && from.get(record.parentId)?.templateId === baseParentId;
      const copiedBase =
        scope === null && (!isInherited || (index > 0 && ids.has(baseParentId)))
          ? ids.get(record.templateId!)
          : undefined;
      append(tx, scope, {
        id: ids.get(record.id)!,
        name: index ? record.name : tree.freeName(parentId, record.name),
        parentId,
        templateId: copiedBase ?? record.templateId,
        components: redirectEntries(
          tx,
          record.components,
          (id) => ids.get(id),
          kinds,
          !!copiedBase,
        ),
        layout: record.layout,
      });
    });
  }
  const rootIds = roots.map(({ id }) => ids.get(id)!);
  if (scope === null) for (const id of rootIds) announceChild(tx, tree.get(id)!);
  return rootIds;
}

export function duplicate(tx: Transaction, targets: Iterable<Target>): Target[] {
  const originals = outermost(tx.project, targets);
  return [...new Set(originals.map(([scope]) => scope))].flatMap((scope) => {
    const roots = originals.flatMap(([other, record]) => (other === scope ? record : []));
    const ids = copyBranches(tx, scope, tx.project.tree(scope), roots);
    return ids.map((id) => targetIn(scope, id));
  });
}
