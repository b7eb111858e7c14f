import type { Pose } from '../../core/index.js';
import { AnimationRun } from '../../runtime/index.js';
import type { ClipPlace } from './model/frame-edits.js';
import { despiteFaults, puppetOf, type Puppet } from './model/puppet.js';

/** One playing of an Animatable on stand-ins for its actors, from a given frame on. */
export class Preview {
  readonly run: AnimationRun;
  readonly place: ClipPlace;
  readonly #puppet: Puppet;

  constructor(place: ClipPlace, frame: number) {
    const { subject, state, clip } = place;
    this.place = place;
    this.#puppet = puppetOf(subject);
    this.run = new AnimationRun(subject.config, this.#puppet);
    this.run.enter(state.id);
    // The frames before are played too, since their values last.
    const frameSeconds = 0.1 / state.speed;
    this.assume(new Map());
    if (!frame || !Number.isFinite(frameSeconds) || frame >= clip.frames.length) return;
    despiteFaults(() => {
      this.run.advance(frameSeconds / 2);
      for (let played = 0; played < frame; played++) this.run.advance(frameSeconds);
    });
  }

  get pose(): Pose {
    return this.#puppet.all.pose;
  }

  /** Unless the user has given its values, a group shows the substate that the preview began with. */
  assume(values: ReadonlyMap<string, unknown>): void {
    const { assumed } = this.run;
    const { state, clip } = this.place;
    assumed.clear();
    state.axes.forEach((path, axis) => assumed.set(path.join('.'), axis ? clip.y : clip.x));
    for (const [path, value] of values) assumed.set(path, value);
  }
}
