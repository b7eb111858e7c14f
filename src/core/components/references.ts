import { isList, withKey, type Json } from '../model/json.js';
import { fieldAt, type FieldPath } from './field-values.js';
import type { Field, Fields } from './field.js';

/** `unknown` is any string that no definition describes, which may or may not be a reference. */
export type ReferenceKind = 'actor' | 'template' | 'asset' | 'unknown';
export type ReferenceMap = (value: string, kind: ReferenceKind, path: FieldPath) => string;

export function holdsActor(fields: Fields): boolean {
  return Object.values(fields).some(
    (field) =>
      field.kind === 'actor' ||
      ('item' in field && holdsActor({ item: field.item })) ||
      ('fields' in field && holdsActor(field.fields)) ||
      ('cases' in field && holdsActor(field.cases)),
  );
}

/** Copies only what `map` changes. Empty strings refer to nothing and are passed over. */
export function mapValue(
  field: Field | undefined,
  value: Json,
  path: FieldPath,
  map: ReferenceMap,
): Json {
  while (field?.kind === 'optional') field = field.item;
  const kind = !field || field.kind === 'json' ? 'unknown' : field.kind;
  if (typeof value === 'string') {
    const refers = kind === 'actor' || kind === 'template' || kind === 'asset';
    return value && (refers || kind === 'unknown') ? map(value, kind, path) : value;
  }
  if (typeof value !== 'object' || !value || kind === 'multiSelect') return value;

  if (isList(value)) {
    const item = field?.kind === 'list' ? field.item : undefined;
    const mapped = value.map((entry, index) => mapValue(item, entry, [...path, index], map));
    return mapped.some((entry, index) => entry !== value[index]) ? mapped : value;
  }
  let result = value;
  for (const key of Object.keys(value)) {
    const entry = value[key]!;
    if (typeof entry === 'number' || typeof entry === 'boolean') continue;
    const inner = field?.kind === 'struct' ? fieldAt(field.fields, value, key) : undefined;
    const mapped = mapValue(inner, entry, [...path, key], map);
    if (mapped !== entry) result = withKey(result, key, mapped);
  }
  return result;
}
