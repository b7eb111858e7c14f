import { serializeProject, type ProjectError } from '../../core/index.js';
import type { PlayContext, RunningGame } from '../../runtime/index.js';
import { AssetUrls } from './asset-urls.js';
import type { DachaGame, GameClass } from './dacha-game.js';
import { engineOptions, type EngineOptions } from './engine-options.js';
import type { Engine, Entity, GameConfig } from './engine-types.js';
import { LiveScene } from './live-scene.js';
import { createScreen, whileInDocument } from './screen.js';
import { gameError } from './strings.js';

/** While the game plays, the panels follow it this often. */
const FOLLOW_MILLISECONDS = 100;

const WATCHER = 'SceneElementsWatcher';

/** One run of the real engine, through its `play`, `pause` and `stop` alone. */
export class DachaRun implements RunningGame {
  readonly source: LiveScene;
  readonly screen: HTMLElement;
  skipped: readonly string[] = [];
  readonly #context: PlayContext;
  readonly #urls: AssetUrls;
  readonly #life = new AbortController();
  /** Set once it has started. */
  #engine: Engine | undefined;
  #scene: Entity | undefined;
  #wanted: 'playing' | 'paused' | 'stepping' = 'paused';
  #isLooping = false;
  #hasFailed = false;
  #followedAt = 0;

  constructor(context: PlayContext, load: () => DachaGame | Promise<DachaGame>) {
    const { project, assets } = context.host;
    this.#context = context;
    this.#urls = new AssetUrls(assets);
    this.source = new LiveScene(project.clone(), (text) => this.#urls.pathOf(text));
    this.screen = createScreen(this.#life.signal, () => this.#wanted === 'playing');
    this.#start(load, serializeProject(project)).catch((cause: unknown) => {
      if (!this.#life.signal.aborted) context.fail(gameError('dacha.start', cause), 'stop');
    });
  }

  get isLoading(): boolean {
    return !this.#engine;
  }

  play(): void {
    this.#want('playing');
  }

  pause(): void {
    this.#want('paused');
  }

  step(): void {
    this.#want('stepping');
  }

  stop(): void {
    this.#life.abort();
    if (this.#engine) this.#end(this.#engine);
    else this.#urls.release();
  }

  async #start(load: () => DachaGame | Promise<DachaGame>, text: string): Promise<void> {
    const { signal } = this.#life;
    const [game, parsed] = await Promise.all([load(), this.#urls.parse(text)]);
    if (signal.aborted) return this.#urls.release();
    const config = { ...(parsed as GameConfig), startSceneId: this.#context.sceneId };
    const { options, skipped } = engineOptions(game, config, this.screen.id, (error) =>
      this.#fail(error),
    );
    this.skipped = skipped;
    const engine = new (game.dacha.Engine as new (options: EngineOptions) => Engine)({
      ...options,
      config: { ...options.config, systems: [...options.config.systems, { name: WATCHER }] },
      systems: [...options.systems, this.#watcher(game)],
    });
    try {
      await whileInDocument(this.screen, () => engine.play());
    } catch (error) {
      this.#end(engine);
      throw error;
    }
    if (signal.aborted) return this.#end(engine);

    // Event listeners, timers and promises of the game's run outside its classes' methods.
    const uncaught = (cause: unknown): void => void this.#failUncaught(game, cause);
    addEventListener('error', ({ error }) => error && uncaught(error), { signal });
    addEventListener('unhandledrejection', ({ reason }) => uncaught(reason), { signal });
    this.#engine = engine;
    this.#isLooping = true;
    // A game that was paused while it loaded still draws its first frame.
    if (this.#wanted === 'paused') this.#wanted = 'stepping';
    this.#follow();
    this.#context.changed();
  }

  /** A system that runs last, and so sees the end of each frame. */
  #watcher({ dacha }: DachaGame): GameClass {
    let hasMoved = false;
    const onSceneEnter = (scene: Entity): void => void (this.#scene = scene);
    const update = (): void => {
      // On a fast display, most frames have no step of physics.
      if (this.#wanted === 'stepping' && hasMoved) this.pause();
      else if (!this.#isLooping || performance.now() - this.#followedAt > FOLLOW_MILLISECONDS) {
        this.#follow();
      }
      hasMoved = false;
    };
    return class extends (dacha.SceneSystem as new () => object) {
      static systemName = WATCHER;
      onSceneEnter = onSceneEnter;
      fixedUpdate = (): void => void (hasMoved = true);
      update = update;
    };
  }

  #want(state: 'playing' | 'paused' | 'stepping'): void {
    this.#wanted = state;
    const shouldLoop = state !== 'paused';
    if (shouldLoop) this.#hasFailed = false;
    if (!this.#engine || shouldLoop === this.#isLooping) return;
    this.#isLooping = shouldLoop;
    if (shouldLoop) return void this.#engine.play();
    this.#engine.pause();
    this.#follow();
  }

  #follow(): void {
    this.#followedAt = performance.now();
    if (this.#scene && !this.#life.signal.aborted) this.source.follow(this.#scene);
  }

  /** What follows the first error of a frame is most often its result. */
  #fail(error: ProjectError): void {
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    this.#show(error);
  }

  /** The game holds still while the error is traced to its script. */
  async #failUncaught(game: DachaGame, cause: unknown): Promise<void> {
    if (this.#hasFailed) return;
    this.#hasFailed = true;
    this.pause();
    const stack = cause instanceof Error && cause.stack;
    const place = stack && (await game.locate?.(stack).catch(() => undefined));
    this.#show(
      place ? gameError('dacha.script', cause, { place }) : gameError('dacha.uncaught', cause),
    );
  }

  #show(error: ProjectError): void {
    if (!this.#life.signal.aborted) this.#context.fail(error, 'pause');
  }

  #end(engine: Engine): void {
    try {
      engine.stop();
    } catch (error) {
      // A game that broke may be unable to tidy up, and that must not keep the user from editing.
      console.error(error);
    }
    this.#urls.release();
  }
}
