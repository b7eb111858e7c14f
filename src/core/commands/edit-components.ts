import type { FieldPath } from '../components/field-values.js';
import { modernConfig, storedKey } from '../components/spellings.js';
import { withValueAt } from '../components/value-path.js';
import { isObject, ownValue, type Json } from '../model/json.js';
import { differingKeys, ownFields, sourceConfig, wholeEntry } from '../model/linked-entries.js';
import { configOf, findEntry, type NodeRecord } from '../model/record.js';
import { toStoredValue } from '../model/stored-value.js';
import type { Scope } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import { builtComponent } from '../resolve/build.js';
import { placementOf } from '../resolve/matrix.js';
import { comparedSource } from '../resolve/stand-ins.js';
import { dropOverride, setEntry, writeConfig } from '../writes/components.js';
import { checkName } from './lookup.js';
import type { Transaction } from '../document/transaction.js';

function hasOwnEntry(tx: Transaction, scope: Scope, record: NodeRecord, name: string): boolean {
  const entry = findEntry(record.components, name);
  if (!entry || scope !== null) return entry !== undefined;
  return ownFields(entry, sourceConfig(tx.project, record, name))?.length !== 0;
}

function noComponent(record: NodeRecord, component: string): ProjectError {
  return new ProjectError('refused.noComponent', { name: record.name, component });
}

export function addComponent(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  name: string,
): void {
  checkName(name);
  if (hasOwnEntry(tx, scope, record, name)) {
    throw new ProjectError('refused.hasComponent', { name: record.name, component: name });
  }
  tx.components.requireAddable(name, tx.project);
  const config = tx.components.defaults(name, tx.project, (other) => {
    const stored = builtComponent(tx.project, scope, record, other);
    return stored && modernConfig(other, stored);
  });
  setEntry(tx, scope, record, name, { name, config });
}

export function removeComponent(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  name: string,
): void {
  const source = sourceConfig(tx.project, record, name);
  if (!hasOwnEntry(tx, scope, record, name)) {
    throw source
      ? new ProjectError('refused.inheritedComponent', { name: record.name, component: name })
      : noComponent(record, name);
  }
  if (!source && tx.components.get(name)?.removable === false) {
    throw new ProjectError('refused.notRemovable', { component: name });
  }
  dropOverride(tx, scope, record, name);
}

export function setField(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  name: string,
  path: string | FieldPath,
  value: unknown,
): void {
  // The engine gives the identity to an actor that has no Transform.
  const current =
    builtComponent(tx.project, scope, record, name) ??
    (name === 'Transform' ? placementOf(undefined) : undefined);
  if (!current) throw noComponent(record, name);
  const [first, ...inner] = typeof path === 'string' ? [path] : path;
  if (first === undefined) throw new ProjectError('refused.noField', { path: name });
  const field = String(first);
  if (value !== undefined) tx.components.requireField(name, current, [field, ...inner], tx.project);
  const outer = ownValue(modernConfig(name, current), field);
  const next = withValueAt(outer, inner, value, [name, field]);
  const config = tx.components.withField(name, current, field, next, tx.project);
  const key = storedKey(name, config, field);
  writeConfig(tx, scope, record, name, config, Object.hasOwn(config, key) ? [key] : []);
}

export function setConfig(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  name: string,
  value: unknown,
): void {
  checkName(name);
  const config: Json = toStoredValue(value, -1);
  if (!isObject(config)) throw new ProjectError('refused.configNotObject', { component: name });
  tx.components.requireAddable(name, tx.project);
  const current = builtComponent(tx.project, scope, record, name);
  writeConfig(tx, scope, record, name, tx.components.withConfig(name, current, config, tx.project));
}

/** Switches an override between whole and linked. What is built stays the same. */
export function setLinked(
  tx: Transaction,
  scope: Scope,
  record: NodeRecord,
  name: string,
  linked: boolean,
): void {
  const source = sourceConfig(tx.project, record, name);
  if (!source || !builtComponent(tx.project, scope, record, name))
    throw new ProjectError('refused.notInherited', { name: record.name, component: name });
  const stored = findEntry(record.components, name);
  if (!linked) {
    setEntry(tx, scope, record, name, stored ? wholeEntry(stored) : { name, config: source });
  } else if (stored && !ownFields(stored, source)) {
    const own = differingKeys(configOf(stored), comparedSource(tx.project, scope, record, name)!);
    setEntry(tx, scope, record, name, { ...stored, own });
  }
}
