import { isList, isObject, type Json, type JsonObject } from '../../core/model/json.js';

/** The values that a frame sets, by path, in the order that they are set. */
export type AnimationFrame = ReadonlyMap<string, Json | undefined>;

/** The timeline of an individual state, or of one substate of a group. */
export interface AnimationClip {
  readonly name: string;
  /** Where a substate stands in its group. NaN where the file gives no number. */
  readonly x: number;
  readonly y: number;
  readonly looped: boolean;
  readonly frames: readonly AnimationFrame[];
}

/** A constant, or the path of a property. */
export type AnimationOperand =
  | { readonly path: readonly string[]; readonly value?: undefined }
  | { readonly path?: undefined; readonly value: Json | undefined };

export type AnimationCondition = { readonly id: string } & (
  | { readonly type: 'event'; readonly event: string }
  | {
      readonly type: 'comparator';
      readonly operation: string;
      readonly operands: readonly [AnimationOperand, AnimationOperand];
    }
);

export interface AnimationTransition {
  readonly id: string;
  /** The id of the state that it leads to. */
  readonly to: string;
  /** The cycles to play before it can be taken. */
  readonly time: number;
  readonly conditions: readonly AnimationCondition[];
}

export interface AnimationState {
  /** Its place in the stored list, which may also hold states that the engine drops. */
  readonly index: number;
  readonly id: string;
  readonly name: string;
  readonly speed: number;
  /** The paths that choose a group's substate, one for each axis. An individual state has none. */
  readonly axes: readonly (readonly string[])[];
  readonly clips: readonly AnimationClip[];
  readonly transitions: readonly AnimationTransition[];
}

const objectOf = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
const itemsOf = (value: Json | undefined): JsonObject[] =>
  isList(value) ? value.map(objectOf) : [];
const textOf = (value: Json | undefined): string =>
  typeof value === 'object' ? '' : String(value ?? '');
const pathOf = (value: Json | undefined): string[] =>
  isList(value) ? value.map(textOf) : textOf(value).split('.');

function readClip({ name, x, y, timeline }: JsonObject): AnimationClip {
  const { frames, looped } = objectOf(timeline);
  return {
    name: textOf(name),
    x: Number(x),
    y: Number(y),
    looped: Boolean(looped),
    frames: itemsOf(frames).map(
      ({ fields }) => new Map(itemsOf(fields).map(({ name, value }) => [textOf(name), value])),
    ),
  };
}

function readOperand(argument: Json | undefined): AnimationOperand {
  const { type, value } = objectOf(argument);
  return type === 'componentValue' ? { path: pathOf(value) } : { value };
}

function readCondition(condition: JsonObject): AnimationCondition {
  const id = textOf(condition.id);
  const { eventType, operation, arg1, arg2 } = objectOf(condition.props);
  if (condition.type === 'event') return { id, type: 'event', event: textOf(eventType) };
  const operands = [readOperand(arg1), readOperand(arg2)] as const;
  return { id, type: 'comparator', operation: textOf(operation), operands };
}

function readState(state: JsonObject, index: number): AnimationState {
  const isGroup = state.type === 'group';
  const axes = !isGroup ? [] : state.pickMode === '2D' ? ['x', 'y'] : ['x'];
  return {
    index,
    id: textOf(state.id),
    name: textOf(state.name),
    speed: Number(state.speed),
    axes: axes.map((axis) => pathOf(objectOf(state.pickProps)[axis])),
    clips: (isGroup ? itemsOf(state.substates) : [state]).map(readClip),
    transitions: itemsOf(state.transitions).map(({ id, state: to, time, conditions }) => ({
      id: textOf(id),
      to: textOf(to),
      time: Number(time) || 0,
      conditions: itemsOf(conditions).map(readCondition),
    })),
  };
}

/** Instances share their template's config, and so its reading. */
const readings = new WeakMap<JsonObject, readonly AnimationState[]>();

/** The states of an Animatable's config, as the engine reads them. It accepts any damage. */
export function animationStates(config: JsonObject): readonly AnimationState[] {
  let states = readings.get(config);
  if (!states) {
    states = itemsOf(config.states).flatMap((state, index) =>
      state.type === 'individual' || state.type === 'group' ? readState(state, index) : [],
    );
    readings.set(config, states);
  }
  return states;
}
