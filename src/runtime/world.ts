import type { ComponentDefinition } from '../core/components/define-component.js';
import { ComponentRegistry } from '../core/components/registry.js';
import type { Project } from '../core/model/project.js';
import { ProjectError } from '../core/project-error.js';
import { numberOr } from '../core/resolve/matrix.js';
import { nameOf, type Actor, type LiveActor } from './actor.js';
import type { AnimationRun } from './animation/animation-run.js';
import { Animator } from './animation/animator.js';
import { AssetHandles, type AssetHandle, type AssetOptions } from './assets.js';
import { Input } from './input.js';
import { ScriptRunner } from './script-runner.js';
import type { ScriptOptions } from './scripts.js';
import { Spawner, type ActorSpawner } from './spawner.js';
import { ActorTree } from './actor-tree.js';

/** The host's own objects, for scripts and field templates. Augment the interface to type them. */
export interface Services {
  readonly [name: string]: unknown;
}

export interface WorldOptions extends ScriptOptions, AssetOptions {
  /** Definitions beyond dacha's own. A component with none is built as a plain copy. */
  readonly components?: readonly ComponentDefinition[];
  readonly services?: Services;
  readonly input?: Input;
}

/** The centre of the view, in world units, and its zoom. */
export interface WorldCamera {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

/** A scene's id, or a template to run alone. */
export type WorldContent = string | { readonly template: string };

/** A running scene. */
export class World {
  /** A snapshot from when the world was made. Later edits and the world do not affect each other. */
  readonly project: Project;
  readonly actorSpawner: ActorSpawner;
  readonly services: Services;
  readonly input: Input;
  readonly #tree: ActorTree;
  readonly #scripts: ScriptRunner;
  readonly #animator: Animator;
  #time = 0;

  constructor(project: Project, content: WorldContent, options: WorldOptions) {
    if (typeof content !== 'object' && !project.scenes.has(content)) {
      throw new ProjectError('refused.noScene', { id: content });
    }
    this.project = project.clone();
    this.services = options.services ?? {};
    this.input = options.input ?? new Input();
    this.#tree = new ActorTree(new AssetHandles(options));
    const components = new ComponentRegistry();
    components.define(...(options.components ?? []));
    const spawner = new Spawner(this, this.#tree, components);
    this.actorSpawner = spawner;
    try {
      if (typeof content === 'object') this.appendChild(spawner.spawn(content.template));
      else Spawner.buildScene(spawner, content);
    } catch (error) {
      this.#tree.assets.releaseAll();
      throw error;
    }
    this.#animator = new Animator(this.#tree);
    const builtIn = new Map([['Animator', this.#animator]]);
    this.#scripts = new ScriptRunner(this, this.#tree, options, builtIn);
  }

  /** @internal Play mode watches the tree itself. */
  static treeOf(world: World): ActorTree {
    return world.#tree;
  }

  /** The root actors, in order, as they are now: later changes leave this array alone. */
  get children(): readonly Actor[] {
    return this.#tree.roots.items;
  }

  /** The seconds of all steps so far, the present one included. */
  get time(): number {
    return this.#time;
  }

  /** The handles that have users. */
  get assets(): readonly AssetHandle[] {
    return this.#tree.assets.held;
  }

  /** The systems and behaviours that the project has named so far and the host did not register. */
  get skipped(): readonly string[] {
    return [...this.#scripts.skipped];
  }

  /** The view of the first actor whose Camera is `current`. */
  get camera(): WorldCamera | undefined {
    for (const actor of this.#tree.having('Camera')) {
      const { current, zoom } = actor.peek('Camera')!;
      if (current) return { ...actor.worldPosition, zoom: Math.max(numberOr(zoom, 1), 0) || 1 };
    }
    return undefined;
  }

  getActor(id: string): Actor | undefined {
    return this.#tree.actors.get(id);
  }

  /** The playing of the actor's Animatable, if it has one. */
  animationOf(actor: Actor): AnimationRun | undefined {
    return this.#animator.runOf(actor as LiveActor);
  }

  /** The actors that have all the components, in the order they joined. The array is a copy. */
  query(...components: readonly (string | ComponentDefinition)[]): Actor[] {
    const sets = components.map((component) => this.#tree.having(nameOf(component)));
    const [fewest, ...others] = sets.sort((a, b) => a.size - b.size);
    const actors = [...(fewest ?? this.#tree.actors.values())];
    return actors.filter((actor) => others.every((set) => set.has(actor)));
  }

  /** Makes the actor the last root. It keeps its local Transform. */
  appendChild(actor: Actor): void {
    this.#tree.append(actor as LiveActor, undefined);
  }

  /**
   * Tells of each actor of a branch, parents first, once the whole branch has joined or left.
   * Returns a function that removes the listener.
   */
  on(type: 'added' | 'removed', listener: (actor: Actor) => void): () => void {
    // Field templates run while the scene is built, before there are any scripts.
    const hear = this.#scripts?.adopt(listener) ?? listener;
    return this.#tree.events.add((event) => event.type === type && hear(event.actor));
  }

  /** Runs one step. If scripts throw, the others still run, then the first `ScriptError` is thrown. */
  update(seconds: number): void {
    this.#time += seconds;
    this.#animator.deliverEvents();
    this.#scripts.update(seconds);
    this.input.endStep();
    this.#scripts.rethrow();
  }

  /** Ends every script, removes every actor and releases every asset. */
  destroy(): void {
    this.#scripts.destroy();
    for (const root of this.children) root.remove();
    this.#tree.assets.releaseAll();
    this.#scripts.rethrow();
  }
}

/**
 * Builds a scene into live actors, in Node or a browser. No script runs until `world.update`.
 * Throws a `ProjectError` when the scene cannot be built, and then holds no asset.
 */
export function createWorld(
  project: Project,
  content: WorldContent,
  options: WorldOptions = {},
): World {
  return new World(project, content, options);
}
