import { childItem, countLeading, keyOf, type Forest, type Item } from './forest.js';

export interface Row extends Item {
  readonly parent: Row | undefined;
  /** From 1 at the top. */
  readonly level: number;
  /** Among its siblings, from 0. */
  readonly position: number;
  readonly siblings: number;
  /** Among all rows. */
  readonly index: number;
}

export function rootOf(row: Row | undefined): Row | undefined {
  return row?.parent ? rootOf(row.parent) : row;
}

/** An open item, or the top. */
interface Branch {
  readonly item?: Item;
  readonly position: number;
  /** Rows between its parent's row and its own. */
  start: number;
  /** Rows under it. */
  size: number;
  open: Branch[];
}

/**
 * The rows that a forest shows when some of its items are open. There is no list of rows: a row is
 * found through the open items alone, so that an edit costs nothing for the rows around it.
 */
export class Outline {
  readonly #open = new Map<string, Item>();
  #top: Branch | undefined;

  constructor(public forest: Forest) {}

  get size(): number {
    return this.#layout().size;
  }

  /** Call it when the forest has changed or been replaced. */
  invalidate(): void {
    this.#top = undefined;
  }

  isOpen(item: Item): boolean {
    return this.#open.has(keyOf(item));
  }

  setOpen(item: Item, isOpen: boolean): void {
    if (isOpen === this.isOpen(item)) return;
    if (isOpen) this.#open.set(keyOf(item), item);
    else this.#open.delete(keyOf(item));
    this.invalidate();
  }

  openAncestors(item: Item): void {
    const { forest } = this;
    for (let at = forest.parent(item); at; at = forest.parent(at)) this.setOpen(at, true);
  }

  rowAt(index: number): Row | undefined {
    let branch = this.#layout();
    if (!(index >= 0 && index < branch.size)) return undefined;
    for (let parent: Row | undefined, level = 1; ; level++) {
      const first: number = parent ? parent.index + 1 : 0;
      const offset = index - first;
      const last = branch.open[countLeading(branch.open, ({ start }) => start < offset) - 1];
      const beyond = last ? offset - last.start - last.size : offset;
      const inner = beyond > 0 ? undefined : last;
      const position = (last?.position ?? 0) + Math.max(0, beyond);
      const children = this.forest.children(parent);
      const row: Row = {
        ...childItem(this.forest.top, parent, children[position]!),
        parent,
        level,
        position,
        siblings: children.length,
        index: inner ? first + inner.start : index,
      };
      if (!inner) return row;
      parent = row;
      branch = inner;
    }
  }

  /** -1 when the item has no row. */
  indexOf(item: Item): number {
    const { forest } = this;
    const path: Item[] = [];
    for (let at: Item | undefined = item; at; at = forest.parent(at)) path.unshift(at);
    let branch: Branch | undefined = this.#layout();
    let index = -1;
    for (const step of path) {
      const position = forest.indexOf(step);
      if (!branch || position < 0) return -1;
      const open: Branch[] = branch.open;
      const count = countLeading(open, (other) => other.position < position);
      const last = open[count - 1];
      index += 1 + (last ? last.start + last.size + position - last.position : position);
      branch = open[count]?.position === position ? open[count] : undefined;
    }
    return index;
  }

  #layout(): Branch {
    if (this.#top) return this.#top;
    const { forest } = this;
    const byParent = new Map<string, Branch[]>();
    for (const item of this.#open.values()) {
      const position = forest.indexOf(item);
      if (position < 0) continue;
      const key = keyOf(forest.parent(item));
      if (!byParent.has(key)) byParent.set(key, []);
      byParent.get(key)!.push({ item, position, start: 0, size: 0, open: [] });
    }
    const measure = (branch: Branch): Branch => {
      branch.open = byParent.get(keyOf(branch.item))?.sort((a, b) => a.position - b.position) ?? [];
      for (const child of branch.open) {
        child.start = child.position + branch.size;
        branch.size += measure(child).size;
      }
      branch.size += forest.children(branch.item).length;
      return branch;
    };
    return (this.#top = measure({ position: 0, start: 0, size: 0, open: [] }));
  }
}
