import { html, type TemplateResult } from 'lit';
import type { Slot } from './slot.js';
import { textControl } from './text-control.js';

const MODIFIER = /^(Shift|Control|Alt|Meta)/;

/** The last key that went down in each field. */
const lastDown = new WeakMap<EventTarget, string>();

/** Stores the `code` of the key that is pressed in it. Tab and shortcuts keep their meaning. */
export function keyControl(slot: Slot): TemplateResult {
  const { form, readonly } = slot;
  const capture = (event: KeyboardEvent): void => {
    const { code, type } = event;
    const field = event.target!;
    if (type === 'keydown') lastDown.set(field, code);
    // A modifier counts once it is let go with no other key between. A screen's keys have no code.
    const isPress = MODIFIER.test(code)
      ? type === 'keyup' && lastDown.get(field) === code
      : type === 'keydown' && code && code !== 'Tab' && !event.ctrlKey && !event.metaKey;
    if (!isPress || readonly) return;
    event.preventDefault();
    event.stopPropagation();
    form.discard(slot.id);
    form.store(slot, () => code);
  };
  const listener = { handleEvent: capture, capture: true };
  return html`<div
    class="box"
    @keydown=${listener}
    @keyup=${listener}
    @focusout=${(event: Event) => lastDown.delete(event.target!)}
  >
    ${textControl(slot, { placeholder: form.t('inspector.pressKey') })}
  </div>`;
}
