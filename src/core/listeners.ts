import { onRejection } from './thrown.js';

/** Subscribers that cannot harm each other or the sender. */
export class Listeners<Event> {
  readonly #listeners = new Set<(event: Event) => void>();
  readonly #queue: Event[] = [];
  #holding = false;

  /** Returns a function that removes the listener. */
  add(listener: (event: Event) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** An event that a listener causes waits its turn, so that all hear events in one order. */
  emit(event: Event): void {
    this.hold(() => this.#queue.push(event));
  }

  /** Delivers the events that `action` emits once it has finished. */
  hold(action: () => unknown): void {
    if (this.#holding) return void action();
    this.#holding = true;
    try {
      action();
    } finally {
      for (const event of this.#queue) this.#deliver(event);
      this.#queue.length = 0;
      this.#holding = false;
    }
  }

  #deliver(event: Event): void {
    for (const listener of [...this.#listeners]) {
      try {
        if (this.#listeners.has(listener)) onRejection(listener(event), console.error);
      } catch (error) {
        console.error(error);
      }
    }
  }
}
