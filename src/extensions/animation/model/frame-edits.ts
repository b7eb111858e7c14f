import type { Json, JsonObject } from '../../../core/index.js';
import type { AnimationClip, AnimationState } from '../../../runtime/index.js';
import { editState } from './state-edits.js';
import { listAt, objectAt, withItem, withList, withValue, type Edit } from './stored.js';
import type { Subject } from './subject.js';

/** One timeline: an individual state's, or a substate's. */
export interface ClipPlace {
  readonly subject: Subject;
  readonly state: AnimationState;
  readonly clipIndex: number;
  readonly clip: AnimationClip;
}

export function storedFrames({ subject, state, clipIndex }: ClipPlace): JsonObject[] {
  const stored = listAt(subject.config, 'states')[state.index]!;
  const holder = state.axes.length ? listAt(stored, 'substates')[clipIndex]! : stored;
  return listAt(objectAt(holder, 'timeline'), 'frames');
}

export function editTimeline(
  { subject, state, clipIndex }: ClipPlace,
  edit: Edit<JsonObject>,
): void {
  const inHolder = (holder: JsonObject): JsonObject => ({
    ...holder,
    timeline: edit(objectAt(holder, 'timeline')),
  });
  editState(subject, state, (stored) =>
    state.axes.length ? withItem(stored, 'substates', clipIndex, inHolder) : inHolder(stored),
  );
}

export function editFrames(place: ClipPlace, edit: Edit<JsonObject[]>): void {
  editTimeline(place, (timeline) => withList(timeline, 'frames', edit));
}

type Values = Map<string, Json | undefined>;

const valuesOf = (frame: JsonObject): Values =>
  new Map(listAt(frame, 'fields').map(({ name, value }) => [String(name), value]));

/** All that each frame shows: its own values, and those that last from the frames before it. */
function shownValues(frames: readonly JsonObject[]): Map<JsonObject, Values> {
  let shown: Values = new Map();
  return new Map(frames.map((frame) => [frame, (shown = new Map([...shown, ...valuesOf(frame)]))]));
}

/** The frames in another order or company, each given the lasting values that it would lose there. */
export function keepingLooks(
  before: readonly JsonObject[],
  after: readonly JsonObject[],
): JsonObject[] {
  const wanted = shownValues(before);
  const lasting: Values = new Map();
  return after.map((frame) => {
    const own = valuesOf(frame);
    let kept = frame;
    for (const [path, value] of wanted.get(frame) ?? own) {
      if (!own.has(path) && lasting.get(path) !== value) kept = withValue(kept, path, value);
      lasting.set(path, value);
    }
    return kept;
  });
}

/** Adds, removes or reorders frames, and leaves the others showing what they did. */
export function arrangeFrames(place: ClipPlace, arrange: Edit<JsonObject[]>): void {
  editFrames(place, (frames) => keepingLooks(frames, arrange(frames)));
}

/** Undefined clears the value, so that the one before it lasts. */
export function setValue(
  place: ClipPlace,
  indexes: readonly number[],
  path: string,
  value: Json | undefined,
): void {
  editFrames(place, (frames) =>
    frames.map((frame, index) => (indexes.includes(index) ? withValue(frame, path, value) : frame)),
  );
}

/** The paths that the clip sets, in the order that they first appear. */
export function pathsOf({ frames }: AnimationClip): string[] {
  return [...new Set(frames.flatMap((frame) => [...frame.keys()]))];
}

/** Puts frames before the one that is now at `gap`, and returns where the first of them ends up. */
export function moveFrames(place: ClipPlace, indexes: readonly number[], gap: number): number {
  const to = gap - indexes.filter((index) => index < gap).length;
  arrangeFrames(place, (frames) => {
    const rest = frames.filter((_, index) => !indexes.includes(index));
    return rest.toSpliced(to, 0, ...indexes.map((index) => frames[index]!));
  });
  return to;
}

export function reverseFrames(place: ClipPlace, indexes: readonly number[]): void {
  arrangeFrames(place, (frames) =>
    frames.map((frame, index) =>
      indexes.includes(index) ? frames[indexes.at(-1 - indexes.indexOf(index))!]! : frame,
    ),
  );
}
