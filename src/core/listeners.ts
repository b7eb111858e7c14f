/** Subscribers that cannot harm each other or the sender. */
export class Listeners<Event> {
  readonly #listeners = new Set<(event: Event) => void>();
  readonly #queue: Event[] = [];

  /** Returns a function that removes the listener. */
  add(listener: (event: Event) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** An event that a listener causes waits its turn, so that all hear events in one order. */
  emit(event: Event): void {
    if (this.#queue.push(event) > 1) return;
    for (const next of this.#queue) {
      for (const listener of [...this.#listeners]) {
        try {
          if (this.#listeners.has(listener)) listener(next);
        } catch (error) {
          console.error(error);
        }
      }
    }
    this.#queue.length = 0;
  }
}
