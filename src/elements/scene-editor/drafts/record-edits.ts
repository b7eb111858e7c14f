import { recordFromJson, recordToJson } from '../../../core/changes/change-json.js';
import { parseExactJson } from '../../../core/file/exact-json.js';
import type { Change } from '../../../core/model/change.js';
import type { JsonObject } from '../../../core/model/json.js';
import type { Project } from '../../../core/model/project.js';
import type { NodeRecord } from '../../../core/model/record.js';
import {
  locateSubject,
  SCENES,
  subjectIn,
  treeIn,
  type AnyScope,
  type Subject,
} from '../../../core/versions/scopes.js';

/** A record as it now is, or null for one that is gone. It needs no link pass, whose rules may change. */
type StoredEdit = (Subject & { record: JsonObject | null }) | { settings: JsonObject };

/** The edits of a project that its draft does not hold yet. */
export class UnstoredEdits {
  readonly #project: Project;
  readonly #ids = new Map<AnyScope, Set<string>>();
  #settings: JsonObject;
  readonly #comparison: Generator<undefined>;

  /** At first those are all that tell the project from its source. */
  constructor(project: Project) {
    this.#project = project;
    this.#settings = project.asRead.settings;
    this.#comparison = this.#compareWithSource();
  }

  note({ records, scenes }: Change): void {
    for (const [scope, edits] of [...records, [SCENES, scenes] as const]) {
      const ids = this.#idsIn(scope);
      for (const id of edits.keys()) ids.add(id);
    }
  }

  /** Yields after each small step: an edit as JSON, or undefined. Edits may come between steps. */
  *take(): Generator<string | undefined> {
    // A plain loop would close the comparison when the caller stops early.
    while (!this.#comparison.next().done) yield;
    const project = this.#project;
    for (const [scope, ids] of this.#ids) {
      for (const id of ids) {
        const record = treeIn(project, scope).get(id);
        ids.delete(id);
        yield this.#print({
          ...subjectIn(scope, id),
          record: record ? recordToJson(record) : null,
        });
      }
    }
    const { settings } = project;
    if (settings === this.#settings) return;
    this.#settings = settings;
    yield this.#print({ settings });
  }

  *#compareWithSource(): Generator<undefined> {
    const { asRead, sceneIds } = this.#project;
    yield* this.#compare(SCENES, asRead.scenes);
    for (const scope of new Set([...asRead.records.keys(), ...sceneIds])) {
      yield* this.#compare(scope, asRead.records.get(scope) ?? []);
    }
  }

  *#compare(scope: AnyScope, read: readonly NodeRecord[]): Generator<undefined> {
    const tree = treeIn(this.#project, scope);
    const edited = this.#idsIn(scope);
    const readIds = new Set<string>();
    for (const record of read) {
      readIds.add(record.id);
      if (tree.get(record.id) !== record) edited.add(record.id);
      yield;
    }
    for (const { id } of tree.values()) {
      if (!readIds.has(id)) edited.add(id);
      yield;
    }
  }

  #idsIn(scope: AnyScope): Set<string> {
    let ids = this.#ids.get(scope);
    if (!ids) this.#ids.set(scope, (ids = new Set()));
    return ids;
  }

  #print(edit: StoredEdit): string {
    return this.#project.numbers.stringify(edit as JsonObject);
  }
}

/** Makes a JSON list of such edits to a project that no editor has. */
export function replayEdits(project: Project, list: string): void {
  for (const edit of parseExactJson(list, project.numbers).value as StoredEdit[]) {
    if ('settings' in edit) {
      project.settings = edit.settings;
    } else {
      const [scope, id] = locateSubject(edit);
      treeIn(project, scope).write(id, edit.record ? recordFromJson(id, edit.record) : undefined);
    }
  }
}
