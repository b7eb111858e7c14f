import { ProjectBefore } from '../document/project-before.js';
import type { Transaction } from '../document/transaction.js';
import { disturbedHolders, mayDisturb, type Holder } from '../references/disturbed.js';
import { ReferenceReader } from '../references/reference-reader.js';
import { builtComponents } from '../resolve/build.js';
import { followTemplates } from './follow-templates.js';
import { recallHolding, type Holding } from './holding.js';
import { markKinds } from './mark-kinds.js';
import type { IsSettled } from './pass.js';
import { repoint } from './repoint.js';

/**
 * Makes each reference to an actor, a template or a child go on meaning what it meant, where that is
 * still there. In a scene it also gives each copy the ids of its own children, since dacha remaps none.
 */
export function keepReferences(tx: Transaction, isSettled: IsSettled): void {
  const { project, components, unlinked } = tx;
  if (!mayDisturb(unlinked)) return;
  const past = new ProjectBefore(project, unlinked);
  const holders = disturbedHolders(project, past, components, unlinked);
  if (!holders.length) return;
  const before = new ReferenceReader(past, components);
  const now = new ReferenceReader(project, components);

  const recall = ([scope, holder]: Holder): Holding[] =>
    Array.from(builtComponents(project, scope, holder), ([component, config]) =>
      recallHolding(before, now, scope, holder, component, config),
    ).filter((holding) => holding !== undefined);
  const keep = (holding: Holding): void => {
    markKinds(tx, now, holding);
    // The marks that led to a value are of no use once it is replaced.
    if (repoint(tx, now, holding)) markKinds(tx, now, holding);
    if (holding.scope === null) followTemplates(tx);
  };

  const unsettled = holders.filter(([scope, { id }]) => !isSettled(scope, id));
  unsettled
    .filter(([, , isAside]) => !isAside)
    .flatMap(recall)
    .forEach(keep);
  unsettled
    .filter(([scope, holder, isAside]) => isAside && project.tree(scope).get(holder.id) !== holder)
    .flatMap(recall)
    .forEach(keep);
}
