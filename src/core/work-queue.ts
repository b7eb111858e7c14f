const SLICE_MS = 4;

/** Runs generators in turn, a few milliseconds a task, so that long work never holds up a frame. */
export class WorkQueue {
  #jobs: Iterator<unknown>[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #drained: () => void;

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

  clear(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#jobs = [];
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
