import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import { compareSiblings } from '../model/sibling-order.js';
import { idOf, scopeOf, type Scope, type Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import type { Located } from '../resolve/lineage.js';

export function checkName(name: string): string {
  if (typeof name !== 'string' || !name.trim()) throw new ProjectError('refused.emptyName');
  return name;
}

export function requireScene(project: Project, id: string): NodeRecord {
  const scene = project.scenes.get(id);
  if (!scene) throw new ProjectError('refused.noScene', { id });
  return scene;
}

export function requireRecord(project: Project, scope: Scope, id: string): NodeRecord {
  if (scope !== null) requireScene(project, scope);
  const record = project.tree(scope).get(id);
  if (record) return record;
  throw new ProjectError(scope === null ? 'refused.noTemplate' : 'refused.noActor', { id });
}

/** Checks that a place to put records exists. Null is the top of the tree. */
export function requireParent(project: Project, scope: Scope, parentId: string | null): void {
  if (parentId !== null) requireRecord(project, scope, parentId);
  else if (scope !== null) requireScene(project, scope);
}

export function locate(project: Project, target: Target): Located {
  const scope = scopeOf(target);
  return [scope, requireRecord(project, scope, idOf(target))];
}

/** The template that a record follows. Throws when it follows none, or a missing one. */
export function requireTemplateOf(project: Project, record: NodeRecord): NodeRecord {
  if (!record.templateId) throw new ProjectError('refused.notInstance', { name: record.name });
  return requireRecord(project, null, record.templateId);
}

/** The targets that lie under no other, once each, in the order that their trees list them. */
export function outermost(project: Project, targets: Iterable<Target>): Located[] {
  const byScope = new Map<Scope, Set<NodeRecord>>();
  for (const target of targets) {
    const [scope, record] = locate(project, target);
    byScope.set(scope, (byScope.get(scope) ?? new Set()).add(record));
  }
  return [...byScope].flatMap(([scope, records]) =>
    Array.from(records, (record) => [record, ...project.tree(scope).ancestors(record)].reverse())
      .filter((path) => path.findIndex((record) => records.has(record)) === path.length - 1)
      .sort((a, b) => {
        const fork = a.findIndex((record, depth) => record !== b[depth]);
        return compareSiblings(a[fork]!, b[fork]!);
      })
      .map((path): Located => [scope, path.at(-1)!]),
  );
}
