import { ProjectError, type Json, type Pose, type Recorder } from '../../../core/index.js';
import { livePath, readPath, type AnimationClip } from '../../../runtime/index.js';
import { animationStrings } from '../strings.js';
import { editFrames, type ClipPlace } from './frame-edits.js';
import { isFixed, namesDownTo, pathTo } from './properties.js';
import { posesOf, puppetOf } from './puppet.js';
import { isObject, withValue } from './stored.js';

const refusal = (key: keyof typeof animationStrings, name: string): ProjectError =>
  new ProjectError(key, { name }, { strings: animationStrings });

/** The values inside a field that differ from before, by the keys that lead to them. */
function* differences(
  keys: string[],
  after: Json,
  before: Json | undefined,
): Generator<[string[], Json]> {
  if (!isObject(after)) {
    if (JSON.stringify(after) !== JSON.stringify(before)) yield [keys, after];
    return;
  }
  for (const [key, value] of Object.entries(after)) {
    yield* differences([...keys, key], value, isObject(before) ? before[key] : undefined);
  }
}

/** Takes the edits of an animated branch into one frame. */
export class FrameRecorder implements Recorder {
  readonly scope: string | null;
  readonly #find: () => ClipPlace | undefined;
  #posed: { clip: AnimationClip; pose: Pose } | undefined;

  /** `find` gives the clip as it is at that moment, since a drag takes back each of its steps. */
  constructor(
    find: () => ClipPlace | undefined,
    readonly frame: number,
  ) {
    this.#find = find;
    this.scope = find()!.subject.scope;
  }

  pose(): Pose {
    const place = this.#find();
    if (!place) return new Map();
    const { subject, clip } = place;
    if (this.#posed?.clip !== clip) {
      this.#posed = { clip, pose: posesOf(subject, clip)[this.frame] ?? new Map() };
    }
    return this.#posed.pose;
  }

  takes(id: string, component: string): boolean {
    const subject = this.#find()?.subject;
    if (!subject || component === 'Animatable') return false;
    return subject.editor.project.tree(subject.scope).isWithin(id, subject.node.id);
  }

  record(id: string, component: string, fields: Readonly<Record<string, Json>>): void {
    const place = this.#find()!;
    const root = puppetOf(place.subject);
    const actor = root.all.get(id);
    const children = namesDownTo(root, id);
    if (!children) throw refusal('animation.unreachable', actor.node!.name);
    const stored = actor.component(component)!;
    const shown = { ...stored, ...this.pose().get(id)?.[component] };

    for (const [[key = '', ...inner], value] of differences([], fields, shown)) {
      if (isFixed(component, key) || typeof value === 'object')
        throw refusal('animation.fixed', key);
      const path = pathTo(
        children,
        component,
        [livePath(component, stored, key), ...inner].join('.'),
      );
      const resting = readPath(root, path) as Json | undefined;
      // The engine restores nothing, so a new row also sets its resting value when the clip starts.
      const isNew = !place.clip.frames.some((frame) => frame.has(path));
      editFrames(place, (frames) =>
        frames.map((frame, index) => {
          if (index === this.frame) return withValue(frame, path, value);
          return !index && isNew ? withValue(frame, path, resting) : frame;
        }),
      );
    }
  }
}
