import type * as Dacha from 'dacha';

export const ENGINE_VERSIONS = ['0.18', '0.19'] as const;
export type EngineVersion = (typeof ENGINE_VERSIONS)[number];

const served: string[] = await (await fetch('/real-engines/versions.json')).json();

/** `describe` for tests on the real engines, which are skipped where their tarballs are absent. */
export const describeEngines = ENGINE_VERSIONS.every((version) => served.includes(version))
  ? describe
  : describe.skip;

export interface EngineOptions {
  /** By default 0.18. Version 0.19 starts only a file that has `assets`. */
  version?: EngineVersion;
  /** By default the start scene. */
  sceneId?: string;
  /** How many frames of 20 ms to run. By default 3. */
  frames?: number;
  /** Also runs the Renderer and the AudioSystem, which load files and are slow. */
  media?: boolean;
  /** The components that the game registers. By default all that the file names but EditorMarker. */
  gameComponents?: string[];
  /** Runs after the first frames, before the engine is stopped. */
  play?(game: StartedGame): unknown;
}

export interface StartedGame {
  /** The engine's exports, such as its component classes. */
  dacha: typeof Dacha;
  scene: Dacha.Scene;
  /** Every actor of the scene, at any depth, by id. */
  actors: Map<string, Dacha.Actor>;
  /** A live component. A game's own has its config as its properties. */
  component(actorId: string, name: string): any;
  /** Builds a template as game code does, and adds it to the scene. Only within `play`. */
  spawn(templateId: string): Dacha.Actor;
  /** Only within `play`. */
  step(frames?: number): void;
}

const FRAME_MS = 20;
const MEDIA_SYSTEMS = ['Renderer', 'AudioSystem'];
/** They need the game's own page. */
const PAGE_SYSTEMS = ['UIBridge', 'GameStatsMeter'];

/** What the file names that the game's code would supply. */
function namesIn(config) {
  const components = new Set<string>();
  const behaviors = new Set<string>();
  const visit = (node) => {
    for (const { name, config } of node.components ?? []) {
      components.add(name);
      if (name === 'Behaviors') config?.list?.forEach((item) => behaviors.add(String(item?.name)));
    }
    node.children?.forEach(visit);
  };
  config.templates.forEach(visit);
  for (const scene of config.scenes) scene.actors?.forEach(visit);
  return { components, behaviors };
}

function componentsFor(dacha, gameComponents: string[]) {
  const builtIn = Object.values<any>(dacha).filter((value) => value?.componentName);
  const standIn = (name: string) =>
    class extends dacha.Component {
      static componentName = name;
      constructor(config: object) {
        super();
        // `actor` belongs to the engine.
        Object.assign(this, structuredClone(config), { actor: this.actor });
      }
    };
  const isOwn = (name: string) => !builtIn.some(({ componentName }) => componentName === name);
  return [...builtIn, ...gameComponents.filter(isOwn).map(standIn)];
}

function systemsFor(dacha, names: string[], media: boolean) {
  const skipped = media ? PAGE_SYSTEMS : [...PAGE_SYSTEMS, ...MEDIA_SYSTEMS];
  const real = Object.values<any>(dacha).filter(
    (value) => value?.systemName && !skipped.includes(value.systemName),
  );
  return names.map(
    (name) =>
      real.find(({ systemName }) => systemName === name) ??
      class extends dacha.SceneSystem {
        static systemName = name;
      },
  );
}

/** The elements that the systems' `windowNodeId` options name. */
function addWindowNodes(systems): HTMLElement[] {
  const ids = new Set<string>(systems.map(({ options }) => options?.windowNodeId).filter(Boolean));
  return [...ids].map((id) => {
    const node = Object.assign(document.createElement('div'), { id });
    Object.assign(node.style, { width: '320px', height: '180px' });
    return document.body.appendChild(node);
  });
}

/**
 * Starts a saved file in the unchanged engine, with its real components, its Animator and the
 * built-in systems that the file lists. The game's own classes are stand-ins that do nothing.
 * Runs a few frames and stops. Rejects with whatever the engine throws.
 */
export async function startInEngine(
  text: string,
  {
    version = '0.18',
    sceneId,
    frames = 3,
    media = false,
    gameComponents,
    play,
  }: EngineOptions = {},
): Promise<StartedGame> {
  const url = `/real-engines/${version}.js`;
  const dacha = await import(url);
  const config = JSON.parse(text);
  config.startSceneId = sceneId ?? config.startSceneId;
  const named = namesIn(config);
  named.components.delete('EditorMarker');

  let entered;
  class Probe extends dacha.SceneSystem {
    static systemName = 'Probe';
    constructor(options) {
      super();
      entered = options;
    }
  }
  if (!config.systems.some(({ name }) => name === 'Animator')) {
    config.systems.push({ name: 'Animator', options: {} });
  }
  const systemNames = config.systems.map(({ name }) => name);
  config.systems.push({ name: 'Probe', options: {} });

  const behavior = (name: string) =>
    class extends dacha.Behavior {
      static behaviorName = name;
    };
  const engine = new dacha.Engine({
    config,
    systems: [...systemsFor(dacha, systemNames, media), Probe],
    components: componentsFor(dacha, gameComponents ?? [...named.components]),
    assets: Object.values<any>(dacha).filter((value) => value?.assetName),
    resources: { BehaviorSystem: [...named.behaviors].map(behavior) },
  });

  // The loop is driven by hand, so that frames take no time and their errors reach the caller.
  const step = (count = 1) => {
    for (let frame = 0; frame < count; frame++) {
      try {
        engine.gameLoop.tick(engine.gameLoop.previous + FRAME_MS);
      } finally {
        engine.pause();
      }
    }
  };

  const nodes = addWindowNodes(config.systems);
  try {
    await engine.play();
    engine.pause();
    step(frames);
    const { scene, actorSpawner } = entered;
    const actors = new Map<string, Dacha.Actor>();
    const note = (actor: Dacha.Actor) => {
      actors.set(actor.id, actor);
      actor.children.forEach(note);
    };
    scene.children.forEach(note);
    const game: StartedGame = {
      dacha,
      scene,
      actors,
      component: (actorId, name) => actors.get(actorId)?.getComponent(name),
      spawn(templateId) {
        const actor = actorSpawner.spawn(templateId);
        scene.appendChild(actor);
        note(actor);
        return actor;
      },
      step,
    };
    await play?.(game);
    return game;
  } finally {
    try {
      engine.stop();
    } catch {
      // An engine that did not start cannot stop either, and the first error is the one to tell.
    }
    for (const node of nodes) node.remove();
  }
}
