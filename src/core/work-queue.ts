const SLICE_MS = 4;

function* repeating(step: () => boolean): Generator<void> {
  while (step()) yield;
}

/** Runs generators in turn, a few milliseconds a task, so that long work never holds up a frame. */
export class WorkQueue {
  #jobs: Iterator<unknown>[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #drained: () => void;
  readonly #waiters: (() => void)[] = [];

  constructor(drained: () => void = () => {}) {
    this.#drained = drained;
  }

  get busy(): boolean {
    return this.#jobs.length > 0;
  }

  /** `delay` counts only when nothing is waiting yet. */
  add(job: Iterator<unknown>, delay = 0): void {
    this.#jobs.push(job);
    this.#timer ??= setTimeout(() => this.run(), delay);
  }

  /** Adds a job that calls `step` until that returns false. */
  repeat(step: () => boolean): void {
    this.add(repeating(step));
  }

  /** Resolves when the jobs are next done or dropped. */
  idle(): Promise<void> {
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#jobs = [];
    for (const resolve of this.#waiters.splice(0)) resolve();
  }

  /** Runs one slice now. */
  run(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.run());
    const end = performance.now() + SLICE_MS;
    for (let step = 1; this.busy; step++) {
      if (this.#jobs[0]!.next().done) this.#jobs.shift();
      if (step % 64 === 0 && performance.now() > end) return;
    }
    this.clear();
    this.#drained();
  }
}
