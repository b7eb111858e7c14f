import type { Transaction } from '../document/transaction.js';
import { isStructural } from '../model/change.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import { compareSiblings } from '../model/sibling-order.js';
import { followersOf, templateChain } from '../resolve/lineage.js';
import { refuseLoop } from '../writes/tree.js';
import { followAdded } from './follow-added.js';
import { followComponents } from './follow-components.js';
import { followMoved, holdPositions } from './follow-moved.js';
import { followRemoved } from './follow-removed.js';
import type { IsSettled, Pass } from './pass.js';

/** Game code and animations find a child by its name. A copy that the user renamed keeps its own. */
function followName({ tx, isSettled }: Pass, before: NodeRecord, after: NodeRecord): void {
  if (before.name === after.name || before.parentId === null || after.parentId === null) return;
  for (const [scope, follower] of followersOf(tx.project, [after.id])) {
    const isVariant = scope === null && follower.parentId === null;
    if (follower.name !== before.name || isVariant || isSettled(scope, follower.id)) continue;
    tx.put(scope, { ...follower, name: after.name });
  }
}

function followTemplate(pass: Pass, before: NodeRecord, after: NodeRecord): void {
  const restorePositions = holdPositions(pass, before, after);
  followComponents(pass.tx, before, after);
  followName(pass, before, after);
  if (isStructural({ before, after })) followMoved(pass, before, after);
  restorePositions();
  if (before.parentId !== after.parentId) followAdded(pass, after);
}

/** Bases first, then parents, then as siblings stand: an order that the project alone decides. */
function inFollowingOrder(project: Project, ids: Iterable<string>): NodeRecord[] {
  const { templates } = project;
  return Array.from(ids, (id) => {
    const template = templates.get(id)!;
    const level = templateChain(project, id).length;
    return { template, level, depth: templates.ancestors(template).length };
  })
    .sort(
      (a, b) => a.level - b.level || a.depth - b.depth || compareSiblings(a.template, b.template),
    )
    .map(({ template }) => template);
}

/** Follows the templates that wait now. The variants that this edits wait for the next round. */
function followRound(pass: Pass): void {
  const { project, unfollowed } = pass.tx;
  const { templates } = project;
  const removed = new Map<string, NodeRecord>();
  const added = new Set<string | null>();
  for (const [id, before] of unfollowed) {
    const after = templates.get(id);
    if (!after) unfollowed.delete(id);
    if (!before) added.add(id);
    else if (!after) removed.set(id, before);
    else if (before.parentId !== after.parentId) pass.oldParents.set(id, before.parentId);
  }
  if (removed.size) return followRemoved(pass, removed, () => followAll(pass));

  for (const { id } of inFollowingOrder(project, unfollowed.keys())) {
    const before = unfollowed.get(id);
    const after = templates.get(id)!;
    unfollowed.delete(id);
    if (before) followTemplate(pass, before, after);
    // Whatever follows a new template was made with its children, or left them out on purpose.
    else if (!added.has(after.parentId)) followAdded(pass, after);
  }
}

function followAll(pass: Pass): void {
  while (pass.tx.unfollowed.size) followRound(pass);
}

/**
 * Brings instances, variants and nested uses up to date with the templates that the transaction has
 * written. A command whose next step reads those copies calls it; `keepLinks` does in any case.
 */
export function followTemplates(tx: Transaction, isSettled: IsSettled = () => false): void {
  const { project, unfollowed } = tx;
  if (!unfollowed.size) return;
  const isNew = (id: string): boolean => unfollowed.has(id) && !unfollowed.get(id);
  for (const id of unfollowed.keys()) {
    const template = project.templates.get(id);
    if (template?.parentId && isNew(id) && !isNew(template.parentId)) {
      refuseLoop(project, template, template.parentId);
    }
  }
  followAll({ tx, isSettled, oldParents: new Map() });
}
