import type { Transaction } from '../document/transaction.js';
import { configOf, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { followersOf, type Located } from '../resolve/lineage.js';
import { standInFor } from '../resolve/stand-ins.js';
import { moveInPlace } from '../writes/placement.js';
import { relinkKeepingBuilt } from '../writes/relink.js';
import { removeBranch } from '../writes/tree.js';
import type { Pass } from './pass.js';

/** Moves up whatever was put under `top`, leaving there only the records that `cameWithIt` names. */
export function rescueAdditions(
  tx: Transaction,
  scope: Scope,
  top: NodeRecord,
  cameWithIt: (record: NodeRecord) => boolean,
): void {
  const tree = tx.project.tree(scope);
  const staying = [top];
  const rescued: NodeRecord[] = [];
  for (const { id } of staying) {
    for (const child of tree.children(id)) (cameWithIt(child) ? staying : rescued).push(child);
  }
  for (const record of rescued) moveInPlace(tx, scope, record, top.parentId);
}

/**
 * Templates are gone. A stand-in for one goes too, where its parent's template is still there. Every
 * other follower stays, and builds the same on its own: only a command deletes more.
 * `catchUp` has templates follow what was written so far.
 */
export function followRemoved(
  { tx }: Pass,
  removed: ReadonlyMap<string, NodeRecord>,
  catchUp: () => void,
): void {
  const { project } = tx;
  const followers = followersOf(project, [...removed.keys()]);
  const standIns = new Map<Scope, Set<string>>();
  const tops: Located[] = [];
  for (const [scope, { id, parentId, templateId }] of followers) {
    const tree = project.tree(scope);
    const parentTemplateId = removed.get(templateId!)!.parentId;
    if (tree.get(parentId)?.templateId !== parentTemplateId) continue;
    if (standInFor(tree, parentId!, templateId!)?.id !== id) continue;
    standIns.set(scope, (standIns.get(scope) ?? new Set<string>()).add(id));
    if (!removed.has(parentTemplateId!)) tops.push([scope, tree.get(id)!]);
  }

  for (const [scope, record] of followers) {
    const inherited = scope === null ? [] : removed.get(record.templateId!)!.components;
    const entries = [...inherited, ...record.components];
    const built = new Map(entries.map((entry) => [entry.name, configOf(entry)]));
    relinkKeepingBuilt(tx, scope, record, undefined, { built });
  }
  for (const [scope, { id }] of tops) {
    const top = project.tree(scope).get(id);
    if (top) rescueAdditions(tx, scope, top, (child) => standIns.get(scope)!.has(child.id));
  }
  // The copies of rescued templates must move while their old parents still place them.
  catchUp();
  for (const [scope, { id }] of tops) {
    const top = project.tree(scope).get(id);
    if (top) removeBranch(tx, scope, top);
  }
}
