import { rebaseEntries } from '../links/follow-components.js';
import {
  differingKeys,
  listedFields,
  staleFields,
  withFieldsFrom,
} from '../model/linked-entries.js';
import { configOf, findEntry, type ComponentEntry, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { comparedSource } from '../resolve/stand-ins.js';
import type { Transaction } from './transaction.js';

/**
 * A follower's entries after another writer's change, with the copies that it wrote taken from our
 * template. They were copied from that writer's, and ours may have been edited meanwhile.
 */
export function caughtUpEntries(
  tx: Transaction,
  scope: Scope,
  before: NodeRecord | undefined,
  record: NodeRecord,
  template: NodeRecord,
): readonly ComponentEntry[] {
  if (before?.templateId !== template.id)
    return rebaseEntries(tx, scope, record.components, template);
  return record.components.map((entry) => {
    const old = findEntry(before.components, entry.name);
    const source = entry !== old && comparedSource(tx.project, scope, record, entry.name);
    if (!source) return entry;
    const oldOwn = old && listedFields(old);
    const written = oldOwn && [...oldOwn, ...differingKeys(configOf(old), configOf(entry))];
    const fields = staleFields(entry, source).filter((field) => written?.includes(field) ?? true);
    return fields.length
      ? { ...entry, config: withFieldsFrom(configOf(entry), source, fields) }
      : entry;
  });
}
