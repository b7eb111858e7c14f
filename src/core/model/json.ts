export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

/**
 * Never mutated once stored. Keys are users' text, so read them with `ownValue` and write them with
 * a spread or `Object.fromEntries`, which treat `__proto__` as any other key.
 */
export interface JsonObject {
  readonly [key: string]: Json;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is readonly Json[] {
  return Array.isArray(value);
}

export function ownValue(object: JsonObject, key: string): Json | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** A copy with `key` set in its old position, or left out when `value` is undefined. */
export function withKey(object: JsonObject, key: string, value: Json | undefined): JsonObject {
  if (value !== undefined) return { ...object, [key]: value };
  return Object.fromEntries(Object.entries(object).filter(([other]) => other !== key));
}

/** Deep equality that ignores key order. */
export function jsonEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isList(a)) {
    return isList(b) && a.length === b.length && a.every((item, i) => jsonEqual(item, b[i]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => jsonEqual(a[key], ownValue(b, key)))
  );
}

/** Several times faster than `structuredClone` on the small objects that configs are. */
export function cloneJson<T extends Json>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  if (isList(value)) return value.map(cloneJson) as Json as T;
  const copy: Record<string, Json> = { ...(value as JsonObject) };
  for (const key in copy) {
    if (typeof copy[key] === 'object') copy[key] = cloneJson(copy[key] as Json);
  }
  return copy as T;
}

/** The objects in a list. Anything else, including a value that is no list, gives none. */
export function objectsIn(value: Json | undefined): JsonObject[] {
  return isList(value) ? value.filter(isObject) : [];
}
