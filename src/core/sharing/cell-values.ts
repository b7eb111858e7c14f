import {
  applyEdit,
  diffValues,
  listKey,
  valueAtSteps,
  type FieldEdit,
  type Step,
} from '../changes/field-edits.js';
import { isUuid } from '../model/ids.js';
import { isList, isObject, ownValue, type Json, type JsonObject } from '../model/json.js';
import { fieldKey, parseFieldKey, recordKey } from './cell-keys.js';
import type { CellStore } from './cell-store.js';

/** The text of a cell that removes its value. */
const REMOVED = '';

/** A new object of up to this many members is written member by member. */
const SPELLED_OUT_MEMBERS = 16;
const SPELLED_OUT_LEVELS = 6;

const NO_FIELDS: ReadonlySet<string> = new Set();

/** How the values of one tree are cut into cells. */
export interface Cutting {
  /** Whether there is always an object at the path, so that nobody adds or removes it. */
  isImplied(path: readonly Step[]): boolean;
  /** Whether two writers who each begin an object or a list at the path both keep their members. */
  isJoint(path: readonly Step[]): boolean;
}

/** A small object or list without its members. Any other value stays whole. */
function hollow(value: Json, step: Step): Json {
  if (isList(value)) return value.length <= SPELLED_OUT_MEMBERS && listKey(value) ? [] : value;
  if (!isObject(value) || Object.keys(value).length > SPELLED_OUT_MEMBERS) return value;
  // Only one writer can have made up an id.
  return typeof step === 'string' ? {} : 'name' in step ? step : value;
}

/** The values of one tree by id, each an object as it was added, with a cell for each later edit. */
export class CellValues {
  /** The ids whose cells have changed, each with its value if that has been read since. */
  #stale = new Map<string, JsonObject | undefined>();
  readonly #store: CellStore;
  readonly #tree: string;
  readonly #cutting: Cutting;
  readonly #fields = new Map<string, Set<string>>();

  constructor(store: CellStore, tree: string, cutting: Cutting) {
    this.#store = store;
    this.#tree = tree;
    this.#cutting = cutting;
  }

