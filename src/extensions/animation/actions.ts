import {
  ArrowLeftRight,
  CircleDot,
  Clapperboard,
  CopyPlus,
  Flag,
  GalleryHorizontal,
  Layers2,
  Play,
  Plus,
  Trash2,
} from 'lucide';
import {
  Actions,
  Strings,
  type Action,
  type ActionContext,
  type Editor,
  type JsonObject,
} from '../../classes.js';
import {
  deleteSelected,
  insertFrames,
  moveSelected,
  nextFrame,
  range,
  rangeBetween,
  selectedFrames,
  sheetOf,
} from './frame-commands.js';
import { IdleAnimations, prefersStillness } from './idle-animations.js';
import { reverseFrames, type ClipPlace } from './model/frame-edits.js';
import {
  addState,
  deleteState,
  duplicateState,
  editState,
  setInitial,
} from './model/state-edits.js';
import { withList } from './model/stored.js';
import { isOnStage, locate, mayAnimate, subjectAt, type Located } from './model/subject.js';
import { Timeline } from './timeline.js';

/** Kept for the whole page, so that frames paste into any actor of any editor. */
let copiedFrames: readonly JsonObject[] = [];

const timelineOf = ({ editor }: ActionContext): Timeline => editor.service(Timeline);

interface TimelineAction extends Pick<Action, 'icon' | 'keys' | 'places' | 'danger' | 'group'> {
  /** It is offered only in that view. */
  readonly view?: 'frames' | 'states';
  /** Whether it changes the project. */
  readonly edits?: boolean;
  enabled?(timeline: Timeline, place: ClipPlace): boolean;
  checked?(timeline: Timeline): boolean;
  run(timeline: Timeline, place: ClipPlace): void;
}

/** One that is disabled still takes its keys, so that Delete in the timeline never deletes the actor. */
function inTimeline(
  name: string,
  { view, edits, enabled, checked, run, ...rest }: TimelineAction,
): Action {
  return {
    id: `animation.${name}`,
    label: `animation.${name}`,
    group: edits ? 'edit' : 'animation',
    within: ['animation-timeline'],
    ...rest,
    when: (context) => !view || timelineOf(context).values.view === view,
    enabled(context) {
      const timeline = timelineOf(context);
      const { place } = timeline;
      if (!place || (edits && !mayAnimate(place.subject))) return false;
      return enabled?.(timeline, place) ?? true;
    },
    checked: checked && ((context) => checked(timelineOf(context))),
    run: (context) => run(timelineOf(context), timelineOf(context).place!),
  };
}

const canShow = (_: Timeline, { subject, clip }: ClipPlace): boolean =>
  clip.frames.length > 0 &&
  !subject.editor.view.state.live &&
  (subject.scope === null || isOnStage(subject));

const stepping = (keys: string, to: (frame: number, count: number) => number): TimelineAction => ({
  view: 'frames',
  keys: [keys],
  run: (timeline, { clip }) => timeline.goTo(to(timeline.frame, clip.frames.length)),
});

const extending = (keys: string, by: number): TimelineAction => ({
  view: 'frames',
  keys: [keys],
  enabled: ({ frame }, { clip }) => frame + by in clip.frames,
  run(timeline) {
    const { frame, selected } = timeline;
    const anchor = frame === selected[0] ? selected.at(-1)! : selected[0]!;
    timeline.goTo(frame + by, rangeBetween(anchor, frame + by));
  },
});

const FRAME_MENU = 'animation-frame-menu';
const FRAME_BUTTON = ['animation-frames', FRAME_MENU];
const frameEdit = { view: 'frames', edits: true, places: [FRAME_MENU] } as const;
const stateEdit = { view: 'states', edits: true, places: ['animation-states'] } as const;

