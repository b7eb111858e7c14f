import { valueAt, withValueAt } from '../components/value-path.js';
import type { Transaction } from '../document/transaction.js';
import { jsonEqual, ownValue, type Json } from '../model/json.js';
import { differingKeys, listedFields, sourceConfig } from '../model/linked-entries.js';
import { findEntry, type Config, type NodeRecord } from '../model/record.js';
import { childPathTo, followChildPath } from '../references/child-paths.js';
import type { Reference, ReferenceReader } from '../references/reference-reader.js';
import { builtComponent } from '../resolve/build.js';
import { withStandIns } from '../resolve/stand-ins.js';
import { setEntry } from '../writes/components.js';
import type { Holding } from './holding.js';

function withValue(config: Config, { path }: Reference, value: Json): Config {
  return jsonEqual(valueAt(config, path), value)
    ? config
    : (withValueAt(config, path, value) as Config);
}

/** A copy whose stand-in is gone says what its template says again, and so finds the next one. */
function forgetLostStandIns(
  now: ReferenceReader,
  { scope, component, stale }: Holding,
  holder: NodeRecord,
  config: Config,
): Config {
  const { project } = now;
  const template = project.templates.get(holder.templateId);
  const source = sourceConfig(project, holder, component);
  const entry = findEntry(holder.components, component);
  const listed = entry && listedFields(entry);
  if (scope === null || !source || !listed) return config;
  return now.references(null, template!, component, source).reduce((result, reference) => {
    const field = reference.path[0] as string;
    const value = valueAt(result, reference.path);
    const isCopy = !listed.includes(field) && !stale.includes(field);
    const isLost = typeof value === 'string' && !project.tree(scope).has(value);
    const isActor = reference.kind === 'actor' || reference.kind === 'lost';
    return isCopy && isLost && isActor ? withValue(result, reference, reference.value) : result;
  }, config);
}

function actorValue(
  now: ReferenceReader,
  holding: Holding,
  holder: NodeRecord,
  reference: Reference,
): string {
  const { scope } = holding;
  const id = reference.value as string;
  const tree = now.project.tree(scope);
  const meant = tree.get(holding.meantAt(reference));
  if (scope !== null) return (meant ?? now.findActor(scope, holder, id))?.id ?? id;
  const found = now.findActor(null, holder, id);
  // A template keeps its base's word for a child while that leads to the right one.
  const isAstray = meant && meant.id !== found?.id;
  return isAstray && now.findActor(null, holder, meant.id)?.id === meant.id ? meant.id : id;
}

function pathValue(
  now: ReferenceReader,
  holding: Holding,
  holder: NodeRecord,
  reference: Reference,
): Json {
  const tree = now.project.tree(holding.scope);
  const meant = tree.get(holding.meantAt(reference));
  if (!meant || followChildPath(tree, holder, reference.value)?.id === meant.id)
    return reference.value;
  return childPathTo(tree, holder, meant, reference.value) ?? reference.value;
}

/** Stores a config whose references are right. A field is own while it says more than the template's. */
function store(
  tx: Transaction,
  holding: Holding,
  holder: NodeRecord,
  config: Config,
  references: readonly Reference[],
): void {
  const { scope, component } = holding;
  const source = sourceConfig(tx.project, holder, component);
  const entry = findEntry(holder.components, component) ?? { name: component, config, own: [] };
  const listed = source && listedFields(entry);
  if (!listed) return setEntry(tx, scope, holder, component, { ...entry, config });

  const differing = differingKeys(config, withStandIns(tx.project, scope, source, config));
  const built = builtComponent(tx.project, scope, holder, component)!;
  const own = new Set(listed);
  for (const { kind, path } of references) {
    const field = path[0] as string;
    const isRewritten = ownValue(built, field) !== ownValue(config, field);
    if (differing.includes(field)) {
      if (!holding.stale.includes(field)) own.add(field);
    } else if (kind === 'path' && isRewritten && holding.differed(field)) {
      own.delete(field);
    }
  }
  const isNeeded = scope === null || own.size > 0 || !jsonEqual(config, source);
  setEntry(
    tx,
    scope,
    holder,
    component,
    isNeeded ? { ...entry, config, own: [...own] } : undefined,
  );
}

/** Rewrites the actor references and animation paths of one component to mean what they must. Tells whether any changed. */
export function repoint(tx: Transaction, now: ReferenceReader, holding: Holding): boolean {
  const { scope, holderId, component } = holding;
  const holder = tx.project.tree(scope).get(holderId)!;
  const built = builtComponent(tx.project, scope, holder, component);
  if (!built) return false;
  let config = forgetLostStandIns(now, holding, holder, built);
  const references = now
    .references(scope, holder, component, config)
    .filter(({ kind }) => kind === 'actor' || kind === 'path');
  for (const reference of references) {
    const value =
      reference.kind === 'path'
        ? pathValue(now, holding, holder, reference)
        : actorValue(now, holding, holder, reference);
    config = withValue(config, reference, value);
  }
  if (references.length || config !== built) store(tx, holding, holder, config, references);
  return config !== built;
}
