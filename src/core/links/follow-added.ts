import { checkLimit } from '../limits.js';
import { deriveId } from '../model/ids.js';
import { splitName } from '../model/name-index.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import {
  allFollowers,
  derivedTemplates,
  followersOf,
  templateChain,
  type Located,
} from '../resolve/lineage.js';
import { counterpart, instanceRoot, isInheritedChild } from '../resolve/stand-ins.js';
import { reparent } from '../writes/tree.js';
import { inheritChild, orderLike } from './inherit.js';
import type { Pass } from './pass.js';

/** Whether the copy that `record` is part of was made of a branch that holds the template. */
export function copyHolds(
  project: Project,
  scope: Scope,
  record: NodeRecord,
  templateId: string | null,
): boolean {
  const root = instanceRoot(project, project.tree(scope), record);
  return project.templates.isWithin(templateId, root.templateId!);
}

/** The variant that `parent`'s copy's stand-in for `child` became when `child` left its branch. */
function formerStandIn(
  project: Project,
  parent: NodeRecord,
  child: NodeRecord,
): NodeRecord | undefined {
  const { templates } = project;
  const root = instanceRoot(project, templates, parent);
  const variants = followersOf(project, [child.id], [null])
    .map(([, variant]) => variant)
    .filter(({ id, parentId }) => parentId === null && id !== root.id);
  if (!variants.length) return undefined;
  const derivedIds = new Set(templates.branch(root).map(({ id }) => deriveId(id, child.id)));
  const derived = variants.find(({ id }) => derivedIds.has(id));
  if (derived) return derived;

  // An older file's has a random id. Its instances tell, since they stayed inside those of the copy.
  const isInside = ([scope, { parentId }]: Located): boolean =>
    templateChain(project, project.tree(scope).get(parentId)?.templateId).some(
      (template) => instanceRoot(project, templates, template) === root,
    );
  const inside = variants.filter(({ id }) =>
    followersOf(project, derivedTemplates(project, id), project.sceneIds).some(isInside),
  );
  return inside.length === 1 ? inside[0] : undefined;
}

/**
 * The records that have `child` already. After a move, an instance of the moved template that was
 * there before counts for all of its copy of the new branch, and for no other.
 */
function holdersOf({ tx, oldParents }: Pass, child: NodeRecord): Set<NodeRecord | undefined> {
  const { project } = tx;
  const { templates } = project;
  const hadParent = typeof oldParents.get(child.id) === 'string';
  const moved = hadParent
    ? child
    : templateChain(project, child.id).findLast(({ id }) => oldParents.has(id));
  const holders = new Set<NodeRecord | undefined>();
  for (const [scope, record] of allFollowers(project, (moved ?? child).id)) {
    const tree = project.tree(scope);
    const parent = tree.get(record.parentId);
    // It stands for a nested use of the child, which the template holds as well.
    if (record.templateId !== child.id && isInheritedChild(project, tree, record)) continue;
    holders.add(parent);
    const home = moved && parent && counterpart(project, tree, parent, child.parentId);
    const edit = tx.unlinked.records.get(scope)?.get(record.id);
    if (!home || (edit && !edit.before)) continue;
    const copy = [home, ...tree.ancestors(home)].slice(0, templates.ancestors(moved).length);
    if (copy.some(({ id }) => tree.isWithin(record.id, id))) holders.add(home);
  }
  return holders;
}

/**
 * A template has gained `child`, new or moved. So does each of its followers, unless that copy has
 * the child somewhere already, or had it and did away with it.
 */
export function followAdded(pass: Pass, child: NodeRecord): void {
  const { tx, isSettled, oldParents } = pass;
  const { project } = tx;
  if (child.parentId === null) return;
  const followers = followersOf(project, [child.parentId]);
  if (!followers.length) return;
  const holders = holdersOf(pass, child);
  // A file may hold a loop of bases, around which the child would go for ever.
  const sources = templateChain(project, child.id).map(({ parentId }) => parentId);
  const lacking = followers.filter(
    ([scope, follower]) =>
      !holders.has(follower) &&
      !isSettled(scope, follower.id) &&
      !(scope === null && sources.includes(follower.id)) &&
      !copyHolds(project, scope, follower, oldParents.get(child.id) ?? null),
  );
  const actors = lacking.filter(([scope]) => scope !== null).length;
  checkLimit('actors', project.actorCount + actors * project.templates.branch(child).length);

  for (const [scope, follower] of lacking) {
    const former = scope === null && formerStandIn(project, follower, child);
    if (!former) {
      inheritChild(tx, scope, follower.id, child);
      continue;
    }
    // Among the roots it needed a number, to tell it from `child`.
    const name = splitName(former.name)[0] === splitName(child.name)[0] ? child.name : former.name;
    reparent(tx, null, { ...former, name }, follower.id, orderLike(tx, null, follower.id, child));
  }
}
