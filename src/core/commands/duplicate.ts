import type { Transaction } from '../document/transaction.js';
import { checkLimit } from '../limits.js';
import { createId } from '../model/ids.js';
import { isObject } from '../model/json.js';
import { listedFields } from '../model/linked-entries.js';
import type { RecordTree } from '../model/record-tree.js';
import { configOf, type ComponentEntry, type NodeRecord } from '../model/record.js';
import { targetIn, type Scope, type Target } from '../model/target.js';
import { explicitBranches } from '../references/explicit.js';
import { builtComponent, worldMatrixOf } from '../resolve/build.js';
import { invert, type Point } from '../resolve/matrix.js';
import { isInheritedChild, standInId } from '../resolve/stand-ins.js';
import { setWorldPosition } from '../writes/placement.js';
import { append, ordersBefore } from '../writes/tree.js';
import { outermost } from './lookup.js';

/**
 * The entry with each of the `ids` replaced by its copy's. An id in data that no definition describes
 * is taken for a reference. `keepsInherited` leaves the fields that are copies of a base's.
 */
function pointAtCopies(
  tx: Transaction,
  scope: Scope,
  entry: ComponentEntry,
  ids: ReadonlyMap<string, string>,
  keepsInherited: boolean,
): ComponentEntry {
  const own = keepsInherited ? listedFields(entry) : undefined;
  const config = tx.components.mapReferences(
    entry.name,
    configOf(entry),
    (value, kind, [field]) => {
      const isId =
        kind === 'actor' || kind === 'unknown' || (kind === 'template' && scope === null);
      return isId && (own?.includes(field as string) ?? true) ? (ids.get(value) ?? value) : value;
    },
  );
  if (config === configOf(entry)) return entry;
  if (!isObject(entry.refs)) return { ...entry, config };
  const marks = Object.entries(entry.refs).map(([id, kind]) => [ids.get(id) ?? id, kind] as const);
  return { ...entry, config, refs: Object.fromEntries(marks) };
}

/** The template that a copied template follows. An inherited child takes a copy only if its parent does. */
function copiedBase(
  from: RecordTree,
  record: NodeRecord,
  ids: ReadonlyMap<string, string>,
): string | undefined {
  const baseParentId = from.get(record.templateId)?.parentId;
  const isInherited = !!baseParentId && from.get(record.parentId)?.templateId === baseParentId;
  const parentTakesCopy = ids.has(record.parentId!) && ids.has(baseParentId!);
  return !isInherited || parentTakesCopy ? ids.get(record.templateId!) : undefined;
}

export interface CopyOptions {
  /** The parent of the copies. Without one, each goes right after its original. */
  readonly into?: string | null;
  /** Keeps each id that the destination does not have. */
  readonly keepIds?: boolean;
}

/** Copies branches of `from`. References among them point at the copies; the others stay. */
export function copyBranches(
  tx: Transaction,
  scope: Scope,
  from: RecordTree,
  roots: readonly NodeRecord[],
  { into, keepIds }: CopyOptions = {},
): string[] {
  const { project } = tx;
  const tree = project.tree(scope);
  const originals = roots.flatMap((root) => from.branch(root));
  if (scope !== null) checkLimit('actors', project.actorCount + originals.length);
  const ids = new Map<string, string>();
  const newId = (record: NodeRecord): string => {
    if (keepIds && !tree.has(record.id)) return record.id;
    const parentId = ids.get(record.parentId!);
    const isStandIn = parentId !== undefined && isInheritedChild(project, from, record);
    return isStandIn ? standInId(tree, parentId, record.templateId!) : createId();
  };
  for (const record of originals) ids.set(record.id, newId(record));

  // Reading a long list of siblings after each insertion would sort it each time.
  const orderAfter = ({ id, parentId }: NodeRecord): string => {
    const next = tree.children(parentId)[tree.indexOf(tree.get(id)!) + 1];
    return ordersBefore(tx, scope, parentId, next?.id)[0]!;
  };
  const orders = new Map(
    into === undefined ? roots.map((root) => [root.id, orderAfter(root)]) : [],
  );

  for (const record of originals) {
    const copiedParentId = ids.get(record.parentId!);
    const parentId = copiedParentId ?? (into === undefined ? record.parentId : into);
    const base = scope === null ? copiedBase(from, record, ids) : undefined;
    append(tx, scope, {
      id: ids.get(record.id)!,
      name: copiedParentId ? record.name : tree.freeName(parentId, record.name),
      parentId,
      order: orders.get(record.id),
      templateId: base ?? record.templateId,
      components: record.components.map((entry) =>
        pointAtCopies(tx, scope, entry, ids, scope === null && !base),
      ),
      layout: record.layout,
    });
  }
  return roots.map(({ id }) => ids.get(id)!);
}

/** Copies records of the project itself, within their tree or from one scene to another. */
export function copyRecords(
  tx: Transaction,
  fromScope: Scope,
  toScope: Scope,
  roots: readonly NodeRecord[],
  options?: CopyOptions,
): string[] {
  const { project, components } = tx;
  const from =
    fromScope === null
      ? project.templates
      : explicitBranches(project, components, fromScope, roots);
  const copiedRoots = roots.map(({ id }) => from.get(id)!);
  return copyBranches(tx, toScope, from, copiedRoots, options);
}

/** A root template has no place among others, and an actor without a Transform must not gain one. */
function shiftCopy(tx: Transaction, scope: Scope, id: string, by: Point): void {
  const { project } = tx;
  const record = project.tree(scope).get(id)!;
  const hasPlace =
    (scope !== null || record.parentId !== null) &&
    builtComponent(project, scope, record, 'Transform') &&
    invert(worldMatrixOf(project, scope, record.parentId));
  if (!hasPlace) return;
  const [, , , , x, y] = worldMatrixOf(project, scope, id);
  setWorldPosition(tx, scope, record, { x: x + by.x, y: y + by.y });
}

export function duplicate(tx: Transaction, targets: Iterable<Target>, by?: Point): Target[] {
  const originals = outermost(tx.project, targets);
  return [...new Set(originals.map(([scope]) => scope))].flatMap((scope) => {
    const roots = originals.flatMap(([other, record]) => (other === scope ? record : []));
    const ids = copyRecords(tx, scope, scope, roots);
    if (by) for (const id of ids) shiftCopy(tx, scope, id, by);
    return ids.map((id) => targetIn(scope, id));
  });
}
