import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { selectOptions } from '../../../core/components/field-values.js';
import type { OptionValue, SelectField } from '../../../core/components/field.js';
import type { Json } from '../../../core/model/json.js';
import type { Config } from '../../../core/model/record.js';
import { describeValue, fieldLabel, spellOut } from './labels.js';
import type { Slot } from './slot.js';
import { asList, derive, distinct, isMixed, type Value, type Values } from './values.js';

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

interface SelectChoice {
  readonly value: OptionValue;
  readonly label: string;
}

/** The computed options that every selected actor has. One's own states mean nothing in another. */
function sharedChoices({ id, field, form, configs }: Slot): SelectChoice[] {
  const choicesIn = (config: Config): SelectChoice[] =>
    selectOptions(field as SelectField, form.editor.project, config);
  return derive(configs, `choices ${id}`, () =>
    configs.slice(1).reduce((shared, config) => {
      const others = choicesIn(config);
      return shared.filter(({ value }) => others.some((other) => other.value === value));
    }, choicesIn(configs[0]!)),
  );
}

export function choicesOf(slot: Slot): SelectChoice[] {
  const field = slot.field as SelectField;
  // Computed options are the user's own names.
  if (typeof field.options === 'function') return sharedChoices(slot);
  return selectOptions(field, slot.form.editor.project, slot.configs[0]!).map(
    ({ value, label }) => {
      const given = label === String(value) ? undefined : label;
      return { value, label: fieldLabel(slot, `${slot.key}.${value}`, given, spellOut(label)) };
    },
  );
}

export function selectControl(slot: Slot): TemplateResult {
  const { form, readonly } = slot;
  const options = choicesOf(slot);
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
  const options = choicesOf(slot);
  const statesOf = (choice: Json): Values =>
    distinct(values, `has ${JSON.stringify(choice)}`, (list) => asList(list).includes(choice));
  // A choice that all have stored but is no longer offered shows, so that it can be unticked.
  const stale = asList(values[0])
    .filter((item) => !options.some(({ value }) => value === item) && statesOf(item).length === 1)
    .map((value) => ({ value, label: describeValue(form, value) }));
  return html`<div class="choices" role="group" aria-label=${slot.label}>
    ${[...options, ...stale].map(({ value, label }, index) => {
      const states = statesOf(value);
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
