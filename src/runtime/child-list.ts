/**
 * Siblings in order. After a removal the next read gives a new array, so removing many stays linear,
 * and is safe in a loop over the list.
 */
export class ChildList<Child> {
  readonly #members = new Set<Child>();
  #items: Child[] | undefined;

  get items(): readonly Child[] {
    return (this.#items ??= [...this.#members]);
  }

  add(child: Child): void {
    this.#members.add(child);
    this.#items?.push(child);
  }

  delete(child: Child): void {
    this.#members.delete(child);
    this.#items = undefined;
  }
}
