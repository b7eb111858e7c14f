import { isObject, ownValue, withKey, type Json, type JsonObject } from './json.js';
import type { Project } from './project.js';
import type { NodeRecord } from './record.js';
import type { Target } from './target.js';

/** What can hold an extension's data: an actor, a template, a scene or the project itself. */
export type DataOwner = Target | { scene: string } | 'project';

/** A key, or a key and then the keys of the objects inside it. */
export type DataPath = string | readonly [string, ...string[]];

/** What a record or the project stores under a key that dacha ignores. A file may hold anything there. */
export function dataOf(holder: NodeRecord | Project | undefined, path: DataPath): Json | undefined {
  let value: Json | undefined =
    holder && ('layout' in holder ? holder.layout.rest : holder.settings);
  for (const key of typeof path === 'string' ? [path] : path) {
    value = isObject(value) ? ownValue(value, key) : undefined;
  }
  return value;
}

/** Makes the objects on the way to a value, and drops those that a removal leaves empty. */
export function withData(
  object: JsonObject,
  [key, ...inner]: readonly string[],
  value: Json | undefined,
): JsonObject {
  if (!inner.length) return withKey(object, key!, value);
  const old = ownValue(object, key!);
  const next = withData(isObject(old) ? old : {}, inner, value);
  return withKey(object, key!, Object.keys(next).length ? next : undefined);
}
