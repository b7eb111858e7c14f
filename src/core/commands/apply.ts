import type { Transaction } from '../document/transaction.js';
import { followTemplates } from '../links/follow-templates.js';
import { keepLinks } from '../links/keep-links.js';
import { configIn, withFieldsFrom } from '../model/linked-entries.js';
import { displayName, type NodeRecord } from '../model/record.js';
import type { Scope, Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { ReferenceReader } from '../references/reference-reader.js';
import { builtComponent } from '../resolve/build.js';
import { applyLevels, type Override } from '../resolve/overrides.js';
import { counterpart, standInFor } from '../resolve/stand-ins.js';
import { dropOverride, setEntry, writeConfig } from '../writes/components.js';
import { removeBranch } from '../writes/tree.js';
import { configForTemplate, outsiderRefusal, templateIdFor } from './apply-config.js';
import { locate, requireRecord, requireTemplateOf } from './lookup.js';
import { move } from './move.js';
import { revertFields, withDependents } from './revert.js';
import {
  adoptTemplates,
  markAsActors,
  templatesFromBranch,
  type Outsider,
} from './templates-from.js';

type ComponentOverride = Extract<Override, { component: string }>;

/** Moves the child's template. Adding one and deleting the other would cost instances their overrides. */
function raiseMove(tx: Transaction, scope: Scope, child: NodeRecord, parentId: string): Target {
  const { project } = tx;
  const config = builtComponent(project, scope, child, 'Transform');
  const target = { template: child.templateId! };
  move(tx, [target], parentId);
  followTemplates(tx);
  if (config) {
    writeConfig(tx, null, project.get(target)!, 'Transform', config);
    followTemplates(tx);
    dropOverride(tx, scope, project.tree(scope).get(child.id)!, 'Transform');
  }
  return target;
}

/** With `moreToCome`, a reference to what is not in the template yet is left for its own turn. */
function raiseChild(tx: Transaction, scope: Scope, child: NodeRecord, moreToCome: boolean): Target {
  const { project } = tx;
  const tree = project.tree(scope);
  const parent = tree.get(child.parentId)!;
  const template = requireTemplateOf(project, parent);
  const own = project.templates.get(child.templateId);
  const home = own && counterpart(project, tree, parent, own.parentId);
  if (home && !standInFor(tree, home.id, own.id)) return raiseMove(tx, scope, child, template.id);

  const reader = new ReferenceReader(project, tx.components);
  const outsider: Outsider = (meant, { component, reference, isCopy }) => {
    const templateId = templateIdFor(reader, scope, parent, meant);
    if (templateId !== undefined || isCopy) return templateId;
    if (moreToCome) return '';
    throw outsiderRefusal(component, reference, meant);
  };
  const ids = templatesFromBranch(tx, project, [scope, child], template.id, outsider);
  adoptTemplates(tx, scope, ids);
  return { template: ids.get(child.id)! };
}

function raiseComponent(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  override: ComponentOverride,
): void {
  const { project } = tx;
  const { component } = override;
  const template = requireTemplateOf(project, record);
  const built = builtComponent(project, scope, record, component);
  if (!built) return setEntry(tx, null, template, component, undefined);

  const source = configIn(template.components, component);
  const fields =
    override.kind === 'field'
      ? withDependents(tx, component, override.field, source!, built)
      : undefined;
  const { config, redirections, hasOwnPaths } = configForTemplate(
    tx,
    scope,
    record,
    component,
    built,
    fields,
  );
  writeConfig(
    tx,
    null,
    template,
    component,
    fields ? withFieldsFrom(source!, config, fields) : config,
    fields,
  );
  markAsActors(tx, template.id, component, redirections);
  followTemplates(tx);

  const current = (): NodeRecord => project.tree(scope).get(record.id)!;
  if (fields) revertFields(tx, scope, current(), component, fields);
  else dropOverride(tx, scope, current(), component);
  if (hasOwnPaths) writeConfig(tx, scope, current(), component, built);
}

/** Moves an override into the nearest template, and returns it as that template's own. */
function raise(tx: Transaction, override: Override, moreToCome: boolean): Override {
  const { project } = tx;
  const [scope, record] = locate(project, override.target);
  if (override.kind === 'addedChild') {
    return { ...override, target: raiseChild(tx, scope, record, moreToCome) };
  }
  const target = { template: requireTemplateOf(project, record).id };
  if (override.kind === 'removedChild') {
    const child = requireRecord(project, null, override.templateId);
    removeBranch(tx, null, child);
    return { ...override, target, templateId: child.templateId! };
  }
  raiseComponent(tx, scope, record, override);
  return { ...override, target };
}

/** How far along `levels` the template is, by default the nearest. */
export function levelOf(
  levels: NodeRecord[],
  templateId: string | undefined,
  record: NodeRecord,
): number {
  const level = levels.findIndex(({ id }) => id === (templateId ?? id));
  if (level < 0) throw new ProjectError('refused.applyLevel', { name: displayName(record) });
  return level;
}

/** Applies an override to one of its `applyLevels`, by default the nearest. */
export function apply(
  tx: Transaction,
  override: Override,
  templateId?: string,
  moreToCome = false,
): void {
  const [, record] = locate(tx.project, override.target);
  const level = levelOf(applyLevels(tx.project, override), templateId, record);
  for (let step = 0; step <= level; step++) {
    override = raise(tx, override, moreToCome);
    keepLinks(tx);
  }
}
