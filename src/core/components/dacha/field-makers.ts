import { field, type Condition, type Field, type Fields } from '../field.js';

export const number = (value = 0, when?: Condition): Field =>
  field.number({ default: value, when });

export const size = (value: number, when?: Condition): Field =>
  field.number({ default: value, min: 0, when });

export const factor = (value: number, when?: Condition): Field =>
  field.number({ default: value, step: 0.1, when });

export const fraction = (value: number): Field =>
  field.number({ default: value, min: 0, max: 1, step: 0.05 });

export const count = (value: number, min: number, when?: Condition): Field =>
  field.number({ default: value, min, integer: true, when });

/** A list of structs that each have an id. */
export const items = (fields: Fields, settings?: { when?: Condition; min?: number }): Field =>
  field.list(field.struct({ id: field.id(), ...fields }), settings);

export const points = (when: Condition): Fields => ({
  point1X: number(-5, when),
  point1Y: number(0, when),
  point2X: number(5, when),
  point2Y: number(0, when),
});

export const scalars = { string: field.string(), number: number(), boolean: field.boolean() };

/** A value, and the name of its type. */
export const typed = (cases: Fields, type?: string): Fields => ({
  type: field.select(Object.keys(cases), { default: type }),
  value: field.switch('type', cases),
});

export const attributeTypes = { ...scalars, array: field.list(field.string()) };

export const disabled = field.boolean();
