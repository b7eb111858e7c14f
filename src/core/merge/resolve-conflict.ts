import { rollBack } from '../changes/change-builder.js';
import { applyEdit, type FieldEdit } from '../changes/field-edits.js';
import { deleteTargets } from '../commands/delete.js';
import { replaceTemplate } from '../commands/replace-template.js';
import { deleteScene, moveScene } from '../commands/scenes.js';
import { unpack } from '../commands/unpack.js';
import type { ComponentRegistry } from '../components/registry.js';
import { Transaction } from '../document/transaction.js';
import { rebaseEntries } from '../links/follow-components.js';
import { keepLinks } from '../links/keep-links.js';
import { isObject, objectsIn, type JsonObject } from '../model/json.js';
import { listedFields, sourceConfig, withFieldsFrom } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import { findEntry, type ComponentEntry, type Config, type NodeRecord } from '../model/record.js';
import { targetIn, type Scope } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { builtComponent } from '../resolve/build.js';
import { writeRecord } from '../versions/change-between.js';
import { locateSubject, SCENES, treeIn, type AnyScope } from '../versions/scopes.js';
import { dropOverride, setComponents, setEntry, writeConfig } from '../writes/components.js';
import { relinkKeepingBuilt } from '../writes/relink.js';
import { ordersBefore, refuseLoop, reparent } from '../writes/tree.js';
import type { SideName } from './sides.js';
import {
  CONFLICTS_KEY,
  storedConflicts,
  withConflicts,
  type FieldConflict,
  type Placing,
  type StoredConflict,
} from './conflict-format.js';

/** Their value, as an edit of what lies `depth` steps down the conflict's path. */
function theirEdit({ path, order, theirs }: FieldConflict, depth: number): FieldEdit {
  const rest = path.slice(depth);
  return order ? { path: rest, order: theirs as string[] } : { path: rest, to: theirs };
}

function releaseField(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  name: string,
  field: string,
): void {
  const entry = findEntry(record.components, name);
  const source = sourceConfig(tx.project, record, name);
  if (!entry || !source) return;
  const config = withFieldsFrom(entry.config ?? {}, source, [field]);
  const own = listedFields(entry)?.filter((other) => other !== field);
  if (own?.length === 0) dropOverride(tx, scope, record, name);
  else setEntry(tx, scope, record, name, { ...entry, config, ...(own && { own }) });
}

function takeComponent(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  conflict: FieldConflict,
): void {
  const [, { name }, , field] = conflict.path as [string, { name: string }, string?, string?];
  if (field === undefined) {
    const { theirs } = conflict;
    return isObject(theirs)
      ? writeConfig(tx, scope, record, name, theirs)
      : dropOverride(tx, scope, record, name);
  }
  if (conflict.follows === 'theirs') return releaseField(tx, scope, record, name, field);
  const config = builtComponent(tx.project, scope, record, name);
  if (!config) return;
  writeConfig(tx, scope, record, name, applyEdit(config, theirEdit(conflict, 3)) as Config, [
    field,
  ]);
}

function relink(tx: Transaction, scope: Scope, record: NodeRecord, template: NodeRecord): void {
  if (scope === null) refuseLoop(tx.project, template, record.id);
  relinkKeepingBuilt(tx, scope, record, template);
  const linked = tx.project.tree(scope).get(record.id)!;
  setComponents(tx, scope, linked, rebaseEntries(tx, scope, linked.components, template));
}

function takeTemplate(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  { base, theirs }: FieldConflict,
): void {
  if (theirs === record.templateId) return;
  if (theirs === undefined) return unpack(tx, scope, record);
  // What we unpacked follows its old template again, so that only real overrides outlast the swap.
  const first = tx.project.templates.get((base ?? theirs) as string);
  if (!record.templateId && first) relink(tx, scope, record, first);
  if (record.templateId || first?.id !== theirs) {
    replaceTemplate(tx, [targetIn(scope, record.id)], String(theirs));
  }
}

function takeEntries(
  tx: Transaction,
  scope: Scope,
  id: string,
  entries: readonly ComponentEntry[],
): void {
  const record = tx.project.tree(scope).get(id)!;
  const template = tx.project.templates.get(record.templateId);
  setComponents(
    tx,
    scope,
    record,
    template ? rebaseEntries(tx, scope, entries, template) : entries,
  );
}

