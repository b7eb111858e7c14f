import type { ComponentDefinition } from '../components/define-component.js';
import type { Editor } from '../editor/editor.js';

/**
 * What extensions can bring, by the name of its registry. Each layer declares its own kinds into
 * this interface, and so can a host: `declare module 'scene-elements/core'`.
 */
export interface Contributions {
  components: ComponentDefinition;
  /** Wording, by the string's key. */
  strings: string;
}

/** A list of items that carry their `id` or `name`, or items by key, where null takes one away. */
export type Contributed<Item> =
  | (Item extends { id: string } | { name: string } ? readonly Item[] : never)
  | Readonly<Record<string, Item | null>>;

/** What `editor.use` takes. It is plain data, so it works with any copy of this package. */
export type Extension<Host = Editor> = {
  readonly [Kind in keyof Contributions]?: Contributed<Contributions[Kind]>;
} & {
  /** Runs once the rest is added. A function that it returns runs when the extension is removed. */
  setup?(editor: Host): void | (() => void);
};
