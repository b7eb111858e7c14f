import { withEntry } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import type { Scope, Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { builtComponent } from '../resolve/build.js';
import { isInheritedChild, templateChain } from '../resolve/lineage.js';
import { deleteTemplates } from './delete.js';
import { inheritChild } from './follow-children.js';
import { followChanges, setComponents, sourceChanges } from './follow-components.js';
import { locate, requireRecord } from './lookup.js';
import { moveRecord } from './move.js';
import type { Transaction } from './transaction.js';
import { refuseLoop, removeBranch } from './tree-edits.js';

/** Pairs children with the new template's: first those with a base in common, then by name. */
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
  return matches;
}

/** Removes a child that the old template brought. What the user added under it moves up. */
function dropChild(tx: Transaction, scope: Scope, child: NodeRecord): void {
  const { project } = tx;
  const tree = project.tree(scope);
  const rescue = (parentId: string): void => {
    for (const { id } of [...tree.children(parentId)]) {
      const record = tree.get(id)!;
      if (isInheritedChild(project, tree, record)) rescue(id);
      else moveRecord(tx, scope, record, child.parentId, tree.nextOrder(child.parentId));
    }
  };
  rescue(child.id);
  if (scope === null) deleteTemplates(tx, [child.id]);
  else removeBranch(tx, scope, child);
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
    return source.parentId === old?.id || source.parentId === template.id;
  });
  const wanted = [...templates.children(template.id)];
  const matches = matchChildren(project, brought, wanted);

  const changes = sourceChanges(old?.components ?? [], template.components);
  let components = followChanges(tx, scope, record.components, changes);
  const config = builtComponent(project, scope, record, 'Transform');
  if (isRoot && config)
    components = withEntry(components, 'Transform', { name: 'Transform', config });
  setComponents(tx, scope, tx.put(scope, { ...record, templateId: template.id }), components);

  const kept = new Set(matches.values());
  for (const { id } of brought.filter(
    (child) => !kept.has(child) && templates.has(child.templateId!),
  )) {
    if (tree.has(id)) dropChild(tx, scope, tree.get(id)!);
  }
  for (const child of wanted) {
    const match = tree.get(matches.get(child)?.id);
    if (match) retarget(tx, scope, match, child, false);
    else inheritChild(tx, scope, record.id, child);
  }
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
    retarget(tx, scope, record, template, true);
  }
}
