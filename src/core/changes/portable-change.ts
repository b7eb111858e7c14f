import type { Change, RecordEdit, RecordEdits } from '../model/change.js';
import { listedFields } from '../model/linked-entries.js';
import { findEntry, NODE_LAYOUT, type NodeRecord } from '../model/record.js';
import { targetIn, type Scope } from '../model/target.js';
import { invertChange } from './change-builder.js';
import {
  CHANGE_VERSION,
  recordToJson,
  type ChangeJson,
  type RecordEditJson,
  type RecordFieldEdit,
} from './change-json.js';
import { componentOf } from './entry-edits.js';
import { diffValues } from './field-edits.js';
import type { KnownRecords } from './known-records.js';

function fieldEdits(before: NodeRecord, after: NodeRecord): RecordFieldEdit[] {
  return diffValues(recordToJson(before), recordToJson(after)).map((edit) => {
    const { name, field } = componentOf(edit);
    const entry = name === undefined ? undefined : findEntry(after.components, name);
    const isCopy = entry && field !== undefined && listedFields(entry)?.includes(field) === false;
    return isCopy ? { ...edit, copy: true } : edit;
  });
}

function describe({ before, after }: RecordEdit): Pick<RecordEditJson, 'add' | 'remove' | 'set'> {
  if (!after) return { remove: true };
  if (before) return { set: fieldEdits(before, after) };
  return { add: { ...recordToJson(after), ...(after.layout === NODE_LAYOUT && { layout: null }) } };
}

/**
 * One reversible edit. In memory it holds each record before and after, which costs nothing to make.
 * As JSON it is field by field, and another editor's `applyChange` takes it.
 */
export class PortableChange implements Change {
  readonly records: ReadonlyMap<Scope, RecordEdits>;
  readonly scenes: RecordEdits;
  readonly settings: Change['settings'];
  readonly #known: KnownRecords;

  constructor({ records, scenes, settings }: Change, known: KnownRecords = new Map()) {
    this.records = records;
    this.scenes = scenes;
    this.settings = settings;
    this.#known = known;
  }

  /** The change that takes this one back. */
  invert(): PortableChange {
    return new PortableChange(invertChange(this), this.#known);
  }

  /** @internal How many records it names as left alone. */
  get knownCount(): number {
    return [...this.#known.values()].reduce((count, ids) => count + ids.size, 0);
  }

  /** @internal The same change, with other edits of actors and templates. */
  withRecords(records: Change['records']): PortableChange {
    return new PortableChange({ ...this, records }, this.#known);
  }

  toJSON(): ChangeJson {
    const records: RecordEditJson[] = [];
    for (const [scene, edit] of this.scenes) records.push({ scene, ...describe(edit) });
    for (const [scope, edits] of this.records) {
      for (const [id, edit] of edits) records.push({ ...targetIn(scope, id), ...describe(edit) });
    }
    const known = Array.from(this.#known, ([scope, ids]) => [scope, [...ids]] as const);
    return {
      version: CHANGE_VERSION,
      records,
      ...(this.settings && { settings: diffValues(this.settings.before, this.settings.after) }),
      ...(known.length > 0 && { known }),
    };
  }
}
