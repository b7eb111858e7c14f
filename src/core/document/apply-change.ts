import {
  recordFromJson,
  recordToJson,
  type ChangeJson,
  type RecordEditJson,
  type RecordFieldEdit,
} from '../changes/change-json.js';
import { applyEntryEdits, componentOf, startsFrom } from '../changes/entry-edits.js';
import { applyEdit, type FieldEdit } from '../changes/field-edits.js';
import { inheritChild } from '../links/inherit.js';
import { keepLinks } from '../links/keep-links.js';
import type { IsSettled } from '../links/pass.js';
import { isObject, jsonEqual, type Json, type JsonObject } from '../model/json.js';
import { sourceConfig } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { templateChain } from '../resolve/lineage.js';
import { standInFor } from '../resolve/stand-ins.js';
import { caughtUpEntries } from './catch-up.js';
import { mendTree, removeRecords, removeScene } from './mend-trees.js';
import { sparingReliedOn } from './relied-on.js';
import type { Transaction } from './transaction.js';

export interface ApplyOptions {
  /** A value that was changed after the step that is being taken back then stays. */
  readonly isUndo?: boolean;
  /** Templates as they were when they were deleted, for what is placed from one by a writer who still has it. */
  readonly removedTemplates: ReadonlyMap<string, NodeRecord>;
}

const idOf = ({ template, actor }: RecordEditJson): string => (template ?? actor)!;

function applyEdits(value: Json, edits: readonly FieldEdit[], isUndo: boolean): Json | undefined {
  return edits
    .filter((edit) => !isUndo || startsFrom(value, edit))
    .reduce<Json | undefined>((result, edit) => applyEdit(result, edit), value);
}

function editRecord(
  project: Project,
  record: NodeRecord,
  edits: readonly RecordFieldEdit[],
  isUndo: boolean,
): NodeRecord {
  const sourceOf = (name: string): JsonObject | undefined => sourceConfig(project, record, name);
  const components = applyEntryEdits(record.components, edits, sourceOf, isUndo);
  const others = edits.filter((edit) => componentOf(edit).name === undefined);
  const edited = recordFromJson(
    record.id,
    applyEdits(recordToJson({ ...record, components }), others, isUndo),
  );
  return jsonEqual(edited, record) && !edits.some(({ order }) => order) ? record : edited;
}

/** The record after an `add` or a `set`. Undefined where there is nothing to write. */
function edited(
  project: Project,
  id: string,
  current: NodeRecord | undefined,
  edit: RecordEditJson,
  isUndo: boolean,
): NodeRecord | undefined {
  if (edit.add) return current ? undefined : recordFromJson(id, edit.add);
  const next = current && edit.set && editRecord(project, current, edit.set, isUndo);
  return next === current ? undefined : next;
}

/** Applies one change of another version of the project, and keeps track of what its author knew. */
class ChangeApplier {
  readonly #tx: Transaction;
  readonly #isUndo: boolean;
  readonly #removedTemplates: ApplyOptions['removedTemplates'];
  readonly #settled = new Map<Scope, Set<string>>();

  constructor(tx: Transaction, { isUndo = false, removedTemplates }: ApplyOptions) {
    this.#tx = tx;
    this.#isUndo = isUndo;
    this.#removedTemplates = removedTemplates;
  }

