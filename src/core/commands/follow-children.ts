import { checkLimit } from '../limits.js';
import { inheritedEntry } from '../model/linked-entries.js';
import { splitName } from '../model/name-index.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import { NO_COMPONENTS, type NodeRecord } from '../model/record.js';
import { type Scope } from '../model/target.js';
import {
  allFollowers,
  derivedTemplates,
  followersOf,
  instanceRoot,
  isInheritedChild,
  templateChain,
  type Located,
} from '../resolve/lineage.js';
import { childFollowing } from './lookup.js';
import type { Transaction } from './transaction.js';
import { append, ordersBefore, refuseLoop, reparent } from './tree-edits.js';

/** Adds a branch that follows the template's: instances in a scene, or templates with a base. */
export function instantiate(
  tx: Transaction,
  scope: Scope,
  template: NodeRecord,
  parentId: string | null,
  name = tx.project.tree(scope).freeName(parentId, template.name),
): NodeRecord {
  const children = [...tx.project.templates.children(template.id)];
  const components = scope === null ? template.components.map(inheritedEntry) : NO_COMPONENTS;
  const record = append(tx, scope, { name, parentId, templateId: template.id, components });
  for (const child of children) instantiate(tx, scope, child, record.id, child.name);
  return record;
}

/** The order that puts a stand-in for the template `child` where the template has that child. */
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
  const standIn = (sibling: NodeRecord | undefined): NodeRecord | undefined =>
    sibling && childFollowing(tree, parentId!, sibling.id);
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

/** A template that has moved, and the parent that it had. */
type Moved = Pick<NodeRecord, 'id' | 'parentId'>;

/** Gives one record a stand-in for a child of its template, where the template has that child. */
export function inheritChild(
  tx: Transaction,
  scope: Scope,
  parentId: string,
  child: NodeRecord,
  through: readonly string[] = [],
  moved?: Moved,
): void {
  const order = orderLike(tx, scope, parentId, child);
  const copy = tx.put(scope, { ...instantiate(tx, scope, child, parentId), order });
  if (scope === null) announceChild(tx, copy, through, moved);
}

/** Whether the copy that `record` is part of was made of a branch that holds the template. */
function spans(
  project: Project,
  scope: Scope,
  record: NodeRecord,
  templateId: string | null,
): boolean {
  const root = instanceRoot(project, project.tree(scope), record);
  return project.templates.isWithin(templateId, root.templateId!);
}

/**
 * The variant that `parent`'s stand-in for `child` became when `child` left its branch. It is known
 * by its instances, which stayed inside those of `parent`'s copy.
 */
function formerChild(
  project: Project,
  parent: NodeRecord,
  child: NodeRecord,
): NodeRecord | undefined {
  const { templates } = project;
  const root = instanceRoot(project, templates, parent);
  const isInside = ([scope, { parentId }]: Located): boolean =>
    templateChain(project, project.tree(scope).get(parentId)?.templateId).some(
      (template) => instanceRoot(project, templates, template) === root,
    );
  const candidates = followersOf(project, [child.id], [null])
    .map(([, variant]) => variant)
    .filter(
      ({ id, parentId }) =>
        parentId === null &&
        id !== root.id &&
        followersOf(project, derivedTemplates(project, id), project.sceneIds).some(isInside),
    );
  // Among the roots, a namesake needed a number to tell it from `child`.
  const namesake = candidates.find(({ name }) => splitName(name)[0] === splitName(child.name)[0]);
  return namesake ? { ...namesake, name: child.name } : candidates[0];
}

/**
 * A template has gained `child`, which is or stands for `moved` after a move. So does each of
 * its followers, unless that copy has the child somewhere already, or had it and did away with it.
 */
export function announceChild(
  tx: Transaction,
  child: NodeRecord,
  through: readonly string[] = [],
  moved?: Moved,
): void {
  const { project } = tx;
  const { templates } = project;
  if (child.parentId === null) return;
  if (!through.length) refuseLoop(project, child, child.parentId);
  // A file may hold a loop of bases.
  const path = [...through, child.parentId];
  const holders = new Set<NodeRecord | undefined>();
  for (const [scope, record] of allFollowers(project, (moved ?? child).id)) {
    const tree = project.tree(scope);
    const parent = tree.get(record.parentId);
    // It stands for a nested use of the child, which the template holds as well.
    if (record.templateId !== child.id && isInheritedChild(project, tree, record)) continue;
    holders.add(parent);
    // One that was there before a move counts for all of its copy of the new branch, and no other.
    const home = moved && parent && counterpart(project, tree, parent, child.parentId);
    const edit = tx.change.records.get(scope)?.get(record.id);
    if (!home || (edit && !edit.before)) continue;
    const depth = templates.ancestors(templates.get(moved.id)!).length;
    if (
      [home, ...tree.ancestors(home)].slice(0, depth).some(({ id }) => tree.isWithin(record.id, id))
    )
      holders.add(home);
  }
  const lacking = followersOf(project, [child.parentId]).filter(
    ([scope, follower]) =>
      !(scope === null && path.includes(follower.id)) &&
      !holders.has(follower) &&
      !(child.id === moved?.id && spans(project, scope, follower, moved.parentId)),
  );
  const actors = lacking.filter(([scope]) => scope !== null).length;
  checkLimit('actors', project.actorCount + actors * templates.branch(child).length);
  for (const [scope, follower] of lacking) {
    const former = scope === null && formerChild(project, follower, child);
    if (former) {
      const order = orderLike(tx, null, follower.id, child);
      announceChild(tx, reparent(tx, null, former, follower.id, order), path, moved);
    } else {
      inheritChild(tx, scope, follower.id, child, path, moved);
    }
  }
}

/** In the copy where `from` stands for its template, the record that stands for `templateId`. */
export function counterpart(
  project: Project,
  tree: RecordTree,
  from: NodeRecord,
  templateId: string | null,
): NodeRecord | undefined {
  const { templates } = project;
  if (from.templateId === templateId) return from;
  if (templates.isWithin(templateId, from.templateId!)) {
    const parent = counterpart(project, tree, from, templates.get(templateId)!.parentId);
    return parent && childFollowing(tree, parent.id, templateId!);
  }
  if (!isInheritedChild(project, tree, from)) return undefined;
  return counterpart(project, tree, tree.get(from.parentId)!, templateId);
}

/**
 * A template has moved from `oldParentId`. Its stand-ins move with it inside their own copy, or stay
 * put. Where it left the branch, inherited templates become roots: no id is lost.
 */
export function announceMove(
  tx: Transaction,
  templateId: string,
  oldParentId: string | null,
  through: readonly string[] = [],
): void {
  const { project } = tx;
  const { templates } = project;
  const { parentId } = templates.get(templateId)!;
  const path = [...through, templateId];

  for (const [scope, { id }] of followersOf(project, [templateId])) {
    const tree = project.tree(scope);
    const oldParent = tree.get(tree.get(id)!.parentId);
    if (oldParent?.templateId !== oldParentId || (scope === null && path.includes(id))) continue;
    const newParentId = counterpart(project, tree, oldParent, parentId)?.id ?? null;
    if (newParentId === null && (scope !== null || spans(project, scope, oldParent, parentId)))
      continue;

    const order = orderLike(tx, scope, newParentId, templates.get(templateId)!);
    reparent(tx, scope, tree.get(id)!, newParentId, order);
    if (scope === null) announceMove(tx, id, oldParent.id, path);
  }
  if (parentId !== oldParentId)
    announceChild(tx, templates.get(templateId)!, [], { id: templateId, parentId: oldParentId });
}
