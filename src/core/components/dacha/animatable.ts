import { isList, isObject, objectsIn, type Json } from '../../model/json.js';
import type { Config } from '../../model/record.js';
import type { ComponentDefinition } from '../define-component.js';
import { field } from '../field.js';
import { rules, type Place } from '../place.js';
import { attributeTypes, factor, items, number, scalars, typed } from './field-makers.js';

const { boolean, select, string, struct } = field;

const OPERATIONS = ['equals', 'notEquals', 'greater', 'less', 'greaterOrEqual', 'lessOrEqual'];
const CONDITIONS = ['event', 'comparator'];
const PICK_MODES = ['1D', '2D'];
const argumentTypes = { ...scalars, componentValue: string() };
const COLOR_PATH = /components\.((Sprite|Mesh|BitmapText)\.color|Shape\.strokeColor)$/;
const FILL_PATH = /components\.Shape\.fill$/;

const stateId = select((_, { states }) =>
  objectsIn(states).flatMap(({ id, name }) =>
    typeof id === 'string'
      ? { value: id, label: typeof name === 'string' && name ? name : id }
      : [],
  ),
);
const frameFields = items({
  name: string({ default: 'components.Sprite.currentFrame' }),
  ...typed(attributeTypes, 'number'),
});
const timeline = { frames: items({ fields: frameFields }, { min: 1 }), looped: boolean() };
const argument = struct(typed(argumentTypes));
const conditions = items({
  type: select(CONDITIONS),
  props: field.switch('type', {
    event: struct({ eventType: string({ names: 'events' }) }),
    comparator: struct({ operation: select(OPERATIONS), arg1: argument, arg2: argument }),
  }),
});
const group = { type: 'group' };

/** A frame may set a field of a component, but nothing of an actor itself. */
function setsActorProperty(path: string): boolean {
  const steps = path.split('.');
  let at = 0;
  while (steps[at] === 'children') at += 2;
  return at >= steps.length - 1;
}

function validateFrameField(frameField: Place): void {
  const [name, value] = [frameField.at('name'), frameField.at('value')];
  if (!name.mustBe('string')) return;
  const path = name.value as string;
  if (setsActorProperty(path)) name.refuse({ key: 'field.framePath' });
  if (COLOR_PATH.test(path) || (FILL_PATH.test(path) && value.value)) value.mustBeColor();
}

function validateTimeline(timeline: Place): void {
  for (const frame of timeline.at('frames').items(1)) {
    frame.at('fields').items().forEach(validateFrameField);
  }
}

function validateCondition(condition: Place): void {
  const [type, props] = [condition.at('type'), condition.at('props')];
  type.mustBeOneOf(CONDITIONS);
  props.ifPresent?.mustBe('object');
  if (type.value !== 'comparator') return;
  props.at('operation').mustBeOneOf(OPERATIONS);
  for (const key of ['arg1', 'arg2']) {
    props.at(key).at('type').mustBeOneOf(Object.keys(argumentTypes));
  }
}

/** Each is a path, with dots or as a list. */
function validatePickProps(props: Place, axes: readonly string[]): void {
  if (!props.ifPresent?.mustBe('object')) return;
  for (const path of axes.map((axis) => props.at(axis))) {
    if (!isList(path.value)) path.ifPresent?.mustBe('string');
  }
}

function validateState(state: Place, stateIds: readonly unknown[]): void {
  const speed = state.at('speed');
  if (speed.mustBe('number') && (speed.value as number) < 0) {
    speed.refuse({ key: 'field.min', params: { min: 0 } });
  }
  if (state.at('type').value === 'group') {
    state.at('pickMode').ifPresent?.mustBeOneOf(PICK_MODES);
    validatePickProps(
      state.at('pickProps'),
      state.at('pickMode').value === '2D' ? ['x', 'y'] : ['x'],
    );
    for (const substate of state.at('substates').items(1))
      validateTimeline(substate.at('timeline'));
  } else {
    validateTimeline(state.at('timeline'));
  }
  for (const transition of state.at('transitions').ifPresent?.items() ?? []) {
    const target = transition.at('state');
    if (!stateIds.includes(target.value)) target.refuse({ key: 'field.state' });
    transition.at('conditions').ifPresent?.items().forEach(validateCondition);
  }
}

/** The object with each struct of one of its lists passed through `map`. */
function mapItems(holder: Config, key: string, map: (item: Config) => Json): Config {
  const list = holder[key];
  if (!isList(list)) return holder;
  return { ...holder, [key]: list.map((item) => (isObject(item) ? map(item) : item)) };
}

/** A new transition leads to another state, if there is one. */
function withTargets(state: Config, stateIds: readonly Json[]): Config {
  const target = stateIds.find((id) => id !== state.id) ?? stateIds[0] ?? '';
  return mapItems(state, 'transitions', (transition) =>
    transition.state === '' ? { ...transition, state: target } : transition,
  );
}

/** A frame's value that has just become a string is empty, and that is no colour. */
function withFrameColors(holder: Config): Config {
  if (!isObject(holder.timeline)) return holder;
  const withColor = (item: Config): Config =>
    item.value === '' && typeof item.name === 'string' && COLOR_PATH.test(item.name)
      ? { ...item, value: '#fff' }
      : item;
  const timeline = mapItems(holder.timeline, 'frames', (frame) =>
    mapItems(frame, 'fields', withColor),
  );
  return { ...holder, timeline };
}

const stateIdsOf = (config: Config): Json[] =>
  objectsIn(config.states).flatMap(({ id }) => (id === undefined ? [] : [id]));

function adjust(config: Config, before: Config): Config {
  const [ids, oldIds] = [stateIdsOf(config), stateIdsOf(before)];
  const adjusted = mapItems(config, 'states', (state) =>
    mapItems(withFrameColors(withTargets(state, ids)), 'substates', withFrameColors),
  );
  // Nothing plays without an initial state, so the first takes the place when it falls free.
  const initial = config.initialState ?? '';
  const fellFree = !ids.includes(initial) && (oldIds.includes(initial) || !oldIds.length);
  return fellFree && config.states !== before.states
    ? { ...adjusted, initialState: ids[0] ?? '' }
    : adjusted;
}

export const Animatable: ComponentDefinition = {
  name: 'Animatable',
  fields: {
    initialState: stateId,
    states: items({
      name: string(),
      type: select(['individual', 'group']),
      speed: field.number({ default: 1, min: 0, step: 0.1 }),
      timeline: struct(timeline, { when: { type: 'individual' } }),
      pickMode: select(PICK_MODES, { when: group }),
      pickProps: struct({ x: string(), y: field.optional(string()) }, { when: group }),
      substates: items(
        { name: string(), timeline: struct(timeline), x: number(), y: field.optional(number()) },
        { when: group, min: 1 },
      ),
      transitions: items({ state: stateId, time: factor(0), conditions }),
    }),
  },
  validate: rules((config) => {
    const isBuilt = (state: Place): boolean =>
      state.at('type').value === 'individual' || state.at('type').value === 'group';
    const states = config.at('states').ifPresent?.items().filter(isBuilt) ?? [];
    const ids = states.map((state) => state.at('id').value);
    for (const state of states) validateState(state, ids);
  }),
  adjust,
};
