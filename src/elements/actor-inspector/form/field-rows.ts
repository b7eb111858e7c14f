import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { Braces, X } from 'lucide';
import { defaultValue } from '../../../core/components/field-values.js';
import type { Fields, OptionalField } from '../../../core/components/field.js';
import { inferField } from '../../../core/components/infer.js';
import { shapeProblem } from '../../../core/components/validate.js';
import { iconButton } from '../../shared/icon.js';
import { groupRows, note, notesFor, textButton } from './layout.js';
import { FEW, listRows } from './list-rows.js';
import { distinct, fieldSlots, isMixed, type Slot } from './slot.js';
import { jsonControl } from './text-control.js';
import { hasControl, pairKey, pairRow, valueRow } from './value-row.js';
import { widgetElement } from './widget-control.js';

/** The rows of a component or a struct. They are keyed, so that one which appears moves no focus. */
export function slotRows(parent: Slot, slots: readonly Slot[]): unknown {
  if (!slots.length) return note(parent.subject.form.host.t('inspector.noFields'), 'hint');
  const rows = new Map<string, unknown>();
  for (let index = 0; index < slots.length; index++) {
    const slot = slots[index]!;
    const key = pairKey(slot, slots[index + 1]);
    rows.set(slot.key, key ? pairRow(key, [slot, slots[++index]!]) : fieldRows(slot));
  }
  return repeat(
    rows,
    ([key]) => key,
    ([, row]) => row,
  );
}

/** The button that switches between a value's form and its JSON. */
export function jsonToggle({ id, label, subject: { form } }: Slot): unknown {
  const pressed = form.isOpen(`${id}:json`);
  return iconButton(form.host, {
    icon: Braces,
    label: form.host.t('inspector.asJson', { label }),
    pressed,
    run: () => {
      form.setOpen(`${id}:json`, !pressed);
      form.setOpen(id, true);
    },
  });
}

export function jsonView(slot: Slot): unknown {
  const label = slot.subject.form.host.t('inspector.jsonOf', { label: slot.label });
  const text = { ...slot, id: `${slot.id}:json`, label, override: undefined };
  return html`${jsonControl(text, true)}${notesFor(text)}`;
}

function structRows(slot: Slot, fields: Fields, tools: unknown, isItem: boolean): unknown {
  const slots = fieldSlots(slot, fields);
  const body = (): unknown => slotRows(slot, slots);
  if (!isItem) return groupRows(slot, tools, body, slots.length > 0 && slots.length <= FEW);
  if (Object.keys(fields).length <= 2 && slots.length === 1 && hasControl(slots[0]!.field)) {
    return fieldRows({ ...slots[0]!, label: slot.label }, tools);
  }
  const title = slots.find(
    ({ field, values }) =>
      (field.kind === 'string' || (field.kind === 'select' && Array.isArray(field.options))) &&
      values.length === 1 &&
      values[0] &&
      typeof values[0] === 'string',
  );
  return groupRows(
    { ...slot, label: (title?.values[0] as string) ?? slot.label },
    tools,
    body,
    false,
  );
}

function optionalRows(slot: Slot, tools: unknown, isItem: boolean): unknown {
  const { label, subject, values } = slot;
  const { form, readonly } = subject;
  const { host } = form;
  const { item } = slot.field as OptionalField;
  const absent = distinct(values, 'absent', (value) => value === undefined || value === null);
  const clear = iconButton(host, {
    icon: X,
    label: host.t('inspector.clear', { label }),
    // A missing value would read as the default.
    run: () => form.store(slot, () => (slot.field.default === undefined ? undefined : null)),
  });
  if (!absent.includes(true)) {
    return fieldRows({ ...slot, field: item }, [readonly ? '' : clear, tools], isItem);
  }
  const set = (): unknown => form.store(slot, (old) => old ?? defaultValue(item));
  const isSome = absent.length > 1;
  const control = html`<span class="grow muted"
      >${host.t(isSome ? 'inspector.mixed' : 'inspector.notSet')}</span
    >
    ${readonly ? '' : [textButton(host.t('inspector.set'), set, slot.id), isSome ? clear : '']}`;
  return valueRow(slot, tools, control);
}

/** Data with no definition gets the form that its value suggests, and a JSON view. */
function inferredRows(slot: Slot, tools: unknown, isItem: boolean): unknown {
  const { form, scope } = slot.subject;
  const [value = null] = slot.values;
  const field = inferField(value, form.host.editor.project, scope);
  if (!value || typeof value !== 'object') {
    return field.kind === 'json' ? valueRow(slot, tools) : fieldRows({ ...slot, field }, tools);
  }
  const allTools = [isMixed(slot) ? '' : jsonToggle(slot), tools];
  return form.isOpen(`${slot.id}:json`) && !isMixed(slot)
    ? groupRows(slot, allTools, () => jsonView(slot), true)
    : fieldRows({ ...slot, field }, allTools, isItem);
}

/** The rows of any field. `tools` go at the end of its first row. */
export function fieldRows(slot: Slot, tools?: unknown, isItem = false): unknown {
  const { field, label, values } = slot;
  const widget = widgetElement(slot);
  if (widget) {
    const control = html`<div class="widget grow" role="group" aria-label=${label}>${widget}</div>`;
    return valueRow(slot, tools, control);
  }
  if (field.kind === 'optional') return optionalRows(slot, tools, isItem);
  if (field.kind === 'json') return inferredRows(slot, tools, isItem);
  const isDamaged = (): boolean =>
    distinct(values, field.kind, (value) => !!shapeProblem(field, value)).includes(true);
  if (field.kind === 'struct' && !isDamaged()) return structRows(slot, field.fields, tools, isItem);
  if (field.kind === 'list' && !isDamaged()) {
    return listRows(slot, tools, (item, itemTools) => fieldRows(item, itemTools, true));
  }
  return valueRow(slot, tools);
}
