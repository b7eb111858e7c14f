import { deriveId } from '../model/ids.js';
import { isList, isObject, ownValue, type Json } from '../model/json.js';
import { sourceConfig } from '../model/linked-entries.js';
import { configOf, findEntry, type Config, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import type { ProjectReader, TreeReader } from '../model/tree-reader.js';
import { templateChain } from './lineage.js';

// In each copy of a template, a stand-in is the record that came as one of its child templates.

/** The id for a new stand-in. Two writers who give one copy the same child agree on it. */
export function standInId(tree: TreeReader, parentId: string, templateId: string): string {
  let id = deriveId(parentId, templateId);
  // An earlier stand-in may have been moved away with that id.
  while (tree.has(id)) id = deriveId(id, templateId);
  return id;
}

/** Of a parent's children that follow one template, the one that came with it and was not put there. */
export function chooseStandIn(siblings: readonly NodeRecord[]): NodeRecord | undefined {
  const [first, second] = siblings;
  if (!first || !second) return first;
  const derivedId = deriveId(first.parentId!, first.templateId ?? '');
  // Older files and dacha's editor give random ids. Placing always gives a whole Transform.
  const wasPlaced = ({ components }: NodeRecord): boolean => {
    const transform = findEntry(components, 'Transform');
    return transform !== undefined && !transform.own;
  };
  return (
    siblings.find(({ id }) => id === derivedId) ??
    siblings.find((sibling) => !wasPlaced(sibling)) ??
    first
  );
}

/** The child of `parentId` that stands for a template. */
export function standInFor(
  tree: TreeReader,
  parentId: string,
  templateId: string,
): NodeRecord | undefined {
  const derived = tree.get(deriveId(parentId, templateId));
  if (derived?.parentId === parentId && derived.templateId === templateId) return derived;
  return chooseStandIn(tree.childrenFollowing(parentId, templateId));
}

/** Whether the record stands for a child of its parent's template, and so came with the parent. */
export function isInheritedChild(
  project: ProjectReader,
  tree: TreeReader,
  { id, parentId, templateId }: NodeRecord,
): boolean {
  const parentTemplateId = tree.get(parentId)?.templateId;
  return (
    parentTemplateId !== undefined &&
    project.templates.get(templateId)?.parentId === parentTemplateId &&
    standInFor(tree, parentId!, templateId!)?.id === id
  );
}

/** The record that was placed and brought this one along, or the record itself. */
export function instanceRoot(
  project: ProjectReader,
  tree: TreeReader,
  record: NodeRecord,
): NodeRecord {
  let root = record;
  while (isInheritedChild(project, tree, root)) root = tree.get(root.parentId)!;
  return root;
}

/** In the copy where `from` stands for its template, the record that stands for `templateId`. */
export function counterpart(
  project: ProjectReader,
  tree: TreeReader,
  from: NodeRecord,
  templateId: string | null,
): NodeRecord | undefined {
  const { templates } = project;
  if (from.templateId === templateId) return from;
  if (templates.isWithin(templateId, from.templateId!)) {
    const parent = counterpart(project, tree, from, templates.get(templateId)!.parentId);
    return parent && standInFor(tree, parent.id, templateId!);
  }
  if (!isInheritedChild(project, tree, from)) return undefined;
  return counterpart(project, tree, tree.get(from.parentId)!, templateId);
}

/**
 * `source` with the copy's value wherever that is the same reference in other words: the template
 * names a child template, and the copy names a record that follows it. What still differs is the
 * copy's own.
 */
export function withStandIns(
  project: ProjectReader,
  scope: Scope,
  source: Config,
  copy: Config,
): Config {
  const align = (from: Json, to: Json | undefined): Json => {
    if (from === to) return from;
    if (typeof from === 'string' && typeof to === 'string') {
      const named = project.templates.has(from) ? project.tree(scope).get(to) : undefined;
      // A template that names another template means that one, and not its base.
      const isStandIn =
        scope !== null && templateChain(project, named?.templateId).some(({ id }) => id === from);
      return isStandIn ? to : from;
    }
    if (isList(from) && isList(to)) return from.map((item, index) => align(item, to[index]));
    if (!isObject(from) || !isObject(to)) return from;
    return Object.fromEntries(
      Object.entries(from).map(([key, item]) => [key, align(item, ownValue(to, key))]),
    );
  };
  return align(source, copy) as Config;
}

/** The template's config for a component, to compare with the record's own entry for it. */
export function comparedSource(
  project: ProjectReader,
  scope: Scope,
  record: NodeRecord,
  name: string,
): Config | undefined {
  const source = sourceConfig(project, record, name);
  const entry = findEntry(record.components, name);
  return source && entry ? withStandIns(project, scope, source, configOf(entry)) : source;
}
