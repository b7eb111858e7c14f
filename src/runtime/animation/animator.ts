import { normalizeAssetPath } from '../../core/assets/asset-path.js';
import { ProjectError } from '../../core/project-error.js';
import { describeCause } from '../../core/thrown.js';
import type { ActorTree } from '../actor-tree.js';
import type { LiveActor } from '../actor.js';
import { Handle } from '../assets.js';
import type { AnimatedActor } from './animated-actor.js';
import { AnimationRun } from './animation-run.js';

/** A live actor as an animation sees it, where an asset is its path, as in dacha. */
class LiveTarget implements AnimatedActor {
  constructor(
    readonly actor: LiveActor,
    readonly tree: ActorTree,
    readonly targetOf: (actor: LiveActor) => LiveTarget,
  ) {}

  get parent(): LiveTarget | undefined {
    return this.actor.parent && this.targetOf(this.actor.parent);
  }

  child(name: string): LiveTarget | undefined {
    const child = this.actor.children.find((each) => each.name === name);
    return child && this.targetOf(child);
  }

  component(name: string): Readonly<Record<string, unknown>> | undefined {
    const built: Record<string, unknown> | undefined = this.actor.peek(name);
    let values = built;
    for (const key in built) {
      const value = built[key];
      if (value instanceof Handle) values = { ...values, [key]: value.path };
    }
    return values;
  }

  set(component: string, field: string, value: unknown): void {
    const built = this.actor.getComponent<Record<string, unknown>>(component)!;
    const isAsset = built[field] instanceof Handle && typeof value === 'string' && value;
    built[field] = isAsset ? this.#hold(normalizeAssetPath(value)) : value;
  }

  /** The actor keeps each file that it has shown, so that a loop loads none twice. */
  #hold(path: string): Handle {
    const handles = (this.actor.handles ??= []);
    let handle = handles.find((held) => held.path === path);
    if (!handle) handles.push((handle = this.tree.assets.acquire(path)));
    return handle;
  }
}

/** dacha's Animator system, for a world. */
export class Animator {
  readonly #tree: ActorTree;
  readonly #runs = new WeakMap<LiveActor, AnimationRun>();
  readonly #targets = new WeakMap<LiveActor, LiveTarget>();

  constructor(tree: ActorTree) {
    this.#tree = tree;
  }

  runOf(actor: LiveActor): AnimationRun | undefined {
    let run = this.#runs.get(actor);
    const config = run ? undefined : actor.recipes[actor.indexOf('Animatable')]?.stored;
    if (config) this.#runs.set(actor, (run = new AnimationRun(config, this.#targetOf(actor))));
    return run;
  }

  /** Events count for the state that the actor is in when the next step begins, as in dacha. */
  deliverEvents(): void {
    for (const [actor, event] of this.#tree.dispatched.splice(0)) this.runOf(actor)?.fire(event);
  }

  /** One actor's fault does not keep the others from their step. */
  update(seconds: number): void {
    let error: ProjectError | undefined;
    for (const actor of this.#tree.having('Animatable')) {
      try {
        this.runOf(actor)!.update(seconds);
      } catch (cause) {
        const params = { actor: actor.name, cause: describeCause(cause) };
        error ??= new ProjectError('animator.failed', params, { cause });
      }
    }
    if (error) throw error;
  }

  readonly #targetOf = (actor: LiveActor): LiveTarget => {
    let target = this.#targets.get(actor);
    if (!target) {
      this.#targets.set(actor, (target = new LiveTarget(actor, this.#tree, this.#targetOf)));
    }
    return target;
  };
}
