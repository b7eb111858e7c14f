/**
 * Siblings in order. An array that was given out never changes, so a loop over it may add and remove.
 * The next one is made only when it is read, so that many changes stay linear.
 */
export class ChildList<Child> {
  readonly #members = new Set<Child>();
  #items: Child[] | undefined;

  get items(): readonly Child[] {
    return (this.#items ??= [...this.#members]);
  }

  add(child: Child): void {
    this.#members.add(child);
    this.#items = undefined;
  }

  delete(child: Child): void {
    this.#members.delete(child);
    this.#items = undefined;
  }
}
