import { colord, type Colord } from 'colord';
import { html, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import type { Slot } from './slot.js';
import { textControl } from './text-control.js';
import { isMixed, type Edit, type Value } from './values.js';

/** Hex, or `rgb()` and `rgba()` with commas: the spellings that every version of dacha reads. */
function spell(color: Colord, like: Value): string {
  if (typeof like !== 'string' || !/^rgb/i.test(like)) return color.toHex();
  const { r, g, b, a } = color.toRgb();
  return a < 1 ? `rgba(${r},${g},${b},${a})` : `rgb(${r},${g},${b})`;
}

/** What is no colour is passed on, for the field's check to explain. */
function parseColor(typed: string): string {
  const text = typed.trim().replace(/^(?=[\da-f]+$)/i, '#');
  const color = colord(text);
  return text.startsWith('#') || !color.isValid() ? text : spell(color, text);
}

/** A value that only looks like a colour may be text, in which "123" or "face" stays as typed. */
function parseColorOrText(typed: string): string {
  return /^\s*[\da-f]{3,4}\s*$/i.test(typed) || !colord(parseColor(typed)).isValid()
    ? typed
    : parseColor(typed);
}

export function colorControl(slot: Slot): TemplateResult {
  const { form, readonly } = slot;
  const color = colord(String(slot.values[0] as string));
  // The browser's picker has no alpha, so each actor keeps its own.
  const picked = (event: Event): Edit => {
    const chosen = colord((event.target as HTMLInputElement).value);
    return (old) => spell(chosen.alpha(colord(String(old as string)).alpha()), old);
  };
  const parse = slot.isInferred ? parseColorOrText : parseColor;
  const { generation } = form;
  const swatch = html`<input
    type="color"
    class=${color.isValid() && !isMixed(slot) ? '' : 'blank'}
    aria-label=${form.t('inspector.pickColor', { label: slot.label })}
    ?disabled=${readonly}
    .value=${live(isMixed(slot) ? '#000000' : color.alpha(1).toHex())}
    @input=${(event: Event) => form.preview(slot, picked(event))}
    @change=${(event: Event) => generation === form.generation && form.store(slot, picked(event))}
    @blur=${() => form.endPreview('commit')}
  />`;
  // Keyed by selection: a picker that is still open must not go on to colour the next one.
  return html`<div class="box">
    ${keyed(generation, swatch)}
    ${textControl(slot, { parse, placeholder: form.t('inspector.none') })}
  </div>`;
}
