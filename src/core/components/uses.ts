import type { Project } from '../model/project.js';
import { configOf, findEntry, type Config, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';

/** Every record with its scope. Templates come first: they hold most of a project's components. */
export function* allRecords(project: Project): Generator<[Scope, NodeRecord]> {
  for (const scope of [null, ...project.sceneIds]) {
    for (const record of project.tree(scope).values()) yield [scope, record];
  }
}

/** Where each name was last found, so that adding it to many actors searches once. */
const lastUses = new WeakMap<Project, Map<string, [Scope, string]>>();

/** The config of some use of a component in the project. */
export function findUse(project: Project, name: string): Config | undefined {
  const uses = lastUses.get(project) ?? new Map<string, [Scope, string]>();
  lastUses.set(project, uses);
  const last = uses.get(name);
  const known = last && findEntry(project.tree(last[0]).get(last[1])?.components ?? [], name);
  if (known) return configOf(known);
  for (const [scope, record] of allRecords(project)) {
    const entry = findEntry(record.components, name);
    if (!entry) continue;
    uses.set(name, [scope, record.id]);
    return configOf(entry);
  }
  return undefined;
}

/** Every component name that a template or an actor holds. It reads the whole project. */
export function componentNamesIn(project: Project): Set<string> {
  const names = new Set<string>();
  for (const [, record] of allRecords(project)) {
    for (const entry of record.components) names.add(entry.name);
  }
  return names;
}
