import { NameIndex } from './name-index.js';
import type { NodeRecord } from './record.js';

/** Up to this many waiting edits are spliced in; more are merged in one pass. */
const SPLICE_LIMIT = 32;

interface Waiting {
  readonly listed: NodeRecord | undefined;
  current: NodeRecord | undefined;
}

/** The index of the first record whose order is at least `order`. */
export function searchOrder(records: readonly NodeRecord[], order: number): number {
  let low = 0;
  let high = records.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (records[middle]!.order < order) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** One parent's children in order. Edits wait until the list is read, so bulk edits stay linear. */
export class SiblingList {
  #records: NodeRecord[];
  #waiting: Map<string, Waiting> | undefined;
  #names: NameIndex | undefined;
  size: number;
  /** Above the order of every record that the list has held. */
  nextOrder: number;

  constructor(sorted: NodeRecord[]) {
    this.#records = sorted;
    this.size = sorted.length;
    this.nextOrder = (sorted.at(-1)?.order ?? -1) + 1;
  }

  get records(): readonly NodeRecord[] {
    if (this.#waiting) this.#settle(this.#waiting);
    return this.#records;
  }

  freeName(name: string): string {
    this.#names ??= new NameIndex(() => this.records);
    return this.#names.free(name);
  }

  replace(id: string, before: NodeRecord | undefined, after: NodeRecord | undefined): void {
    this.#waiting ??= new Map();
    const waiting = this.#waiting.get(id);
    if (waiting) waiting.current = after;
    else this.#waiting.set(id, { listed: before, current: after });
    this.size += (after ? 1 : 0) - (before ? 1 : 0);
    if (after) this.nextOrder = Math.max(this.nextOrder, after.order + 1);
    if (before?.name !== after?.name) {
      if (before) this.#names?.remove(before.name);
      if (after) this.#names?.add(after.name);
    }
  }

  #settle(waiting: Map<string, Waiting>): void {
    this.#waiting = undefined;
    const records = this.#records;
    const moved: Waiting[] = [];
    for (const edit of waiting.values()) {
      const { listed, current } = edit;
      if (listed && listed.order === current?.order) {
        records[searchOrder(records, listed.order)] = current;
      } else if (listed || current) {
        moved.push(edit);
      }
    }
    const added = moved.flatMap(({ current }) => current ?? []);
    if (moved.length > SPLICE_LIMIT) {
      const removed = new Set(moved.map(({ listed }) => listed));
      this.#records = records
        .filter((record) => !removed.has(record))
        .concat(added)
        .sort((a, b) => a.order - b.order);
      return;
    }
    for (const { listed } of moved) {
      if (listed) records.splice(searchOrder(records, listed.order), 1);
    }
    for (const record of added) records.splice(searchOrder(records, record.order), 0, record);
  }
}
