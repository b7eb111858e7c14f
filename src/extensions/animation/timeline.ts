import { ProjectError, type Editor, type EditorEvent, type Json } from '../../core/index.js';
import { Poses, type Posing } from '../../render/index.js';
import type { AnimationState } from '../../runtime/index.js';
import { everyFrame } from './clock.js';
import type { ClipPlace } from './model/frame-edits.js';
import { posesOf } from './model/puppet.js';
import { FrameRecorder } from './model/recorder.js';
import { EDIT_LABEL } from './model/state-edits.js';
import { isOnStage, mayAnimate, selectedSubject, type Subject } from './model/subject.js';
import { Preview } from './preview.js';

const POSES_NAME = 'animation-timeline';

/** Where the user is in the timeline. Indexes are kept as given, and fitted when they are read. */
export interface TimelineValues {
  readonly view: 'frames' | 'states';
  /** Undefined stands for the initial state. */
  readonly stateId: string | undefined;
  /** The substate, in a group. */
  readonly clip: number;
  /** The playhead. */
  readonly frame: number;
  /** The selected frames. With none, the one at the playhead counts as selected. */
  readonly selected: readonly number[];
  /** The selected one of the state's transitions. */
  readonly transition: number | undefined;
  /** `still` shows the frame at the playhead in the viewport, and `off` the actor as it is stored. */
  readonly mode: 'off' | 'still' | 'playing' | 'recording';
  readonly onionSkin: boolean;
  readonly showsSheet: boolean;
  /** By path, values that the preview's conditions and groups read in place of the actor's. */
  readonly assumed: ReadonlyMap<string, Json>;
}

const CLIP_START = { frame: 0, selected: [] };
const STATE_START = { ...CLIP_START, clip: 0, transition: undefined };
const SUBJECT_START = {
  ...STATE_START,
  stateId: undefined,
  mode: 'off',
  assumed: new Map(),
} as const;

const fit = (index: number, count: number): number => Math.max(0, Math.min(index, count - 1));

