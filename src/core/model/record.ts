import { isObject, ownValue, withKey, type JsonObject } from './json.js';

/** A component's fields, as stored. */
export type Config = JsonObject;

/** An item of a `components` list, as stored. Unknown keys ride along. */
export interface ComponentEntry {
  readonly name: string;
  /** Read it with `configOf`: a damaged file may hold anything here. */
  readonly config?: Config;
  /** The fields that do not follow the template. Without it, the entry replaces it whole. */
  readonly own?: readonly string[];
  /** What ids in fields with no definition refer to, where the project alone would say otherwise. */
  readonly refs?: Readonly<Record<string, string>>;
}

/** How the file spelled a record, so that saving writes it back the same way. */
export interface Layout {
  readonly keys: readonly string[];
  /** Unknown keys, and known ones whose stored value the record cannot hold. */
  readonly rest: JsonObject;
}

/** An actor, a template or a scene. Records are immutable: an edit replaces one. */
export interface NodeRecord {
  /** Unique in its tree. Differs from `storedId` only where a file repeats or omits an id. */
  readonly id: string;
  /** Empty when the file gives none; see `displayName`. */
  readonly name: string;
  readonly parentId: string | null;
  /** A fractional index among siblings, so that an insertion touches no other record. */
  readonly order: string;
  /** The template it follows: `templateId` in a stored actor, `base` in a stored template. */
  readonly templateId: string | undefined;
  readonly components: readonly ComponentEntry[];
  readonly layout: Layout;
}

export const NO_CONFIG: Config = Object.freeze({});
export const NO_COMPONENTS: readonly ComponentEntry[] = Object.freeze([]);
export const NODE_LAYOUT: Layout = { keys: ['id', 'name', 'components', 'children'], rest: {} };
export const SCENE_LAYOUT: Layout = { keys: ['id', 'name', 'actors'], rest: {} };

export function configOf(entry: ComponentEntry): Config {
  return isObject(entry.config) ? entry.config : NO_CONFIG;
}

/** Where a list names a component twice, the engine builds the last. */
export function findEntry(
  entries: readonly ComponentEntry[],
  name: string,
): ComponentEntry | undefined {
  for (let i = entries.length - 1; i >= 0; i--) {
    if (entries[i]!.name === name) return entries[i];
  }
  return undefined;
}

export function storedId(record: NodeRecord): string {
  const id = ownValue(record.layout.rest, 'id');
  return typeof id === 'string' && id ? id : record.id;
}

export function displayName(record: NodeRecord): string {
  return record.name || storedId(record);
}

/**
 * The layout with an id of its own and both lists, as a new record's has; the same object when it
 * has them already. dacha cannot load a template without its lists.
 */
export function completeLayout(layout: Layout, needed = ['id', 'components', 'children']): Layout {
  const { keys, rest } = layout;
  if (needed.every((key) => keys.includes(key) && !Object.hasOwn(rest, key))) return layout;
  return {
    keys: [...new Set([...keys, ...needed])],
    rest: needed.reduce((others, key) => withKey(others, key, undefined), rest),
  };
}
