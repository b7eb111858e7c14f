import type { FieldPath } from '../../../core/components/field-values.js';
import { isList, isObject, jsonEqual, ownValue, type Json } from '../../../core/model/json.js';
import { NO_CONFIG, type Config } from '../../../core/model/record.js';

export type Value = Json | undefined;
/** What the selected actors hold in one place, the first actor's first. */
export type Values = readonly Value[];
/** Gets one actor's value, and returns what takes its place. */
export type Edit = (old: Value) => Value;

/** A new value for one place inside another. Undefined removes the key or the item. */
export interface Patch {
  readonly path: FieldPath;
  readonly value: Value;
}

/** Gets one actor's value, and returns what changes in it. */
export type MakePatch = (old: Value) => Patch;

const derivations = new WeakMap<Values, Map<string, unknown>>();

/**
 * Works through a list of values once, however often the form is drawn. It may be 100,000 long.
 * `name` must identify what `make` computes.
 */
export function derive<Result>(values: Values, name: string, make: () => Result): Result {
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

export function isMixed({ values }: { readonly values: Values }): boolean {
  return derive(values, 'mixed', () => values.some((value) => !jsonEqual(value, values[0])));
}

export function asConfig(value: Value): Config {
  return isObject(value) ? value : NO_CONFIG;
}

export function asList(value: Value): readonly Json[] {
  return isList(value) ? value : [];
}

export function memberOf(config: Value, key: string): Value {
  return ownValue(asConfig(config), key);
}

/** The keys that every one of the values has, in the first one's order. */
export function sharedKeys(values: Values): string[] {
  return derive(values, 'keys', () =>
    Object.keys(asConfig(values[0])).filter((key) =>
      values.every((value) => memberOf(value, key) !== undefined),
    ),
  );
}
