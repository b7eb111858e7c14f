import { visibleFields } from '../components/field-values.js';
import { jsonEqual } from '../model/json.js';
import {
  configIn,
  differingKeys,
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
import type { Transaction } from './transaction.js';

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
  return [...new Set([...before, ...after].map(({ name }) => name))]
    .map((name) => ({ name, before: configIn(before, name), after: configIn(after, name) }))
    .filter((change) => !jsonEqual(change.before, change.after));
}

function followEntry(
  tx: Transaction,
  entry: ComponentEntry,
  { name, before, after }: SourceChange,
): ComponentEntry | undefined {
  const own = ownFields(entry, before);
  if (!own) return entry;
  if (!after) return own.length ? wholeEntry(entry) : undefined;
  const old = configOf(entry);
  if (!own.length) return { ...entry, config: after, own };
  const followed = differingKeys(old, after).filter((field) => !own.includes(field));
  const followedConfig = withFieldsFrom(old, after, followed);
  // A template that turns circle drops its size, which an instance that stays rectangle still needs.
  const shows = (config: Config, field: string): boolean =>
    visibleFields(tx.components.get(name)?.fields ?? {}, config).has(field);
  const stillNeeded = followed.filter(
    (field) => !Object.hasOwn(after, field) && shows(followedConfig, field) && !shows(after, field),
  );
  const config = withFieldsFrom(followedConfig, old, stillNeeded);
  const next = { ...entry, config, own: [...own, ...stillNeeded] };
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
      const next = followEntry(tx, entry, change);
      if (next !== entry) entries = withEntry(entries, name, next);
    } else if (scope === null && after && !before) {
      entries = [...entries, { name, config: after, own: [] }];
    }
  }
  return entries;
}

/** Stores a record's components. A template's reach every copy of them, through all variants. */
export function setComponents(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  components: readonly ComponentEntry[],
): void {
  if (jsonEqual(record.components, components)) return;
  tx.put(scope, { ...record, components });
  const changes = scope === null ? sourceChanges(record.components, components) : [];
  if (!changes.length) return;

  for (const followerScope of [null, ...tx.project.sceneIds]) {
    const tree = tx.project.tree(followerScope);
    const ids =
      followerScope === null ? tree.followers(record.id) : tree.linkedFollowers(record.id);
    for (const id of ids) {
      const follower = tree.get(id)!;
      const followed = followChanges(tx, followerScope, follower.components, changes);
      setComponents(tx, followerScope, follower, followed);
    }
  }
}
