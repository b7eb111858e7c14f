import type { Config } from '../../core/model/record.js';
import { ProjectError } from '../../core/project-error.js';
import type { AnimatedActor } from './animated-actor.js';
import { readPath, writePath } from './live-paths.js';
import {
  animationStates,
  type AnimationClip,
  type AnimationCondition,
  type AnimationState,
  type AnimationTransition,
} from './states.js';

/** How long a frame lasts at speed 1. */
const FRAME_SECONDS = 0.1;

/** Typed for numbers, but like dacha's they compare whatever they are given. */
const OPERATIONS = new Map<string, (a: number, b: number) => boolean>([
  ['equals', (a, b) => a === b],
  ['notEquals', (a, b) => a !== b],
  ['greater', (a, b) => a > b],
  ['less', (a, b) => a < b],
  ['greaterOrEqual', (a, b) => a >= b],
  ['lessOrEqual', (a, b) => a <= b],
]);

/** dacha looks conditions up by their ids, so of two that share them the last stands for both. */
function standIn(
  { transitions }: AnimationState,
  transition: AnimationTransition,
  { id }: AnimationCondition,
): AnimationCondition {
  return transitions
    .flatMap((other) => (other.id === transition.id ? other.conditions : []))
    .findLast((other) => other.id === id)!;
}

/** One actor's Animatable being played, step for step as dacha's Animator plays it. */
export class AnimationRun {
  /** The cycles of the state that have been played. It does not wrap. */
  progress = 0;
  /** Values by path, which conditions and groups read in place of the actor's. */
  readonly assumed = new Map<string, unknown>();
  readonly #actor: AnimatedActor;
  readonly #states: readonly AnimationState[];
  #state: AnimationState | undefined;
  #clip: AnimationClip | undefined;
  #frame = 0;
  /** Undefined until it listens, which is from the first step on. */
  #events: Set<string> | undefined;

  constructor(config: Config, actor: AnimatedActor) {
    this.#actor = actor;
    this.#states = animationStates(config);
    this.#state = this.#states.find(({ id }) => id === config.initialState);
  }

  /** Undefined while the initial state names none, and then nothing plays. */
  get state(): AnimationState | undefined {
    return this.#state;
  }

  /** The timeline that was last shown. Undefined until the present state has shown a frame. */
  get clip(): AnimationClip | undefined {
    return this.#clip;
  }

  /** The index in `clip` of the frame that was last shown. */
  get frame(): number {
    return this.#frame;
  }

  /** Starts a state from its beginning, as a transition does. */
  enter(stateId: string): void {
    const state = this.#states.find(({ id }) => id === stateId);
    if (!state) throw new ProjectError('animator.noState', { id: stateId });
    this.#state = state;
    this.#clip = undefined;
    this.#events = new Set();
    this.#frame = this.progress = 0;
  }

  /** Makes the conditions on that event true, until the next transition. */
  fire(event: string): void {
    this.#events?.add(event);
  }

  /** Shows the frame that is due, and then takes the first transition that holds. */
  update(seconds: number): void {
    this.advance(seconds);
    const state = this.#state;
    const taken = state?.transitions.find(
      (transition) =>
        !(this.progress < transition.time) &&
        transition.conditions.every((each) => this.#holds(standIn(state, transition, each))),
    );
    if (taken) this.enter(taken.to);
  }

  /** Shows the frame that is due, and stays in the state. */
  advance(seconds: number): void {
    const state = this.#state;
    if (!state) return;
    this.#events ??= new Set();
    const clip = this.#nearestClip(state);
    const count = clip?.frames.length ?? 0;
    // The order of the arithmetic is dacha's, since it decides the step in which a frame changes.
    this.progress += seconds / (count * (FRAME_SECONDS / state.speed));
    const isRunning = this.progress < 1 || clip?.looped;
    const index = isRunning ? Math.trunc((this.progress % 1) * count) : count - 1;
    const frame = clip?.frames[index];
    if (!frame) throw new ProjectError('animator.noFrame', { name: state.name });
    this.#clip = clip;
    this.#frame = index;
    for (const [path, value] of frame) writePath(this.#actor, path, value);
  }

  #read(path: readonly string[]): unknown {
    const key = path.join('.');
    return this.assumed.has(key) ? this.assumed.get(key) : readPath(this.#actor, path);
  }

  #nearestClip({ axes, clips }: AnimationState): AnimationClip | undefined {
    if (clips.length < 2) return clips[0];
    const [x = NaN, y] = axes.map((path) => Number(this.#read(path)));
    const distance = (clip: AnimationClip): number =>
      y === undefined ? Math.abs(x - clip.x) : Math.sqrt((clip.x - x) ** 2 + (clip.y - y) ** 2);
    return clips.reduce((nearest, clip) => (distance(clip) < distance(nearest) ? clip : nearest));
  }

  #holds(condition: AnimationCondition): boolean {
    if (condition.type === 'event') return this.#events!.has(condition.event);
    const { operation, operands } = condition;
    const compare = OPERATIONS.get(operation);
    if (!compare) throw new ProjectError('animator.operation', { operation });
    const [a, b] = operands.map(({ path, value }) => (path ? this.#read(path) : value));
    return compare(a as number, b as number);
  }
}
