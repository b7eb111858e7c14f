import { createId } from '../model/ids.js';
import { cloneJson, isList, ownValue, type Json } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { Config } from '../model/record.js';
import type { Field, Fields, MultiSelectField, Option, OptionValue, SelectField } from './field.js';

/** Keys and list indexes, from a component's config down to a value. */
export type FieldPath = readonly (string | number)[];

/** `Animatable.states[0].name` */
export function formatPath(path: FieldPath): string {
  return path
    .map((key, index) => (typeof key === 'number' ? `[${key}]` : index ? `.${key}` : key))
    .join('');
}

export function optionValue(option: Option): OptionValue {
  return typeof option === 'object' ? option.value : option;
}

/** What a select offers now. `config` is the whole component's. */
export function selectOptions(
  { options }: SelectField | MultiSelectField,
  project: Project,
  config: Config,
): { value: OptionValue; label: string }[] {
  return (typeof options === 'function' ? options(project, config) : options).map((option) =>
    typeof option === 'object' ? option : { value: option, label: String(option) },
  );
}

/** A fresh value for a new field or list item. Undefined for an optional, which starts absent. */
export function defaultValue(field: Field): Json | undefined {
  if (field.default !== undefined) return cloneJson(field.default);
  switch (field.kind) {
    case 'number':
      return Math.min(Math.max(0, field.min ?? 0), field.max ?? Infinity);
    case 'boolean':
      return false;
    case 'color':
      return '#fff';
    case 'id':
      return createId();
    case 'select':
      return typeof field.options === 'function' ? '' : optionValue(field.options[0] ?? '');
    case 'list':
      return Array.from({ length: field.min ?? 0 }, () => defaultValue(field.item) ?? null);
    case 'multiSelect':
      return [];
    case 'struct':
      return defaultConfig(field.fields);
    case 'point':
      return { x: 0, y: 0 };
    case 'json':
      return {};
    case 'optional':
    case 'switch':
      return undefined;
    default:
      return '';
  }
}

/** The default of each field that shows when all have their defaults. */
export function defaultConfig(fields: Fields): Config {
  return Object.fromEntries(
    [...visibleFields(fields, {})].flatMap(([key, field]) => {
      const value = defaultValue(field);
      return value === undefined ? [] : [[key, value]];
    }),
  );
}

export function ownField(fields: Fields, key: string): Field | undefined {
  return Object.hasOwn(fields, key) ? fields[key] : undefined;
}

/**
 * The fields that show for these values, in order, each switch replaced by its case. A field whose
 * condition names a hidden one is hidden too.
 */
export function visibleFields(fields: Fields, values: Config): Map<string, Field> {
  const resolved = new Map<string, Field | undefined>();
  const valueOf = (key: string, field: Field | undefined): Json | undefined =>
    field && (ownValue(values, key) ?? defaultValue(field));
  const sibling = (key: string): Json | undefined => valueOf(key, resolve(key));

  const shows = ({ when }: Field): boolean => {
    if (typeof when === 'function') {
      const all = Object.entries(fields).map(([key, field]) => [key, valueOf(key, field)]);
      return when(Object.fromEntries(all) as Config);
    }
    return Object.entries(when ?? {}).every(([key, wanted]) => {
      const allowed = isList(wanted) ? wanted : [wanted];
      const value = sibling(key) ?? null;
      return (isList(value) ? value : [value]).some((item) => allowed.includes(item));
    });
  };

  const resolve = (key: string): Field | undefined => {
    if (resolved.has(key)) return resolved.get(key);
    // Conditions that name each other in a circle end here.
    resolved.set(key, undefined);
    let field = ownField(fields, key);
    if (field?.when && !shows(field)) field = undefined;
    while (field?.kind === 'switch') {
      const chosen: Field | undefined =
        ownField(field.cases, String(sibling(field.on) as string)) ?? field.otherwise;
      field = chosen && field.label ? { label: field.label, ...chosen } : chosen;
    }
    resolved.set(key, field);
    return field;
  };

  const visible = new Map<string, Field>();
  for (const key of Object.keys(fields)) {
    const field = fields[key]!;
    const shown = field.when || field.kind === 'switch' ? resolve(key) : field;
    if (shown) visible.set(key, shown);
  }
  return visible;
}

/** The field that describes a stored key, shown or not. Undefined for a switch with no case. */
export function fieldAt(fields: Fields, values: Config, key: string): Field | undefined {
  const field = ownField(fields, key);
  return field?.kind === 'switch' ? visibleFields(fields, values).get(key) : field;
}

const POINT_MEMBERS: Fields = { x: { kind: 'number' }, y: { kind: 'number' } };

/** The fields inside, when the field holds an object. */
export function memberFields(field: Field | undefined): Fields | undefined {
  if (field?.kind === 'point') return POINT_MEMBERS;
  return field?.kind === 'struct' ? field.fields : undefined;
}

/** The field of each item, when the field holds a list. */
export function itemField(field: Field | undefined): Field | undefined {
  if (field?.kind === 'multiSelect') return { kind: 'select', options: field.options };
  return field?.kind === 'list' ? field.item : undefined;
}

/**
 * Passes a value, then each inside it, through `visit`, with the field that describes it if one does.
 * What `visit` replaces is not entered, and nothing else is copied. `path` is reused between calls.
 */
export function mapValues(
  value: Json,
  field: Field | undefined,
  visit: (value: Json, field: Field | undefined, path: FieldPath) => Json,
  path: (string | number)[] = [],
): Json {
  while (field?.kind === 'optional' && value !== null) field = field.item;
  const visited = visit(value, field, path);
  if (visited !== value || typeof value !== 'object' || !value) return visited;
  const members = value as Record<string | number, Json>;
  const fields = memberFields(field);
  let result = members;
  for (const key of isList(value) ? value.keys() : Object.keys(value)) {
    const inner =
      typeof key === 'number' ? itemField(field) : fields && fieldAt(fields, members, key);
    const member = members[key]!;
    path.push(key);
    const mapped = mapValues(member, inner, visit, path);
    path.pop();
    if (mapped === member) continue;
    if (result === members) result = (isList(value) ? [...value] : { ...value }) as typeof members;
    result[key] = mapped;
  }
  return result;
}
