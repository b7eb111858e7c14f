import { applyEdit, diffValues, valueAtSteps } from '../changes/field-edits.js';
import {
  isList,
  isObject,
  jsonEqual,
  ownValue,
  type Json,
  type JsonObject,
} from '../model/json.js';
import { configIn, listedFields, withFieldsFrom } from '../model/linked-entries.js';
import { NO_COMPONENTS, NO_CONFIG, type ComponentEntry, type Config } from '../model/record.js';
import type { Rename } from './former-names.js';
import { fitsFile, type OwnForm } from './own-form.js';

type Entries = readonly ComponentEntry[];

/** What a record's entries come from, besides its form. */
export interface Sources {
  /** Its template's. */
  readonly entries: Entries;
  /** A template stores all that it inherits. An actor stores only what differs. */
  readonly storesAll: boolean;
  /** The template's configs that name children, with the ids that those have in this copy. */
  readonly repointed?: ReadonlyMap<string, Config>;
  readonly rename: Rename;
}

const fieldsOf = (byComponent: JsonObject, name: string): Config =>
  (ownValue(byComponent, name) as Config | undefined) ?? NO_CONFIG;

function entryOf(form: OwnForm, name: string, sources: Sources): ComponentEntry | undefined {
  const whole = ownValue(form.whole, name) as Config | undefined;
  const source = sources.repointed?.get(name) ?? configIn(sources.entries, name);
  const given = sources.rename(name, fieldsOf(form.own, name));
  const own = Object.keys({ ...given, ...fieldsOf(form.unset, name) });
  // One writer may have overridden a field while another made the whole component its own.
  if (whole) return { name, config: withFieldsFrom(sources.rename(name, whole), given, own) };
  return source && { name, config: withFieldsFrom(source, given, own), own };
}

function plainEntries(form: OwnForm, sources: Sources, copies: readonly string[] = []): Entries {
  const names = new Set([
    ...(sources.storesAll ? sources.entries.map(({ name }) => name) : []),
    ...Object.keys({ ...form.whole, ...form.own, ...form.unset }),
    ...(sources.repointed?.keys() ?? []),
    ...copies,
  ]);
  return [...names].flatMap((name) => entryOf(form, name, sources) ?? []);
}

function isEntry(value: Json): boolean {
  return isObject(value) && typeof value.name === 'string' && Object.values(value).every(fitsFile);
}

/** A record's component entries, as the file stores them. */
export function deriveEntries(form: OwnForm, sources: Sources): Entries {
  const plain = plainEntries(form, sources, form.spelling?.copies);
  if (!form.spelling) return plain.length ? plain : NO_COMPONENTS;
  const spelled = form.spelling.edits.reduce<Json | undefined>(
    (value, edit) =>
      edit.order || jsonEqual(valueAtSteps(value, edit.path), edit.from)
        ? applyEdit(value, edit)
        : value,
    plain as unknown as Json,
  );
  return isList(spelled) && spelled.every(isEntry) ? (spelled as unknown as Entries) : plain;
}

/** The stored `Spelling` with which a form gives exactly these entries, if it needs one. */
export function spellingOf(form: OwnForm, sources: Sources, wanted: Entries): Json | undefined {
  const plainNames = new Set(plainEntries(form, sources).map(({ name }) => name));
  const copies = wanted
    .filter((entry) => listedFields(entry) && !plainNames.has(entry.name))
    .map(({ name }) => name);
  const plain = plainEntries(form, sources, copies) as unknown as Json;
  let edits = diffValues(plain, wanted as unknown as Json);
  // A list whose items cannot be told apart may differ in the order of their keys alone.
  const spelled = edits.reduce<Json | undefined>((value, edit) => applyEdit(value, edit), plain);
  if (JSON.stringify(spelled) !== JSON.stringify(wanted)) {
    edits = [{ path: [], from: plain, to: wanted as unknown as Json }];
  }
  if (!copies.length && !edits.length) return undefined;
  return { copies, edits: edits.map(withoutGaps) };
}

function withoutGaps(edit: object): Json {
  return Object.fromEntries(Object.entries(edit).filter(([, value]) => value !== undefined));
}
