import type { ComponentDefinition } from '../define-component.js';
import { field } from '../field.js';
import { rules } from '../place.js';
import { attributeTypes, count, items, typed } from './field-makers.js';

const { boolean, select, string } = field;

const emitted = {
  eventType: string({ default: 'Action', names: 'events' }),
  attrs: items({ name: string(), ...typed(attributeTypes) }),
};

/** The engine throws when a binding with no event to send is triggered. */
const validateBindings = (trigger: string): ComponentDefinition['validate'] =>
  rules((control) => {
    for (const binding of control.at('inputEventBindings').items()) {
      binding.at('attrs').items();
      const eventType = binding.at('eventType');
      if (binding.at(trigger).value && !eventType.value) eventType.refuse({ key: 'field.empty' });
    }
  });

export const KeyboardControl: ComponentDefinition = {
  name: 'KeyboardControl',
  fields: {
    inputEventBindings: items({
      key: string({ widget: 'key' }),
      pressed: boolean({ default: true }),
      keepEmit: boolean({ when: { pressed: true } }),
      ...emitted,
    }),
  },
  validate: validateBindings('key'),
};

const MOUSE_EVENTS = [
  'mousedown',
  'mouseup',
  'mousemove',
  'click',
  'contextmenu',
  'dblclick',
  'mouseenter',
  'mouseleave',
];

export const MouseControl: ComponentDefinition = {
  name: 'MouseControl',
  fields: {
    inputEventBindings: items({
      event: select(MOUSE_EVENTS),
      button: count(0, 0, { event: ['mousedown', 'mouseup'] }),
      ...emitted,
    }),
  },
  validate: validateBindings('event'),
};
