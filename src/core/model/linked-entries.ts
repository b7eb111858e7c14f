import { jsonEqual, ownValue, withKey } from './json.js';
import {
  configOf,
  findEntry,
  type ComponentEntry,
  type Config,
  type NodeRecord,
} from './record.js';
import type { ProjectReader } from './tree-reader.js';

export function configIn(
  entries: readonly ComponentEntry[] | undefined,
  name: string,
): Config | undefined {
  const entry = entries && findEntry(entries, name);
  return entry && configOf(entry);
}

/** The config that the record's template, or base, has for a component. */
export function sourceConfig(
  project: ProjectReader,
  record: NodeRecord,
  name: string,
): Config | undefined {
  return configIn(project.templates.get(record.templateId)?.components, name);
}

/** Keys that have another value in the two, or that only one has. */
export function differingKeys(a: Config, b: Config): string[] {
  return Object.keys({ ...a, ...b }).filter(
    (key) => !jsonEqual(ownValue(a, key), ownValue(b, key)),
  );
}

/** The fields that a linked entry lists as its own; undefined for a whole override. */
export function listedFields({ own }: ComponentEntry): string[] | undefined {
  return Array.isArray(own) ? own.filter((field) => typeof field === 'string') : undefined;
}

/** The copies in a linked entry that do not match `source`, because another tool changed either. */
export function staleFields(entry: ComponentEntry, source: Config): string[] {
  const listed = listedFields(entry);
  if (!listed) return [];
  return differingKeys(configOf(entry), source).filter((field) => !listed.includes(field));
}

/**
 * The fields of a linked entry that do not follow `source`; undefined for a whole override. Stale
 * copies are among them, because those are the values that the engine builds.
 */
export function ownFields(entry: ComponentEntry, source: Config | undefined): string[] | undefined {
  const listed = source && listedFields(entry);
  return listed && [...new Set([...listed, ...staleFields(entry, source)])];
}

/** `config` with the given fields as `from` has them. Those that `from` lacks are left out. */
export function withFieldsFrom(config: Config, from: Config, fields: readonly string[]): Config {
  return fields.reduce((merged, field) => withKey(merged, field, ownValue(from, field)), config);
}

/** How a template with a base stores a component that it only inherits. */
export function inheritedEntry(source: ComponentEntry): ComponentEntry {
  return { name: source.name, config: configOf(source), own: [] };
}

export function wholeEntry(entry: ComponentEntry): ComponentEntry {
  const copy = { ...entry };
  delete copy.own;
  return copy;
}

/** Puts `entry` in its namesake's place or at the end. Undefined removes every entry of the name. */
export function withEntry(
  entries: readonly ComponentEntry[],
  name: string,
  entry: ComponentEntry | undefined,
): readonly ComponentEntry[] {
  if (!entry) return entries.filter((other) => other.name !== name);
  const index = entries.findLastIndex((other) => other.name === name);
  return index < 0 ? [...entries, entry] : entries.with(index, entry);
}
