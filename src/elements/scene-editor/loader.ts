import { IDLE, type Load, type Part } from '../shared/files/file-state.js';
import { letPagePaint, LONG_READ } from '../shared/files/long-read.js';
import type { ProjectFile } from '../shared/files/project-file.js';

/** Gets a text. It may report the fraction that it has. */
export type Reader = (signal: AbortSignal, progress: (fraction: number) => void) => Promise<string>;

/** Takes in one part of what the page gives. The latest source wins. */
export class Loader {
  readonly #file: ProjectFile;
  readonly #part: Part;
  readonly #failed: (error: unknown) => void;
  #abort: AbortController | undefined;

  constructor(file: ProjectFile, part: Part, failed: (error: unknown) => void) {
    this.#file = file;
    this.#part = part;
    this.#failed = failed;
  }

  /** A source that is text is used at once. `done` follows a `use` that did not throw. */
  load(source: string | Reader, use: (text: string) => void, done?: () => void): void {
    this.#abort?.abort();
    const { signal } = (this.#abort = new AbortController());
    const report = (load: Load): void => {
      if (!signal.aborted) this.#file.send({ type: 'load', part: this.#part, load });
    };
    const fail = (error: unknown): void => {
      if (signal.aborted) return;
      report({ phase: 'failed', error });
      this.#failed(error);
    };
    const finish = (text: string): void => {
      if (signal.aborted) return;
      try {
        use(text);
      } catch (error) {
        return fail(error);
      }
      // A subscriber may have begun another load.
      if (signal.aborted) return;
      report(IDLE);
      done?.();
    };
    const arrive = (text: string): void => {
      if (text.length <= LONG_READ) return finish(text);
      // A full bar that stood still would look like a hang.
      report({ phase: 'loading' });
      void letPagePaint().then(() => finish(text));
    };
    report({ phase: 'loading' });
    if (typeof source === 'string') finish(source);
    else source(signal, (progress) => report({ phase: 'loading', progress })).then(arrive, fail);
  }

  /** Forgets any load and its failure. */
  cancel(): void {
    this.#abort?.abort();
    this.#file.send({ type: 'withdrawn', part: this.#part });
  }
}
