import { isList, isObject, ownValue, withKey, type Json } from '../model/json.js';
import { ProjectError } from '../project-error.js';
import {
  fieldAt,
  formatPath,
  itemField,
  memberFields,
  ownField,
  type FieldPath,
} from './field-values.js';
import type { Field } from './field.js';

/** What lies at a path inside a value, if anything does. */
export function valueAt(value: Json | undefined, path: FieldPath): Json | undefined {
  for (const key of path) {
    if (typeof key === 'number') value = isList(value) ? value[key] : undefined;
    else value = isObject(value) ? ownValue(value, key) : undefined;
  }
  return value;
}

/**
 * A copy of `outer` with `value` at `path`. Undefined removes the key or the item, and the index
 * after a list's last appends. `place` is where `outer` is, for the error when the path leads nowhere.
 */
export function withValueAt(
  outer: Json | undefined,
  [key, ...rest]: FieldPath,
  value: unknown,
  place: FieldPath = [],
): Json | undefined {
  if (key === undefined) return value as Json | undefined;
  const inner = (): Json | undefined =>
    withValueAt(valueAt(outer, [key]), rest, value, [...place, key]);
  if (typeof key === 'string' && isObject(outer)) return withKey(outer, key, inner());
  if (isList(outer) && typeof key === 'number' && (key in outer || key === outer.length)) {
    const item = inner();
    return item === undefined ? outer.toSpliced(key, 1) : outer.toSpliced(key, 1, item);
  }
  throw new ProjectError('refused.noField', { path: formatPath([...place, key]) });
}

/** The start of a path, up to the first key that neither its struct's fields nor its value has. */
export function unknownPart(
  field: Field | undefined,
  value: Json | undefined,
  path: FieldPath,
): FieldPath | undefined {
  for (const [index, key] of path.entries()) {
    while (field?.kind === 'optional') field = field.item;
    const inner = valueAt(value, [key]);
    const fields = memberFields(field);
    if (!fields) {
      field = itemField(field);
    } else if (ownField(fields, String(key)) || inner !== undefined) {
      field = fieldAt(fields, isObject(value) ? value : {}, String(key));
    } else {
      return path.slice(0, index + 1);
    }
    value = inner;
  }
  return undefined;
}
