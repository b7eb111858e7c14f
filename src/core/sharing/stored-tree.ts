import type { JsonObject } from '../model/json.js';
import type { AnyScope } from '../versions/scopes.js';
import type { CellValues } from './cell-values.js';
import { readForm, type OwnForm } from './own-form.js';

/** A record as the cells have it. It may be deleted, and its parent and template may be gone. */
export interface Stored extends OwnForm {
  readonly id: string;
  /** It is there whatever became of its parent: it was not deleted, or was edited meanwhile. */
  readonly isFirm: boolean;
}

const NO_RECORDS: readonly Stored[] = Object.freeze([]);

/** Cells that are nobody's work. */
const BOOKKEEPING = /^\/(deleted|spelling)(\/|$)/;

/** One tree's records as they are stored, before anything is derived from them. */
export class StoredTree {
  readonly values: CellValues;
  /** How many are firm. */
  firmCount = 0;
  readonly #scope: AnyScope;
  readonly #records = new Map<string, Stored>();
  readonly #children = new Map<string, Set<string>>();

  constructor(values: CellValues, scope: AnyScope) {
    this.values = values;
    this.#scope = scope;
  }

  get(id: string | null | undefined): Stored | undefined {
    return this.#records.get(id!);
  }

  all(): IterableIterator<Stored> {
    return this.#records.values();
  }

  children(parentId: string): readonly Stored[] {
    const ids = this.#children.get(parentId);
    return ids ? Array.from(ids, (id) => this.get(id)!) : NO_RECORDS;
  }

  /** Reads the records whose cells have changed. Returns each one's id with its earlier form. */
  refresh(): Map<string, Stored | undefined> {
    const earlier = new Map<string, Stored | undefined>();
    for (const [id, json] of this.values.takeStale()) {
      const [before, after] = [this.get(id), this.#read(id, json)];
      earlier.set(id, before);
      if (after) this.#records.set(id, after);
      else this.#records.delete(id);
      this.firmCount += Number(!!after?.isFirm) - Number(!!before?.isFirm);
      if (before?.parentId === after?.parentId) continue;
      this.#children.get(before?.parentId as string)?.delete(id);
      if (after && after.parentId !== null && !this.#children.get(after.parentId)?.add(id)) {
        this.#children.set(after.parentId, new Set([id]));
      }
    }
    return earlier;
  }

  /**
   * The record stays, with its edits folded in. So any edit that it has later is one that the deleter
   * never saw, and brings it back.
   */
  delete(id: string, how: NonNullable<OwnForm['deleted']>): void {
    if (this.#isEdited(id)) {
      const { implied: _implied, deleted: _deleted, ...folded } = this.values.read(id)!;
      this.values.replace(id, folded);
    }
    this.values.set(id, 'deleted', how);
  }

  #isEdited(id: string): boolean {
    for (const field of this.values.fields(id)) if (!BOOKKEEPING.test(field)) return true;
    return false;
  }

  #read(id: string, json: JsonObject | undefined): Stored | undefined {
    // The file reader gives an actor with an empty id another.
    if (!json || (!id && typeof this.#scope === 'string')) return undefined;
    const form = readForm(this.#scope, json);
    const isFirm = (!form.isImplied && !form.deleted) || this.#isEdited(id);
    return Object.assign(form, { id, isFirm });
  }
}
