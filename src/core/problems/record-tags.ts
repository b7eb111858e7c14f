import { targetIn, type Scope, type Target } from '../model/target.js';

const NO_TARGETS: ReadonlySet<Target> = new Set();

/** Which records carry which tags. A record without any costs nothing. */
export class RecordTags {
  readonly #targets = new Map<string, Set<Target>>();
  readonly #tagged = new Map<Scope, Map<string, [Target, readonly string[]]>>();

  /** The set is live. */
  targets(tag: string): ReadonlySet<Target> {
    return this.#targets.get(tag) ?? NO_TARGETS;
  }

  /** Replaces a record's tags. */
  set(scope: Scope, id: string, tags: readonly string[]): void {
    let tagged = this.#tagged.get(scope);
    if (!tagged) this.#tagged.set(scope, (tagged = new Map<string, [Target, string[]]>()));
    const known = tagged.get(id);
    if (!known && !tags.length) return;
    const [target, old] = known ?? [targetIn(scope, id), []];
    for (const tag of old) {
      const targets = this.#targets.get(tag);
      if (!tags.includes(tag) && targets?.delete(target) && !targets.size)
        this.#targets.delete(tag);
    }
    for (const tag of tags)
      this.#targets.set(tag, (this.#targets.get(tag) ?? new Set<Target>()).add(target));
    if (tags.length) tagged.set(id, [target, tags]);
    else tagged.delete(id);
  }
}
