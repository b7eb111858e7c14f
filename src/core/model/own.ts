import { comparedSource, isInheritedChild } from '../resolve/stand-ins.js';
import { jsonEqual, type JsonObject } from './json.js';
import { listedFields, sourceConfig, staleFields } from './linked-entries.js';
import { configOf, findEntry, type Config, type NodeRecord } from './record.js';
import type { Scope } from './target.js';
import type { ProjectReader } from './tree-reader.js';

// What is a record's own: all that its author decided. The rest follows from its template, and the
// link pass can make it again, so two writers never have to agree on it.

/** A component as a record builds it. */
export interface OwnComponent {
  readonly config: Config;
  /** The fields that do not follow the template. Undefined when the whole component is its own. */
  readonly own: readonly string[] | undefined;
}

/** Undefined where the record builds no such component. */
export function ownComponent(
  project: ProjectReader,
  scope: Scope,
  record: NodeRecord,
  name: string,
): OwnComponent | undefined {
  const entry = findEntry(record.components, name);
  const source = sourceConfig(project, record, name);
  if (!entry) return source && { config: source, own: [] };
  const config = configOf(entry);
  const listed = source && listedFields(entry);
  if (!listed) return { config, own: undefined };
  // A copy that another tool has changed is what the engine builds, so it counts as own.
  const isCurrent = staleFields(entry, source).length === 0;
  const stale = isCurrent ? [] : staleFields(entry, comparedSource(project, scope, record, name)!);
  return { config, own: [...listed, ...stale] };
}

export function ownsField(component: OwnComponent | undefined, field: string): boolean {
  return !!component && (component.own?.includes(field) ?? true);
}

export function ownsAnyField(component: OwnComponent | undefined): boolean {
  return !!component && component.own?.length !== 0;
}

/** False for a copy of a child template that still has that template's name. */
export function ownsName(project: ProjectReader, scope: Scope, record: NodeRecord): boolean {
  const template = project.templates.get(record.templateId);
  const isVariant = scope === null && record.parentId === null;
  return !template || template.parentId === null || isVariant || template.name !== record.name;
}

/** False for a child that came with its parent's template, and is where that template has it. */
export function ownsPlace(project: ProjectReader, scope: Scope, record: NodeRecord): boolean {
  return !isInheritedChild(project, project.tree(scope), record);
}

const FORMAT_KEYS = ['id', 'name', 'templateId', 'base', 'components', 'children', 'actors'];

export const isDataKey = (key: string): boolean => !FORMAT_KEYS.includes(key);

/** The keys of a record that dacha's format does not have, such as an extension's. Nothing inherits them. */
export function ownData({ layout }: NodeRecord): JsonObject {
  return Object.fromEntries(Object.entries(layout.rest).filter(([key]) => isDataKey(key)));
}

/** Whether the record is only there because its parent's template has such a child. */
export function ownsNothing(project: ProjectReader, scope: Scope, record: NodeRecord): boolean {
  return (
    !ownsPlace(project, scope, record) &&
    !ownsName(project, scope, record) &&
    jsonEqual(ownData(record), {}) &&
    !record.components.some(({ name }) => ownsAnyField(ownComponent(project, scope, record, name)))
  );
}
