import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { builtComponents } from '../resolve/build.js';
import { templateChain } from '../resolve/lineage.js';
import { isInheritedChild } from '../resolve/stand-ins.js';
import { relinkKeepingBuilt } from '../writes/relink.js';
import type { Transaction } from '../document/transaction.js';

/** The template that was nested at the place which `chain` stands for, if one was. */
function nestedSource(project: Project, chain: NodeRecord[]): NodeRecord | undefined {
  return chain.find(
    (_, i) => i > 0 && !isInheritedChild(project, project.templates, chain[i - 1]!),
  );
}

function unpackBranch(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  wanted: NodeRecord | undefined,
  placed: boolean,
): void {
  const { project } = tx;
  const tree = project.tree(scope);
  const inherited = tree
    .children(record.id)
    .filter((child) => isInheritedChild(project, tree, child));
  // An instance cannot lack a component of its template.
  const built = builtComponents(project, scope, record);
  const template = wanted?.components.every(({ name }) => built.has(name)) ? wanted : undefined;
  const plans = inherited.map((child) => {
    const chain = templateChain(project, child.templateId);
    const carried = template && chain.find(({ parentId }) => parentId === template.id);
    return [child, carried ?? nestedSource(project, chain), !carried] as const;
  });
  relinkKeepingBuilt(tx, scope, record, template, { placed, keepOverrides: true });
  for (const plan of plans) unpackBranch(tx, scope, ...plan);
}

/** Cuts the link of an instance or a variant. Templates nested in it stay instances. */
export function unpack(tx: Transaction, scope: Scope, record: NodeRecord): void {
  if (!record.templateId) throw new ProjectError('refused.notInstance', { name: record.name });
  unpackBranch(tx, scope, record, undefined, true);
}
