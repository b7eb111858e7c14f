import { createId, type Json, type JsonObject } from '../../../core/index.js';
import type { AnimationState } from '../../../runtime/index.js';
import { sheetsOf } from './properties.js';
import {
  listAt,
  newFrame,
  newState,
  withItem,
  withList,
  withNewIds,
  withValue,
  type Edit,
} from './stored.js';
import { subjectAt, type Located } from './subject.js';

/** The label of the undo steps that the timeline makes. */
export const EDIT_LABEL = 'animate';

/** Edits the states as they are now, which may be later than `at` was found. */
export function editStates({ editor, target }: Located, edit: Edit<JsonObject[]>): void {
  editor.transact(EDIT_LABEL, () => {
    const states = listAt(subjectAt(editor, target)?.config ?? {}, 'states');
    editor.setField(target, 'Animatable', 'states', edit(states));
  });
}

export function editState(at: Located, { index }: AnimationState, edit: Edit<JsonObject>): void {
  editStates(at, (states) => states.map((state, each) => (each === index ? edit(state) : state)));
}

export function setInState(at: Located, state: AnimationState, values: JsonObject): void {
  editState(at, state, (stored) => ({ ...stored, ...values }));
}

function freeName(wanted: string, others: readonly JsonObject[]): string {
  const taken = new Set(others.map(({ name }) => name));
  const stem = wanted.replace(/ \d+$/, '');
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
  return name;
}

/**
 * Adds a looping state, with the Animatable and the project's Animator if they are missing. A first
 * state plays the whole of the nearest sheet, and a later one starts with its first frame.
 */
export function addState(at: Located, name: string): void {
  const { editor, target } = at;
  const [sheet] = sheetsOf(at);
  editor.transact(EDIT_LABEL, () => {
    if (!subjectAt(editor, target)) editor.addComponent(target, 'Animatable');
    editor.addSystem('Animator');
    editStates(at, (states) => {
      const length = sheet && !states.length ? sheet.count : 1;
      const frames = Array.from({ length }, (_, index) =>
        sheet ? withValue(newFrame(), sheet.path, index) : newFrame(),
      );
      return [...states, newState(freeName(name, states), frames)];
    });
  });
}

export function duplicateState(at: Located, { index, id, name }: AnimationState): void {
  editStates(at, (states) => {
    const copy: JsonObject = { ...withNewIds(states[index]!), name: freeName(name, states) };
    const toItself = (each: JsonObject): JsonObject =>
      each.state === id ? { ...each, state: copy.id! } : each;
    return [...states, withList(copy, 'transitions', (all) => all.map(toItself))];
  });
}

/** The transitions that lead to it go too. The component's own rule finds another initial state. */
export function deleteState(at: Located, { index, id }: AnimationState): void {
  editStates(at, (states) => {
    const kept = states.toSpliced(index, 1);
    if (kept.some((state) => state.id === id)) return kept;
    const leadsThere = ({ state }: JsonObject): boolean => state === id;
    return kept.map((state) =>
      listAt(state, 'transitions').some(leadsThere)
        ? withList(state, 'transitions', (all) => all.filter((each) => !leadsThere(each)))
        : state,
    );
  });
}

export function setInitial({ editor, target }: Located, { id }: AnimationState): void {
  editor.transact(EDIT_LABEL, () => editor.setField(target, 'Animatable', 'initialState', id));
}

/** 0 axes make an individual state, which keeps the timeline of the substate `keptClip`. */
export function setAxisCount(
  at: Located,
  state: AnimationState,
  count: number,
  keptClip: number,
): void {
  editState(at, state, (stored) => {
    const { timeline = {}, substates: _, pickMode: __, pickProps: ___, ...common } = stored;
    const substates = state.axes.length
      ? listAt(stored, 'substates')
      : [{ id: createId(), name: state.name, timeline, x: 0 }];
    if (!count)
      return { ...common, type: 'individual', timeline: substates[keptClip]?.timeline ?? {} };
    const [x = '', y = ''] = state.axes.map((path) => path.join('.'));
    const isFlat = count === 1;
    return {
      ...common,
      type: 'group',
      pickMode: isFlat ? '1D' : '2D',
      pickProps: isFlat ? { x } : ({ x, y } as JsonObject),
      substates: substates.map((each) => (isFlat ? each : { ...each, y: each.y ?? 0 })),
    };
  });
}

/** A copy of one substate, a step beyond the furthest. */
export function addSubstate(at: Located, state: AnimationState, like: number): void {
  const x = Math.max(...state.clips.map((clip) => clip.x || 0)) + 1;
  editState(at, state, (stored) =>
    withList(stored, 'substates', (all) => {
      const model = all[like] ?? { timeline: { frames: [newFrame()], looped: true }, y: 0 };
      const name = freeName(state.clips[like]?.name || state.name, all);
      return [...all, { ...withNewIds(model), id: createId(), name, x: all.length ? x : 0 }];
    }),
  );
}

/** It is taken once the state has played through, until it is given a condition. */
export function addTransition(at: Located, from: AnimationState, to: AnimationState): void {
  const transition = { id: createId(), state: to.id, time: 1, conditions: [] };
  editState(at, from, (stored) => withList(stored, 'transitions', (all) => [...all, transition]));
}

export function editTransition(
  at: Located,
  state: AnimationState,
  index: number,
  edit: Edit<JsonObject>,
): void {
  editState(at, state, (stored) => withItem(stored, 'transitions', index, edit));
}

/** A first condition ends the wait for a whole cycle, which would make the game answer late. */
export function withCondition(transition: JsonObject, type: string, props: JsonObject): JsonObject {
  const conditions = listAt(transition, 'conditions');
  const time = !conditions.length && transition.time === 1 ? 0 : (transition.time ?? 0);
  return { ...transition, time, conditions: [...conditions, { id: createId(), type, props }] };
}

export const pathOperand = (path: string): JsonObject => ({ type: 'componentValue', value: path });
export const valueOperand = (value: Json): JsonObject => ({ type: typeof value, value });
