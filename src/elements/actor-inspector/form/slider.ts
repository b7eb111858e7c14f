import { html } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Slot } from './slot.js';

/** The slider of a number that has both ends. Keys are left to the number's own field. */
export function slider(slot: Slot): unknown {
  const { field, form, values } = slot;
  if (field.kind !== 'number' || field.slider === false) return '';
  const { min = -Infinity, max = Infinity, integer } = field;
  if (!Number.isFinite(max - min) || min === max) return '';
  const step = field.step ?? (integer ? 1 : 10 ** Math.floor(Math.log10((max - min) / 100)));
  const valueOf = (event: Event) => (): number => (event.target as HTMLInputElement).valueAsNumber;
  // A drag that ends where it began has no change event, and one that has comes after pointerup.
  return html`<input
    type="range"
    part="slider"
    tabindex="-1"
    aria-label=${form.t('inspector.slider', { label: slot.label })}
    min=${min}
    max=${max}
    step=${step}
    ?disabled=${slot.readonly}
    .valueAsNumber=${live(typeof values[0] === 'number' ? values[0] : min)}
    @input=${(event: Event) => form.preview(slot, valueOf(event))}
    @change=${(event: Event) => form.store(slot, valueOf(event))}
    @pointerup=${() => setTimeout(() => form.endPreview('commit'))}
  />`;
}
