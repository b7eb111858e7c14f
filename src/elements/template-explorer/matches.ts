import { sceneItem, SCENES, walk, type Forest, type Item, type Tree } from './forest.js';

interface Found {
  readonly items: Item[];
  readonly indexes: Map<string, number>;
}

/** The items of a forest that pass a test: a flat list, under their scenes where they have any. */
export class Matches implements Forest {
  count = 0;
  readonly #found = new Map<Tree, Found>();

  constructor(readonly top: Tree) {}

  /** Fills the list, one item a step. */
  *search(forest: Forest, passes: (item: Item) => boolean): Generator<void> {
    for (const item of walk(forest)) {
      if (passes(item)) {
        if (typeof item.tree === 'string') this.#add(sceneItem(item.tree));
        this.#add(item);
        this.count++;
      }
      yield;
    }
  }

  children(parent: Item | undefined): readonly Item[] {
    if (parent && parent.tree !== SCENES) return [];
    return this.#found.get(parent ? parent.id : this.top)?.items ?? [];
  }

  parent({ tree }: Item): Item | undefined {
    return typeof tree === 'string' ? sceneItem(tree) : undefined;
  }

  indexOf({ tree, id }: Item): number {
    return this.#found.get(tree)?.indexes.get(id) ?? -1;
  }

  #add(item: Item): void {
    let found = this.#found.get(item.tree);
    if (!found) this.#found.set(item.tree, (found = { items: [], indexes: new Map() }));
    if (!found.indexes.has(item.id)) found.indexes.set(item.id, found.items.push(item) - 1);
  }
}
