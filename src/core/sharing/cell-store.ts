import { parseExactJson } from '../file/exact-json.js';
import { checkLimit } from '../limits.js';
import { isList, type Json } from '../model/json.js';
import type { NumberLiterals } from '../model/number-literals.js';
import { ProjectError } from '../project-error.js';

/** A map that every writer comes to see the same, such as a `Y.Map`. Only texts are read from it. */
export interface Cells {
  get(key: string): unknown;
  keys(): Iterable<string>;
}

/** Undefined deletes a cell. */
export type CellWrites = ReadonlyMap<string, string | undefined>;

/** How many levels of lists and objects a value has. Past the limit, it throws. */
export function depthOf(value: Json | undefined, above = 0): number {
  if (typeof value !== 'object' || value === null) return above;
  checkLimit('valueDepth', above - WRAPPING_LEVELS);
  let deepest = above + 1;
  for (const member of isList(value) ? value : Object.values(value)) {
    if (typeof member === 'object') deepest = Math.max(deepest, depthOf(member, above + 1));
  }
  return deepest;
}

/** A record's form puts up to this many levels around the values that the file's limit counts. */
const WRAPPING_LEVELS = 5;

/** Reads cells as values, through the writes that have not been handed over yet. */
export class CellStore {
  readonly numbers: NumberLiterals;
  readonly #cells: Cells;
  #writes = new Map<string, string | undefined>();

  constructor(cells: Cells, numbers: NumberLiterals) {
    this.numbers = numbers;
    this.#cells = cells;
  }

  text(key: string): string | undefined {
    const text = this.#writes.has(key) ? this.#writes.get(key) : this.#cells.get(key);
    return typeof text === 'string' ? text : undefined;
  }

  /** Undefined where the text is no value that a project could hold. */
  parse(text: string): Json | undefined {
    try {
      const { value } = parseExactJson(text, this.numbers);
      depthOf(value);
      return value;
    } catch (error) {
      if (error instanceof ProjectError) return undefined;
      throw error;
    }
  }

  write(key: string, text: string | undefined): void {
    if (text === this.#cells.get(key)) this.#writes.delete(key);
    else this.#writes.set(key, text);
  }

  /** Whether no other writer can have seen the cell. */
  isNew(key: string): boolean {
    return this.#writes.has(key) && this.#cells.get(key) === undefined;
  }

  takeWrites(): CellWrites {
    const writes = this.#writes;
    this.#writes = new Map();
    return writes;
  }
}
