import type { Transaction } from '../document/transaction.js';
import { isObject, ownValue } from '../model/json.js';
import { configOf, findEntry } from '../model/record.js';
import { candidatesIn } from '../references/candidates.js';
import type { ReferenceReader } from '../references/reference-reader.js';
import { setEntry } from '../writes/components.js';
import type { Holding } from './holding.js';

/**
 * In a field with no definition, only the project tells what an id is, and an edit can change the
 * answer: a spawned template moves into the spawner's branch, or is deleted. The entry's `refs` then
 * keep the old answer, for as long as the project gives another.
 */
export function markKinds(tx: Transaction, now: ReferenceReader, holding: Holding): void {
  const { scope, holderId, component } = holding;
  const holder = tx.project.tree(scope).get(holderId)!;
  const entry = findEntry(holder.components, component);
  if (!entry) return;
  const { refs: oldMarks, ...unmarked } = entry;
  const fields = tx.components.get(component)?.fields;

  const marks = new Map<string, string>();
  for (const { role, value } of candidatesIn(component, configOf(entry), fields)) {
    if (role !== 'id' || typeof value !== 'string') continue;
    const marked = isObject(oldMarks) ? ownValue(oldMarks, value) : undefined;
    const kind = typeof marked === 'string' ? marked : holding.meaningOf(value)?.kind;
    const inferred =
      now.inheritedKind(holder, component, value) ?? now.inferKind(scope, holder, component, value);
    if (kind && kind !== inferred && inferred !== 'lost') marks.set(value, kind);
  }
  const next = marks.size ? { ...entry, refs: Object.fromEntries(marks) } : unmarked;
  setEntry(tx, scope, holder, component, next);
}
