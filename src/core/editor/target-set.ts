import { idOf, scopeOf, type Scope, type Target } from '../model/target.js';

const NO_IDS: ReadonlySet<string> = new Set();

/** An immutable set of actors and templates, in the order they were added. */
export class TargetSet implements Iterable<Target> {
  static readonly empty = new TargetSet([]);

  readonly targets: readonly Target[];
  readonly #ids = new Map<Scope, Set<string>>();

  constructor(targets: Iterable<Target>) {
    this.targets = Array.from(targets).filter((target) => {
      let ids = this.#ids.get(scopeOf(target));
      if (!ids) this.#ids.set(scopeOf(target), (ids = new Set()));
      return ids.size < ids.add(idOf(target)).size;
    });
  }

  get size(): number {
    return this.targets.length;
  }

  has(target: Target): boolean {
    return this.idsIn(scopeOf(target)).has(idOf(target));
  }

  /** The same set object on every call. With no scope, as when no scene is shown, there are none. */
  idsIn(scope: Scope | undefined): ReadonlySet<string> {
    return (scope !== undefined && this.#ids.get(scope)) || NO_IDS;
  }

  with(targets: Iterable<Target>): TargetSet {
    return new TargetSet([...this.targets, ...targets]);
  }

  without(targets: Iterable<Target>): TargetSet {
    const removed = new TargetSet(targets);
    return this.filter((target) => !removed.has(target));
  }

  toggle(target: Target): TargetSet {
    return this.has(target) ? this.without([target]) : this.with([target]);
  }

  /** This very set when all pass. */
  filter(keep: (target: Target) => boolean): TargetSet {
    const kept = this.targets.filter(keep);
    return kept.length === this.size ? this : new TargetSet(kept);
  }

  [Symbol.iterator](): Iterator<Target> {
    return this.targets[Symbol.iterator]();
  }
}
