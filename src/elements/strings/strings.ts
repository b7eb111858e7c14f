import type { Editor } from '../../core/editor/editor.js';
import { Listeners } from '../../core/listeners.js';
import { formatMessage, type Message, type MessageTable } from '../../core/messages/format.js';
import { coreMessages } from '../../core/messages/table.js';
import { commonStrings } from './common.js';
import { editorStrings } from './editor.js';
import { explorerStrings } from './explorer.js';
import { inspectorStrings } from './inspector.js';
import { reviewStrings } from './review.js';
import { viewportStrings } from './viewport.js';

const english = {
  ...coreMessages,
  ...commonStrings,
  ...editorStrings,
  ...explorerStrings,
  ...inspectorStrings,
  ...reviewStrings,
  ...viewportStrings,
};

/** Labels of components and fields, and names of keys. Their English comes from the name itself. */
type DerivedStrings = Record<`label.${string}` | `key.${string}`, string>;

/** Every fixed string that the elements show, in English. */
export const defaultStrings: typeof english & DerivedStrings = english;

export type StringKey = keyof typeof defaultStrings;

/** Such as `toolbar`, of `toolbar.save`. */
type Area<Key> = Key extends `${infer Name}.${string}` ? Name : never;

/** A key outside our areas. One inside them must be a `StringKey`, which catches a misspelling. */
export type ExtensionKey<Key extends string> = Key extends `${Area<StringKey>}.${string}`
  ? never
  : Key;

function cover(below: MessageTable, above: MessageTable): MessageTable {
  const table = { ...below };
  // A translation with one form for all counts must not meet the English singular.
  for (const key of Object.keys(above)) delete table[`${key}.one`];
  return { ...table, ...above };
}

/** One editor's wording: `editor.service(Strings)`. The page's covers extensions', and theirs ours. */
export class Strings {
  static readonly serviceKey = 'scene-elements/Strings';
  readonly #editor: Editor;
  readonly #listeners = new Listeners<void>();
  #ofPage: MessageTable = {};
  #table: MessageTable = defaultStrings;

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.registry('strings').subscribe(() => this.#combine());
    this.#combine();
  }

  /** Replaces any of `defaultStrings` or of an extension's strings; the rest stay as they are. */
  use(strings: MessageTable): void {
    this.#ofPage = strings;
    this.#combine();
  }

  /** The wording of a key that may not be in the table, such as a component's or a field's label. */
  find(key: string): string | undefined {
    return Object.hasOwn(this.#table, key) ? this.#table[key] : undefined;
  }

  format(message: Message): string {
    return formatMessage(this.#table, message);
  }

  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  #combine(): void {
    const ofExtensions = Object.fromEntries(this.#editor.registry('strings').items);
    this.#table = cover(cover(defaultStrings, ofExtensions), this.#ofPage);
    this.#listeners.emit();
  }
}
