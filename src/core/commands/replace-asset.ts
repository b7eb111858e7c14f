import { mapValues } from '../components/field-values.js';
import type { Field } from '../components/field.js';
import { allRecords } from '../components/uses.js';
import type { Transaction } from '../document/transaction.js';
import type { Json } from '../model/json.js';
import { configOf, type ComponentEntry, type Config } from '../model/record.js';
import { ProjectError } from '../project-error.js';

/** Text that is shown to players, or an id, only happens to read like a path. */
const HOLDS_PATHS: readonly (Field['kind'] | undefined)[] = ['asset', 'string', 'json', undefined];

/** Changes a file's path wherever it is stored. A template and its copies change alike. */
export function replaceAsset(tx: Transaction, from: string, to: string): void {
  if (!from || typeof to !== 'string') throw new ProjectError('refused.assetPath');
  const replace = (value: Json, field?: Field): Json =>
    mapValues(value, field, (item, itemField) =>
      item === from && HOLDS_PATHS.includes(itemField?.kind) ? to : item,
    );
  const replaceIn = (entry: ComponentEntry): ComponentEntry => {
    const fields = tx.components.get(entry.name)?.fields ?? {};
    const config = replace(configOf(entry), { kind: 'struct', fields }) as Config;
    return config === configOf(entry) ? entry : { ...entry, config };
  };
  for (const [scope, record] of allRecords(tx.project)) {
    const components = record.components.map(replaceIn);
    const isSame = components.every((entry, index) => entry === record.components[index]);
    if (!isSame) tx.put(scope, { ...record, components });
  }

  const { settings } = tx.project;
  const replaced = mapValues(settings, undefined, (item, _, path) =>
    item === from && path.at(-1) !== 'name' && path.at(-1) !== 'id' ? to : item,
  );
  if (replaced !== settings) tx.setSettings(replaced as Config);
}
