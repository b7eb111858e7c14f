import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { selectOptions } from '../../../core/components/field-values.js';
import type { OptionValue, SelectField } from '../../../core/components/field.js';
import { describeValue, fieldLabel, spellOut } from './labels.js';
import { asList, distinct, isMixed, type Slot, type Value } from './slot.js';

/** `checked` is undefined when it is mixed or damaged. */
export function checkbox(
  slot: Slot,
  checked: boolean | undefined,
  edit: (old: Value, checked: boolean) => Value,
  id = slot.id,
  label = slot.label,
): TemplateResult {
  return html`<input
    type="checkbox"
    id=${id}
    aria-label=${label}
    ?disabled=${slot.readonly}
    .checked=${live(!!checked)}
    .indeterminate=${live(checked === undefined)}
    @change=${(event: Event) => slot.form.store(slot, (old) => edit(old, (event.target as HTMLInputElement).checked))}
  />`;
}

export function booleanControl(slot: Slot): TemplateResult {
  const [value] = slot.values;
  const checked = typeof value === 'boolean' && !isMixed(slot) ? value : undefined;
  return checkbox(slot, checked, (_, next) => next);
}

export function optionsOf(slot: Slot): { value: OptionValue; label: string }[] {
  const field = slot.field as SelectField;
  const options = selectOptions(field, slot.form.editor.project, slot.config);
  // Computed options are the user's own names.
  if (typeof field.options === 'function') return options;
  return options.map(({ value, label }) => {
    const given = label === String(value) ? undefined : label;
    return { value, label: fieldLabel(slot, `${slot.key}.${value}`, given, spellOut(label)) };
  });
}

export function selectControl(slot: Slot): TemplateResult {
  const { form, readonly } = slot;
  const options = optionsOf(slot);
  const mixed = isMixed(slot);
  const chosen = mixed ? -1 : options.findIndex(({ value }) => value === slot.values[0]);
  const onChange = (event: Event): void => {
    const { selectedIndex, length } = event.target as HTMLSelectElement;
    form.store(slot, () => options.at(selectedIndex - length)!.value);
  };
  const other = (): unknown =>
    html`<option disabled .selected=${live(true)}>
      ${mixed ? form.t('inspector.mixed') : describeValue(form, slot.values[0])}
    </option>`;
  return html`<select
    id=${slot.id}
    part="input"
    aria-label=${slot.label}
    aria-describedby="${slot.id}:notes"
    ?disabled=${readonly}
    @change=${onChange}
  >
    ${chosen < 0 ? other() : ''}
    ${options.map(
      ({ value, label }, index) =>
        html`<option value=${value} .selected=${live(index === chosen)}>${label}</option>`,
    )}
  </select>`;
}

export function multiSelectControl(slot: Slot): TemplateResult {
  const { form, values } = slot;
  const options = optionsOf(slot);
  // A stored choice that is no longer offered shows, so that it can be unticked.
  const stale = asList(values[0])
    .filter((item) => !options.some(({ value }) => value === item))
    .map((value) => ({ value, label: describeValue(form, value) }));
  return html`<div class="choices" role="group" aria-label=${slot.label}>
    ${[...options, ...stale].map(({ value, label }, index) => {
      const name = `has ${JSON.stringify(value)}`;
      const states = distinct(values, name, (list) => asList(list).includes(value));
      const tick = (old: Value, checked: boolean): Value => {
        const list = asList(old);
        if (!checked) return list.filter((item) => item !== value);
        return list.includes(value) ? list : [...list, value];
      };
      const checked = states.length > 1 ? undefined : !!states[0];
      const id = `${slot.id}:${index}`;
      return html`<label class="row">${checkbox(slot, checked, tick, id, label)}${label}</label>`;
    })}
  </div>`;
}
