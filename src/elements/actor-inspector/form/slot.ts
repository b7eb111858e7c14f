import { defaultValue, visibleFields } from '../../../core/components/field-values.js';
import type { Field, Fields } from '../../../core/components/field.js';
import { isList, isObject, jsonEqual, ownValue, withKey } from '../../../core/model/json.js';
import type { Json } from '../../../core/model/json.js';
import { NO_CONFIG, type Config, type NodeRecord } from '../../../core/model/record.js';
import type { Scope } from '../../../core/model/target.js';
import type { Form } from './form.js';
import { fieldLabel } from './labels.js';

export type Value = Json | undefined;
export type Values = readonly Value[];
export type Edit = (old: Value) => Value;

/** One value of a component or of a group of settings, in all that is selected. */
export interface Slot {
  readonly form: Form;
  /** The component's name, under which its labels are translated. */
  readonly component: string;
  readonly readonly: boolean;
  /** What computed options get. */
  readonly config: Config;
  /** Where actor references are looked up, and from which record. */
  readonly scope?: Scope;
  readonly holder?: NodeRecord;
  /** The id of its control. It stays the same from one selection to the next. */
  readonly id: string;
  readonly key: string;
  readonly label: string;
  readonly field: Field;
  /** The distinct values, the first actor's first. */
  readonly values: Values;
  /** Set on a field that no longer follows the template: what to show under it. */
  readonly override?: unknown;
  /**
   * Edits the value that each actor has now, in the selection that the slot was made for. `key`
   * names the one key that the edit sets. Throws when it is refused.
   */
  update(edit: Edit, key?: string): void;
}

const derivations = new WeakMap<Values, Map<string, unknown>>();

/** Works through a list of values once, however often the form is drawn. It may be 100,000 long. */
function derive<Result>(values: Values, name: string, make: () => Result): Result {
  if (values.length < 2) return make();
  const known = derivations.get(values) ?? new Map<string, unknown>();
  derivations.set(values, known);
  if (!known.has(name)) known.set(name, make());
  return known.get(name) as Result;
}

/** The distinct results of `read`, which `name` must identify. */
export function distinct(values: Values, name: string, read: Edit): Values {
  return derive(values, name, () => [...new Set(values.map(read))]);
}

export function isMixed({ values }: Slot): boolean {
  return derive(values, 'mixed', () => values.some((value) => !jsonEqual(value, values[0])));
}

export function asConfig(value: Value): Config {
  return isObject(value) ? value : NO_CONFIG;
}

export function valueAt(config: Value, key: string): Value {
  return ownValue(asConfig(config), key);
}

export function asList(value: Value): readonly Json[] {
  return isList(value) ? value : [];
}

/** An id with no spaces, as `aria-describedby` needs. */
export function idUnder(parentId: string, key: string | number): string {
  return `${parentId}.${String(key).replace(/\W/g, (sign) => `-${sign.charCodeAt(0)}-`)}`;
}

export function fieldSlot(parent: Slot, key: string, field: Field): Slot {
  const fallback = defaultValue(field);
  const read: Edit = (config) => {
    const value = valueAt(config, key);
    return value === undefined ? fallback : value;
  };
  return {
    ...parent,
    override: undefined,
    id: idUnder(parent.id, key),
    key,
    label: fieldLabel(parent, key, field.label),
    field,
    values: distinct(parent.values, `.${key}`, read),
    update: (edit) =>
      parent.update((config) => withKey(asConfig(config), key, edit(read(config))), key),
  };
}

/** A slot for each field that shows in every one of the parent's values. */
export function fieldSlots(parent: Slot, fields: Fields): Slot[] {
  const { values } = parent;
  const differs = (key: string): boolean => fieldSlot(parent, key, fields[key]!).values.length > 1;
  const shared = derive(values, 'fields', () => {
    const shown = visibleFields(fields, asConfig(values[0]));
    const mayDiffer = Object.values(fields).some(
      ({ kind, when = {} }) =>
        kind === 'switch' || typeof when === 'function' || Object.keys(when).some(differs),
    );
    for (const value of mayDiffer ? values.slice(1) : []) {
      const other = visibleFields(fields, asConfig(value));
      for (const [key, field] of shown) if (!jsonEqual(field, other.get(key))) shown.delete(key);
    }
    return shown;
  });
  return [...shared].flatMap(([key, field]) =>
    field.kind === 'id' ? [] : fieldSlot(parent, key, field),
  );
}
