import { html, type TemplateResult } from 'lit';
import { defaultValue } from '../../../core/components/field-values.js';
import type { Field } from '../../../core/components/field.js';
import { shapeProblem } from '../../../core/components/validate.js';
import { assetControl } from './asset-control.js';
import { booleanControl, multiSelectControl, optionsOf, selectControl } from './choice-controls.js';
import { colorControl } from './color-control.js';
import { describeValue, fieldLabel } from './labels.js';
import { labelFor, note, notesFor, row, textButton } from './layout.js';
import { numberControl } from './number-control.js';
import { referenceControl, referent } from './reference-control.js';
import { isMixed, type Slot } from './slot.js';
import { jsonControl, textControl } from './text-control.js';

const CONTROLS: Partial<Record<Field['kind'], (slot: Slot) => TemplateResult>> = {
  number: numberControl,
  string: textControl,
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
  return CONTROLS[slot.field.kind]?.(slot) ?? jsonControl(slot, false);
}

/** What is wrong with the stored value. It stays as it is until the user edits it. */
function warningOf(slot: Slot): unknown {
  const { id, field, label, subject } = slot;
  const { form } = subject;
  const { host } = form;
  const [value] = slot.values;
  const fault = form.widgets.get(id)?.fault;
  if (fault) return note(host.format(fault), 'warning');
  if (isMixed(slot) || form.errors.has(id)) return '';

  const problem = shapeProblem(field, value);
  if (problem) {
    const reset = (): unknown => form.store(slot, () => defaultValue(field));
    const action = subject.readonly ? '' : textButton(host.t('inspector.reset'), reset);
    return note(host.t('field.invalid', { path: label, problem }), 'warning', action);
  }
  if (field.kind === 'json') return note(host.t('inspector.untyped'), 'hint');
  const report = field.kind === 'asset' && host.editor.reports.get(`asset:${value as string}`);
  if (report) return note(host.format(report.message), 'warning');
  const dangles =
    field.kind === 'select'
      ? !optionsOf(slot).some((option) => option.value === value)
      : (field.kind === 'actor' || field.kind === 'template') && !referent(slot);
  // The engine puts a view on "default" whether or not the project lists such a layer.
  if (!dangles || value === '' || value === field.default) return '';
  return note(host.t('inspector.dangling', { value: describeValue(host, value) }), 'warning');
}

export function valueRow(slot: Slot, tools?: unknown, control: unknown = controlOf(slot)): unknown {
  return row(labelFor(slot), [control, tools], notesFor(slot, warningOf(slot)));
}

/** The key of the label that two neighbours share, when they are the halves of a point or a size. */
export function pairKey(first: Slot, second: Slot | undefined): string | undefined {
  const { kind } = first.field;
  const isPlain = ({ field }: Slot): boolean =>
    field.kind === kind && !field.label && !field.widget;
  if (!second || !['number', 'boolean'].includes(kind) || ![first, second].every(isPlain)) return;
  if (first.key === 'width' && second.key === 'height') return 'size';
  const stem = first.key.slice(0, -1);
  return stem && first.key === `${stem}X` && second.key === `${stem}Y` ? stem : undefined;
}

export function pairRow(key: string, pair: readonly Slot[]): unknown {
  const { subject } = pair[0]!;
  const label = fieldLabel(subject, key);
  const axes = pair[0]!.key === 'width' ? (['w', 'h'] as const) : (['x', 'y'] as const);
  const half = (slot: Slot, index: number): unknown =>
    html`<div class="box ${slot.field.kind}">
      ${labelFor(slot, subject.form.host.t(`inspector.${axes[index]!}`))}${controlOf(slot)}
    </div>`;
  return row(
    html`<span class="label truncate" part="label" title=${label}>${label}</span>`,
    pair.map(half),
    pair.map((slot) => notesFor(slot, warningOf(slot))),
  );
}
