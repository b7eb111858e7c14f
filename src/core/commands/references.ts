import { configOf, type ComponentEntry, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { findReferencedRecord } from '../resolve/actor-reference.js';
import { builtComponents } from '../resolve/build.js';
import { writeConfig } from './edit-components.js';
import type { Transaction } from './transaction.js';

export type ReferenceKind = 'actor' | 'template' | 'asset' | 'unknown';

/**
 * The entries with each reference of the given kinds to one of `ids`' keys pointed at its value.
 * Fields that are copies of a template's change only if that template's do (`withCopies`).
 */
export function redirectEntries(
  tx: Transaction,
  entries: readonly ComponentEntry[],
  ids: ReadonlyMap<string, string>,
  kinds: readonly ReferenceKind[],
  withCopies = false,
): readonly ComponentEntry[] {
  return entries.map((entry) => {
    const { name, own } = entry;
    const config = tx.components.mapReferences(name, configOf(entry), (value, kind, [field]) => {
      const isCopy = Array.isArray(own) && !own.includes(field);
      return kinds.includes(kind) && (withCopies || !isCopy) ? (ids.get(value) ?? value) : value;
    });
    return config === configOf(entry) ? entry : { ...entry, config };
  });
}

/**
 * Runs `edit`, which cuts links to templates. Each actor reference in `holders` that went through
 * such a link is then pointed straight at the record that it meant.
 */
export function keepingReferences(
  tx: Transaction,
  scope: Scope,
  holders: readonly NodeRecord[],
  edit: () => void,
): void {
  const { project } = tx;
  const tree = project.tree(scope);
  const meanings = holders.map((holder) => {
    const meant = new Map<string, string | undefined>();
    for (const [name, config] of builtComponents(project, scope, holder)) {
      tx.components.mapReferences(name, config, (value, kind) => {
        if (kind === 'actor')
          meant.set(value, findReferencedRecord(project, scope, holder, value)?.id);
        return value;
      });
    }
    return meant;
  });

  edit();

  holders.forEach(({ id }, index) => {
    const meant = meanings[index]!;
    if (!meant.size || !tree.has(id)) return;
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
  });
}
