import type { Transaction } from '../document/transaction.js';
import type { Project } from '../model/project.js';
import type { NodeRecord } from '../model/record.js';
import { idOf, type Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { templateChain } from '../resolve/lineage.js';
import { applyLevels, type Override } from '../resolve/overrides.js';
import { isInheritedChild } from '../resolve/stand-ins.js';
import { apply, levelOf } from './apply.js';
import { locate, requireTemplateOf } from './lookup.js';
import { bulkOverrides } from './revert.js';

const keyOf = (override: Override): string => JSON.stringify(override);

/**
 * The target's overrides, each once. Children go first, so that references to them can go with the
 * fields that hold them. Applying one can bring more to light, so the list is read anew after each kind.
 */
function* overridesInTurn(project: Project, target: Target): Generator<Override> {
  const given = new Set<string>();
  while (project.get(target)) {
    const left = bulkOverrides(project, target).filter((override) => !given.has(keyOf(override)));
    const [batch] = [
      left.filter(({ kind }) => kind === 'addedChild'),
      left.filter(({ kind }) => kind === 'removedChild'),
      left,
    ].filter((overrides) => overrides.length);
    if (!batch) return;
    for (const override of batch) given.add(keyOf(override));
    yield* batch;
  }
}

/**
 * Tells the overrides that applying itself will cause: the link pass gives one to a child, to keep its
 * reference to another that has left the instance. The user did not ask to apply those.
 */
function sideEffectTest(project: Project, target: Target): (override: Override) => boolean {
  const [scope, root] = locate(project, target);
  const tree = project.tree(scope);
  const asked = new Set(bulkOverrides(project, target).map(keyOf));
  const inherited = new Set([root.id]);
  for (const id of inherited) {
    for (const child of tree.children(id))
      if (isInheritedChild(project, tree, child)) inherited.add(child.id);
  }
  return (override) => inherited.has(idOf(override.target)) && !asked.has(keyOf(override));
}

/** Each override goes to `templateId`'s branch, or as far toward it as it can. */
export function applyAll(tx: Transaction, target: Target, templateId?: string): void {
  const { project } = tx;
  const [, record] = locate(project, target);
  requireTemplateOf(project, record);
  const chain = templateChain(project, record.templateId);
  const reach = chain.slice(0, levelOf(chain, templateId, record) + 1);
  const isInReach = (level: NodeRecord): boolean =>
    reach.some(({ id }) => project.templates.isWithin(level.id, id));
  const isSideEffect = sideEffectTest(project, target);

  for (const override of overridesInTurn(project, target)) {
    const level = applyLevels(project, override).findLast(isInReach);
    try {
      if (level) apply(tx, override, level.id, true);
    } catch (error) {
      const isOutside = error instanceof ProjectError && error.key === 'refused.outsideReference';
      if (!isOutside || !isSideEffect(override)) throw error;
    }
  }
}
