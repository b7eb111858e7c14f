const SLICE_MS = 30;

export interface PaceOptions {
  /** The work then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Takes numbers that rise from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

/** Counts work, and now and then lets the page draw progress and hear Cancel. */
export class Pace {
  readonly #options: PaceOptions;
  readonly #total: number;
  #done = 0;
  #restedAt = -Infinity;

  constructor(total: number, options: PaceOptions) {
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