  /** Call it for each cell that was added, changed or deleted. */
  note(id: string, field: string): void {
    this.#stale.set(id, undefined);
    if (!field) return;
    const fields = this.#fields.get(id) ?? new Set();
    if (this.#store.text(this.#key(id, field)) === undefined) fields.delete(field);
    else fields.add(field);
    if (fields.size) this.#fields.set(id, fields);
    else this.#fields.delete(id);
  }

  /** The values whose cells have changed since this was last called, by id. */
  takeStale(): Map<string, JsonObject | undefined> {
    const stale = this.#stale;
    for (const id of stale.keys()) this.read(id);
    this.#stale = new Map();
    return stale;
  }

  /** The keys of the value's edits, without its own. */
  fields(id: string): ReadonlySet<string> {
    return this.#fields.get(id) ?? NO_FIELDS;
  }

  has(id: string): boolean {
    return this.#store.text(this.#key(id)) !== undefined;
  }

  /** Whether no other writer can have seen the value. */
  isNew(id: string): boolean {
    return this.#store.isNew(this.#key(id));
  }

  /** It depends on the cells alone, and not on the order in which they came. Bad cells are left out. */
  read(id: string): JsonObject | undefined {
    const value = this.#stale.get(id) ?? this.#compose(id);
    if (this.#stale.has(id)) this.#stale.set(id, value);
    return value;
  }

  #compose(id: string): JsonObject | undefined {
    const text = this.#store.text(this.#key(id));
    const added = text === undefined ? undefined : this.#store.parse(text);
    if (!isObject(added)) return undefined;
    if (!this.#fields.has(id)) return added;
    const edits = [...this.fields(id)].sort().flatMap((field) => this.#editIn(id, field) ?? []);
    const rank = ({ path, order }: FieldEdit): number => path.length + (order ? 1.5 : 0);
    return edits
      .sort((a, b) => rank(a) - rank(b))
      .reduce((value, edit) => applyEdit(this.#implying(value, edit), edit) as JsonObject, added);
  }

  /** Writes the value as one cell, and deletes the edits that this writer has seen. */
  replace(id: string, value: JsonObject): void {
    this.#clear(id, '');
    this.#write(id, '', this.#store.numbers.stringify(value));
  }

  /** Writes only what differs, so that others' edits of the rest still count. */
  update(id: string, value: JsonObject, old = this.read(id)): void {
    if (!old) return this.replace(id, value);
    let edits = this.#edits(old, value);
    for (let level = 0; edits.length && level <= SPELLED_OUT_LEVELS + 1; level++) {
      // Whether members need an order shows only once they are all there.
      const values = edits.filter(({ order }) => !order);
      for (const edit of values.length ? values : edits) {
        this.#writeEdit(id, edit, level < SPELLED_OUT_LEVELS);
      }
      edits = this.#edits(this.read(id)!, value);
    }
    // Cells that name one item by its id and by its name can hide each other.
    for (const key of new Set(edits.flatMap(({ path }) => path.slice(0, 1) as string[]))) {
      this.set(id, key, ownValue(value, key));
    }
  }

  /** Writes one top-level member whole. */
  set(id: string, key: string, value: Json | undefined): void {
    this.#writeEdit(id, { path: [key], to: value }, false);
  }

  #key(id: string, field = ''): string {
    return recordKey(this.#tree, id) + field;
  }

  #editIn(id: string, field: string): FieldEdit | undefined {
    const address = parseFieldKey(field);
    const text = this.#store.text(this.#key(id, field));
    if (!address || text === undefined) return undefined;
    const { path, isOrder } = address;
    const value = text === REMOVED ? undefined : this.#store.parse(text);
    if (isOrder) return isList(value) ? { path, order: value.map(String) } : undefined;
    return value !== undefined || text === REMOVED ? { path, from: null, to: value } : undefined;
  }

  /**
   * The value with the implied objects that lead to an edit. A new member with an id implies its holder,
   * which someone else may have removed along with the last member that they knew of.
   */
  #implying(value: JsonObject, { path, to }: FieldEdit): JsonObject {
    const key = path.at(-1);
    const isNewMember = isObject(to) && typeof key === 'string' && isUuid(key);
    for (let length = 1; to !== undefined && length < path.length; length++) {
      const start = path.slice(0, length);
      const isImplied =
        this.#cutting.isImplied(start) || (isNewMember && length === path.length - 1);
      if (isImplied && valueAtSteps(value, start) === undefined) {
        value = applyEdit(value, { path: start, to: {} }) as JsonObject;
      }
    }
    return value;
  }

  #edits(from: Json | undefined, to: Json | undefined, start: readonly Step[] = []): FieldEdit[] {
    return diffValues(from, to, start).flatMap((edit) => {
      const { path, from = {}, to = {}, order } = edit;
      // The order of a record's own keys means nothing.
      if (order) return path.length || !this.#cutting.isImplied(path) ? edit : [];
      const isImplied = this.#cutting.isImplied(path) && isObject(from) && isObject(to);
      return isImplied ? this.#edits(from, to, path) : edit;
    });
  }

  #writeEdit(id: string, { path, from, to, order }: FieldEdit, maySpellOut: boolean): void {
    const field = fieldKey({ path, isOrder: !!order });
    if (order) return this.#write(id, field, JSON.stringify(order));
    this.#clear(id, field);
    if (to === undefined) return this.#write(id, field, REMOVED);
    const isJoint = maySpellOut && from === undefined && this.#cutting.isJoint(path);
    this.#write(id, field, this.#store.numbers.stringify(isJoint ? hollow(to, path.at(-1)!) : to));
  }

  /** Deletes the edits inside a value. */
  #clear(id: string, outer: string): void {
    for (const field of [...this.fields(id)]) {
      if (field.startsWith(`${outer}/`)) this.#write(id, field, undefined);
    }
  }

  #write(id: string, field: string, text: string | undefined): void {
    this.#store.write(this.#key(id, field), text);
    this.note(id, field);
  }
}
