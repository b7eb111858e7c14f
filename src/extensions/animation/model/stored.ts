// The stored form of an Animatable. Edits copy what they do not touch, unknown keys included.

import { createId, type Json, type JsonObject } from '../../../core/index.js';

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const objectAt = (holder: JsonObject, key: string): JsonObject =>
  isObject(holder[key]) ? holder[key] : {};

/** A list of objects, index for index with the stored one. */
export function listAt(holder: JsonObject, key: string): JsonObject[] {
  const list = holder[key];
  return Array.isArray(list) ? list.map((item: Json) => (isObject(item) ? item : {})) : [];
}

export type Edit<Value> = (value: Value) => Value;

export function withList(holder: JsonObject, key: string, edit: Edit<JsonObject[]>): JsonObject {
  return { ...holder, [key]: edit(listAt(holder, key)) };
}

export function withItem(
  holder: JsonObject,
  key: string,
  index: number,
  edit: Edit<JsonObject>,
): JsonObject {
  return withList(holder, key, (items) =>
    items.map((item, at) => (at === index ? edit(item) : item)),
  );
}

/** A copy of a state, a frame or any other part, with new ids throughout. */
export function withNewIds(part: JsonObject): JsonObject {
  const renew = (value: Json): Json =>
    Array.isArray(value) ? value.map(renew) : isObject(value) ? withNewIds(value) : value;
  const entries = Object.entries(part).map(([key, value]) => {
    // What a frame sets is the game's data, whatever keys it has.
    return [key, key === 'id' ? createId() : key === 'value' ? value : renew(value)];
  });
  return Object.fromEntries(entries) as JsonObject;
}

/** Undefined takes the path out of the frame. */
export function withValue(frame: JsonObject, path: string, value: Json | undefined): JsonObject {
  return withList(frame, 'fields', (fields) => {
    if (value === undefined) return fields.filter(({ name }) => name !== path);
    const typed = { name: path, type: Array.isArray(value) ? 'array' : typeof value, value };
    // Where a frame repeats a path, the last one counts.
    const index = fields.findLastIndex(({ name }) => name === path);
    if (index < 0) return [...fields, { id: createId(), ...typed }];
    return fields.with(index, { ...fields[index], ...typed });
  });
}

export const newFrame = (): JsonObject => ({ id: createId(), fields: [] });

export function newState(name: string, frames: JsonObject[]): JsonObject {
  const timeline = { frames, looped: true };
  return { id: createId(), name, type: 'individual', speed: 1, timeline, transitions: [] };
}
