import { checkLimit } from '../limits.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import { findEntry, NO_COMPONENTS, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { worldMatrixOf } from '../resolve/build.js';
import { inheritedEntry, ownFields, sourceConfig } from '../model/linked-entries.js';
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

/** The child of `parentId` before which the stand-in for the template `child` belongs. */
function successorIn(
  project: Project,
  tree: RecordTree,
  parentId: string,
  child: NodeRecord,
): string | undefined {
  const siblings = project.templates.children(child.parentId);
  for (let i = project.templates.indexOf(child) + 1; i < siblings.length; i++) {
    const successor = childFollowing(tree, parentId, siblings[i]!.id);
    if (successor) return successor.id;
  }
  return undefined;
}

/** Gives one record a stand-in for a child of its template, where the template has that child. */
export function inheritChild(
  tx: Transaction,
  scope: Scope,
  parentId: string,
  child: NodeRecord,
  through: readonly string[] = [],
): void {
  const tree = tx.project.tree(scope);
  const successor = successorIn(tx.project, tree, parentId, child);
  const [order] = ordersBefore(tx, scope, parentId, successor, 1);
  const copy = tx.put(scope, { ...instantiate(tx, scope, child, parentId), order: order! });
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

    const successor =
      newParentId === null
        ? undefined
        : successorIn(project, tree, newParentId, templates.get(templateId)!);
    const [order] = ordersBefore(tx, scope, newParentId, successor, 1);
    const world = worldMatrixOf(project, scope, id);
    const moved = reparent(tx, scope, tree.get(id)!, newParentId, order!);
    if (scope === null) announceMove(tx, id, oldParent.id, path);
    if (newParentId !== null && newParentId !== oldParent.id && hasOwnPlacement(project, moved)) {
      setWorldMatrix(tx, scope, tree.get(id)!, world);
    }
  }
  if (parentId !== oldParentId) announceChild(tx, templates.get(templateId)!);
}
