import { visibleFields } from '../components/field-values.js';
import type { Transaction } from '../document/transaction.js';
import { jsonEqual } from '../model/json.js';
import {
  configIn,
  differingKeys,
  listedFields,
  ownFields,
  wholeEntry,
  withEntry,
  withFieldsFrom,
} from '../model/linked-entries.js';
import {
  configOf,
  findEntry,
  type ComponentEntry,
  type Config,
  type NodeRecord,
} from '../model/record.js';
import type { Scope } from '../model/target.js';
import { withStandIns } from '../resolve/stand-ins.js';
import { setComponents } from '../writes/components.js';

/** How one component of a template changed. */
export interface SourceChange {
  readonly name: string;
  readonly before: Config | undefined;
  readonly after: Config | undefined;
}

export function sourceChanges(
  before: readonly ComponentEntry[],
  after: readonly ComponentEntry[],
): SourceChange[] {
  if (before === after) return [];
  return [...new Set([...before, ...after].map(({ name }) => name))]
    .map((name) => ({ name, before: configIn(before, name), after: configIn(after, name) }))
    .filter((change) => !jsonEqual(change.before, change.after));
}

/** A copy that did not match its source keeps its value: the user decides, under Problems. */
function followEntry(
  tx: Transaction,
  scope: Scope,
  entry: ComponentEntry,
  { name, before, after }: SourceChange,
): ComponentEntry | undefined {
  const listed = listedFields(entry);
  if (!listed || !before) return entry;
  const old = configOf(entry);
  const kept = ownFields(entry, withStandIns(tx.project, scope, before, old))!;
  if (!after) return kept.length ? wholeEntry(entry) : undefined;
  if (!kept.length && jsonEqual(old, before)) return { ...entry, config: after };

  const followed = differingKeys(before, after).filter((field) => !kept.includes(field));
  const followedConfig = withFieldsFrom(old, after, followed);
  // A template that turns circle drops its size, which an instance that stays rectangle still needs.
  const shows = (config: Config, field: string): boolean =>
    visibleFields(tx.components.get(name)?.fields ?? {}, config).has(field);
  const stillNeeded = followed.filter(
    (field) => !Object.hasOwn(after, field) && shows(followedConfig, field) && !shows(after, field),
  );
  const config = withFieldsFrom(followedConfig, old, stillNeeded);
  const next = { ...entry, config, own: [...listed, ...stillNeeded] };
  return jsonEqual(next, entry) ? entry : next;
}

/** A follower's entries once its template has changed. The same list when nothing follows. */
export function followChanges(
  tx: Transaction,
  scope: Scope,
  entries: readonly ComponentEntry[],
  changes: readonly SourceChange[],
): readonly ComponentEntry[] {
  for (const change of changes) {
    const { name, before, after } = change;
    const entry = findEntry(entries, name);
    if (entry) {
      const next = followEntry(tx, scope, entry, change);
      if (next !== entry) entries = withEntry(entries, name, next);
    } else if (scope === null && after && !before) {
      entries = [...entries, { name, config: after, own: [] }];
    }
  }
  return entries;
}

/** The entries made to follow `template`, when what they were copied from is not known. */
export function rebaseEntries(
  tx: Transaction,
  scope: Scope,
  entries: readonly ComponentEntry[],
  template: NodeRecord,
): readonly ComponentEntry[] {
  const names = new Set([...entries, ...template.components].map(({ name }) => name));
  const changes = Array.from(names, (name) => {
    const before = configIn(entries, name);
    const source = configIn(template.components, name);
    return {
      name,
      before,
      after: source && before ? withStandIns(tx.project, scope, source, before) : source,
    };
  });
  return followChanges(tx, scope, entries, changes);
}

/** Brings a template's edited components to the records that hold copies of them. */
export function followComponents(tx: Transaction, before: NodeRecord, after: NodeRecord): void {
  const changes = sourceChanges(before.components, after.components);
  if (!changes.length) return;
  for (const scope of [null, ...tx.project.sceneIds]) {
    const tree = tx.project.tree(scope);
    const ids = scope === null ? tree.followers(after.id) : tree.linkedFollowers(after.id);
    for (const id of [...ids]) {
      const follower = tree.get(id)!;
      setComponents(tx, scope, follower, followChanges(tx, scope, follower.components, changes));
    }
  }
}
