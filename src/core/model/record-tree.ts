import { Followers } from './followers.js';
import { LazyIndex } from './lazy-index.js';
import { Mentions } from './mentions.js';
import type { NodeRecord } from './record.js';
import { SiblingList } from './sibling-list.js';
import { compareSiblings, countBefore, initialOrder } from './sibling-order.js';
import { TreeReader } from './tree-reader.js';

const NO_RECORDS: readonly NodeRecord[] = Object.freeze([]);
const NO_IDS: ReadonlySet<string> = new Set();

/** No `before` means that the record was added, and no `after` that it was removed. */
export type RecordWatcher = (before: NodeRecord | undefined, after: NodeRecord | undefined) => void;

/** Flat records by id, with indexes from parent to children and from template to followers. */
export class RecordTree extends TreeReader {
  #records = new Map<string, NodeRecord>();
  readonly #siblings = new Map<string | null, SiblingList>();
  readonly #followers = new LazyIndex(new Followers(), () => this.values());
  readonly #mentions = new LazyIndex(new Mentions(), () => this.values());
  readonly #watchers = new Set<RecordWatcher>();

  get size(): number {
    return this.#records.size;
  }

  get(id: string | null | undefined): NodeRecord | undefined {
    return this.#records.get(id!);
  }

  override has(id: string): boolean {
    return this.#records.has(id);
  }

  /** Every record, in no particular order. */
  values(): IterableIterator<NodeRecord> {
    return this.#records.values();
  }

  /** In order; null gives the roots. The list is live: copy it before editing while you loop. */
  children(parentId: string | null): readonly NodeRecord[] {
    return this.#siblings.get(parentId)?.records ?? NO_RECORDS;
  }

  childCount(parentId: string | null): number {
    return this.#siblings.get(parentId)?.size ?? 0;
  }

  /** The record's position among its siblings. */
  indexOf(record: NodeRecord): number {
    return countBefore(this.children(record.parentId), record);
  }

  override childrenFollowing(parentId: string, templateId: string): NodeRecord[] {
    // Either list can be long: a wide template has many children, and a tile many followers.
    const followers = this.followers(templateId);
    if (followers.size >= this.childCount(parentId)) {
      return super.childrenFollowing(parentId, templateId);
    }
    return Array.from(followers, (id) => this.get(id)!)
      .filter((record) => record.parentId === parentId)
      .sort(compareSiblings);
  }

  /** Ids of the records whose own components hold exactly this text, at any depth. The set is live. */
  mentioning(text: string): ReadonlySet<string> {
    return this.#mentions.whole.holders(text);
  }

  /** Ids of the records that follow a template directly. The set is live. */
  followers(templateId: string): ReadonlySet<string> {
    return this.#followers.whole.of(templateId)?.all ?? NO_IDS;
  }

  /**
   * For an index of your own: tells of each write as it happens, in the middle of a command and as
   * one is taken back. The watcher must not edit or throw. Returns a function that ends that.
   */
  watch(watcher: RecordWatcher): () => void {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  /** @internal The followers that hold copies of the template's fields, and so must be rewritten with it. */
  linkedFollowers(templateId: string): ReadonlySet<string> {
    return this.#followers.whole.of(templateId)?.linked ?? NO_IDS;
  }

  /** @internal Any number of siblings may have no name. */
  freeName(parentId: string | null, name: string): string {
    return name && (this.#siblings.get(parentId)?.names.whole.free(name) ?? name);
  }

  /** @internal An order that puts a record after all the parent's children. */
  nextOrder(parentId: string | null): string {
    return this.#siblings.get(parentId)?.nextOrder ?? initialOrder(0);
  }

  /** @internal Does in small steps what the first edits would do at once. Edits may come between. */
  *buildIndexes(): Generator<void> {
    yield* this.#followers.build();
    yield* this.#siblings.get(null)?.names.build() ?? [];
    yield* this.#mentions.build();
  }

  /** @internal Only a `Transaction` writes. Undefined removes the record. */
  write(id: string, after: NodeRecord | undefined): void {
    const before = this.#records.get(id);
    if (after) this.#records.set(id, after);
    else this.#records.delete(id);

    if (before && before.parentId === after?.parentId) {
      this.#list(after.parentId).replace(id, before, after);
    } else {
      if (before) this.#list(before.parentId).replace(id, before, undefined);
      if (after) this.#list(after.parentId).replace(id, undefined, after);
      if (before && !this.childCount(before.parentId)) this.#siblings.delete(before.parentId);
    }
    if (before && before.templateId !== after?.templateId) this.#followers.begun?.remove(before);
    if (after) this.#followers.begun?.add(after);
    if (before?.components !== after?.components) {
      if (before) this.#mentions.begun?.remove(before);
      if (after) this.#mentions.begun?.add(after);
    }
    for (const watcher of this.#watchers) watcher(before, after);
  }

  /** @internal The file reader registers each record, then hands over each list of siblings. */
  register(record: NodeRecord): void {
    this.#records.set(record.id, record);
  }

  /** @internal */
  adoptChildren(parentId: string | null, sorted: NodeRecord[]): void {
    if (sorted.length) this.#siblings.set(parentId, new SiblingList(sorted));
  }

  /** Shares the records, which are immutable, and nothing else. */
  clone(): RecordTree {
    const copy = new RecordTree();
    copy.#records = new Map(this.#records);
    for (const [parentId, list] of this.#siblings) copy.adoptChildren(parentId, [...list.records]);
    return copy;
  }

  #list(parentId: string | null): SiblingList {
    let list = this.#siblings.get(parentId);
    if (!list) this.#siblings.set(parentId, (list = new SiblingList([])));
    return list;
  }
}
