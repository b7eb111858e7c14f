import { defaultValue, visibleFields } from '../../../core/components/field-values.js';
import type { Field, Fields, ListField } from '../../../core/components/field.js';
import { withValueAt } from '../../../core/components/value-path.js';
import { jsonEqual } from '../../../core/model/json.js';
import { withInferredField } from './inference.js';
import { fieldLabel } from './labels.js';
import { idUnder, type Slot } from './slot.js';
import { asConfig, asList, derive, distinct, memberOf, type Edit } from './values.js';

/** The slot of one field of a component or a struct. */
export function fieldSlot(parent: Slot, key: string, field: Field): Slot {
  const fallback = defaultValue(field);
  const read: Edit = (config) => {
    const value = memberOf(config, key);
    return value === undefined ? fallback : value;
  };
  return {
    ...parent,
    override: undefined,
    isInferred: false,
    id: idUnder(parent.id, key),
    key,
    label: fieldLabel(parent, key, field.label),
    field,
    values: distinct(parent.values, `.${key}`, read),
    similar: () => parent.similar().map((config) => memberOf(config, key)),
    patch: (makePatch) =>
      parent.patch((config) => {
        const { path, value } = makePatch(read(config));
        // A default that shows for a missing value is not there to be patched.
        return memberOf(config, key) === undefined
          ? { path: [key], value: withValueAt(fallback, path, value) }
          : { path: [key, ...path], value };
      }),
  };
}

/** A slot for each field that shows in every one of the parent's values. */
export function fieldSlots(parent: Slot, fields: Fields): Slot[] {
  const { values } = parent;
  const differs = (key: string): boolean => fieldSlot(parent, key, fields[key]!).values.length > 1;
  const shared = derive(values, 'fields', () => {
    const shown = visibleFields(fields, asConfig(values[0]));
    const mayDiffer = Object.values(fields).some(
      ({ kind, when = {} }) =>
        kind === 'switch' || typeof when === 'function' || Object.keys(when).some(differs),
    );
    for (const value of mayDiffer ? values.slice(1) : []) {
      const other = visibleFields(fields, asConfig(value));
      for (const [key, field] of shown) if (!jsonEqual(field, other.get(key))) shown.delete(key);
    }
    return shown;
  });
  return [...shared]
    .filter(([, field]) => field.kind !== 'id' && !field.hidden)
    .map(([key, field]) => fieldSlot(parent, key, field))
    .map((slot) => (slot.field.widget ? slot : withInferredField(slot)));
}

/** The slot of a list's item. `key` names the item in ids. */
export function itemSlot(list: Slot, index: number, key: string | number): Slot {
  const { item } = list.field as ListField;
  const values = distinct(list.values, `[${index}`, (items) => asList(items)[index]);
  return {
    ...list,
    override: undefined,
    isInferred: false,
    id: idUnder(list.id, key),
    label: `${item.label ?? list.form.t('inspector.item')} ${index + 1}`,
    field: item,
    values,
    similar: () => [...list.values, ...list.similar()].flatMap(asList),
    patch: (makePatch) =>
      list.patch((items) => {
        const { path, value } = makePatch(asList(items)[index]);
        // An item that is cleared keeps its place.
        return { path: [index, ...path], value: path.length ? value : (value ?? null) };
      }),
  };
}
