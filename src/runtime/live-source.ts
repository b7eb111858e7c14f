import { modernConfig, respell } from '../core/components/spellings.js';
import { Listeners } from '../core/listeners.js';
import { jsonEqual, type Json } from '../core/model/json.js';
import type { Project } from '../core/model/project.js';
import type { Config } from '../core/model/record.js';
import type { Matrix } from '../core/resolve/matrix.js';
import type { SceneDelta, SceneNode, SceneSource } from '../core/resolve/scene-source.js';
import { LiveActor } from './actor.js';
import { Handle } from './assets.js';
import type { ComponentRecipe } from './recipe.js';
import { Template } from './spawner.js';
import type { ActorTree, TreeObserver } from './actor-tree.js';
import { World } from './world.js';

function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || !value) return false;
  return Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
}

/** A built value as a file would hold it. What has no such form, or holds itself, is null. */
function toStored(value: unknown, within: unknown[] = []): Json {
  if (value instanceof Handle) return value.path;
  if (value instanceof LiveActor || value instanceof Template) return value.id;
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (!isPlain(value) || within.includes(value)) return null;
  const path = [...within, value];
  if (Array.isArray(value)) return value.map((item) => toStored(item, path));
  const copy = { ...value };
  for (const key in copy) {
    if (copy[key] === undefined) delete copy[key];
    else copy[key] = toStored(copy[key], path);
  }
  return copy as Config;
}

/** A component that game code has been given, or that cannot be shown by its stored config. */
interface Tracked {
  readonly actor: LiveActor;
  readonly recipe: ComponentRecipe;
  readonly value: object;
  shown: Config;
  /** Its stored form when last looked at; first taken just before it can change. */
  seen?: Json;
  proxy?: object;
}

/**
 * A running world as panels see it. A step costs what game code touched: it gets each component
 * behind a proxy that notes assignments. A list or object inside one can change unseen, so once
 * game code has had such a value, that component is compared after every step.
 */
export class LiveSource implements SceneSource, TreeObserver {
  readonly project: Project;
  readonly #tree: ActorTree;
  readonly #listeners = new Listeners<SceneDelta>();
  /** By built value. */
  readonly #tracked = new WeakMap<object, Tracked>();
  readonly #assigned = new Set<Tracked>();
  readonly #watched = new Set<Tracked>();
  #restructured = new Set<string>();

  constructor(world: World) {
    this.project = world.project;
    this.#tree = World.treeOf(world);
    this.#tree.observer = this;
  }

  get size(): number {
    return this.#tree.actors.size;
  }

  node(id: string): SceneNode | undefined {
    return this.#tree.actors.get(id);
  }

  children(parentId: string | null): readonly SceneNode[] {
    if (parentId === null) return this.#tree.roots.items;
    return this.#tree.actors.get(parentId)?.children ?? [];
  }

  component(node: SceneNode, name: string): Config | undefined {
    const actor = node as LiveActor;
    const index = actor.indexOf(name);
    if (index < 0) return undefined;
    const recipe = actor.recipes[index]!;
    if (recipe.varies) return this.#track(actor, index).shown;
    return this.#tracked.get(actor.values[index]!)?.shown ?? recipe.stored;
  }

  components(node: SceneNode): ReadonlyMap<string, Config> {
    const { recipes } = node as LiveActor;
    return new Map(recipes.map(({ name }) => [name, this.component(node, name)!]));
  }

  worldMatrix(node: SceneNode): Matrix {
    return (node as LiveActor).worldMatrix;
  }

  *instancesOf(templateId: string): Iterable<string> {
    for (const actor of this.#tree.actors.values()) {
      if (actor.templateId === templateId) yield actor.id;
    }
  }

  subscribe(listener: (delta: SceneDelta) => void): () => void {
    return this.#listeners.add(listener);
  }

  handOut(actor: LiveActor, index: number): object {
    const tracked = this.#track(actor, index);
    return (tracked.proxy ??= this.#proxy(tracked));
  }

  restructured(actor: LiveActor): void {
    this.#restructured.add(actor.id);
  }

  /** Stops following the world, which is about to end. */
  close(): void {
    this.#tree.observer = undefined;
  }

  /** Tells the subscribers, in one delta, of all that changed since the last call. */
  flush(): void {
    const nodes = this.#restructured;
    const structure = nodes.size > 0;
    this.#restructured = new Set();
    for (const tracked of this.#watched) {
      if (tracked.actor.removed) this.#watched.delete(tracked);
      else this.#assigned.add(tracked);
    }
    for (const tracked of this.#assigned) {
      const { actor, recipe, value } = tracked;
      const now = toStored(value);
      if (jsonEqual(now, tracked.seen)) continue;
      this.#show(tracked, now as Config);
      if (!actor.inWorld) continue;
      const moved = recipe.name === 'Transform';
      for (const { id } of moved ? actor.branch() : [actor]) nodes.add(id);
    }
    this.#assigned.clear();
    if (!nodes.size) return;
    this.#listeners.emit({ nodes, templates: new Set(), structure, settings: false });
  }

  #track(actor: LiveActor, index: number): Tracked {
    const value = actor.values[index]!;
    let tracked = this.#tracked.get(value);
    if (!tracked) {
      const recipe = actor.recipes[index]!;
      this.#tracked.set(value, (tracked = { actor, recipe, value, shown: recipe.stored }));
      if (recipe.varies) this.#show(tracked, toStored(value) as Config);
    }
    return tracked;
  }

  #show(tracked: Tracked, config: Config): void {
    const { name, stored } = tracked.recipe;
    const isModern = modernConfig(name, stored) === stored;
    tracked.seen = config;
    tracked.shown = isModern ? config : respell(name, stored, config, this.project);
  }

  #proxy(tracked: Tracked): object {
    const { value } = tracked;
    const note = (field: unknown): void => {
      tracked.seen ??= toStored(value);
      (isPlain(field) ? this.#watched : this.#assigned).add(tracked);
    };
    return new Proxy(value as Record<string | symbol, unknown>, {
      get: (target, key): unknown => {
        const field = target[key];
        if (isPlain(field)) note(field);
        return field;
      },
      set: (target, key, field): boolean => {
        note(field);
        return Reflect.set(target, key, field);
      },
      deleteProperty: (target, key): boolean => {
        note(undefined);
        return Reflect.deleteProperty(target, key);
      },
    });
  }
}
