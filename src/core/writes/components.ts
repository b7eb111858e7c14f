import type { Transaction } from '../document/transaction.js';
import { jsonEqual } from '../model/json.js';
import { differingKeys, listedFields, sourceConfig, withEntry } from '../model/linked-entries.js';
import {
  configOf,
  findEntry,
  type ComponentEntry,
  type Config,
  type NodeRecord,
} from '../model/record.js';
import type { Scope } from '../model/target.js';

export function setComponents(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  components: readonly ComponentEntry[],
): void {
  if (!jsonEqual(record.components, components)) tx.put(scope, { ...record, components });
}

export function setEntry(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  name: string,
  entry: ComponentEntry | undefined,
): void {
  setComponents(tx, scope, record, withEntry(record.components, name, entry));
}

/**
 * Makes the record build `config`. A whole override stays whole. In an inherited or linked
 * component, the fields that change become own, and so do the `claimed` ones.
 */
export function writeConfig(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  name: string,
  config: Config,
  claimed: readonly string[] = [],
): void {
  const source = sourceConfig(tx.project, record, name);
  const stored = findEntry(record.components, name);
  const entry = stored ?? { name, config: source, ...(source && { own: [] }) };
  const listed = source && listedFields(entry);
  if (!listed) return setEntry(tx, scope, record, name, { ...entry, config });
  const own = [...new Set([...listed, ...claimed, ...differingKeys(config, configOf(entry))])];
  if (own.length || scope === null) setEntry(tx, scope, record, name, { ...entry, config, own });
}

/** Drops the record's override, so that it builds its template's component, or none. */
export function dropOverride(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  name: string,
): void {
  const config = sourceConfig(tx.project, record, name);
  const inherited = config && { ...findEntry(record.components, name), name, config, own: [] };
  setEntry(tx, scope, record, name, scope === null ? inherited : undefined);
}
