import type { ReferenceKind } from '../components/references.js';
import { configOf, type ComponentEntry, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { findReferencedRecord } from '../resolve/actor-reference.js';
import { builtComponents } from '../resolve/build.js';
import { writeConfig } from './edit-components.js';
import { followersOf } from './lookup.js';
import type { Transaction } from './transaction.js';

/**
 * The entries with each reference of the given kinds pointed where `redirect` says, if it does.
 * Fields that are copies of a template's change only if that template's do (`withCopies`).
 */
export function redirectEntries(
  tx: Transaction,
  entries: readonly ComponentEntry[],
  redirect: (id: string) => string | undefined,
  kinds: readonly ReferenceKind[],
  withCopies = false,
): readonly ComponentEntry[] {
  return entries.map((entry) => {
    const { name, own } = entry;
    const config = tx.components.mapReferences(name, configOf(entry), (value, kind, [field]) => {
      const isCopy = Array.isArray(own) && !own.includes(field);
      return kinds.includes(kind) && (withCopies || !isCopy) ? (redirect(value) ?? value) : value;
    });
    return config === configOf(entry) ? entry : { ...entry, config };
  });
}

/**
 * Runs `edit`, which cuts links to templates. Each actor reference that went through such a link,
 * in `holders` or in what follows them, is then pointed straight at the record that it meant.
 */
export function keepingReferences(
  tx: Transaction,
  holderScope: Scope,
  holders: readonly NodeRecord[],
  edit: () => void,
): void {
  const { project } = tx;
  const meanings: [Scope, string, Map<string, string | undefined>][] = [];
  // A template comes before its followers, most of which mending it mends too.
  const queue = new Map(holders.map((holder) => [holder, holderScope]));
  for (const [holder, scope] of queue) {
    const meant = new Map<string, string | undefined>();
    for (const [name, config] of builtComponents(project, scope, holder)) {
      tx.components.mapReferences(name, config, (value, kind) => {
        if (kind === 'actor')
          meant.set(value, findReferencedRecord(project, scope, holder, value)?.id);
        return value;
      });
    }
    if (meant.size) meanings.push([scope, holder.id, meant]);
    if (scope !== null) continue;
    for (const [where, follower] of followersOf(project, holder.id)) queue.set(follower, where);
  }

  edit();

  for (const [scope, id, meant] of meanings) {
    const tree = project.tree(scope);
    if (!tree.has(id)) continue;
    for (const [name, config] of builtComponents(project, scope, tree.get(id)!)) {
      const holder = tree.get(id)!;
      const next = tx.components.mapReferences(name, config, (value, kind) => {
        const meantId = kind === 'actor' ? meant.get(value) : undefined;
        if (meantId === undefined || !tree.has(meantId)) return value;
        return findReferencedRecord(project, scope, holder, value)?.id === meantId
          ? value
          : meantId;
      });
      if (next !== config) writeConfig(tx, scope, holder, name, next);
    }
  }
}
