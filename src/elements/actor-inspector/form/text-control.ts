import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { parseJson } from '../../../core/file/parse-json.js';
import { runShortcut, type Shortcuts } from '../../shared/shortcuts.js';
import type { Slot } from './slot.js';
import { isMixed, type Value } from './values.js';

export interface TextOptions {
  /** By default a string as it is, and any other value as JSON. */
  readonly text?: string;
  /** Gets the value that the text replaces. Throws when the text is no value. */
  parse?(text: string, old: Value): Value;
  readonly placeholder?: string;
  /** Given, it is a text area of this class. */
  readonly area?: 'prose' | 'code';
  readonly keys?: Shortcuts;
}

/** A text field. What is typed is held until Enter, a blur or a flush, and Escape drops it. */
export function textControl(slot: Slot, options: TextOptions = {}): TemplateResult {
  const { id, label, form, readonly } = slot;
  const [value] = slot.values;
  const { parse = (text: string): Value => text, area } = options;
  const mixed = isMixed(slot);
  const stored = options.text ?? (typeof value === 'string' ? value : JSON.stringify(value));
  const text = form.entries.get(id)?.text ?? (mixed ? '' : (stored ?? ''));
  const placeholder = mixed ? form.t('inspector.mixed') : (options.placeholder ?? nothing);
  // A number or a colour reads from the left in any language. Other text goes by its own letters.
  const isShort = slot.field.kind === 'number' || slot.field.kind === 'color';
  const direction = isShort || area === 'code' ? 'ltr' : nothing;
  const invalid = form.errors.has(id) || nothing;

  const commit = (): void => form.commit(id);
  const onInput = (event: Event): void => {
    const text = (event.target as HTMLInputElement).value;
    form.discard(id);
    form.entries.set(id, { slot, text, edit: (old) => parse(text, old) });
  };
  // Numbers and colours are typed anew far more often than they are corrected.
  const onFocus = (event: Event): void => {
    if (isShort && !form.entries.has(id)) (event.target as HTMLInputElement).select();
  };
  const onKey = (event: KeyboardEvent): void =>
    runShortcut(event, {
      [area ? '$mod+Enter' : 'Enter']: commit,
      Escape: () => form.discard(id),
      ...options.keys,
    });

  return area
    ? html`<textarea
        id=${id}
        class=${area}
        dir=${direction}
        part="input"
        rows=${Math.min(text.split('\n', 16).length + 1, 16)}
        spellcheck="false"
        aria-label=${label}
        aria-describedby="${id}:notes"
        aria-invalid=${invalid}
        placeholder=${placeholder}
        ?readonly=${readonly}
        .value=${live(text)}
        @input=${onInput}
        @keydown=${onKey}
        @blur=${commit}
      ></textarea>`
    : html`<input
        id=${id}
        dir=${direction}
        part="input"
        title=${text.length > 12 ? text.slice(0, 200) : nothing}
        autocomplete="off"
        spellcheck="false"
        aria-label=${label}
        aria-describedby="${id}:notes"
        aria-invalid=${invalid}
        placeholder=${placeholder}
        ?readonly=${readonly}
        .value=${live(text)}
        @input=${onInput}
        @keydown=${onKey}
        @focus=${onFocus}
        @blur=${commit}
      />`;
}

/** Text that is no JSON, and does not start as if it meant to be, is a string. */
function parseJsonOrText(text: string): Value {
  try {
    return parseJson(text);
  } catch (error) {
    if (/^\s*["[{]/.test(text)) throw error;
    return text;
  }
}

/** One line for a value of any type. */
export function anyValueControl(slot: Slot): TemplateResult {
  return textControl(slot, { text: JSON.stringify(slot.values[0]), parse: parseJsonOrText });
}

/** The value as checked JSON text. */
export function jsonControl(slot: Slot): TemplateResult {
  const text = JSON.stringify(slot.values[0], null, 2);
  return textControl(slot, { text, parse: (typed) => parseJson(typed), area: 'code' });
}
