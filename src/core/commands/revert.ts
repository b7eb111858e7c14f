import { visibleFields } from '../components/field-values.js';
import { withValueAt } from '../components/value-path.js';
import type { Transaction } from '../document/transaction.js';
import { followTemplates } from '../links/follow-templates.js';
import { inheritChild, orderLike } from '../links/inherit.js';
import { ownValue } from '../model/json.js';
import {
  differingKeys,
  listedFields,
  ownFields,
  sourceConfig,
  withFieldsFrom,
} from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import { configOf, findEntry, type Config, type NodeRecord } from '../model/record.js';
import { idOf, scopeOf, type Scope, type Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { ReferenceReader } from '../references/reference-reader.js';
import { listOverrides, type Override } from '../resolve/overrides.js';
import { comparedSource, isInheritedChild, standInFor } from '../resolve/stand-ins.js';
import { dropOverride, setEntry } from '../writes/components.js';
import { removeBranch, reparent } from '../writes/tree.js';
import { locate, requireRecord, requireTemplateOf } from './lookup.js';
import { moveRecord } from './move.js';

/** `field`, and the fields that its value in `from` would show or hide in `config`. */
export function withDependents(
  tx: Transaction,
  component: string,
  field: string,
  config: Config,
  from: Config,
): string[] {
  const fields = tx.components.get(component)?.fields ?? {};
  const before = visibleFields(fields, config);
  const after = visibleFields(fields, withFieldsFrom(config, from, [field]));
  const toggled = differingKeys(config, from).filter((key) => before.has(key) !== after.has(key));
  return [field, ...toggled];
}

export function revertFields(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  component: string,
  fields: readonly string[],
): void {
  const entry = findEntry(record.components, component);
  const source = sourceConfig(tx.project, record, component);
  if (!entry || !source) return;
  const config = withFieldsFrom(configOf(entry), source, fields);
  const isLeft = (field: string): boolean =>
    !fields.includes(field) && (ownValue(config, field) ?? ownValue(source, field)) !== undefined;
  const differing = ownFields(entry, comparedSource(tx.project, scope, record, component));
  if (differing && !differing.some(isLeft)) return dropOverride(tx, scope, record, component);
  const own = listedFields(entry)?.filter((field) => !fields.includes(field));
  setEntry(tx, scope, record, component, { ...entry, config, ...(own && { own }) });
}

export function revert(tx: Transaction, override: Override): void {
  const { project } = tx;
  const [scope, record] = locate(project, override.target);
  if (override.kind === 'addedChild') return removeBranch(tx, scope, record);
  const template = requireTemplateOf(project, record);

  if (override.kind === 'removedChild') {
    const child = requireRecord(project, null, override.templateId);
    if (child.parentId !== template.id)
      throw new ProjectError('refused.notSibling', { id: child.id });
    if (!standInFor(project.tree(scope), record.id, child.id)) {
      inheritChild(tx, scope, record.id, child);
    }
  } else if (override.kind === 'field') {
    const { component, field } = override;
    const entry = findEntry(record.components, component);
    const source = sourceConfig(project, record, component);
    if (!source) throw new ProjectError('refused.notInherited', { name: record.name, component });
    const fields = entry ? withDependents(tx, component, field, configOf(entry), source) : [];
    revertFields(tx, scope, record, component, fields);
  } else {
    dropOverride(tx, scope, record, override.component);
  }
}

/** What Revert All and Apply All act on: all but the root's placement, whole overrides as one. */
export function bulkOverrides(project: Project, target: Target): Override[] {
  const [scope, record] = locate(project, target);
  requireTemplateOf(project, record);
  const isPlaced = !isInheritedChild(project, project.tree(scope), record);
  let whole: (Override & { component: string }) | undefined;
  return listOverrides(project, scope, record).filter((override) => {
    if (override.kind === 'wholeComponent') whole = override;
    if (override.kind !== 'field') return true;
    if (whole?.target === override.target && whole.component === override.component) return false;
    return !(isPlaced && override.component === 'Transform' && idOf(override.target) === record.id);
  });
}

/** Puts each inherited child that was moved within `root`'s branch back where its template is. */
function regather(tx: Transaction, scope: Scope, root: NodeRecord): void {
  const { project } = tx;
  const tree = project.tree(scope);
  const strays = new Map<string | undefined, string>();
  for (const record of tree.branch(root).slice(1)) {
    if (!isInheritedChild(project, tree, record)) strays.set(record.templateId, record.id);
  }
  const parents = [root];
  for (const { id, templateId } of parents) {
    for (const source of [...project.templates.children(templateId!)]) {
      if (strays.has(source.id) && !standInFor(tree, id, source.id)) {
        const order = orderLike(tx, scope, id, source);
        const stray = tree.get(strays.get(source.id))!;
        if (scope === null) moveRecord(tx, scope, stray, id, order);
        else reparent(tx, scope, stray, id, order);
        followTemplates(tx);
      }
      const child = standInFor(tree, id, source.id);
      if (child) parents.push(child);
    }
  }
}

/** A reference that has followed a child out of the copy goes back to the copy's own child. */
function pointAtOwnChildren(tx: Transaction, sceneId: string, root: NodeRecord): void {
  const { project } = tx;
  const reader = new ReferenceReader(project, tx.components);
  for (const { id, templateId } of project.tree(sceneId).branch(root)) {
    const template = project.templates.get(templateId);
    for (const entry of template?.components ?? []) {
      const { name } = entry;
      const record = project.tree(sceneId).get(id)!;
      const config = reader
        .references(null, template!, name, configOf(entry))
        .reduce((result, reference) => {
          const child =
            reference.kind === 'actor' &&
            reader.findActor(sceneId, record, reference.value as string);
          return child ? (withValueAt(result, reference.path, child.id) as Config) : result;
        }, configOf(entry));
      if (config !== configOf(entry))
        setEntry(tx, sceneId, record, name, { name, config, own: [] });
    }
  }
}

export function revertAll(tx: Transaction, target: Target): void {
  const scope = scopeOf(target);
  regather(tx, ...locate(tx.project, target));
  for (const override of bulkOverrides(tx.project, target)) {
    const record = tx.project.get(override.target);
    if (!record) continue;
    if (override.kind === 'field') dropOverride(tx, scope, record, override.component);
    else revert(tx, override);
    followTemplates(tx);
  }
  if (scope !== null) pointAtOwnChildren(tx, scope, tx.project.get(target)!);
}
