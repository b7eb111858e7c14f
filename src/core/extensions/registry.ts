import { Listeners } from '../listeners.js';

/** Items by key. Null takes away the item of that key. */
type Layer<Item> = ReadonlyMap<string, Item | null>;

/**
 * Named things of one kind, such as tools. An item covers any earlier one of its key and takes its
 * place in the order; removing it uncovers that one again.
 */
export class Registry<Item> {
  readonly #layers: Layer<Item>[] = [];
  readonly #listeners = new Listeners<void>();
  #items = new Map<string, Item>();

  get(key: string): Item | undefined {
    return this.#items.get(key);
  }

  /** A snapshot, which is the same object until something is added or removed. */
  get items(): ReadonlyMap<string, Item> {
    return this.#items;
  }

  /** Returns a function that removes them again. */
  add(entries: Iterable<readonly [key: string, item: Item | null]>): () => void {
    return this.#insert(new Map(entries), this.#layers.length);
  }

  /** Puts items beneath all others, so that a host's cover them even if those came first. */
  addBuiltIn(entries: Iterable<readonly [key: string, item: Item]>): () => void {
    return this.#insert(new Map(entries), 0);
  }

  /** Tells when `items` has changed. Returns a function that ends that. */
  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  #insert(layer: Layer<Item>, index: number): () => void {
    this.#layers.splice(index, 0, layer);
    this.#flatten();
    return () => {
      if (!this.#layers.includes(layer)) return;
      this.#layers.splice(this.#layers.indexOf(layer), 1);
      this.#flatten();
    };
  }

  #flatten(): void {
    const top = new Map(this.#layers.flatMap((layer) => [...layer]));
    this.#items = new Map([...top].filter((entry): entry is [string, Item] => entry[1] !== null));
    this.#listeners.emit();
  }
}
