import { configIn } from '../model/linked-entries.js';
import type { Project } from '../model/project.js';
import { type Config, type NodeRecord } from '../model/record.js';
import { targetIn, type Scope, type Target } from '../model/target.js';

/** Every record with its scope. Templates come first: they hold most of a project's components. */
export function* allRecords(project: Project): Generator<[Scope, NodeRecord]> {
  for (const scope of [null, ...project.sceneIds]) {
    for (const record of project.tree(scope).values()) yield [scope, record];
  }
}

/** Where each name was last found, so that adding it to many actors searches once. */
const lastUsesIn = new WeakMap<Project, Map<string, Target>>();

/** The config of some use of a component in the project. */
export function findUse(project: Project, name: string): Config | undefined {
  const lastUses = lastUsesIn.get(project) ?? new Map<string, Target>();
  lastUsesIn.set(project, lastUses);
  const last = lastUses.get(name);
  const known = last && configIn(project.get(last)?.components, name);
  if (known) return known;
  for (const [scope, record] of allRecords(project)) {
    const config = configIn(record.components, name);
    if (!config) continue;
    lastUses.set(name, targetIn(scope, record.id));
    return config;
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
