import { createId } from './ids.js';
import type { Json } from './json.js';

/** In a text, a fraction with more digits than a double holds, or one that may be too small for it. */
export const FINE_FRACTION = /\.0*[1-9]\d{17}|[eE]-\d{3,}\s*(?:[,\]}]|$)/;

/** From here on, doubles are too far apart to hold every whole number. */
export const isBig = (value: number): boolean => Math.abs(value) > Number.MAX_SAFE_INTEGER;

/** Whether reading a number and printing it again may give another. */
export function isFragile(literal: string): boolean {
  return isBig(Number(literal)) || FINE_FRACTION.test(literal);
}

/** Stands for a number too small for a double. Below it, doubles have too few digits to tell apart. */
const TINY = 2 ** -1022;

/** A number that anybody might type, so it must never stand for another. */
function isOrdinary(value: number): boolean {
  return !isBig(value) && Number(value.toPrecision(15)) === value;
}

/** A double beside `value`. It leads away from the safe integers, but never to infinity. */
function neighbour(value: number): number {
  const step = Math.abs(value) * Number.EPSILON;
  const outwards = value < 0 ? -step : step;
  return Math.abs(value) > 1e300 ? value - outwards : value + outwards;
}

/**
 * The numbers of a project's file that JavaScript cannot hold, such as 9007199254740993 and 1e999.
 * In memory each is a finite double of its own, the nearest that is free. So it is an ordinary
 * value to every command, and is written as it was read wherever it has been moved or copied to.
 */
export class NumberLiterals {
  readonly #literals = new Map<number, string>();
  readonly #standIns = new Map<string, number>();
  /** Where the search from each double ended, so that a run of long ids is not searched again. */
  readonly #searched = new Map<number, number>();
  #mark: string | undefined;

  get size(): number {
    return this.#literals.size;
  }

  /** The double that stands for a fragile literal from now on. */
  standInFor(literal: string): number {
    const known = this.#standIns.get(literal);
    if (known !== undefined) return known;
    const nearest = Math.max(-Number.MAX_VALUE, Math.min(Number(literal), Number.MAX_VALUE));
    if (isOrdinary(nearest) && String(nearest) === literal) return nearest;
    let value = this.#searched.get(nearest) ?? (Math.abs(nearest) < TINY ? TINY : nearest);
    while (this.#literals.has(value) || isOrdinary(value)) value = neighbour(value);
    this.#searched.set(nearest, value);
    this.#literals.set(value, literal);
    this.#standIns.set(literal, value);
    return value;
  }

  /** `JSON.stringify`, with each stand-in written as its literal. */
  stringify(value: Json, indent?: string): string {
    if (!this.size) return JSON.stringify(value, null, indent);
    // JSON.stringify writes no raw text, so literals pass through it as marked strings.
    const mark = (this.#mark ??= createId());
    const marked = (_key: string, item: unknown): unknown => {
      const literal = typeof item === 'number' && this.#literals.get(item);
      return literal ? mark + literal : item;
    };
    return JSON.stringify(value, marked, indent).replace(new RegExp(`"${mark}(.*?)"`, 'g'), '$1');
  }
}
