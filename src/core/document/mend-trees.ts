import { checkLimit } from '../limits.js';
import type { RecordTree } from '../model/record-tree.js';
import { storedId, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { isInheritedChild } from '../resolve/stand-ins.js';
import { moveInPlace } from '../writes/placement.js';
import type { Transaction } from './transaction.js';

// Two writers' edits can each be right and still clash. These keep every tree whole, and lose nothing.

function isInLoop(tree: RecordTree, record: NodeRecord): boolean {
  const seen = new Set<NodeRecord>();
  for (let at = tree.get(record.parentId); at && !seen.has(at); at = tree.get(at.parentId)) {
    if (at.id === record.id) return true;
    checkLimit('nesting', seen.add(at).size);
  }
  return false;
}

/** Takes back each move that closed a loop or went under what is gone. A new record with no parent goes to the top. */
export function mendTree(tx: Transaction, scope: Scope): void {
  const tree = tx.project.tree(scope);
  const edits = [...(tx.unlinked.records.get(scope)?.values() ?? [])];
  const moved = edits.filter(({ before, after }) => before?.parentId !== after!.parentId);
  // Taking one move back can close another loop.
  for (let isMended = false; !isMended;) {
    isMended = true;
    for (const { before, after } of moved) {
      const record = tree.get(after!.id)!;
      if (record.parentId === null || record.parentId === before?.parentId) continue;
      if (tree.has(record.parentId) && !isInLoop(tree, record)) continue;
      const { parentId, order } = before ?? { parentId: null, order: tree.nextOrder(null) };
      tx.put(scope, { ...record, parentId, order });
      isMended = false;
    }
  }
}

/** Removes records with the children that they inherited since. What another writer put under them moves up. */
export function removeRecords(tx: Transaction, scope: Scope, ids: ReadonlySet<string>): void {
  const { project } = tx;
  const tree = project.tree(scope);
  const doomed = new Set([...ids].filter((id) => tree.has(id)));
  const rescued: NodeRecord[] = [];
  for (const id of doomed) {
    for (const child of tree.children(id)) {
      if (doomed.has(child.id)) continue;
      if (isInheritedChild(project, tree, child)) doomed.add(child.id);
      else rescued.push(child);
    }
  }
  for (const record of rescued) {
    const parent = tree.ancestors(record).find(({ id }) => !doomed.has(id));
    moveInPlace(tx, scope, record, parent?.id ?? null);
  }
  for (const id of doomed) tx.remove(scope, id);
}

/** A scene stays while another writer's actors are in it, or it is the last. */
export function removeScene(tx: Transaction, id: string): void {
  const { project } = tx;
  if (!project.scenes.has(id) || project.tree(id).size) return;
  const isStart = project.settings.startSceneId === id;
  if (isStart && project.scenes.size === 1) return;
  tx.putScene(id, undefined);
  if (isStart)
    tx.setSettings({
      ...project.settings,
      startSceneId: storedId(project.scenes.children(null)[0]!),
    });
}
