/** Up to this many waiting removals are spliced out; more are filtered in one pass. */
const SPLICE_LIMIT = 8;

/**
 * Siblings in order. Removals wait until the list is read and then give a new array, so removing
 * many stays linear, and is safe in a loop over the list.
 */
export class ChildList<Child> {
  #items: Child[] = [];
  #removed: Set<Child> | undefined;

  get items(): readonly Child[] {
    const removed = this.#removed;
    if (removed) {
      this.#removed = undefined;
      if (removed.size > SPLICE_LIMIT) {
        this.#items = this.#items.filter((item) => !removed.has(item));
      } else {
        const items = (this.#items = this.#items.slice());
        for (const item of removed) items.splice(items.indexOf(item), 1);
      }
    }
    return this.#items;
  }

  add(child: Child): void {
    // A game that never reads the list must not keep every bullet it fired.
    const mustSettle =
      this.#removed?.has(child) || (this.#removed?.size ?? 0) * 2 > this.#items.length;
    (mustSettle ? (this.items as Child[]) : this.#items).push(child);
  }

  delete(child: Child): void {
    (this.#removed ??= new Set()).add(child);
  }
}
