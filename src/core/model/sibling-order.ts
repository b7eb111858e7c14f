import { generateKeyBetween, generateNKeysBetween } from 'fractional-indexing';
import { compareIds } from './ids.js';

/** A record's `order` is a fractional index. A live actor's, which nobody shares, is a number. */
export interface Ordered {
  readonly id: string;
  readonly order: string | number;
}

/** Two writers can choose one order for their records, so the id breaks ties. */
export function compareSiblings(a: Ordered, b: Ordered): number {
  if (a.order !== b.order) return a.order < b.order ? -1 : 1;
  return compareIds(a, b);
}

/** How many of the sorted siblings come before `node`. */
export function countBefore(siblings: readonly Ordered[], node: Ordered): number {
  let low = 0;
  let high = siblings.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (compareSiblings(siblings[middle]!, node) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function orderAfter(order: string | undefined): string {
  return generateKeyBetween(order, undefined);
}

export function isOrder(value: unknown): value is string {
  try {
    return typeof value === 'string' && /^[\dA-Za-z]+$/.test(value) && orderAfter(value) > value;
  } catch {
    return false;
  }
}

/** Ascending orders strictly between two others. Undefined leaves that side open. */
export function ordersBetween(
  low: string | undefined,
  high: string | undefined,
  count: number,
): string[] {
  return generateNKeysBetween(low, high, count);
}

const DIGITS = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const initialOrders: string[] = [];

/** The order of a file's record by its index, which is the same for all who open the file. */
export function initialOrder(index: number): string {
  while (initialOrders.length <= index) {
    // Orders count up in their last digit, so the library, which is slow, only has to carry.
    const stem = orderAfter(initialOrders.at(-1)).slice(0, -1);
    for (const digit of DIGITS) initialOrders.push(stem + digit);
  }
  return initialOrders[index]!;
}
