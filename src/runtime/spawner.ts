import type { ComponentRegistry } from '../core/components/registry.js';
import { createId } from '../core/model/ids.js';
import { cloneJson } from '../core/model/json.js';
import type { Project } from '../core/model/project.js';
import {
  configOf,
  displayName,
  NO_CONFIG,
  type ComponentEntry,
  type Config,
  type NodeRecord,
} from '../core/model/record.js';
import { modernConfig } from '../core/components/spellings.js';
import { ProjectError } from '../core/project-error.js';
import { LiveActor, type Actor } from './actor.js';
import { assetKey, type AssetHandle, type AssetStore } from './assets.js';
import { Builder } from './builder.js';
import { ComponentRecipe } from './recipe.js';
import type { Stage } from './stage.js';
import type { World } from './world.js';

/** What a template reference builds to. It is immutable, so actors share it. */
export interface ActorTemplate {
  readonly id: string;
  readonly name: string;
  spawn(): Actor;
  preload(): Promise<Preloaded>;
  /**
   * A copy of the recipe, with some stored fields of its root changed: `{ Bullet: { speed: 9 } }`.
   * Cloning builds nothing: no field template runs and no asset loads.
   */
  clone(changes?: Readonly<Record<string, Config>>): ActorTemplate;
}

export interface Preloaded {
  /** Each is ready or failed. */
  readonly assets: readonly AssetHandle[];
  /** Lets go of them. Until then they stay loaded, even while no actor uses them. */
  release(): void;
}

export interface ActorSpawner {
  /**
   * Builds a template's whole branch with fresh ids. It joins the world when it is appended. Throws
   * a `ProjectError` for an unknown id, and a `SpawnError` when a field cannot be built.
   */
  spawn(templateId: string): Actor;
  /** Waits for every asset of the branch, and of the templates that it refers to. */
  preload(templateId: string): Promise<Preloaded>;
  template(templateId: string): ActorTemplate;
}

/** One actor of a branch. A plan lists them parents first, so `parent` is an earlier index. */
interface Planned {
  readonly record: NodeRecord;
  readonly parent: number;
  readonly recipes: readonly ComponentRecipe[];
}

export class Spawner implements ActorSpawner {
  readonly #project: Project;
  readonly #components: ComponentRegistry;
  readonly #stage: Stage;
  readonly #assets: AssetStore;
  readonly #builder: Builder;
  readonly #identity: readonly ComponentRecipe[];
  readonly #recipes = new Map<string, readonly ComponentRecipe[]>();
  readonly #templates = new Map<string, ActorTemplate>();
  /** A random UUID but for its last group, which counts: as unique, and far cheaper to make. */
  readonly #idPrefix = createId().slice(0, 24);
  #idCount = 1e11;

  constructor(world: World, stage: Stage, assets: AssetStore, components: ComponentRegistry) {
    this.#project = world.project;
    this.#components = components;
    this.#stage = stage;
    this.#assets = assets;
    this.#builder = new Builder(world, stage, assets);
    this.#identity = [this.#recipe('Transform', NO_CONFIG)];
  }

