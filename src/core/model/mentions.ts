import type { Json } from './json.js';
import type { NodeRecord } from './record.js';

const NO_IDS: ReadonlySet<string> = new Set();

function forEachText(value: Json | undefined, visit: (text: string) => void): void {
  if (typeof value === 'string') visit(value);
  else if (typeof value === 'object') {
    for (const key in value) forEachText((value as Record<string, Json>)[key], visit);
  }
}

/** Which records hold which texts in their components, so that what names a thing is found at once. */
export class Mentions {
  readonly #holders = new Map<string, Set<string>>();

  holders(text: string): ReadonlySet<string> {
    return this.#holders.get(text) ?? NO_IDS;
  }

  add({ id, components }: NodeRecord): void {
    for (const { config } of components) {
      forEachText(config, (text) => {
        if (!this.#holders.get(text)?.add(id)) this.#holders.set(text, new Set([id]));
      });
    }
  }

  remove({ id, components }: NodeRecord): void {
    for (const { config } of components) {
      forEachText(config, (text) => {
        const holders = this.#holders.get(text);
        if (holders?.delete(id) && !holders.size) this.#holders.delete(text);
      });
    }
  }
}