/** What the timeline panel and its actions share: `editor.service(Timeline)`. None of it is saved. */
export class Timeline {
  static readonly serviceKey = 'scene-elements/Timeline';
  readonly #editor: Editor;
  readonly #changes = new EventTarget();
  #values: TimelineValues = {
    ...SUBJECT_START,
    view: 'frames',
    onionSkin: false,
    showsSheet: false,
  };
  #subjectKey: string | undefined;
  #preview: Preview | undefined;
  #recorder: FrameRecorder | undefined;
  #recorded: string | undefined;
  #stopClock: (() => void) | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#subjectKey = JSON.stringify(this.subject?.target);
    editor.subscribe((event) => this.#hear(event));
  }

  get values(): TimelineValues {
    return this.#values;
  }

  /** @internal */
  get subject(): Subject | undefined {
    return selectedSubject(this.#editor);
  }

  get state(): AnimationState | undefined {
    const { states = [], config } = this.subject ?? {};
    const named = (wanted: unknown): AnimationState | undefined =>
      states.find(({ id }) => id === wanted);
    return named(this.#values.stateId) ?? named(config?.initialState) ?? states[0];
  }

  /** @internal */
  get place(): ClipPlace | undefined {
    const { subject, state } = this;
    const clipIndex = fit(this.#values.clip, state?.clips.length ?? 0);
    const clip = state?.clips[clipIndex];
    return clip && { subject: subject!, state, clipIndex, clip };
  }

  get frame(): number {
    return fit(this.#values.frame, this.place?.clip.frames.length ?? 0);
  }

  /** The indexes of the frames that edits apply to, in order. */
  get selected(): number[] {
    const count = this.place?.clip.frames.length ?? 0;
    const selected = this.#values.selected.filter((index) => index < count);
    return selected.length || !count ? selected.sort((a, b) => a - b) : [this.frame];
  }

  subscribe(listener: () => void): () => void {
    this.#changes.addEventListener('change', listener);
    return () => this.#changes.removeEventListener('change', listener);
  }

  /** Another state or substate starts at its first frame. A template opens to be played or recorded. */
  set(values: Partial<TimelineValues>): void {
    const { subject } = this;
    const needsStage = values.mode === 'playing' || values.mode === 'recording';
    if (
      needsStage &&
      subject?.scope === null &&
      !isOnStage(subject) &&
      !this.#editor.view.state.live
    ) {
      this.#editor.openTemplate(subject.node.id);
    }
    const start = 'stateId' in values ? STATE_START : 'clip' in values ? CLIP_START : undefined;
    if (start || 'frame' in values) this.#preview = undefined;
    this.#values = { ...this.#values, ...start, ...values };
    this.#apply();
  }

  /** Moves the playhead and shows that frame. Playing stops, and recording goes on. */
  goTo(frame: number, selected: readonly number[] = []): void {
    this.set({ frame, selected, mode: this.#values.mode === 'recording' ? 'recording' : 'still' });
  }

  /** Gives the preview an event, and starts it if need be. */
  fire(event: string): void {
    this.set({ view: 'states', mode: 'playing' });
    this.#preview?.run.fire(event);
  }

  #hear(event: EditorEvent): void {
    if (event.type === 'notice' || event.type === 'request' || event.type === 'reports') return;
    if (event.type === 'view' && event.keys.every((key) => key === 'recorder')) return;
    const key = JSON.stringify(this.subject?.target);
    if (key !== this.#subjectKey || event.type === 'open') {
      this.#subjectKey = key;
      this.#values = { ...this.#values, ...SUBJECT_START };
    } else if (event.type === 'change') {
      this.#preview = undefined;
      // A pose would hide what the user is doing to the actor itself.
      const isOtherEdit = ['edit', 'preview'].includes(event.origin) && event.label !== EDIT_LABEL;
      if (isOtherEdit && !this.#recorder) this.#values = { ...this.#values, mode: 'off' };
    }
    this.#apply();
  }

  /** Brings the clock, the recorder and the viewport in line with the values. */
  #apply(): void {
    const { place, frame } = this;
    const canShow = place?.clip.frames.length && isOnStage(place.subject);
    if (!canShow || (this.#values.mode === 'recording' && !mayAnimate(place.subject))) {
      this.#values = { ...this.#values, mode: 'off' };
    }
    const { mode, assumed } = this.#values;

    if (mode === 'playing') {
      const isOver = !place!.clip.looped && frame === place!.clip.frames.length - 1;
      this.#preview ??= new Preview(place!, isOver ? 0 : frame);
      this.#preview.assume(this.#values.view === 'states' ? assumed : new Map());
      this.#stopClock ??= everyFrame((seconds) => this.#step(seconds));
    } else {
      this.#stopClock?.();
      this.#preview = this.#stopClock = undefined;
      this.#editor
        .service(Poses)
        .show(POSES_NAME, mode === 'off' ? undefined : this.#still(place!));
    }
    this.#record(mode === 'recording');
    this.#changes.dispatchEvent(new Event('change'));
  }

  /** Each frame of each clip has a recorder of its own, which tells the panels to look again. */
  #record(isRecording: boolean): void {
    const { view } = this.#editor;
    const before = this.#recorder;
    const key = isRecording
      ? [this.state?.id, this.place?.clipIndex, this.frame].join()
      : undefined;
    if (key === this.#recorded) return;
    this.#recorded = key;
    this.#recorder = isRecording ? new FrameRecorder(() => this.place, this.frame) : undefined;
    if (isRecording || view.state.recorder === before) view.set({ recorder: this.#recorder });
  }

  #still({ subject, clip }: ClipPlace): Posing {
    const { frame } = this;
    const poses = posesOf(subject, clip);
    const around = [frame - 1, frame + 1].map((at) =>
      clip.looped ? (at + poses.length) % poses.length : at,
    );
    const shown = this.#values.onionSkin ? new Set(around) : [];
    const ghosts = [...shown].flatMap((at) =>
      at !== frame && poses[at] ? { id: subject.node.id, pose: poses[at] } : [],
    );
    return { scope: subject.scope, pose: poses[frame]!, ghosts };
  }

  /** The frames view plays its own clip alone, and the states view takes transitions. */
  #step(seconds: number): void {
    const { run, place } = this.#preview!;
    const followsTransitions = this.#values.view === 'states';
    try {
      if (followsTransitions) run.update(seconds);
      else run.advance(seconds);
    } catch (error) {
      this.set({ mode: 'off' });
      if (error instanceof ProjectError) return this.#editor.notify(error, 'error');
      throw error;
    }
    this.#editor
      .service(Poses)
      .show(POSES_NAME, { scope: place.subject.scope, pose: this.#preview!.pose });

    const { state, clip, frame } = run;
    const old = this.#values;
    const clipIndex = Math.max(0, state!.clips.indexOf(clip!));
    if (state!.id !== old.stateId || clipIndex !== old.clip || frame !== old.frame) {
      const transition = state === this.state ? old.transition : undefined;
      this.#values = {
        ...old,
        stateId: state!.id,
        clip: clipIndex,
        frame,
        selected: [],
        transition,
      };
      this.#changes.dispatchEvent(new Event('change'));
    }
    if (!followsTransitions && !clip!.looped && run.progress >= 1) this.set({ mode: 'still' });
  }
}
