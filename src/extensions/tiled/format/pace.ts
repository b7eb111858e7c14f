import type { ReadMapOptions } from './map.js';

const SLICE_MS = 30;

/** Counts work, and now and then lets the page draw progress and hear Cancel. */
export class Pace {
  readonly #options: ReadMapOptions;
  readonly #total: number;
  #done = 0;
  #restedAt = -Infinity;

  constructor(total: number, options: ReadMapOptions) {
    this.#total = total;
    this.#options = options;
  }

  async advance(amount: number): Promise<void> {
    this.#done += amount;
    if (performance.now() - this.#restedAt > SLICE_MS) {
      this.#options.onProgress?.(this.#total && this.#done / this.#total);
      await new Promise((resume) => setTimeout(resume));
      this.#restedAt = performance.now();
    }
    this.#options.signal?.throwIfAborted();
  }
}
