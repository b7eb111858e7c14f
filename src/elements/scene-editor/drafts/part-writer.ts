import { promisifyRequest } from 'idb-keyval';
import type { Change } from '../../../core/model/change.js';
import type { Project } from '../../../core/model/project.js';
import { database, rangeOf } from './database.js';
import { PartCutter, partsOf, type DraftHead } from './draft-parts.js';
import type { DraftFacts } from './draft.js';

const SLICE_MS = 8;

/**
 * Stores a draft in parts. A new head comes last, in the transaction that deletes the parts which
 * only the old head needed. So whenever the page dies, the stored head has all of its parts.
 */
export class PartWriter {
  readonly #project: Project;
  #cutter: PartCutter;
  #facts!: DraftFacts;
  #lastNumber = 0;
  /** The parts that may be in the database. */
  readonly #sent = new Set<number>();
  /** Each transaction puts these until one has succeeded, so that it relies on none that may yet fail. */
  readonly #unconfirmed = new Map<number, string>();
  #slowWrite: Promise<void> | undefined;
  #isStopped = false;

  constructor(project: Project) {
    this.#project = project;
    this.#cutter = this.#newCutter();
  }

  note(change: Change): void {
    this.#cutter.note(change);
  }

  /** Has the next write rely on no part that is stored. */
  startOver(): void {
    this.#cutter = this.#newCutter();
  }

  /** It neither waits its turn nor leaves the commit to a later task. */
  async writeAtOnce(facts: DraftFacts): Promise<void> {
    this.#facts = facts;
    while (!(await this.#transact(Infinity)));
  }

  writeInSlices(facts: DraftFacts): Promise<void> {
    this.#facts = facts;
    return (this.#slowWrite ??= this.#writeSlices().finally(() => (this.#slowWrite = undefined)));
  }

  stop(): void {
    this.#isStopped = true;
  }

  #newCutter(): PartCutter {
    return new PartCutter(this.#project, (text) => {
      this.#unconfirmed.set(++this.#lastNumber, text);
      return this.#lastNumber;
    });
  }

  async #writeSlices(): Promise<void> {
    this.#cutter.compact();
    while (!(await this.#transact(SLICE_MS)));
  }

  /** Works for some milliseconds, and resolves to whether nothing is left to do. */
  #transact(duration: number): Promise<boolean> {
    return database('readwrite', async (store) => {
      if (this.#isStopped) return true;
      const facts = this.#facts;
      const { key, id } = facts;
      const end = performance.now() + duration;
      const numbers = new Set<number>();
      const putParts = (): void => {
        for (const [number, text] of this.#unconfirmed) {
          if (numbers.has(number)) continue;
          numbers.add(number);
          this.#sent.add(number);
          store.put(text, [key, id, number]);
        }
      };
      let head: DraftHead | undefined;
      putParts();
      while (!head && performance.now() < end) {
        head = this.#cutter.step(facts);
        putParts();
      }

      const isHeadSound = head && this.#putHead(store, head);
      store.transaction.commit();
      await promisifyRequest(store.transaction);
      for (const number of numbers) this.#unconfirmed.delete(number);
      return !!isHeadSound?.() && facts === this.#facts;
    });
  }

  /** The result is for when the transaction has succeeded. It tells whether all parts were there. */
  #putHead(store: IDBObjectStore, head: DraftHead): () => boolean {
    const { key, id } = head;
    const needed = partsOf(head);
    const obsolete = [...this.#sent].filter((number) => !needed.has(number));
    store.put(head, [key, id]);
    for (const number of obsolete) store.delete([key, id, number]);
    const count = store.count(rangeOf(head));
    return () => {
      for (const number of obsolete) this.#sent.delete(number);
      // The user may have cleared the site's data, or discarded this draft in another editor.
      if (count.result <= needed.size) this.startOver();
      return count.result > needed.size;
    };
  }
}
