/** Gets a text. It may report the fraction that it has. */
export type Reader = (signal: AbortSignal, progress: (fraction: number) => void) => Promise<string>;

/** Takes in one kind of text from the page. The latest source wins. */
export class Loading {
  /** Settles with the latest source, also for those who awaited an earlier one. */
  complete = Promise.resolve();
  progress: number | undefined;
  error: unknown;
  readonly #element: HTMLElement;
  readonly #changed: () => void;
  #abort: AbortController | undefined;
  #settle: [resolve: () => void, reject: (error: unknown) => void] | undefined;

  /** `element` fires `error`. `changed` hears that a load began, moved on or ended. */
  constructor(element: HTMLElement, changed: () => void) {
    this.#element = element;
    this.#changed = changed;
  }

  get isPending(): boolean {
    return !!this.#settle;
  }

  /** A source that is text is used at once. `done` follows a `use` that did not throw. */
  load(source: string | Reader, use: (text: string) => void, done?: () => void): void {
    this.#abort?.abort();
    const abort = (this.#abort = new AbortController());
    const { signal } = abort;
    const fail = (error: unknown): void => {
      this.#end(error);
      this.#element.dispatchEvent(new CustomEvent('error', { detail: error }));
    };
    const finish = (text: string): void => {
      try {
        use(text);
      } catch (error) {
        return fail(error);
      }
      // A subscriber may have begun another load.
      if (abort !== this.#abort) return;
      this.#end();
      done?.();
    };
    this.error = this.progress = undefined;
    if (!this.#settle) {
      this.complete = new Promise((...settle) => (this.#settle = settle));
      // The element shows the failure, so the page need not await it.
      this.complete.catch(() => {});
    }
    this.#changed();
    if (typeof source === 'string') return finish(source);
    source(signal, (fraction) => {
      this.progress = fraction;
      this.#changed();
    }).then(
      (text) => signal.aborted || finish(text),
      (error: unknown) => signal.aborted || fail(error),
    );
  }

  /** Forgets any load and its failure. */
  cancel(): void {
    this.#abort?.abort();
    this.complete = Promise.resolve();
    this.#end();
  }

  #end(error?: unknown): void {
    this.#settle?.[error ? 1 : 0](error);
    this.#settle = undefined;
    this.error = error;
    this.#changed();
  }
}
