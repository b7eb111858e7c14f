import {
  dataOf,
  type Field,
  type Json,
  type JsonObject,
  type NodeRecord,
} from '../../../core/index.js';
import { objectOf } from '../import/stored.js';

// A project may hold anything anywhere, so what an export reads passes through these.

export const numberOr = (value: Json | undefined, fallback: number): number =>
  typeof value === 'number' ? value : fallback;

export const textOr = (value: Json | undefined, fallback = ''): string =>
  typeof value === 'string' ? value : fallback;

const NOTHING: JsonObject = {};

/** What an import remembered of the map's own terms. It is empty for what was made here. */
export const importedAs = (record: NodeRecord | undefined): JsonObject =>
  objectOf(dataOf(record, 'tiled')) ?? NOTHING;

/** The field that describes a value, given the values beside it. */
export function settled(field: Field | undefined, siblings: JsonObject): Field | undefined {
  if (field?.kind === 'optional') return settled(field.item, siblings);
  if (field?.kind !== 'switch') return field;
  return settled(field.cases[String(siblings[field.on])] ?? field.otherwise, siblings);
}

/** The value under `key`, which is made and kept if there is none yet. */
export function kept<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key)!;
}
