import { checkLimit } from '../limits.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import { findEntry, NO_COMPONENTS, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { worldMatrixOf } from '../resolve/build.js';
import { inheritedEntry, ownFields, sourceConfig } from '../model/linked-entries.js';
import { isInheritedChild } from '../resolve/lineage.js';
import { childFollowing, followersOf } from './lookup.js';
import { setWorldMatrix } from './placement.js';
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
function orderLike(
  tx: Transaction,
  scope: Scope,
  parentId: string | null,
  child: NodeRecord,
): number {
  const { templates } = tx.project;
  const tree = tx.project.tree(scope);
  const siblings = templates.children(child.parentId);
  let next: NodeRecord | undefined;
  for (let i = templates.indexOf(child) + 1; parentId !== null && !next && siblings[i]; i++) {
    next = childFollowing(tree, parentId, siblings[i]!.id);
  }
  return ordersBefore(tx, scope, parentId, next?.id, 1)[0]!;
}

/** Gives one record a stand-in for a child of its template, where the template has that child. */
export function inheritChild(
  tx: Transaction,
  scope: Scope,
  parentId: string,
  child: NodeRecord,
  through: readonly string[] = [],
): void {
  const order = orderLike(tx, scope, parentId, child);
  const copy = tx.put(scope, { ...instantiate(tx, scope, child, parentId), order });
  if (scope === null) announceChild(tx, copy, through);
}

/** A template has gained `child`: so does each of its followers that has no stand-in for it yet. */
export function announceChild(
  tx: Transaction,
  child: NodeRecord,
  through: readonly string[] = [],
): void {
  const { project } = tx;
  if (child.parentId === null) return;
  if (!through.length) refuseLoop(project, child, child.parentId);
  checkLimit('nesting', through.length);
  const path = [...through, child.parentId];
  const lacking = followersOf(project, child.parentId).filter(
    ([scope, { id }]) =>
      !(scope === null && path.includes(id)) && !childFollowing(project.tree(scope), id, child.id),
  );
  const actors = lacking.filter(([scope]) => scope !== null).length;
  checkLimit('actors', project.actorCount + actors * project.templates.branch(child).length);
  for (const [scope, { id }] of lacking) {
    inheritChild(tx, scope, id, project.templates.get(child.id)!, path);
  }
}

/** In the copy where `from` stands for its template, the record that stands for `templateId`. */
function counterpart(
  project: Project,
  tree: RecordTree,
  from: NodeRecord,
  templateId: string | null,
): NodeRecord | undefined {
  const wanted = project.templates.get(templateId);
  if (!wanted) return undefined;
  const path = [wanted, ...project.templates.ancestors(wanted)].map(({ id }) => id);
  let at: NodeRecord | undefined = from;
  while (at && !path.includes(at.templateId!)) {
    const outerId: string | null | undefined = project.templates.get(at.templateId)?.parentId;
    at = tree.get(at.parentId);
    if (!outerId || at?.templateId !== outerId) return undefined;
  }
  for (let step = path.indexOf(at!.templateId!) - 1; at && step >= 0; step--) {
    at = childFollowing(tree, at.id, path[step]!);
  }
  return at;
}

function hasOwnPlacement(project: Project, record: NodeRecord): boolean {
  const entry = findEntry(record.components, 'Transform');
  return !!entry && ownFields(entry, sourceConfig(project, record, 'Transform'))?.length !== 0;
}

/**
 * A template has moved from `oldParentId`. Its stand-ins move with it inside their own copy. Where
 * it left the branch, instances stay put and inherited templates become roots: no id is lost.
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
  checkLimit('nesting', through.length);

  for (const [scope, { id }] of followersOf(project, templateId)) {
    const tree = project.tree(scope);
    const oldParent = tree.get(tree.get(id)!.parentId);
    if (oldParent?.templateId !== oldParentId || (scope === null && path.includes(id))) continue;
    const newParentId = counterpart(project, tree, oldParent, parentId)?.id ?? null;
    if (newParentId === null && scope !== null) continue;

    const order = orderLike(tx, scope, newParentId, templates.get(templateId)!);
    const world = worldMatrixOf(project, scope, id);
    const moved = reparent(tx, scope, tree.get(id)!, newParentId, order);
    if (scope === null) announceMove(tx, id, oldParent.id, path);
    if (newParentId !== null && newParentId !== oldParent.id && hasOwnPlacement(project, moved)) {
      setWorldMatrix(tx, scope, tree.get(id)!, world);
    }
  }
  if (parentId !== oldParentId) announceChild(tx, templates.get(templateId)!);
}

/** Puts each inherited child that was moved within `root`'s branch back where its template is. */
export function regather(tx: Transaction, scope: Scope, root: NodeRecord): void {
  const { project } = tx;
  const tree = project.tree(scope);
  const strays = new Map<string | undefined, string>();
  for (const record of tree.branch(root).slice(1)) {
    if (!isInheritedChild(project, tree, record)) strays.set(record.templateId, record.id);
  }
  const parents = [root];
  for (const { id, templateId } of parents) {
    for (const source of [...project.templates.children(templateId!)]) {
      let child = childFollowing(tree, id, source.id);
      if (!child && strays.has(source.id)) {
        const order = orderLike(tx, scope, id, source);
        const stray = tree.get(strays.get(source.id))!;
        child = reparent(tx, scope, stray, id, order);
        if (scope === null) announceMove(tx, stray.id, stray.parentId);
      }
      if (child) parents.push(child);
    }
  }
}
