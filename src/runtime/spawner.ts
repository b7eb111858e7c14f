import { normalizeAssetPath } from '../core/assets/asset-path.js';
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
import type { AssetHandle } from './assets.js';
import { Builder } from './builder.js';
import { ComponentRecipe } from './recipe.js';
import type { ActorTree } from './actor-tree.js';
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

type Recipes = readonly ComponentRecipe[];

/** What an actor that stores no Transform is given. */
const BARE_TRANSFORM: ComponentEntry = { name: 'Transform' };

export class Spawner implements ActorSpawner {
  readonly #project: Project;
  readonly #components: ComponentRegistry;
  readonly #tree: ActorTree;
  readonly #builder: Builder;
  readonly #recipes = new Map<string | undefined, Recipes>();
  readonly #templates = new Map<string, ActorTemplate>();
  /** A random UUID but for its last group, which counts: as unique, and far cheaper to make. */
  readonly #idPrefix = createId().slice(0, 24);
  #idCount = 1e11;

  constructor(world: World, tree: ActorTree, components: ComponentRegistry) {
    this.#project = world.project;
    this.#components = components;
    this.#tree = tree;
    this.#builder = new Builder(world, tree);
  }

  /** Fills a new world with its scene. It is static so that games have no way to call it. */
  static buildScene(spawner: Spawner, sceneId: string): void {
    const tree = spawner.#tree;
    const records = spawner.#project.tree(sceneId);
    const actors: LiveActor[] = [];
    const add = (record: NodeRecord, parent?: LiveActor): void => {
      const { id, templateId, components } = record;
      const name = displayName(record);
      if (templateId && !spawner.#project.templates.has(templateId)) {
        throw new ProjectError('spawn.missingTemplate', { actor: name, id: templateId });
      }
      const recipes = spawner.#over(spawner.#recipesOf(templateId), components);
      const actor = new LiveActor(tree, id, name, templateId, recipes);
      actor.inWorld = true;
      tree.link(actor, parent);
      tree.actors.set(id, actor);
      actors.push(actor);
      for (const child of records.children(id)) add(child, actor);
    };
    for (const root of records.children(null)) add(root);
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
    if (!template) {
      const root = this.#project.templates.get(templateId);
      if (!root) throw new ProjectError('spawn.noTemplate', { id: String(templateId) });
      this.#templates.set(templateId, (template = this.#wrap(root, this.#recipesOf(root.id))));
    }
    return template;
  }

  #wrap(root: NodeRecord, recipes: Recipes): ActorTemplate {
    const clone: ActorTemplate['clone'] = (changes = {}) => {
      const entries = Object.entries(changes).map(([name, fields]) => {
        const stored = recipes.find((recipe) => recipe.name === name)?.stored ?? NO_CONFIG;
        return { name, config: { ...modernConfig(name, stored), ...cloneJson(fields) } };
      });
      return this.#wrap(root, this.#over(recipes, entries));
    };
    return new Template(
      root,
      () => this.#spawn(root, recipes),
      () => this.#preload(root.id, recipes),
      clone,
    );
  }

  #spawn(root: NodeRecord, rootRecipes: Recipes): Actor {
    const tree = this.#tree;
    const create = (record: NodeRecord, recipes: Recipes): LiveActor => {
      const id = this.#idPrefix + this.#idCount++;
      return new LiveActor(tree, id, record.name || id, record.id, recipes);
    };
    const actors = [create(root, rootRecipes)];
    for (const parent of actors) {
      for (const record of this.#project.templates.children(parent.templateId!)) {
        const child = create(record, this.#recipesOf(record.id));
        tree.link(child, parent);
        actors.push(child);
      }
    }
    try {
      this.#builder.build(actors);
    } catch (error) {
      for (const actor of actors) actor.remove();
      throw error;
    }
    return actors[0]!;
  }

  async #preload(rootId: string, rootRecipes: Recipes): Promise<Preloaded> {
    const { assets: store } = this.#tree;
    const paths = new Set<string>();
    const reached = new Set<string>();
    const collect = (id: string, recipes: Recipes): void => {
      for (const child of this.#project.templates.children(id)) reached.add(child.id);
      for (const { name, stored } of recipes) {
        this.#components.mapReferences(name, stored, (value, kind) => {
          if (kind === 'asset') paths.add(normalizeAssetPath(value));
          if (kind === 'template') reached.add(value);
          return value;
        });
      }
    };
    collect(rootId, rootRecipes);
    for (const id of reached) collect(id, this.#recipesOf(id));

    const assets = [...paths].map((path) => store.acquire(path));
    const held = [...assets];
    await Promise.all(assets.map(({ loaded }) => loaded));
    return { assets, release: () => held.splice(0).forEach((handle) => store.release(handle)) };
  }

  /** With no such template, the identity Transform alone. */
  #recipesOf(templateId: string | undefined): Recipes {
    let recipes = this.#recipes.get(templateId);
    if (!recipes) {
      const entries = this.#project.templates.get(templateId)?.components ?? [];
      this.#recipes.set(templateId, (recipes = this.#over([], [BARE_TRANSFORM, ...entries])));
    }
    return recipes;
  }

  /** Each entry replaces its namesake whole. */
  #over(base: Recipes, entries: readonly ComponentEntry[]): Recipes {
    if (!entries.length) return base;
    const recipes = base.slice();
    for (const entry of entries) {
      const { name } = entry;
      const index = recipes.findIndex((recipe) => recipe.name === name);
      // dacha takes animations that do not fit their form, such as a path written as a list.
      const fields = name === 'Animatable' ? undefined : this.#components.get(name)?.fields;
      recipes[index < 0 ? recipes.length : index] = new ComponentRecipe(
        name,
        configOf(entry),
        fields,
      );
    }
    return recipes;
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
