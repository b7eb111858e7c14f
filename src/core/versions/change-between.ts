import { ChangeBuilder } from '../changes/change-builder.js';
import type { Transaction } from '../document/transaction.js';
import type { Change } from '../model/change.js';
import { jsonEqual } from '../model/json.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import type { Layout, NodeRecord } from '../model/record.js';
import { compareSiblings, countBefore, ordersBetween } from '../model/sibling-order.js';
import { longestRun } from './longest-run.js';
import { allEdits, noteEdit, SCENES, treeIn, type AnyScope } from './scopes.js';

/** The keys whose presence matters to dacha. The order of keys does not. */
const NEEDED_KEYS = ['id', 'components', 'children'];

function isSameLayout(a: Layout, b: Layout): boolean {
  if (a === b) return true;
  const has = ({ keys }: Layout, key: string): boolean => keys.includes(key);
  return jsonEqual(a.rest, b.rest) && NEEDED_KEYS.every((key) => has(a, key) === has(b, key));
}

/** `record` at `order`. It shares with `old` whatever is the same, and is `old` if all of it is. */
function sharing(old: NodeRecord | undefined, record: NodeRecord, order: string): NodeRecord {
  if (!old) return { ...record, order };
  const components = jsonEqual(old.components, record.components)
    ? old.components
    : record.components;
  const layout = isSameLayout(old.layout, record.layout) ? old.layout : record.layout;
  const isSame =
    components === old.components &&
    layout === old.layout &&
    order === old.order &&
    record.parentId === old.parentId &&
    record.name === old.name &&
    record.templateId === old.templateId;
  return isSame ? old : { ...record, order, components, layout };
}

/**
 * An order for each sibling, where `olds` has each one's earlier version. As many as can keep the
 * order that they had. The others go after whatever `taken` has in the same gap.
 */
function alignOrders(
  parentId: string | null,
  olds: readonly (NodeRecord | undefined)[],
  taken: readonly NodeRecord[] = [],
): string[] {
  const stayed = olds.filter((old): old is NodeRecord => old?.parentId === parentId);
  const anchors = longestRun(stayed, compareSiblings);
  const orders: string[] = [];
  const fillUpTo = (end: number, high: string | undefined): void => {
    const count = high === undefined ? taken.length : countBefore(taken, { id: '', order: high });
    const low = [orders.at(-1), taken[count - 1]?.order].sort().findLast(Boolean);
    for (const order of ordersBetween(low, high, end - orders.length)) orders.push(order);
  };
  let next = 0;
  olds.forEach((old, index) => {
    if (!old || old !== anchors[next]) return;
    next++;
    if (orders.length < index) {
      // Nothing fits between records that two writers gave one order, so this one moves too.
      if (orders.at(-1) === old.order) return;
      fillUpTo(index, old.order);
    }
    orders.push(old.order);
  });
  if (orders.length < olds.length) fillUpTo(olds.length, undefined);
  return orders;
}

function compareTrees(
  from: RecordTree,
  to: RecordTree,
  taken: RecordTree | undefined,
  note: (id: string, before: NodeRecord | undefined, after: NodeRecord | undefined) => void,
): void {
  let keptCount = 0;
  const parents: (string | null)[] = [null];
  for (const parentId of parents) {
    const siblings = to.children(parentId);
    const olds = siblings.map(({ id }) => from.get(id));
    const orders = alignOrders(parentId, olds, taken?.children(parentId));
    siblings.forEach((record, index) => {
      const before = olds[index];
      const after = sharing(before, record, orders[index]!);
      if (before) keptCount++;
      if (after !== before) note(record.id, before, after);
      if (to.childCount(record.id)) parents.push(record.id);
    });
  }
  if (keptCount === from.size) return;
  for (const record of from.values()) if (!to.has(record.id)) note(record.id, record, undefined);
}

/**
 * The change that turns `from` into `to`, which must be `comparable` with it. A file stores no sibling
 * orders, so those of the change are made to fit `from`. With `rival`, another edit of `from`, records
 * that both put in one place come after the rival's.
 */
export function changeBetween(from: Project, to: Project, rival?: Project): ChangeBuilder {
  const change = new ChangeBuilder();
  for (const scope of new Set<AnyScope>([SCENES, null, ...to.sceneIds, ...from.sceneIds])) {
    const taken = rival && treeIn(rival, scope);
    compareTrees(treeIn(from, scope), treeIn(to, scope), taken, (id, before, after) =>
      noteEdit(change, scope, id, { before, after }),
    );
  }
  if (!jsonEqual(from.settings, to.settings)) change.editSettings(from.settings, to.settings);
  return change;
}

/** A snapshot of the project with a change made to it. No link pass runs. */
export function withChange(project: Project, change: Change): Project {
  const copy = project.clone();
  for (const [scope, id, { after }] of allEdits(change)) treeIn(copy, scope).write(id, after);
  if (change.settings) copy.settings = change.settings.after;
  return copy;
}

/** Undefined removes the record. */
export function writeRecord(
  tx: Transaction,
  scope: AnyScope,
  id: string,
  record: NodeRecord | undefined,
): void {
  if (scope === SCENES) tx.putScene(id, record);
  else if (record) tx.put(scope, record);
  else tx.remove(scope, id);
}

/** Writes a change whose links are kept already, so that the link pass leaves it as it is. */
export function writeChange(tx: Transaction, change: Change): void {
  for (const [scope, id, { after }] of allEdits(change)) writeRecord(tx, scope, id, after);
  if (change.settings) tx.setSettings(change.settings.after);
  tx.seal();
}
