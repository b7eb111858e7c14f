import { jsonEqual, ownValue, withKey } from './json.js';
import type { Project } from './project.js';
import {
  configOf,
  findEntry,
  type ComponentEntry,
  type Config,
  type NodeRecord,
} from './record.js';

export function configIn(
  entries: readonly ComponentEntry[] | undefined,
  name: string,
): Config | undefined {
  const entry = entries && findEntry(entries, name);
  return entry && configOf(entry);
}

/** The config that the record's template, or base, has for a component. */
export function sourceConfig(
  project: Project,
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

/**
 * The fields of a linked entry that do not follow `source`; undefined for a whole override. A copy
 * that another tool has changed counts as own, because that is the value which the engine builds.
 */
export function ownFields(entry: ComponentEntry, source: Config | undefined): string[] | undefined {
  if (!source || !Array.isArray(entry.own)) return undefined;
  const listed = entry.own.filter((field) => typeof field === 'string');
  return [...new Set([...listed, ...differingKeys(configOf(entry), source)])];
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
