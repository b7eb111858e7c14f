import { configIn } from '../model/linked-entries.js';
import type { NodeRecord } from '../model/record.js';
import { worldMatrixOf } from '../resolve/build.js';
import { followersOf } from '../resolve/lineage.js';
import { localMatrix, multiply } from '../resolve/matrix.js';
import { counterpart, standInFor } from '../resolve/stand-ins.js';
import { tryWorldMatrix } from '../writes/placement.js';
import { reparent } from '../writes/tree.js';
import { copyHolds } from './follow-added.js';
import { orderLike } from './inherit.js';
import type { Pass } from './pass.js';

/**
 * A template has another parent or order. Its stand-ins move with it inside their own copy, or stay
 * put. Where it left the branch, inherited templates become roots: no id is lost.
 */
export function followMoved({ tx, isSettled }: Pass, before: NodeRecord, after: NodeRecord): void {
  const { project } = tx;
  for (const [scope, { id, parentId }] of followersOf(project, [after.id])) {
    const tree = project.tree(scope);
    const oldParent = tree.get(parentId);
    if (oldParent?.templateId !== before.parentId || isSettled(scope, id)) continue;
    if (standInFor(tree, oldParent.id, after.id)?.id !== id) continue;
    const newParentId = counterpart(project, tree, oldParent, after.parentId)?.id ?? null;
    const leavesCopy = scope === null && !copyHolds(project, scope, oldParent, after.parentId);
    if (newParentId === null && !leavesCopy) continue;

    const order = orderLike(tx, scope, newParentId, after);
    const record = tree.get(id)!;
    const name = newParentId === null ? tree.freeName(null, record.name) : record.name;
    reparent(tx, scope, { ...record, name }, newParentId, order);
  }
}

/**
 * Notes where the followers of a template are, when it has moved within its branch and so has new
 * local values. The result puts them back there, once they have followed it.
 */
export function holdPositions(
  { tx, isSettled }: Pass,
  before: NodeRecord,
  after: NodeRecord,
): () => void {
  const { project } = tx;
  const oldParent = project.templates.get(before.parentId);
  const staysInBranch =
    before.parentId !== after.parentId &&
    oldParent &&
    project.templates.rootOf(oldParent) === project.templates.rootOf(after);
  const positions = (staysInBranch ? followersOf(project, [after.id]) : [])
    .filter(([scope, { id }]) => !isSettled(scope, id))
    .map(([scope, { id, parentId, components }]) => {
      const transform =
        configIn(components, 'Transform') ?? configIn(before.components, 'Transform');
      return { scope, id, parentId, local: localMatrix(transform) };
    });
  return () => {
    for (const { scope, id, parentId, local } of positions) {
      const matrix = multiply(worldMatrixOf(project, scope, parentId), local);
      tryWorldMatrix(tx, scope, project.tree(scope).get(id)!, matrix);
    }
  };
}
