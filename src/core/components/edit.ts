import { isList, isObject, jsonEqual, ownValue, withKey, type Json } from '../model/json.js';
import { NO_CONFIG, type Config } from '../model/record.js';
import {
  defaultValue,
  fieldAt,
  itemField,
  ownField,
  visibleFields,
  type FieldPath,
} from './field-values.js';
import type { Field, Fields } from './field.js';
import { entryProblem, invalidField } from './validate.js';

/**
 * Checks what differs between `before` and `after`, so that old damage blocks no good edit, and
 * returns `after` with fields shown and hidden at every depth. Throws a `ProjectError`.
 */
export function acceptEdit(
  field: Field,
  before: Json | undefined,
  after: Json | undefined,
  path: FieldPath,
): Json | undefined {
  if (before !== undefined && jsonEqual(before, after)) return before;
  if (field.kind === 'optional') {
    return after === undefined || after === null
      ? after
      : acceptEdit(field.item, before, after, path);
  }
  const problem = entryProblem(field, after);
  if (problem) throw invalidField(path, problem);

  const item = itemField(field);
  if (item && isList(after)) {
    const old = isList(before) ? before : [];
    return after.map((value, index) =>
      acceptEdit(item, counterpart(old, value, index), value, [...path, index])!,
    );
  }
  if (field.kind === 'struct' && isObject(after)) {
    return acceptStruct(field.fields, isObject(before) ? before : undefined, after, path);
  }
  return after;
}

/** The item that `value` was before the edit, which may have moved it. */
function counterpart(old: readonly Json[], value: Json, index: number): Json | undefined {
  if (jsonEqual(old[index], value)) return old[index];
  const id = isObject(value) ? value.id : undefined;
  const same = old.find((item) => jsonEqual(item, value));
  if (same !== undefined) return same;
  return id === undefined ? old[index] : old.find((item) => isObject(item) && item.id === id);
}

/** `acceptEdit` for a struct or a whole config. With no `before`, it is new and taken as given. */
export function acceptStruct(
  fields: Fields,
  before: Config | undefined,
  after: Config,
  path: FieldPath,
): Config {
  let result = after;
  for (const [key, value] of Object.entries(after)) {
    const field = fieldAt(fields, after, key);
    const old = ownValue(before ?? NO_CONFIG, key);
    if (!field || old === value) continue;
    const accepted = acceptEdit(field, old, value, [...path, key]);
    if (accepted !== value) result = withKey(result, key, accepted);
  }
  if (!before) return result;

  const was = visibleFields(fields, before);
  const now = visibleFields(fields, result);
  for (const key of Object.keys(fields)) {
    const field = now.get(key);
    const value = ownValue(result, key);
    if (!field) {
      if (was.has(key)) result = withKey(result, key, undefined);
    } else if (value === undefined ? !was.has(key) : isStaleCase(key, field, value)) {
      result = withKey(result, key, defaultValue(field));
    }
  }
  return result;

  /** A switch took another case, and the edit gave it no value of that case's own. */
  function isStaleCase(key: string, field: Field, value: Json): boolean {
    return (
      ownField(fields, key)?.kind === 'switch' &&
      !jsonEqual(was.get(key), field) &&
      jsonEqual(ownValue(before!, key), value)
    );
  }
}
