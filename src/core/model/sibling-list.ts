import { LazyIndex } from './lazy-index.js';
import { NameIndex } from './name-index.js';
import type { NodeRecord } from './record.js';
import { compareSiblings, countBefore, orderAfter } from './sibling-order.js';

/** Up to this many waiting edits are spliced in; more are merged in one pass. */
const SPLICE_LIMIT = 32;

interface Waiting {
  readonly listed: NodeRecord | undefined;
  current: NodeRecord | undefined;
}

/** One parent's children in order. Edits wait until the list is read, so bulk edits stay linear. */
export class SiblingList {
  #records: NodeRecord[];
  #waiting: Map<string, Waiting> | undefined;
  #names: LazyIndex<NameIndex> | undefined;
  /** The highest order in the list, or undefined until it is next asked for. */
  #lastOrder: string | undefined;
  size: number;

  constructor(sorted: NodeRecord[]) {
    this.#records = sorted;
    this.size = sorted.length;
  }

  /** It depends on the records alone, and not on what the list held before. */
  get nextOrder(): string {
    return orderAfter((this.#lastOrder ??= this.records.at(-1)?.order));
  }

  get records(): readonly NodeRecord[] {
    if (this.#waiting) this.#settle(this.#waiting);
    return this.#records;
  }

  get names(): LazyIndex<NameIndex> {
    // A copy, since edits that come while it is read are counted as they come.
    return (this.#names ??= new LazyIndex(new NameIndex(), () => this.records.slice().values()));
  }

  replace(id: string, before: NodeRecord | undefined, after: NodeRecord | undefined): void {
    this.#waiting ??= new Map();
    const waiting = this.#waiting.get(id);
    if (waiting) waiting.current = after;
    else this.#waiting.set(id, { listed: before, current: after });
    this.size += (after ? 1 : 0) - (before ? 1 : 0);
    if (after && this.#lastOrder && after.order >= this.#lastOrder) this.#lastOrder = after.order;
    else if (before?.order === this.#lastOrder) this.#lastOrder = undefined;
    if (before?.name !== after?.name) {
      if (before) this.#names?.begun?.remove(before);
      if (after) this.#names?.begun?.add(after);
    }
  }

  #settle(waiting: Map<string, Waiting>): void {
    this.#waiting = undefined;
    const records = this.#records;
    const moved: Waiting[] = [];
    for (const edit of waiting.values()) {
      const { listed, current } = edit;
      if (listed && listed.order === current?.order) {
        records[countBefore(records, listed)] = current;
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
        .sort(compareSiblings);
      return;
    }
    for (const { listed } of moved) {
      if (listed) records.splice(countBefore(records, listed), 1);
    }
    for (const record of added) records.splice(countBefore(records, record), 0, record);
  }
}
