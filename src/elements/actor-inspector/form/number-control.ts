import type { TemplateResult } from 'lit';
import type { NumberField } from '../../../core/components/field.js';
import { numberOr, tidy } from '../../../core/resolve/matrix.js';
import { announce } from '../../shared/selection-actions.js';
import { refuse } from './form.js';
import { formatNumber } from './labels.js';
import type { Edit, Slot } from './slot.js';
import { textControl } from './text-control.js';

/** How far a press may slip and still be a click on the label. */
const SLIP = 3;
const PIXELS_PER_STEP = 2;

/** Takes a comma for a decimal point. */
function parseNumber(text: string): number {
  const plain = text.trim().replace(',', '.').replace('−', '-');
  const value = /^[\d.e+-]+$/i.test(plain) ? Number(plain) : NaN;
  return Number.isFinite(value) ? value : refuse({ key: 'inspector.notNumber' });
}

/** Moves each actor's own value, and stops at the ends of the range. */
function stepBy({ field }: Slot, steps: number): Edit {
  const { min = -Infinity, max = Infinity, step = 1, integer } = field as NumberField;
  return (old) => {
    const value = tidy(numberOr(old, 0) + steps * step);
    return Math.max(min, Math.min(max, integer ? Math.round(value) : value));
  };
}

export function numberControl(slot: Slot): TemplateResult {
  const { form } = slot;
  const [value] = slot.values;
  const nudge = (event: KeyboardEvent): void => {
    form.commit(slot.id);
    const steps = (event.key === 'ArrowUp' ? 1 : -1) * (event.shiftKey ? 10 : 1);
    if (!form.drafts.has(slot.id)) form.store(slot, stepBy(slot, steps));
  };
  return textControl(slot, {
    text: typeof value === 'number' ? formatNumber(value) : JSON.stringify(value),
    parse: parseNumber,
    keys: { ArrowUp: nudge, ArrowDown: nudge, 'Shift+ArrowUp': nudge, 'Shift+ArrowDown': nudge },
  });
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
    if (how === 'commit') announce(form.editor, 'inspector.changed', { label: slot.label });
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