  /** Fills a new world with its scene. It is static so that games have no way to call it. */
  static buildScene(spawner: Spawner, sceneId: string): void {
    const stage = spawner.#stage;
    const tree = spawner.#project.tree(sceneId);
    const actors: LiveActor[] = [];
    const add = (record: NodeRecord, parent?: LiveActor): void => {
      const { id, templateId, components } = record;
      const name = displayName(record);
      if (templateId && !spawner.#project.templates.has(templateId)) {
        throw new ProjectError('spawn.missingTemplate', { actor: name, id: templateId });
      }
      const base = templateId ? spawner.#recipesOf(templateId) : spawner.#identity;
      const actor = new LiveActor(stage, id, name, templateId, spawner.#over(base, components));
      actor.inWorld = true;
      stage.link(actor, parent);
      stage.actors.set(id, actor);
      actors.push(actor);
      for (const child of tree.children(id)) add(child, actor);
    };
    for (const root of tree.children(null)) add(root);
    spawner.#builder.build(actors);
  }

  spawn(templateId: string): Actor {
    return this.template(templateId).spawn();
  }

  async preload(templateId: string): Promise<Preloaded> {
    return this.template(templateId).preload();
  }

  template(templateId: string): ActorTemplate {
    let template = this.#templates.get(templateId);
    if (!template) this.#templates.set(templateId, (template = this.#wrap(this.#plan(templateId))));
    return template;
  }

  #plan(templateId: string): Planned[] {
    const { templates } = this.#project;
    const root = templates.get(templateId);
    if (!root) throw new ProjectError('spawn.noTemplate', { id: String(templateId) });
    const plan = [{ record: root, parent: -1, recipes: this.#recipesOf(root.id) }];
    for (const [parent, planned] of plan.entries()) {
      for (const record of templates.children(planned.record.id)) {
        plan.push({ record, parent, recipes: this.#recipesOf(record.id) });
      }
    }
    return plan;
  }

  #wrap(plan: readonly Planned[]): ActorTemplate {
    const root = plan[0]!;
    const clone: ActorTemplate['clone'] = (changes = {}) => {
      const entries = Object.entries(changes).map(([name, fields]) => {
        const stored = root.recipes.find((recipe) => recipe.name === name)?.stored ?? NO_CONFIG;
        return { name, config: { ...modernConfig(name, stored), ...cloneJson(fields) } };
      });
      return this.#wrap(plan.with(0, { ...root, recipes: this.#over(root.recipes, entries) }));
    };
    return new Template(
      root.record,
      () => this.#spawn(plan),
      () => this.#preload(plan),
      clone,
    );
  }

  #spawn(plan: readonly Planned[]): Actor {
    const stage = this.#stage;
    const actors: LiveActor[] = [];
    for (const { record, parent, recipes } of plan) {
      const id = this.#idPrefix + this.#idCount++;
      const actor = new LiveActor(stage, id, record.name || id, record.id, recipes);
      if (parent >= 0) stage.link(actor, actors[parent]);
      actors.push(actor);
    }
    try {
      this.#builder.build(actors);
    } catch (error) {
      for (const actor of actors) actor.remove();
      throw error;
    }
    return actors[0]!;
  }

  async #preload(plan: readonly Planned[]): Promise<Preloaded> {
    const paths = new Set<string>();
    const referred = new Set<string>();
    const collect = (planned: readonly Planned[]): void => {
      for (const { name, stored } of planned.flatMap(({ recipes }) => recipes)) {
        this.#components.mapReferences(name, stored, (value, kind) => {
          if (kind === 'asset') paths.add(assetKey(value));
          if (kind === 'template' && this.#project.templates.has(value)) referred.add(value);
          return value;
        });
      }
    };
    collect(plan);
    for (const id of referred) collect(this.#plan(id));

    const assets = [...paths].map((path) => this.#assets.acquire(path));
    const held = [...assets];
    await Promise.all(assets.map(({ loaded }) => loaded));
    const release = (): void => held.splice(0).forEach((handle) => this.#assets.release(handle));
    return { assets, release };
  }

  #recipesOf(templateId: string): readonly ComponentRecipe[] {
    let recipes = this.#recipes.get(templateId);
    if (!recipes) {
      recipes = this.#over(this.#identity, this.#project.templates.get(templateId)!.components);
      this.#recipes.set(templateId, recipes);
    }
    return recipes;
  }

  /** Each entry replaces its namesake whole. */
  #over(
    base: readonly ComponentRecipe[],
    entries: readonly ComponentEntry[],
  ): readonly ComponentRecipe[] {
    if (!entries.length) return base;
    const recipes = base.slice();
    for (const entry of entries) {
      const index = recipes.findIndex(({ name }) => name === entry.name);
      recipes[index < 0 ? recipes.length : index] = this.#recipe(entry.name, configOf(entry));
    }
    return recipes;
  }

  #recipe(name: string, stored: Config): ComponentRecipe {
    return new ComponentRecipe(name, stored, this.#components.get(name)?.fields);
  }
}

/** A class, so that a live view can tell it from plain data. */
export class Template implements ActorTemplate {
  readonly id: string;
  readonly name: string;

  constructor(
    record: NodeRecord,
    readonly spawn: ActorTemplate['spawn'],
    readonly preload: ActorTemplate['preload'],
    readonly clone: ActorTemplate['clone'],
  ) {
    this.id = record.id;
    this.name = displayName(record);
    Object.freeze(this);
  }
}
