import type { TemplateResult } from 'lit';
import { readNumber } from '../../shared/read-number.js';
import { formatNumber } from './labels.js';
import { stepBy } from './scrub.js';
import type { Slot } from './slot.js';
import { textControl } from './text-control.js';

export function numberControl(slot: Slot): TemplateResult {
  const { form } = slot;
  const [value] = slot.values;
  const nudge = (event: KeyboardEvent): void => {
    form.commit(slot.id);
    const steps = (event.key === 'ArrowUp' ? 1 : -1) * (event.shiftKey ? 10 : 1);
    if (!form.entries.has(slot.id)) form.store(slot, stepBy(slot, steps));
  };
  return textControl(slot, {
    text: typeof value === 'number' ? formatNumber(value) : JSON.stringify(value),
    parse: readNumber,
    keys: { ArrowUp: nudge, ArrowDown: nudge, 'Shift+ArrowUp': nudge, 'Shift+ArrowDown': nudge },
  });
}
