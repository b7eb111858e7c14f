import type { JsonObject, ProjectError } from '../../core/index.js';
import type { DachaGame, GameClass } from './dacha-game.js';
import type { GameConfig, NodeConfig, SystemConfig } from './engine-types.js';
import { watchClass } from './watch-class.js';

const INPUT_SYSTEMS = ['KeyboardInputSystem', 'MouseInputSystem'];

export interface EngineOptions {
  readonly config: GameConfig;
  readonly systems: readonly GameClass[];
}

/** The classes that have that static, by its value. A later one replaces its namesake. */
function byName(key: string, ...lists: (readonly unknown[] | undefined)[]): Map<string, GameClass> {
  const classes = new Map<string, GameClass>();
  for (const item of lists.flat()) {
    const name: unknown = typeof item === 'function' && Reflect.get(item, key);
    if (typeof name === 'string') classes.set(name, item as GameClass);
  }
  return classes;
}

function namesIn(list: unknown): string[] {
  const items = (Array.isArray(list) ? list : [list]) as ({ name?: unknown } | undefined)[];
  return items.flatMap((item) => (item?.name && typeof item.name === 'string' ? item.name : []));
}

function* componentsIn(nodes: readonly NodeConfig[] = []): Generator<[string, JsonObject]> {
  for (const { components = [], children } of nodes) {
    for (const { name, config } of components) yield [name, config ?? {}];
    yield* componentsIn(children);
  }
}

/** Holds the stored values of a component whose class is missing, on which dacha would throw. */
function standIn({ dacha }: DachaGame, name: string): GameClass {
  return class extends (dacha.Component as new () => object) {
    static componentName = name;

    constructor({ actor: _, ...config }: JsonObject = {}) {
      super();
      Object.assign(this, config);
    }
  };
}

/** The game draws on the screen and hears its input alone, whatever page it was made for. */
function onScreen({ name, options = {} }: SystemConfig, windowNodeId: string): SystemConfig {
  if (INPUT_SYSTEMS.includes(name)) {
    return { name, options: { ...options, useWindow: false, windowNodeId } };
  }
  return { name, options: 'windowNodeId' in options ? { ...options, windowNodeId } : options };
}

/** What `new Engine` takes, and the names in the project for which there is no class. */
export function engineOptions(
  game: DachaGame,
  config: GameConfig,
  screenId: string,
  onError: (error: ProjectError) => void,
): { options: EngineOptions; skipped: string[] } {
  const builtIn = Object.values(game.dacha);
  const components = byName('componentName', builtIn, game.components);
  const systems = byName('systemName', builtIn, game.systems);
  const behaviors = byName('behaviorName', game.behaviors);
  const shaders = byName('behaviorName', game.shaders);
  const effects = byName('behaviorName', game.filterEffects);
  if (!game.resources?.UIBridge) systems.delete('UIBridge');

  const skipped = new Set<string>();
  const has = (classes: Map<string, GameClass>, name: string): boolean => {
    if (!classes.has(name)) skipped.add(name);
    return classes.has(name);
  };
  const running = config.systems
    .filter(({ name }) => has(systems, name))
    .map((system) => onScreen(system, screenId))
    .map(({ name, options }) => {
      if (name !== 'Renderer' || !Array.isArray(options?.filterEffects)) return { name, options };
      const filterEffects = options.filterEffects.filter((effect) =>
        namesIn(effect).some((each) => has(effects, each)),
      );
      return { name, options: { ...options, filterEffects } };
    });
  const nodes = [...config.templates, ...config.scenes.flatMap(({ actors = [] }) => actors)];
  for (const [name, { list, material }] of componentsIn(nodes)) {
    if (!has(components, name)) components.set(name, standIn(game, name));
    if (name === 'Behaviors') for (const each of namesIn(list)) has(behaviors, each);
    if (name === 'Mesh') for (const each of namesIn(material)) has(shaders, each);
  }

  const watched = (role: Parameters<typeof watchClass>[1], classes: typeof systems): GameClass[] =>
    [...classes].map(([name, Class]) => watchClass(Class, role, name, onError));
  const options = {
    config: { ...config, systems: running },
    components: watched('component', components),
    systems: watched('system', systems),
    assets: [...byName('assetName', builtIn, game.assets).values()],
    resources: {
      BehaviorSystem: watched('behavior', behaviors),
      Renderer: {
        shaders: watched('shader', shaders),
        filterEffects: watched('filterEffect', effects),
      },
      ...game.resources,
    },
  };
  return { options, skipped: [...skipped] };
}
