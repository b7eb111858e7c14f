import { html, type TemplateResult } from 'lit';
import { defaultValue } from '../../../core/components/field-values.js';
import type { Field } from '../../../core/components/field.js';
import { shapeProblem } from '../../../core/components/validate.js';
import { assetControl } from './asset-control.js';
import { booleanControl, multiSelectControl, choicesOf, selectControl } from './choice-controls.js';
import { colorControl } from './color-control.js';
import { keyControl } from './key-control.js';
import { describeValue, fieldLabel } from './labels.js';
import { editButton, labelFor, note, notesFor, row } from './row-parts.js';
import { numberControl } from './number-control.js';
import { referenceControl, referent } from './reference-control.js';
import { slider } from './slider.js';
import type { Slot } from './slot.js';
import { soundButton } from './sound-preview.js';
import { anyValueControl, textControl } from './text-control.js';
import { isMixed } from './values.js';

const CONTROLS: Partial<Record<Field['kind'], (slot: Slot) => TemplateResult>> = {
  number: numberControl,
  string: (slot) => (slot.field.widget === 'key' ? keyControl(slot) : textControl(slot)),
  text: (slot) => textControl(slot, { area: 'prose' }),
  boolean: booleanControl,
  select: selectControl,
  multiSelect: multiSelectControl,
  color: colorControl,
  asset: assetControl,
  actor: referenceControl,
  template: referenceControl,
};

export function hasControl({ kind }: Field): boolean {
  return kind in CONTROLS;
}

/** What has no control of its own, such as null or a damaged list, is edited as JSON. */
function controlOf(slot: Slot): TemplateResult {
  return CONTROLS[slot.field.kind]?.(slot) ?? anyValueControl(slot);
}

/** What is wrong with the stored value. It stays as it is until the user edits it. */
function warningOf(slot: Slot): unknown {
  const { id, field, label, form } = slot;
  const { kind } = field;
  const [value] = slot.values;
  const fault = form.widgets.get(id)?.fault;
  if (fault) return note(form.host.format(fault), 'warning');
  if (isMixed(slot) || form.errors.has(id)) return '';

  const problem = shapeProblem(field, value);
  if (problem) {
    const reset = editButton(slot, 'inspector.reset', () => defaultValue(field));
    return note(form.t('field.invalid', { path: label, problem }), 'warning', reset);
  }
  if (kind === 'json') return note(form.t('inspector.untyped'));
  const report = kind === 'asset' && form.editor.reports.get(`asset:${value as string}`);
  if (report) return note(form.host.format(report.message), 'warning');
  // The engine puts a view on "default" whether or not the project lists such a layer.
  const dangles =
    kind === 'select'
      ? value !== field.default && !choicesOf(slot).some((option) => option.value === value)
      : (kind === 'actor' || kind === 'template') && !referent(slot);
  if (!dangles || value === '') return '';
  return note(form.t('inspector.dangling', { value: describeValue(form, value) }), 'warning');
}

export function valueRow(slot: Slot, tools?: unknown, own?: unknown): unknown {
  const control = own ?? [controlOf(slot), slider(slot), soundButton(slot)];
  return row(labelFor(slot), [control, tools], notesFor(slot, warningOf(slot)));
}

/** One row for two neighbours, if they are the halves of a point or a size. */
export function pairRow(first: Slot, second: Slot | undefined): unknown {
  const { kind } = first.field;
  const stem = first.key.slice(0, -1);
  const isSize = first.key === 'width' && second?.key === 'height';
  const isPoint = stem && first.key === `${stem}X` && second?.key === `${stem}Y`;
  const isPlain = ({ field }: Slot): boolean =>
    field.kind === kind && !field.label && !field.widget;
  const pair = [first, second!];
  if (!(isSize || isPoint) || !['number', 'boolean'].includes(kind) || !pair.every(isPlain)) return;

  const label = fieldLabel(first, isSize ? 'size' : stem);
  const axes = isSize ? (['w', 'h'] as const) : (['x', 'y'] as const);
  const half = (slot: Slot, index: number): unknown =>
    html`<div class="box ${kind}">
      ${labelFor(slot, slot.form.t(`inspector.${axes[index]!}`))}${controlOf(slot)}
    </div>`;
  return row(
    html`<span class="label truncate" part="label" title=${label}>${label}</span>`,
    pair.map(half),
    pair.map((slot) => notesFor(slot, warningOf(slot))),
  );
}
