import { configIn } from '../model/linked-entries.js';
import { configOf, type Config, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import type { ProjectReader } from '../model/tree-reader.js';
import { IDENTITY, localMatrix, multiply, type Matrix } from './matrix.js';

/** A template holds all its components itself, base or not: the engine knows nothing of bases. */
function templateUnder(
  project: ProjectReader,
  scope: Scope,
  record: NodeRecord,
): NodeRecord | undefined {
  return scope === null ? undefined : project.templates.get(record.templateId);
}

/** The config that the engine builds: the record's own, whole, or else its template's. */
export function builtComponent(
  project: ProjectReader,
  scope: Scope,
  record: NodeRecord,
  name: string,
): Config | undefined {
  return (
    configIn(record.components, name) ??
    configIn(templateUnder(project, scope, record)?.components, name)
  );
}

/** Every config that the engine builds, by name, the template's first. */
export function builtComponents(
  project: ProjectReader,
  scope: Scope,
  record: NodeRecord,
): Map<string, Config> {
  const built = new Map<string, Config>();
  for (const entry of templateUnder(project, scope, record)?.components ?? []) {
    built.set(entry.name, configOf(entry));
  }
  for (const entry of record.components) built.set(entry.name, configOf(entry));
  return built;
}

/** Walks up to the root. Null, the parent of a root, gives the identity. */
export function worldMatrixOf(project: ProjectReader, scope: Scope, id: string | null): Matrix {
  const record = project.tree(scope).get(id);
  if (!record) return IDENTITY;
  return multiply(
    worldMatrixOf(project, scope, record.parentId),
    localMatrix(builtComponent(project, scope, record, 'Transform')),
  );
}
