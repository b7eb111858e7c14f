import {
  isList,
  isObject,
  jsonEqual,
  ownValue,
  withKey,
  type Json,
  type JsonObject,
} from '../model/json.js';

/** A key of an object, or the item of a list that has this `id` or `name`. */
export type Step = string | { readonly id: string } | { readonly name: string };

/** One value that changed. No `from` means that it was added, and no `to` that it was removed. */
export interface FieldEdit {
  readonly path: readonly Step[];
  readonly from?: Json;
  readonly to?: Json;
  /** In place of `from` and `to`: the keys, ids or names of the members at `path`, in their new order. */
  readonly order?: readonly string[];
}

type ListKey = 'id' | 'name';

/** The key that tells apart the items of each list, if one does. Other lists change as a whole. */
export function listKey(...lists: readonly (readonly Json[])[]): ListKey | undefined {
  return (['id', 'name'] as const).find((key) =>
    lists.every((list) => {
      const values = list.map((item) => (isObject(item) ? item[key] : undefined));
      return (
        values.every((value) => typeof value === 'string') && new Set(values).size === list.length
      );
    }),
  );
}

export function membersOf(value: JsonObject | readonly Json[], key?: ListKey): Map<string, Json> {
  if (!isList(value)) return new Map(Object.entries(value));
  return new Map(value.map((item) => [(item as JsonObject)[key!] as string, item]));
}

/** What turns `from` into `to`, as far down as members can be told apart. */
export function diffValues(
  from: Json | undefined,
  to: Json | undefined,
  path: readonly Step[] = [],
): FieldEdit[] {
  if (from === to) return [];
  const key = isList(from) && isList(to) ? listKey(from, to) : undefined;
  if (!key && !(isObject(from) && isObject(to)))
    return jsonEqual(from, to) ? [] : [{ path, from, to }];

  const before = membersOf(from as JsonObject, key);
  const after = membersOf(to as JsonObject, key);
  const all = [...new Set([...before.keys(), ...after.keys()])];
  const edits = all.flatMap((name) =>
    diffValues(before.get(name), after.get(name), [
      ...path,
      key ? ({ [key]: name } as Step) : name,
    ]),
  );
  // New members go last, unless an order says otherwise.
  const order = [...after.keys()];
  const isInOrder = all.filter((name) => after.has(name)).every((name, i) => name === order[i]);
  return isInOrder ? edits : [...edits, { path, order }];
}

function indexOf(list: readonly Json[], step: Exclude<Step, string>): number {
  const [key, wanted] = 'id' in step ? ['id', step.id] : ['name', step.name];
  return list.findLastIndex((item) => isObject(item) && item[key] === wanted);
}

export function valueAtSteps(value: Json | undefined, path: readonly Step[]): Json | undefined {
  for (const step of path) {
    if (typeof step === 'string') value = isObject(value) ? ownValue(value, step) : undefined;
    else value = isList(value) ? value[indexOf(value, step)] : undefined;
  }
  return value;
}

/** Members that the order does not name keep their places. */
function reordered(value: Json | undefined, order: readonly string[]): Json | undefined {
  const key = isList(value) ? listKey(value) : undefined;
  if (!key && !isObject(value)) return value;
  const members = membersOf(value as JsonObject, key);
  const named = new Set(order.filter((name) => members.has(name)));
  const queue = [...named].reverse();
  const names = [...members.keys()].map((name) => (named.has(name) ? queue.pop()! : name));
  if (key) return names.map((name) => members.get(name)!);
  return Object.fromEntries(names.map((name) => [name, members.get(name)!]));
}

/** The value after one edit. An edit inside something that is not there changes nothing. */
export function applyEdit(value: Json | undefined, edit: FieldEdit, depth = 0): Json | undefined {
  const step = edit.path[depth];
  if (step === undefined) {
    if (edit.order) return reordered(value, edit.order);
    // Two writers who each began the same object both keep their members.
    const isBegunTwice = edit.from === undefined && typeof edit.path.at(-1) === 'string';
    return isBegunTwice && isObject(value) && isObject(edit.to)
      ? { ...value, ...edit.to }
      : edit.to;
  }
  const old = valueAtSteps(value, [step]);
  const next = applyEdit(old, edit, depth + 1);
  if (next === old) return value;
  if (typeof step === 'string') return isObject(value) ? withKey(value, step, next) : value;
  if (!isList(value)) return value;
  if (old === undefined) return [...value, next!];
  const index = indexOf(value, step);
  return next === undefined ? value.toSpliced(index, 1) : value.with(index, next);
}
