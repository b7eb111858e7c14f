import { Listeners } from '../../core/listeners.js';
import { formatMessage, type Message, type MessageTable } from '../../core/messages/format.js';
import { coreMessages } from '../../core/messages/table.js';
import { commonStrings } from './common.js';
import { editorStrings } from './editor.js';
import { explorerStrings } from './explorer.js';
import { inspectorStrings } from './inspector.js';
import { viewportStrings } from './viewport.js';

const english = {
  ...coreMessages,
  ...commonStrings,
  ...editorStrings,
  ...explorerStrings,
  ...inspectorStrings,
  ...viewportStrings,
};

/** Labels of components and fields, and names of keys. Their English comes from the name itself. */
type DerivedStrings = Record<`label.${string}` | `key.${string}`, string>;

/** Every fixed string that the elements show, in English. */
export const defaultStrings: typeof english & DerivedStrings = english;

export type StringKey = keyof typeof defaultStrings;

/** One editor's wording: `editor.service(Strings)`. */
export class Strings {
  static readonly serviceKey = 'scene-elements/Strings';
  #table: MessageTable = defaultStrings;
  readonly #listeners = new Listeners<void>();

  /** Replaces any of `defaultStrings`; the rest stay English. */
  use(strings: MessageTable): void {
    const table: Record<string, string> = { ...defaultStrings };
    // A translation with one form for all counts must not meet the English singular.
    for (const key of Object.keys(strings)) delete table[`${key}.one`];
    this.#table = { ...table, ...strings };
    this.#listeners.emit();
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
}