const TIMELINE_ACTIONS: Readonly<Record<string, TimelineAction>> = {
  play: {
    icon: Play,
    keys: ['Space'],
    places: ['animation-transport'],
    enabled: canShow,
    checked: ({ values }) => values.mode === 'playing',
    run: (timeline) =>
      timeline.set({ mode: timeline.values.mode === 'playing' ? 'still' : 'playing' }),
  },
  record: {
    ...frameEdit,
    group: 'animation',
    icon: CircleDot,
    keys: ['r'],
    places: ['animation-transport'],
    enabled: canShow,
    checked: ({ values }) => values.mode === 'recording',
    run: (timeline) =>
      timeline.set({ mode: timeline.values.mode === 'recording' ? 'still' : 'recording' }),
  },
  onionSkin: {
    view: 'frames',
    icon: Layers2,
    keys: ['o'],
    places: ['animation-transport'],
    checked: ({ values }) => values.onionSkin,
    run(timeline) {
      const { onionSkin, mode } = timeline.values;
      timeline.set({ onionSkin: !onionSkin, mode: mode === 'off' ? 'still' : mode });
    },
  },
  leave: { keys: ['Escape'], run: (timeline) => timeline.set({ mode: 'off', selected: [] }) },

  previous: stepping('ArrowLeft', (frame, count) => (frame + count - 1) % count || 0),
  next: stepping('ArrowRight', (frame, count) => (frame + 1) % count || 0),
  first: stepping('Home', () => 0),
  last: stepping('End', (_, count) => count - 1),
  extendBack: extending('Shift+ArrowLeft', -1),
  extendOn: extending('Shift+ArrowRight', 1),
  selectAll: {
    view: 'frames',
    keys: ['$mod+a'],
    run: (timeline, { clip }) => timeline.goTo(timeline.frame, range(0, clip.frames.length)),
  },

  addFrame: {
    ...frameEdit,
    icon: Plus,
    keys: ['n'],
    places: FRAME_BUTTON,
    run: (timeline, place) => insertFrames(timeline, [nextFrame(timeline, place)]),
  },
  sheet: {
    ...frameEdit,
    icon: GalleryHorizontal,
    keys: ['s'],
    places: ['animation-frames'],
    enabled: (_, place) => !!sheetOf(place),
    checked: ({ values }) => values.showsSheet,
    run: (timeline) => timeline.set({ showsSheet: !timeline.values.showsSheet }),
  },
  duplicate: {
    ...frameEdit,
    icon: CopyPlus,
    keys: ['$mod+d'],
    places: FRAME_BUTTON,
    run: (timeline, place) => insertFrames(timeline, selectedFrames(timeline, place)),
  },
  cut: {
    ...frameEdit,
    keys: ['$mod+x'],
    run(timeline, place) {
      copiedFrames = selectedFrames(timeline, place);
      deleteSelected(timeline, place);
    },
  },
  copy: {
    ...frameEdit,
    edits: false,
    group: 'edit',
    keys: ['$mod+c'],
    run: (timeline, place) => void (copiedFrames = selectedFrames(timeline, place)),
  },
  paste: {
    ...frameEdit,
    keys: ['$mod+v'],
    enabled: () => copiedFrames.length > 0,
    run: (timeline) => insertFrames(timeline, copiedFrames),
  },
  moveEarlier: {
    ...frameEdit,
    keys: ['Alt+ArrowLeft'],
    enabled: ({ selected }) => selected[0]! > 0,
    run: (timeline) => moveSelected(timeline, timeline.selected[0]! - 1),
  },
  moveLater: {
    ...frameEdit,
    keys: ['Alt+ArrowRight'],
    enabled: ({ selected }, { clip }) => selected.at(-1)! + 1 in clip.frames,
    run: (timeline) => moveSelected(timeline, timeline.selected.at(-1)! + 2),
  },
  reverse: {
    ...frameEdit,
    icon: ArrowLeftRight,
    keys: ['Shift+r'],
    places: FRAME_BUTTON,
    enabled: (_, { clip }) => clip.frames.length > 1,
    run: ({ selected }, place) =>
      reverseFrames(place, selected.length > 1 ? selected : range(0, place.clip.frames.length)),
  },
  delete: {
    ...frameEdit,
    icon: Trash2,
    keys: ['Delete', 'Backspace'],
    places: FRAME_BUTTON,
    group: 'delete',
    danger: true,
    run: deleteSelected,
  },

  initial: {
    ...stateEdit,
    icon: Flag,
    checked: ({ state, subject }) => !!state && state.id === subject!.config.initialState,
    run: (_, { subject, state }) => setInitial(subject, state),
  },
  duplicateState: {
    ...stateEdit,
    icon: CopyPlus,
    keys: ['$mod+d'],
    run(timeline, { subject, state }) {
      duplicateState(subject, state);
      timeline.set({ stateId: timeline.subject!.states.at(-1)!.id });
    },
  },
};

