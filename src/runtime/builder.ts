import { normalizeAssetPath } from '../core/assets/asset-path.js';
import type { FieldPath } from '../core/components/field-values.js';
import { ProjectError } from '../core/project-error.js';
import { ReferenceFinder, type ReferenceTree } from '../core/resolve/actor-reference.js';
import type { LiveActor } from './actor.js';
import type { Handle } from './assets.js';
import { SpawnError } from './errors.js';
import type { SpawnContext } from './field-template.js';
import type { Build } from './recipe.js';
import type { ActorTemplate } from './spawner.js';
import type { ActorTree } from './actor-tree.js';
import type { World } from './world.js';

/** Builds the components of actors whose tree is already in place, so any reference can be met. */
export class Builder implements Build {
  path: FieldPath = [];
  #actor!: LiveActor;
  /** The roots of the spawns that field templates have made during the present one. */
  readonly #nested: LiveActor[] = [];
  readonly #world: World;
  readonly #tree: ActorTree;
  readonly #references: ReferenceTree<LiveActor>;
  /** Lasts for one build, during which no actor can move. */
  #finder: ReferenceFinder<LiveActor> | undefined;

  constructor(world: World, tree: ActorTree) {
    this.#world = world;
    this.#tree = tree;
    this.#references = {
      byId: (id) => tree.actors.get(id),
      parentOf: (actor) => actor.parent,
      childrenOf: (actor) => actor.children,
      templateIdOf: (actor) => actor.templateId,
    };
  }

  /** Throws a `SpawnError`, having removed whatever field templates spawned along the way. */
  build(actors: readonly LiveActor[]): void {
    const { path } = this;
    const outer = this.#actor;
    const mark = this.#nested.length;
    let index = 0;
    this.#tree.building++;
    try {
      for (const actor of actors) {
        this.#actor = actor;
        const { recipes, values } = actor;
        for (index = 0; index < recipes.length; index++) {
          values[index] = recipes[index]!.build(this) as object;
        }
      }
    } catch (cause) {
      for (const root of this.#nested.splice(mark)) root.remove();
      const actor = this.#actor;
      const template = this.#world.project.templates.get(actor.templateId);
      const { name } = actor.recipes[index]!;
      throw new SpawnError(actor, template?.name, name, this.path, cause);
    } finally {
      this.#tree.building--;
      this.#finder = undefined;
      this.#actor = outer;
      this.path = path;
    }
    if (this.#tree.building) this.#nested.push(actors[0]!);
    else if (this.#nested.length) this.#nested.length = 0;
  }

  asset(key: string, actor = this.#actor): Handle {
    if (actor.removed) throw new ProjectError('world.removed', { name: actor.name });
    const handle = this.#tree.assets.acquire(key);
    if (actor.handles) actor.handles.push(handle);
    else actor.handles = [handle];
    return handle;
  }

  actor(reference: string, holder = this.#actor): LiveActor {
    const finder = this.#finder ?? new ReferenceFinder(this.#world.project, this.#references);
    if (this.#tree.building) this.#finder = finder;
    const found = reference && finder.find(holder, reference);
    if (found) return found;
    throw new ProjectError(reference ? 'spawn.noActor' : 'spawn.unset', { id: reference });
  }

  template(id: string): ActorTemplate {
    if (!id) throw new ProjectError('spawn.unset');
    return this.#world.actorSpawner.template(id);
  }

  /** A field template may keep its context, so each is bound to its own actor. */
  context(): SpawnContext {
    const actor = this.#actor;
    return {
      actor,
      world: this.#world,
      services: this.#world.services,
      asset: (path) => this.asset(normalizeAssetPath(path), actor),
      findActor: (reference) => this.actor(reference, actor),
    };
  }
}
