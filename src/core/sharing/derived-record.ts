import { compareIds } from '../model/ids.js';
import { isList, isObject } from '../model/json.js';
import { configIn, withEntry } from '../model/linked-entries.js';
import { findEntry, type ComponentEntry, type NodeRecord } from '../model/record.js';
import { initialOrder } from '../model/sibling-order.js';
import { decompose, localMatrix, multiply, placementOf, type Matrix } from '../resolve/matrix.js';
import { deriveEntries } from './derive-entries.js';
import type { Rename } from './former-names.js';
import type { OwnForm } from './own-form.js';
import type { Stored, StoredTree } from './stored-tree.js';

/**
 * Why a record is not as its author left it. It was `revived` although someone deleted it, it lost its
 * parent and is an `orphan`, its move closed a `loop`, or it held itself and was `unpacked`.
 */
export type RescueKind = 'revived' | 'orphan' | 'loop' | 'unpacked';

export function recordOf(
  id: string,
  form: OwnForm,
  parentId: string | null,
  template: NodeRecord | undefined,
  components: readonly ComponentEntry[],
): NodeRecord {
  return {
    id,
    name: form.name ?? template?.name ?? '',
    parentId,
    order: form.order ?? template?.order ?? initialOrder(0),
    templateId: form.templateId,
    components,
    layout: form.layout,
  };
}

/** Equal, and in the order of keys too, so that both are written as the same text. */
export function isSameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isList(a)) {
    return isList(b) && a.length === b.length && a.every((item, i) => isSameJson(item, b[i]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const [keys, otherKeys] = [Object.keys(a), Object.keys(b)];
  return (
    keys.length === otherKeys.length &&
    keys.every((key, i) => key === otherKeys[i] && isSameJson(a[key], b[key]))
  );
}

export function isSameButForEntries(a: NodeRecord | undefined, b: NodeRecord | undefined): boolean {
  if (a === b || !a || !b) return a === b;
  return (
    a.name === b.name &&
    a.parentId === b.parentId &&
    a.order === b.order &&
    a.templateId === b.templateId &&
    isSameJson(a.layout.keys, b.layout.keys) &&
    isSameJson(a.layout.rest, b.layout.rest)
  );
}

export function isSameRecord(a: NodeRecord | undefined, b: NodeRecord | undefined): boolean {
  return isSameButForEntries(a, b) && isSameJson(a?.components, b?.components);
}

/** Of records whose parents form a loop, the one that goes to the top. Every peer picks the same. */
export function loopBreaker(members: readonly Stored[]): Stored | undefined {
  const moved = members.filter(({ frame }) => frame);
  return (moved.length ? moved : [...members]).sort(compareIds)[0];
}

/** What a record builds by its forms alone, even where it or its templates are deleted. */
export function entriesByForms(
  templates: StoredTree,
  record: Stored,
  rename: Rename,
): readonly ComponentEntry[] {
  const chain = new Set([record]);
  for (const { templateId } of chain) {
    const template = templates.get(templateId);
    if (template) chain.add(template);
  }
  return [...chain].reduceRight<readonly ComponentEntry[]>(
    (entries, form) => deriveEntries(form, { entries, storesAll: true, rename }),
    [],
  );
}

/** The entries of a record that has lost the parents that gave it this matrix, and stays where it was. */
export function withOuterMatrix(
  entries: readonly ComponentEntry[],
  inherited: readonly ComponentEntry[],
  outer: Matrix,
): readonly ComponentEntry[] {
  const config = configIn(entries, 'Transform') ?? configIn(inherited, 'Transform');
  const old = placementOf(config);
  const placement = decompose(multiply(outer, localMatrix(config)), old);
  const values = Object.values(placement);
  if (!values.every(Number.isFinite) || isSameJson(placement, old)) return entries;
  const { own: _own, ...entry } = findEntry(entries, 'Transform') ?? { name: 'Transform' };
  return withEntry(entries, 'Transform', { ...entry, config: { ...config, ...placement } });
}
