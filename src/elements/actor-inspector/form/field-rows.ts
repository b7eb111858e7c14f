import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { Braces, X } from 'lucide';
import { defaultValue } from '../../../core/components/field-values.js';
import type { Fields, OptionalField } from '../../../core/components/field.js';
import { isPoint, shapeProblem } from '../../../core/components/validate.js';
import { withInferredField } from './inference.js';
import { fieldSlots } from './inner-slots.js';
import { button, editButton, fold, note, notesFor } from './row-parts.js';
import { FEW, listRows } from './list-rows.js';
import { addPathButton, isBarePoint, pointRow } from './point-rows.js';
import type { Slot } from './slot.js';
import { jsonControl } from './text-control.js';
import { hasControl, pairRow, valueRow } from './value-row.js';
import { distinct, isMixed } from './values.js';
import { widgetElement } from './widget-control.js';

/** The rows of a component or a struct. They are keyed, so that one which appears moves no focus. */
export function slotRows(parent: Slot, slots: readonly Slot[]): unknown {
  if (!slots.length) {
    const { form, component } = parent;
    const isFree = parent.isInferred || !form.editor.components.get(component);
    const text = form.t(isMixed(parent) ? 'inspector.noSharedFields' : 'inspector.noFields');
    return note(text, undefined, isFree ? addPathButton(parent, 'label') : '');
  }
  const rows = new Map<string, unknown>();
  for (let index = 0; index < slots.length; index++) {
    const slot = slots[index]!;
    const pair = pairRow(slot, slots[index + 1]);
    if (pair) index++;
    rows.set(slot.key, pair ?? fieldRows(slot));
  }
  return repeat(
    rows,
    ([key]) => key,
    ([, row]) => row,
  );
}

export function showsJson({ form, id }: Pick<Slot, 'form' | 'id'>): boolean {
  return form.isOpen(`${id}:json`);
}

/** Switches between a value's form and its JSON. */
export function toggleJson(slot: Pick<Slot, 'form' | 'id'>): void {
  const { form, id } = slot;
  form.setOpen(`${id}:json`, !showsJson(slot));
  form.setOpen(id, true);
}

export function jsonToggle(slot: Slot): unknown {
  return button(slot, 'inspector.asJson', () => toggleJson(slot), Braces, {
    pressed: showsJson(slot),
  });
}

export function jsonView(slot: Slot): unknown {
  const label = slot.form.t('inspector.jsonOf', { label: slot.label });
  const text = { ...slot, id: `${slot.id}:json`, label, override: undefined };
  return [jsonControl(text), notesFor(text)];
}

function structRows(slot: Slot, fields: Fields, tools: unknown, isItem: boolean): unknown {
  const slots = fieldSlots(slot, fields);
  const body = (): unknown => slotRows(slot, slots);
  if (!isItem) return fold(slot, slots.length > 0 && slots.length <= FEW, body, tools);
  if (Object.keys(fields).length <= 2 && slots.length === 1 && hasControl(slots[0]!.field)) {
    return fieldRows({ ...slots[0]!, label: slot.label }, tools);
  }
  const title = slots.find(
    ({ field, values }) =>
      (field.kind === 'string' ||
        (field.kind === 'select' && (field.names || Array.isArray(field.options)))) &&
      values.length === 1 &&
      values[0] &&
      typeof values[0] === 'string',
  );
  return fold({ ...slot, label: (title?.values[0] as string) ?? slot.label }, false, body, tools);
}

function optionalRows(slot: Slot, tools: unknown, isItem: boolean): unknown {
  const { form, field, values } = slot;
  const { item } = field as OptionalField;
  const absent = distinct(values, 'absent', (value) => value === undefined || value === null);
  // A missing value would read as the default.
  const cleared = field.default === undefined ? undefined : null;
  const clear = editButton(slot, 'inspector.clear', () => cleared, X);
  if (!absent.includes(true)) return fieldRows({ ...slot, field: item }, [clear, tools], isItem);
  const isSome = absent.length > 1;
  return valueRow(slot, tools, [
    html`<span class="grow muted"
      >${form.t(isSome ? 'inspector.mixed' : 'inspector.notSet')}</span
    >`,
    editButton(slot, 'inspector.set', (old) => old ?? defaultValue(item), undefined, slot.id),
    isSome ? clear : '',
  ]);
}

function nestedRows(slot: Slot, tools: unknown, isItem: boolean): unknown {
  const { field } = slot;
  return field.kind === 'struct'
    ? structRows(slot, field.fields, tools, isItem)
    : listRows(slot, tools, (item, itemTools) => fieldRows(item, itemTools, true));
}

/** The rows of any field. `tools` go at the end of its first row. */
export function fieldRows(given: Slot, tools?: unknown, isItem = false): unknown {
  const widget = widgetElement(given);
  if (widget) {
    const control = html`<div class="widget grow" role="group" aria-label=${given.label}>
      ${widget}
    </div>`;
    return valueRow(given, tools, control);
  }
  const slot = withInferredField(given, isItem);
  const { field, values } = slot;
  if (field.kind === 'optional') return optionalRows(slot, tools, isItem);
  const holdsPoint = slot.isInferred ? isBarePoint : field.kind === 'point' && isPoint;
  if (holdsPoint && values.every(holdsPoint)) return pointRow(slot, tools);
  if (field.kind !== 'struct' && field.kind !== 'list') return valueRow(slot, tools);
  const damage = distinct(values, field.kind, (value) => !!shapeProblem(field, value));
  if (damage.includes(true)) return valueRow(slot, tools);
  if (!slot.isInferred || isMixed(slot)) return nestedRows(slot, tools, isItem);
  // With no definition, only the JSON view can add and remove keys.
  const allTools = [
    field.kind === 'struct' && !isItem ? addPathButton(slot) : '',
    jsonToggle(slot),
    tools,
  ];
  return showsJson(slot)
    ? fold(slot, true, () => jsonView(slot), allTools)
    : nestedRows(slot, allTools, isItem);
}
