import type { Transaction } from '../document/transaction.js';
import {
  inheritedEntry,
  listedFields,
  staleFields,
  wholeEntry,
  withFieldsFrom,
} from '../model/linked-entries.js';
import { configOf, findEntry, type ComponentEntry, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { comparedSource } from '../resolve/stand-ins.js';
import { setEntry } from '../writes/components.js';
import { requireTemplateOf } from './lookup.js';

/**
 * Ends a difference between a copy and its template that another tool made. `follow` takes the
 * template's values, and `keep` makes the copy's its own.
 */
export function settleCopy(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  component: string,
  how: 'follow' | 'keep',
): void {
  const inherited = findEntry(requireTemplateOf(tx.project, record).components, component);
  const entry = findEntry(record.components, component);
  const source = comparedSource(tx.project, scope, record, component);
  const listed = entry && listedFields(entry);
  const store = (next: ComponentEntry | undefined): void =>
    setEntry(tx, scope, record, component, next);

  if (!entry && inherited && scope === null && how === 'follow') store(inheritedEntry(inherited));
  if (!entry || !listed) return;
  if (!source) return store(how === 'keep' || listed.length ? wholeEntry(entry) : undefined);
  const stale = staleFields(entry, source);
  if (how === 'keep') store({ ...entry, own: [...listed, ...stale] });
  else store({ ...entry, config: withFieldsFrom(configOf(entry), source, stale) });
}
