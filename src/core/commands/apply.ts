import { configIn, withFieldsFrom } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import { displayName, findEntry, type Config, type NodeRecord } from '../model/record.js';
import type { Scope, Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { builtComponent } from '../resolve/build.js';
import { followersOf, instanceRoot, templateChain } from '../resolve/lineage.js';
import { applyLevels, type Override } from '../resolve/overrides.js';
import { deleteTemplates } from './delete.js';
import { dropOverride, setEntry, writeConfig } from './edit-components.js';
import { announceChild, counterpart } from './follow-children.js';
import { sourceChanges } from './follow-components.js';
import { childFollowing, locate, requireRecord, requireTemplateOf } from './lookup.js';
import { adoptTemplates, templatesFromBranch } from './make-template.js';
import { move } from './move.js';
import { bulkOverrides, revertFields, withDependents } from './revert.js';
import { takeBack, Transaction } from './transaction.js';

/** Turns the id of a record of the holder's own instance into its template's. Others stay. */
function templateIdAround(
  project: Project,
  scope: Scope,
  holder: NodeRecord,
): (id: string) => string {
  const tree = project.tree(scope);
  const root = instanceRoot(project, tree, holder);
  return (id) => {
    const record = tree.get(id);
    return record && instanceRoot(project, tree, record).id === root.id ? record.templateId! : id;
  };
}

/** The record's config as its template must hold it, with references kept inside each copy. */
function configForTemplate(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  name: string,
): Config | undefined {
  const config = builtComponent(tx.project, scope, record, name);
  const templateIdOf = templateIdAround(tx.project, scope, record);
  return (
    config &&
    tx.components.mapReferences(name, config, (value, kind) =>
      kind === 'actor' ? templateIdOf(value) : value,
    )
  );
}

function raiseChild(tx: Transaction, scope: Scope, child: NodeRecord): Override {
  const { project } = tx;
  const tree = project.tree(scope);
  const parent = tree.get(child.parentId)!;
  const template = requireTemplateOf(project, parent);
  const own = project.templates.get(child.templateId);
  const home = own && counterpart(project, tree, parent, own.parentId);
  if (home && !childFollowing(tree, home.id, own.id)) {
    // It was moved. Adding one template and deleting the other would cost instances their overrides.
    const config = builtComponent(project, scope, child, 'Transform');
    const target = { template: own.id };
    move(tx, [target], template.id);
    if (config) {
      writeConfig(tx, null, project.get(target)!, 'Transform', config);
      dropOverride(tx, scope, tree.get(child.id)!, 'Transform');
    }
    return { kind: 'addedChild', target };
  }
  const ids = templatesFromBranch(
    tx,
    tree,
    child,
    template.id,
    templateIdAround(project, scope, parent),
  );
  const raised = project.templates.get(ids.get(child.id))!;
  adoptTemplates(tx, scope, ids);
  announceChild(tx, raised);
  return { kind: 'addedChild', target: { template: raised.id } };
}

/** Moves an override into the nearest template, and returns it as that template's own. */
function raise(tx: Transaction, override: Override): Override {
  const { project } = tx;
  const [scope, record] = locate(project, override.target);
  if (override.kind === 'addedChild') return raiseChild(tx, scope, record);
  const template = requireTemplateOf(project, record);
  const target = { template: template.id };

  if (override.kind === 'removedChild') {
    const child = requireRecord(project, null, override.templateId);
    deleteTemplates(tx, [child.id]);
    return { ...override, target, templateId: child.templateId! };
  }
  const { component } = override;
  const config = configForTemplate(tx, scope, record, component);
  const current = (): NodeRecord => project.tree(scope).get(record.id)!;
  if (!config) {
    setEntry(tx, null, template, component, undefined);
  } else if (override.kind === 'field') {
    const source = configIn(template.components, component)!;
    const fields = withDependents(tx, component, override.field, source, config);
    writeConfig(tx, null, template, component, withFieldsFrom(source, config, fields), fields);
    revertFields(tx, scope, current(), component, fields);
  } else {
    writeConfig(tx, null, template, component, config);
    dropOverride(tx, scope, current(), component);
  }
  return { ...override, target };
}

/** How far along `levels` the template is, by default the nearest. */
function levelOf(levels: NodeRecord[], templateId: string | undefined, record: NodeRecord): number {
  const level = levels.findIndex(({ id }) => id === (templateId ?? id));
  if (level < 0) throw new ProjectError('refused.applyLevel', { name: displayName(record) });
  return level;
}

/** Applies an override to one of its `applyLevels`, by default the nearest. */
export function apply(tx: Transaction, override: Override, templateId?: string): void {
  const [, record] = locate(tx.project, override.target);
  const level = levelOf(applyLevels(tx.project, override), templateId, record);
  for (let step = 0; step <= level; step++) override = raise(tx, override);
}

/** Each override goes to `templateId`'s branch, or as far toward it as it can. */
export function applyAll(tx: Transaction, target: Target, templateId?: string): void {
  const { project } = tx;
  const [, record] = locate(project, target);
  requireTemplateOf(project, record);
  const chain = templateChain(project, record.templateId);
  const depth = levelOf(chain, templateId, record);
  const isInReach = (level: NodeRecord): boolean =>
    chain.slice(0, depth + 1).some(({ id }) => project.templates.isWithin(level.id, id));

  // Added children go first, so that references to them can go with the fields that hold them.
  // A moved child shows its own overrides only once its template has moved too.
  const applyEach = (overrides: Override[]): void => {
    for (const override of overrides) {
      const level = applyLevels(project, override).findLast(isInReach);
      if (level) apply(tx, override, level.id);
    }
  };
  applyEach(bulkOverrides(project, target).filter(({ kind }) => kind === 'addedChild'));
  applyEach(bulkOverrides(project, target));
}

/** How many instances, other than the one at `origin`, `edit` would change. Changes nothing. */
export function countReached(
  { project, components }: Pick<Transaction, 'project' | 'components'>,
  origin: Target,
  edit: (trial: Transaction) => void,
): number {
  const trial = new Transaction(project, components);
  const [originScope, originRecord] = locate(project, origin);
  try {
    edit(trial);
  } finally {
    takeBack(project, trial.change);
  }

  const reached = new Set<NodeRecord>();
  const reach = (sceneId: Scope, id: string | null): void => {
    const tree = project.tree(sceneId);
    const actor = tree.get(id);
    if (actor) reached.add(instanceRoot(project, tree, actor));
  };
  for (const [scope, edits] of trial.change.records) {
    for (const [id, { before, after }] of edits) {
      const changes = before && after && sourceChanges(before.components, after.components);
      if (scope !== null) {
        if (!changes) reach(scope, (before ?? after)!.parentId);
        else if (changes.length && before.templateId === after.templateId) reach(scope, id);
        continue;
      }
      for (const [sceneId, actor] of changes ? followersOf(project, [id], project.sceneIds) : []) {
        if (changes!.some(({ name }) => !findEntry(actor.components, name)))
          reach(sceneId, actor.id);
      }
    }
  }
  reached.delete(instanceRoot(project, project.tree(originScope), originRecord));
  return reached.size;
}
