import { findEntry, type ComponentEntry, type NodeRecord } from '../model/record.js';
import type { Scope } from '../model/target.js';
import { builtComponents } from '../resolve/build.js';
import { configIn, differingKeys, wholeEntry } from '../model/linked-entries.js';
import type { Transaction } from './transaction.js';

export interface RelinkOptions {
  /** Gives it a whole Transform, as placing does. */
  readonly placed?: boolean;
  /** Keeps whole overrides whole and own fields own, even where they equal the new template's. */
  readonly keepOverrides?: boolean;
}

/** Has a record follow another template, or none, with the overrides that build the same. */
export function relinkKeepingBuilt(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  template: NodeRecord | undefined,
  { placed, keepOverrides }: RelinkOptions = {},
): void {
  const built = builtComponents(tx.project, scope, record);
  const components = [...built].flatMap(([name, config]): ComponentEntry | [] => {
    const stored = findEntry(record.components, name);
    const entry = { ...stored, name, config };
    const source = template && configIn(template.components, name);
    const staysWhole = keepOverrides && stored && !Array.isArray(stored.own);
    if (!source || staysWhole || (placed && name === 'Transform')) return wholeEntry(entry);
    const kept = (keepOverrides && stored?.own) || [];
    const own = [...new Set([...kept, ...differingKeys(config, source)])];
    return own.length || scope === null ? { ...entry, own } : [];
  });
  tx.put(scope, { ...record, templateId: template?.id, components });
}
