import { listKey, membersOf, type Step } from '../changes/field-edits.js';
import { isList, isObject, jsonEqual, type Json, type JsonObject } from '../model/json.js';

/** One value in the three versions. Undefined where a version lacks it. */
export interface Three<Value> {
  readonly base: Value;
  readonly ours: Value;
  readonly theirs: Value;
}

/** A value that was changed in two ways. */
export interface Clash extends Partial<Three<Json | undefined>> {
  readonly path: readonly Step[];
  /** The values are the ids or names of a list's items, in two different orders. */
  readonly order?: true;
  /** The side on which the field follows its template. */
  readonly follows?: 'ours' | 'theirs';
}

export type OnClash = (clash: Clash) => void;

export function mapThree<From, To>(three: Three<From>, map: (value: From) => To): Three<To> {
  return { base: map(three.base), ours: map(three.ours), theirs: map(three.theirs) };
}

/** The side that has the merged value, or undefined where the two changed it differently. */
export function winner({ base, ours, theirs }: Three<unknown>): 'ours' | 'theirs' | undefined {
  if (jsonEqual(base, theirs) || jsonEqual(ours, theirs)) return 'ours';
  return jsonEqual(base, ours) ? 'theirs' : undefined;
}

/** `first`, with each name that only `second` has put after the one that it follows there. */
function interleave(first: string[], second: string[], isOld: (name: string) => boolean): string[] {
  const inFirst = new Set(first);
  const runs = new Map<string | undefined, string[]>();
  let anchor: string | undefined;
  for (const name of second) {
    if (inFirst.has(name)) anchor = name;
    else if (!runs.get(anchor)?.push(name)) runs.set(anchor, [name]);
  }
  // What `first` added at the same place stays ahead.
  const names: string[][] = [];
  const waiting = [runs.get(undefined) ?? []];
  for (const name of first) {
    if (isOld(name)) names.push(...waiting.splice(0));
    names.push([name]);
    if (runs.has(name)) waiting.push(runs.get(name)!);
  }
  return [...names, ...waiting].flat();
}

function mergeOrder(
  members: Three<Map<string, Json>>,
  onClash: (orders: Three<string[]>) => void,
): string[] {
  const { base, ours, theirs } = members;
  const names = mapThree(members, (side) => [...side.keys()]);
  const isCommon = (name: string): boolean => base.has(name) && ours.has(name) && theirs.has(name);
  const side = winner(mapThree(names, (list) => list.filter(isCommon)));
  if (!side) onClash(names);
  const [first, second] =
    side === 'theirs' ? [names.theirs, names.ours] : [names.ours, names.theirs];
  return interleave(first, second, (name) => base.has(name));
}

/**
 * Merges objects key by key, and lists item by item where ids or names tell the items apart. Any
 * other value that both sides changed is a clash, and stays as ours has it.
 */
export function mergeValues(
  values: Three<Json | undefined>,
  path: readonly Step[],
  onClash: OnClash,
): Json | undefined {
  const side = winner(values);
  if (side) return values[side];

  const { ours, theirs } = values;
  const base = values.base ?? (isList(ours) ? [] : {});
  const all = [base, ours, theirs];
  const key = all.every(isList) ? listKey(...all) : undefined;
  if (!key && !all.every(isObject)) {
    onClash({ path, ...values });
    return ours;
  }

  const members = mapThree({ base, ours, theirs }, (value) => membersOf(value as JsonObject, key));
  const names = mergeOrder(members, (orders) => key && onClash({ path, order: true, ...orders }));
  const merged = names.flatMap((name) => {
    const step = key ? ({ [key]: name } as Step) : name;
    const member = mapThree(members, (those) => those.get(name));
    const value = mergeValues(member, [...path, step], onClash);
    return value === undefined ? [] : [[name, value] as const];
  });
  return key ? merged.map(([, value]) => value) : Object.fromEntries(merged);
}