  apply({ records, settings, known = [] }: ChangeJson): void {
    const tx = this.#tx;
    const { project } = tx;
    const sceneEdits = records.filter((edit) => idOf(edit) === undefined);
    const byScope = new Map<Scope, RecordEditJson[]>([[null, []]]);
    for (const edit of records.filter((edit) => idOf(edit) !== undefined)) {
      const scope = edit.template === undefined ? edit.scene! : null;
      if (!byScope.get(scope)?.push(edit)) byScope.set(scope, [edit]);
      this.#settledIn(scope).add(idOf(edit));
    }
    for (const [scope, ids] of known) for (const id of ids) this.#settledIn(scope).add(id);

    for (const edit of sceneEdits) {
      const scene = edited(
        project,
        edit.scene!,
        project.scenes.get(edit.scene),
        edit,
        this.#isUndo,
      );
      if (scene) tx.putScene(scene.id, { ...scene, parentId: null });
    }
    for (const [scope, edits] of byScope) {
      if (scope === null || project.scenes.has(scope)) this.#applyTo(scope, edits);
    }
    if (settings?.length) this.#applySettings(settings);
    for (const { scene, remove } of sceneEdits) if (remove) removeScene(tx, scene!);
    for (const scope of byScope.keys()) this.#catchUpCopies(scope);
    keepLinks(tx, this.#settledAsTheyAre());
  }

  /** A record stops being as its author left it once the link pass rewrites its components. */
  #settledAsTheyAre(): IsSettled {
    const { project } = this.#tx;
    const componentsOf = (scope: Scope, id: string): unknown =>
      project.tree(scope).get(id)?.components;
    const left = new Map(
      Array.from(this.#settled, ([scope, ids]) => [
        scope,
        new Map(Array.from(ids, (id) => [id, componentsOf(scope, id)])),
      ]),
    );
    return (scope, id) =>
      !!left.get(scope)?.has(id) && left.get(scope)!.get(id) === componentsOf(scope, id);
  }

  #applyTo(scope: Scope, edits: readonly RecordEditJson[]): void {
    const tx = this.#tx;
    const tree = tx.project.tree(scope);
    for (const edit of edits) {
      const record = edited(tx.project, idOf(edit), tree.get(idOf(edit)), edit, this.#isUndo);
      if (record) tx.put(scope, record);
    }
    mendTree(tx, scope);
    removeRecords(tx, scope, new Set(edits.filter(({ remove }) => remove).map(idOf)));
  }

  #applySettings(edits: readonly FieldEdit[]): void {
    const { settings } = this.#tx.project;
    const next = applyEdits(settings, edits, this.#isUndo);
    if (!isObject(next))
      throw new ProjectError('refused.notChange', { cause: 'it removes the settings' });
    if (next !== settings) this.#tx.setSettings(next);
  }

  /** The copies that the change brought were made from its author's templates, and ours may differ. */
  #catchUpCopies(scope: Scope): void {
    const tx = this.#tx;
    const { project } = tx;
    const tree = project.tree(scope);
    const copies = [...(tx.unlinked.records.get(scope)?.values() ?? [])].flatMap(
      ({ before, after }) =>
        after?.templateId &&
        (before?.components !== after.components || before.templateId !== after.templateId)
          ? {
              before,
              id: after.id,
              level: scope === null ? templateChain(project, after.id).length : 0,
            }
          : [],
    );
    for (const { before, id } of copies.sort((a, b) => a.level - b.level)) {
      const record = tree.get(id)!;
      const template = project.templates.get(record.templateId);
      if (!template) {
        this.#recallTemplate(record.templateId!);
        continue;
      }
      const isNewCopy = before?.templateId !== record.templateId;
      const components = caughtUpEntries(tx, scope, before, record, template);
      if (!jsonEqual(components, record.components)) {
        tx.put(scope, { ...record, components });
        this.#settledIn(scope).delete(id);
      }
      for (const child of isNewCopy ? [...project.templates.children(template.id)] : []) {
        const isUnseen = !this.#settledIn(null).has(child.id) && !standInFor(tree, id, child.id);
        if (isUnseen) inheritChild(tx, scope, id, child);
      }
    }
  }

  /** Has the link pass treat a template that was deleted earlier as deleted now. */
  #recallTemplate(id: string): void {
    const removed = this.#removedTemplates.get(id);
    if (removed && !this.#tx.unfollowed.has(id)) this.#tx.unfollowed.set(id, removed);
  }

  #settledIn(scope: Scope): Set<string> {
    let ids = this.#settled.get(scope);
    if (!ids) this.#settled.set(scope, (ids = new Set()));
    return ids;
  }
}

/**
 * Makes a change that was made to another version of the project, field by field, and then keeps the
 * links. On the very version that it was made to, the result is the same as its author's.
 */
export function applyChange(tx: Transaction, change: ChangeJson, options: ApplyOptions): void {
  new ChangeApplier(tx, options).apply(
    options.isUndo ? sparingReliedOn(tx.project, change) : change,
  );
}
