import { defaultValue, itemField, visibleFields } from '../core/components/field-values.js';
import type { Field, Fields } from '../core/components/field.js';
import { isList, isObject, ownValue, type Json } from '../core/model/json.js';
import type { Config } from '../core/model/record.js';

function valueWithDefaults(field: Field | undefined, value: Json): Json {
  if (field?.kind === 'optional') return valueWithDefaults(field.item, value);
  if (field?.kind === 'struct' && isObject(value)) return withDefaults(field.fields, value);
  const item = itemField(field);
  return item && isList(value) ? value.map((each) => valueWithDefaults(item, each)) : value;
}

/** A config in which each field that shows has a value, inside lists and structs too. */
export function withDefaults(fields: Fields | undefined, config: Config): Config {
  if (!fields) return config;
  const filled = [...visibleFields(fields, config)].flatMap(([key, field]) => {
    const value = ownValue(config, key) ?? defaultValue(field);
    return value === undefined ? [] : [[key, valueWithDefaults(field, value)] as const];
  });
  return { ...config, ...Object.fromEntries(filled) };
}
