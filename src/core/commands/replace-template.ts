import type { Transaction } from '../document/transaction.js';
import { followChanges, rebaseEntries, sourceChanges } from '../links/follow-components.js';
import { rescueAdditions } from '../links/follow-removed.js';
import { followTemplates } from '../links/follow-templates.js';
import { inheritChild } from '../links/inherit.js';
import { withEntry } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import { displayName, findEntry, type NodeRecord } from '../model/record.js';
import type { Scope, Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { builtComponent } from '../resolve/build.js';
import { dependencyPath, templateChain } from '../resolve/lineage.js';
import { listOverrides } from '../resolve/overrides.js';
import { isInheritedChild, standInFor } from '../resolve/stand-ins.js';
import { refuseLoop, removeBranch } from '../writes/tree.js';
import { locate, requireRecord } from './lookup.js';

/**
 * Pairs children with the new template's: first those with a base in common, then by name. A child
 * whose template is missing may have a stale name, so those that are left pair up in order.
 */
function matchChildren(
  project: Project,
  children: readonly NodeRecord[],
  wanted: readonly NodeRecord[],
): Map<NodeRecord, NodeRecord> {
  const { templates } = project;
  const keys: ((template: NodeRecord) => unknown)[] = [
    ({ id }) => id,
    ({ id }) => templateChain(project, id).at(-1),
    ({ name }) => name,
  ];
  const matches = new Map<NodeRecord, NodeRecord>();
  const free = new Set(children.toReversed());
  for (const keyOf of keys) {
    const byKey = new Map<unknown, NodeRecord[]>();
    for (const child of free) {
      const key = keyOf(templates.get(child.templateId) ?? child);
      if (!byKey.get(key)?.push(child)) byKey.set(key, [child]);
    }
    for (const template of wanted) {
      const child = !matches.has(template) && byKey.get(keyOf(template))?.pop();
      if (child && free.delete(child)) matches.set(template, child);
    }
  }
  const orphans = [...free].filter(({ templateId }) => !templates.has(templateId!));
  for (const template of wanted) {
    if (!matches.has(template) && orphans.length) matches.set(template, orphans.pop()!);
  }
  return matches;
}

/** Removes a child that the old template brought. What the user added under it moves up. */
function dropChild(tx: Transaction, scope: Scope, child: NodeRecord): void {
  const tree = tx.project.tree(scope);
  rescueAdditions(tx, scope, child, (record) => isInheritedChild(tx.project, tree, record));
  followTemplates(tx);
  removeBranch(tx, scope, tree.get(child.id)!);
}

function retarget(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  template: NodeRecord,
  isRoot: boolean,
): void {
  const { project } = tx;
  const { templates } = project;
  const tree = project.tree(scope);
  if (scope === null) refuseLoop(project, template, record.id);
  const old = templates.get(record.templateId);
  const brought = tree.children(record.id).filter((child) => {
    const source = templates.get(child.templateId);
    if (!source) return child.templateId !== undefined;
    return source.parentId === template.id || isInheritedChild(project, tree, child);
  });
  const wanted = [...templates.children(template.id)];
  const matches = matchChildren(project, brought, wanted);

  let components = old
    ? followChanges(
        tx,
        scope,
        record.components,
        sourceChanges(old.components, template.components),
      )
    : rebaseEntries(tx, scope, record.components, template);
  const config = builtComponent(project, scope, record, 'Transform');
  if (isRoot && config) {
    components = withEntry(components, 'Transform', { name: 'Transform', config });
  }
  const name = !isRoot && record.name === old?.name ? template.name : record.name;
  tx.put(scope, { ...record, name, templateId: template.id, components });

  const kept = new Set(matches.values());
  for (const child of brought) {
    const isDropped =
      !kept.has(child) && old && templates.get(child.templateId)?.parentId === old.id;
    if (isDropped && tree.has(child.id)) dropChild(tx, scope, tree.get(child.id)!);
  }
  for (const child of wanted) {
    const match = tree.get(matches.get(child)?.id);
    if (match) retarget(tx, scope, match, templates.get(child.id)!, false);
    else inheritChild(tx, scope, record.id, templates.get(child.id)!);
  }
}

/** A variant cannot be based on what is inside it: that would go, or change, with the old base. */
function refuseOwnPart(project: Project, record: NodeRecord, template: NodeRecord): void {
  const parts = project.templates.branch(record).slice(1);
  if (!parts.some(({ id }) => dependencyPath(project, template, id))) return;
  throw new ProjectError('refused.ownPart', {
    name: displayName(record),
    part: displayName(template),
  });
}

/** A relinked child takes the place of an untouched one that its parent was given for that template. */
function dropUntouchedTwin(
  tx: Transaction,
  scope: Scope,
  orphan: NodeRecord,
  template: NodeRecord,
): void {
  const { project } = tx;
  const tree = project.tree(scope);
  const parent = tree.get(orphan.parentId);
  const twin = parent?.templateId === template.parentId && standInFor(tree, parent.id, template.id);
  if (!twin || listOverrides(project, scope, twin).length) return;
  if (scope === null || !findEntry(twin.components, 'Transform')) removeBranch(tx, scope, twin);
}

/** Points instances at another template. Ids, order, placement and overrides stay. */
export function replaceTemplate(
  tx: Transaction,
  targets: Iterable<Target>,
  templateId: string,
): void {
  const { project } = tx;
  for (const [scope, { id }] of Array.from(targets, (target) => locate(project, target))) {
    const template = requireRecord(project, null, templateId);
    const record = project.tree(scope).get(id);
    if (!record || record.templateId === templateId) continue;
    if (!record.templateId) throw new ProjectError('refused.notInstance', { name: record.name });
    if (scope === null) {
      refuseLoop(project, template, record.id);
      refuseOwnPart(project, record, template);
    }
    if (!project.templates.has(record.templateId)) dropUntouchedTwin(tx, scope, record, template);
    retarget(tx, scope, record, template, true);
    followTemplates(tx);
  }
}