export function addAndShowState(at: Located): void {
  const { editor, target } = at;
  const key = subjectAt(editor, target)?.states.length
    ? 'animation.laterState'
    : 'animation.firstState';
  addState(at, editor.service(Strings).format({ key }));
  editor.service(Timeline).set({ stateId: subjectAt(editor, target)!.states.at(-1)!.id });
}

/** The one selected actor or template, if it has no states yet and may be given some. */
export function unanimated(editor: Editor, selection = editor.selection): Located | undefined {
  const at = selection.size === 1 ? locate(editor, selection.targets[0]!) : undefined;
  return at && mayAnimate(at) && !subjectAt(editor, at.target)?.states.length ? at : undefined;
}

const canEditStates = (context: ActionContext): boolean => {
  const { subject } = timelineOf(context);
  return !!subject && mayAnimate(subject);
};

/** Unlike the others, it works on a state that has no timeline, which is how such a state is mended. */
function deletion(name: string, ofTransition: boolean): Action {
  return {
    id: `animation.${name}`,
    label: `animation.${name}`,
    group: 'delete',
    icon: Trash2,
    danger: true,
    keys: ['Delete', 'Backspace'],
    places: ['animation-states'],
    within: ['animation-timeline'],
    when(context) {
      const { values, state } = timelineOf(context);
      return (
        values.view === 'states' && !!state?.transitions[values.transition ?? -1] === ofTransition
      );
    },
    enabled: (context) => canEditStates(context) && !!timelineOf(context).state,
    run(context) {
      const timeline = timelineOf(context);
      const { subject, state, values } = timeline;
      if (!ofTransition) return deleteState(subject!, state!);
      editState(subject!, state!, (stored) =>
        withList(stored, 'transitions', (all) => all.toSpliced(values.transition!, 1)),
      );
      timeline.set({ transition: undefined });
    },
  };
}

export const animationActions: readonly Action[] = [
  {
    id: 'animation.animate',
    label: 'animation.animate',
    group: 'template',
    icon: Clapperboard,
    places: ['inspector-bar', 'viewport-menu', 'explorer-menu'],
    when: ({ editor, selection }) => !!unanimated(editor, selection),
    run({ editor, selection }) {
      addAndShowState(unanimated(editor, selection)!);
      const timeline = editor.service(Timeline);
      editor.service(Actions).run('panel.animation');
      const isMoving = timeline.place!.clip.frames.length > 1 && isOnStage(timeline.subject!);
      timeline.set({ view: 'frames', mode: isMoving && !prefersStillness() ? 'playing' : 'off' });
    },
  },
  {
    id: 'animation.idle',
    label: 'animation.idle',
    group: 'view',
    places: ['view-menu'],
    enabled: () => !prefersStillness(),
    checked: ({ editor }) => editor.service(IdleAnimations).enabled,
    run({ editor }) {
      const idle = editor.service(IdleAnimations);
      idle.enabled = !idle.enabled;
    },
  },
  {
    // Recording changes what every edit means, so it shows where the edits are made.
    id: 'animation.stopRecording',
    label: 'animation.stopRecording',
    group: 'animation',
    places: ['viewport-bar', 'inspector-bar'],
    when: (context) => timelineOf(context).values.mode === 'recording',
    checked: () => true,
    run: (context) => timelineOf(context).set({ mode: 'still' }),
  },
  {
    id: 'animation.addState',
    label: 'animation.addState',
    group: 'animation',
    icon: Plus,
    places: ['animation-state-choice'],
    within: ['animation-timeline'],
    enabled: canEditStates,
    run: (context) => addAndShowState(timelineOf(context).subject!),
  },
  ...Object.entries(TIMELINE_ACTIONS).map(([name, action]) => inTimeline(name, action)),
  deletion('deleteState', false),
  deletion('deleteTransition', true),
];
