import type { ChangeJson, RecordFieldEdit } from '../changes/change-json.js';
import type { PortableChange } from '../changes/portable-change.js';
import type { RecordEdit, RecordEdits } from '../model/change.js';
import { isObject, jsonEqual, type Json } from '../model/json.js';
import { configIn, listedFields, withEntry } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import { findEntry, type ComponentEntry, type NodeRecord } from '../model/record.js';
import { bytesOf } from './change-bytes.js';

/** One field of one component, in all the actors where a step set it. */
interface Column {
  readonly component: string;
  readonly field: string;
  /** Whether the field only follows a template. */
  readonly isCopy: boolean;
  readonly ids: readonly string[];
  readonly before: ArrayLike<Json>;
  readonly after: ArrayLike<Json>;
}

type SetField = readonly [before: ComponentEntry, after: ComponentEntry, field: string];

/** The record of an actor in the version that was last saved. */
export type SavedRecord = (scene: string, id: string) => NodeRecord | undefined;

const OTHER_KEYS = ['name', 'parentId', 'order', 'templateId', 'layout'] as const;
const CELL_BYTES = 24;
/** A longer text stays in its record, where its size is counted. */
const LONGEST_TEXT = 100;

function isPlain(value: Json | undefined): boolean {
  return typeof value === 'string' ? value.length <= LONGEST_TEXT : typeof value !== 'object';
}

/** The keys of both, if they are the same and in one order. */
function sharedKeys(a: object, b: object): string[] | undefined {
  const keys = Object.keys(a);
  return jsonEqual(keys, Object.keys(b)) ? keys : undefined;
}

function differOnlyInConfig(a: ComponentEntry, b: ComponentEntry): boolean {
  const keys = sharedKeys(a, b) as (keyof ComponentEntry)[] | undefined;
  return !!keys?.every((key) => key === 'config' || jsonEqual(a[key], b[key]));
}

/** Undefined unless plain values of existing fields are all that differs. */
function fieldsSet({ before, after }: RecordEdit): SetField[] | undefined {
  if (!before || before.components.length !== after?.components.length) return undefined;
  if (OTHER_KEYS.some((key) => before[key] !== after[key])) return undefined;
  const found: SetField[] = [];
  for (const [index, old] of before.components.entries()) {
    const entry = after.components[index]!;
    if (entry === old) continue;
    const [from, to] = [old.config, entry.config];
    const fields = isObject(from) && isObject(to) && sharedKeys(from, to);
    const isBuilt = findEntry(before.components, old.name) === old;
    if (!fields || !isBuilt || !differOnlyInConfig(old, entry)) return undefined;
    for (const field of fields) {
      if (from[field] === to[field]) continue;
      if (!isPlain(from[field]) || !isPlain(to[field])) return undefined;
      found.push([old, entry, field]);
    }
  }
  return found;
}

/** A list that has grown holds spare room, and may hold each number as an object. */
function tight(values: Json[]): ArrayLike<Json> {
  return values.every((value) => typeof value === 'number')
    ? Float64Array.from(values)
    : values.slice();
}

/** Returns the columns, and the edits that do not fit them. */
function pack(edits: RecordEdits): [Column[], RecordEdits] {
  const columns: (Column & { ids: string[]; before: Json[]; after: Json[] })[] = [];
  const rest = new Map<string, RecordEdit>();
  edits.forEach((edit, id) => {
    const fields = fieldsSet(edit);
    if (!fields?.length) return void rest.set(id, edit);
    for (const [old, entry, field] of fields) {
      const component = old.name;
      const isCopy = listedFields(old)?.includes(field) === false;
      let column = columns.find(
        (each) => each.field === field && each.component === component && each.isCopy === isCopy,
      );
      if (!column) {
        columns.push((column = { component, field, isCopy, ids: [], before: [], after: [] }));
      }
      column.ids.push(id);
      column.before.push(old.config![field]!);
      column.after.push(entry.config![field]!);
    }
  });
  const trimmed = columns.map(({ ids, before, after, ...column }) => ({
    ...column,
    ids: ids.slice(),
    before: tight(before),
    after: tight(after),
  }));
  return [trimmed, rest];
}

function withField(record: NodeRecord, { component, field }: Column, value: Json): NodeRecord {
  const entry = findEntry(record.components, component)!;
  const config = { ...entry.config, [field]: value };
  return { ...record, components: withEntry(record.components, component, { ...entry, config }) };
}

/**
 * A change that is kept only to be taken back. Of an actor in which it just set values, as a move
 * does, it holds those values and neither record.
 */
export class PackedChange {
  readonly bytes: number;
  readonly #columns = new Map<string, readonly Column[]>();
  readonly #rest: PortableChange;

  constructor(change: PortableChange) {
    const records = new Map(change.records);
    let cellCount = 0;
    for (const [scope, edits] of change.records) {
      if (scope === null) continue;
      const [columns, rest] = pack(edits);
      this.#columns.set(scope, columns);
      records.set(scope, rest);
      for (const { ids } of columns) cellCount += ids.length;
    }
    this.#rest = change.withRecords(records);
    this.bytes = cellCount * CELL_BYTES + bytesOf(this.#rest);
  }

  /**
   * The change, for a project that is as the change left it. An actor that was as it is saved gets
   * that very record back, and so is no unsaved edit once the change is taken back.
   */
  unpack(project: Project, savedRecord: SavedRecord): PortableChange {
    const records = new Map(this.#rest.records);
    for (const [scene, columns] of this.#columns) {
      const tree = project.tree(scene);
      const edits = new Map(records.get(scene));
      for (const column of columns) {
        column.ids.forEach((id, index) => {
          const edit = edits.get(id);
          const after = edit?.after ?? tree.get(id)!;
          const value = column.before[index]!;
          const before = withField(edit?.before ?? after, column, value);
          const saved = savedRecord(scene, id);
          const isSaved =
            configIn(saved?.components, column.component)?.[column.field] === value &&
            fieldsSet({ before: saved, after: before })?.length === 0;
          edits.set(id, { before: isSaved ? saved : before, after });
        });
      }
      records.set(scene, edits);
    }
    return this.#rest.withRecords(records);
  }

  /** What takes the change back field by field, whatever has been written since. */
  inverseJson(): ChangeJson {
    const json = this.#rest.invert().toJSON();
    const records = [...json.records];
    for (const [scene, columns] of this.#columns) {
      const sets = new Map<string, RecordFieldEdit[]>();
      for (const { component, field, isCopy, ids, before, after } of columns) {
        const path = ['components', { name: component }, 'config', field];
        ids.forEach((id, i) => {
          const edit = { path, from: after[i], to: before[i], ...(isCopy && { copy: isCopy }) };
          if (!sets.get(id)?.push(edit)) sets.set(id, [edit]);
        });
      }
      for (const [actor, set] of sets) records.push({ scene, actor, set });
    }
    return { ...json, records };
  }
}
