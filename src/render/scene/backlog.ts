/** More instances than this would hold up a frame, were they all to follow their template at once. */
const MANY = 30_000;

/** The instances that have yet to follow an edit of their template. */
export class Backlog {
  readonly #byTemplate = new Map<string | undefined, string[]>();

  get isEmpty(): boolean {
    return !this.#byTemplate.size;
  }

  get isLong(): boolean {
    return [...this.#byTemplate.values()].reduce((sum, ids) => sum + ids.length, 0) > MANY;
  }

  has(templateId: string | undefined): boolean {
    return this.#byTemplate.has(templateId);
  }

  set(templateId: string, ids: Iterable<string>): void {
    this.#byTemplate.set(templateId, [...ids]);
  }

  /** Hands up to `count` ids to `visit`, and forgets them. */
  take(count: number, visit: (id: string) => void): void {
    for (const [templateId, ids] of this.#byTemplate) {
      for (; count > 0 && ids.length; count--) visit(ids.pop()!);
      if (ids.length) return;
      this.#byTemplate.delete(templateId);
    }
  }

  clear(): void {
    this.#byTemplate.clear();
  }
}
