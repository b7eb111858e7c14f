import type { NumberField } from '../../../core/components/field.js';
import { numberOr, tidy } from '../../../core/resolve/matrix.js';
import type { Slot } from './slot.js';
import type { Edit } from './values.js';

/** How far a press may slip and still be a click on the label. */
const SLIP = 3;
const PIXELS_PER_STEP = 2;

/** Moves each actor's own value, and stops at the ends of the range. */
export function stepBy({ field }: Slot, steps: number): Edit {
  const { min = -Infinity, max = Infinity, step = 1, integer } = field as NumberField;
  return (old) => {
    const value = tidy(numberOr(old, 0) + steps * step);
    return Math.max(min, Math.min(max, integer ? Math.round(value) : value));
  };
}

/** Follows a press on a number's label. Dragging changes the value, and Escape takes that back. */
export function scrub(slot: Slot, press: PointerEvent): void {
  if (press.button) return;
  const { form } = slot;
  const label = press.currentTarget as HTMLElement;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const page = label.ownerDocument;
  let lastX = press.clientX;
  let distance: number | undefined;
  let steps = 0;

  const end = (how: 'commit' | 'cancel'): void => {
    listening.abort();
    if (distance === undefined) return;
    form.endPreview(how);
    if (how === 'commit') form.announceChange(slot);
  };
  const onMove = ({ clientX, shiftKey }: PointerEvent): void => {
    if (distance === undefined && Math.abs(clientX - lastX) < SLIP) return;
    if (distance === undefined) form.flush();
    distance = (distance ?? 0) + (clientX - lastX) * (shiftKey ? 10 : 1);
    lastX = clientX;
    const next = Math.round(distance / PIXELS_PER_STEP);
    if (next !== steps) form.preview(slot, stepBy(slot, (steps = next)));
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    event.stopPropagation();
    end('cancel');
  };

  label.setPointerCapture(press.pointerId);
  page.addEventListener('pointermove', onMove, options);
  page.addEventListener('pointerup', () => end('commit'), options);
  page.addEventListener('pointercancel', () => end('cancel'), options);
  page.addEventListener('keydown', onKey, options);
}
