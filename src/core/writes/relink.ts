import type { Transaction } from '../document/transaction.js';
import { configIn, differingKeys, listedFields, wholeEntry } from '../model/linked-entries.js';
import { findEntry, type ComponentEntry, type Config, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { builtComponents } from '../resolve/build.js';
import { withStandIns } from '../resolve/stand-ins.js';

export interface RelinkOptions {
  /** Gives it a whole Transform, as placing does. */
  readonly placed?: boolean;
  /** Keeps whole overrides whole and own fields own, even where they equal the new template's. */
  readonly keepOverrides?: boolean;
  /** What it must go on building, when the project can no longer tell. */
  readonly built?: ReadonlyMap<string, Config>;
}

/** Has a record follow another template, or none, with the overrides that build the same. */
export function relinkKeepingBuilt(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  template: NodeRecord | undefined,
  { placed, keepOverrides, built = builtComponents(tx.project, scope, record) }: RelinkOptions = {},
): void {
  const components = [...built].flatMap(([name, config]): ComponentEntry | [] => {
    const stored = findEntry(record.components, name);
    const entry = { ...stored, name, config };
    const source = template && configIn(template.components, name);
    const kept = keepOverrides && stored ? listedFields(stored) : [];
    if (!source || !kept || (placed && name === 'Transform')) return wholeEntry(entry);
    const differing = differingKeys(config, withStandIns(tx.project, scope, source, config));
    const own = [...new Set([...kept, ...differing])];
    const isNeeded = own.length || scope === null || differingKeys(config, source).length;
    return isNeeded ? { ...entry, own } : [];
  });
  tx.put(scope, { ...record, templateId: template?.id, components });
}
