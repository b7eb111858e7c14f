import type { NodeRecord } from './record.js';

/** An index that is built when it is first read, or ahead of that a step at a time. */
export class LazyIndex<Index extends { add(record: NodeRecord): void }> {
  readonly #index: Index;
  readonly #records: () => Iterator<NodeRecord>;
  #unread: Iterator<NodeRecord> | undefined;

  constructor(index: Index, records: () => Iterator<NodeRecord>) {
    this.#index = index;
    this.#records = records;
  }

  /** Undefined until building begins. From then on, it must be told of every write. */
  get begun(): Index | undefined {
    return this.#unread && this.#index;
  }

  get whole(): Index {
    while (this.#step());
    return this.#index;
  }

  *build(): Generator<void> {
    while (this.#step()) yield;
  }

  #step(): boolean {
    const next = (this.#unread ??= this.#records()).next();
    if (!next.done) this.#index.add(next.value);
    return !next.done;
  }
}