function takeField(
  tx: Transaction,
  scope: AnyScope,
  record: NodeRecord,
  conflict: FieldConflict,
): void {
  const [first, second] = conflict.path;
  if (first === 'name') {
    writeRecord(tx, scope, record.id, { ...record, name: String(conflict.theirs) });
  } else if (first === 'data' && second !== undefined) {
    const rest = applyEdit(record.layout.rest, theirEdit(conflict, 1)) as JsonObject;
    const keys = [...new Set([...record.layout.keys, ...Object.keys(rest)])];
    writeRecord(tx, scope, record.id, { ...record, layout: { keys, rest } });
  } else if (scope !== SCENES && first === 'templateId') {
    takeTemplate(tx, scope, record, conflict);
    if (conflict.components) takeEntries(tx, scope, record.id, conflict.components);
  } else if (scope !== SCENES && typeof second === 'object' && 'name' in second) {
    takeComponent(tx, scope, record, conflict);
  }
}

function takePlacing(tx: Transaction, scope: AnyScope, placing: Placing): void {
  const { id, parentId, transform } = placing;
  const tree = treeIn(tx.project, scope);
  const record = tree.get(id);
  if (!record) return;
  if (parentId !== null && !tree.has(parentId)) throw new ProjectError('merge.parentGone');
  const beforeId = tree.get(placing.beforeId)?.parentId === parentId ? placing.beforeId : undefined;
  if (scope === SCENES) return moveScene(tx, id, beforeId);

  const [order] = ordersBefore(tx, scope, parentId, beforeId);
  const moved = reparent(tx, scope, tree.get(id)!, parentId, order!);
  if (isObject(transform) && parentId !== record.parentId) {
    writeConfig(tx, scope, moved, 'Transform', transform);
  }
}

function takeSide(tx: Transaction, conflict: StoredConflict, side: SideName): void {
  // But for a deletion, the project holds ours already, or what the user has made of it since.
  if (conflict.kind === 'deleted' ? conflict[side] !== 'deleted' : side === 'ours') return;
  if (!conflict.target) {
    const edit = theirEdit(conflict as FieldConflict, 0);
    return tx.setSettings(applyEdit(tx.project.settings, edit) as JsonObject);
  }
  const [scope, id] = locateSubject(conflict.target);
  const record = treeIn(tx.project, scope).get(id);
  if (!record) return;
  if (conflict.kind === 'field') {
    takeField(tx, scope, record, conflict);
  } else if (conflict.kind !== 'deleted') {
    // Our moves go first, since they are in the way.
    for (const placing of conflict.theirs.toReversed()) takePlacing(tx, scope, placing);
  } else if (scope === SCENES) {
    deleteScene(tx, id);
  } else {
    deleteTargets(tx, [targetIn(scope, id)]);
  }
}

/** Makes the project what one side of a conflict wanted, and forgets the conflict. */
export function resolveConflict(tx: Transaction, id: string, side: SideName): void {
  const conflict = storedConflicts(tx.project.settings).find((stored) => stored.id === id);
  if (!conflict) throw new ProjectError('merge.noConflict', { id });
  if (side !== 'ours' && side !== 'theirs') throw new ProjectError('merge.noSide');
  takeSide(tx, conflict, side);
  const { settings } = tx.project;
  const others = objectsIn(settings[CONFLICTS_KEY]).filter((stored) => stored.id !== id);
  tx.setSettings(withConflicts(settings, others));
}

/** A snapshot with every conflict resolved their way, but for deletions and whatever is refused. */
export function theirVersion(project: Project, components: ComponentRegistry): Project {
  const copy = project.clone();
  for (const conflict of storedConflicts(project.settings)) {
    if (conflict.kind === 'deleted') continue;
    const tx = new Transaction(copy, components);
    try {
      takeSide(tx, conflict, 'theirs');
      keepLinks(tx);
    } catch (error) {
      if (!(error instanceof ProjectError)) throw error;
      rollBack(copy, tx.seal());
    }
  }
  return copy;
}
