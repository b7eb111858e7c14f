import type { ProjectHost } from '../core/extensions/project-host.js';
import type { ViewValues } from '../core/editor/view-state.js';
import { Listeners } from '../core/listeners.js';
import { ProjectError } from '../core/project-error.js';
import { Input } from './input.js';
import type { RunningGame } from './play-engine.js';
import { WorldGame } from './world-game.js';
import { createWorld, type World, type WorldCamera, type WorldOptions } from './world.js';

export type PlayState = 'stopped' | 'playing' | 'paused';
export type PlayOptions = Omit<WorldOptions, 'components' | 'input' | 'onRejected'>;

/** After a stall, such as a hidden tab, the game goes on from where it was and does not leap. */
const LONGEST_STEP_SECONDS = 0.1;

interface Run {
  readonly game: RunningGame;
  /** The view as it was while editing. */
  readonly edited: ViewValues;
}

/** Plays an editor's or a viewer's scene: `editor.service(Player)`. None of its controls throws; see `error`. */
export class Player {
  static readonly serviceKey = 'scene-elements/Player';
  readonly input = new Input();
  readonly #host: ProjectHost;
  readonly #listeners = new Listeners<void>();
  readonly #starting = new Listeners<void>();
  #options: PlayOptions;
  #run: Run | undefined;
  #state: PlayState = 'stopped';
  #error: ProjectError | undefined;

  constructor(host: ProjectHost) {
    this.#host = host;
    this.#options = { loadAsset: (path) => host.assets.url(path) };
    host.subscribe(() => {
      if (!this.#run) return;
      const { game, edited } = this.#run;
      const { live, sceneId, templateId } = host.view.state;
      // Opening another project, scene or template is a way to stop, and where it led stays.
      if (live !== game.source) this.#end({});
      else if (sceneId !== edited.sceneId || templateId !== undefined) {
        this.#end({ locked: edited.locked, hidden: edited.hidden });
      }
    });
  }

  get state(): PlayState {
    return this.#state;
  }

  /** Undefined while an extension's engine plays. */
  get world(): World | undefined {
    const game = this.#run?.game;
    return game instanceof WorldGame ? game.world : undefined;
  }

  get camera(): WorldCamera | undefined {
    return this.world?.camera;
  }

  /** Why it paused, or could not start. The next play, step or stop clears it. */
  get error(): ProjectError | undefined {
    return this.#error;
  }

  /** The systems and behaviours that this run leaves out, but for those the viewport stands in for. */
  get skipped(): readonly string[] {
    return this.#run?.game.skipped ?? [];
  }

  /** What an extension's engine draws on. Our own world has none. */
  get screen(): HTMLElement | undefined {
    return this.#run?.game.screen;
  }

  /** True until an extension's engine has its code and its files. */
  get isLoading(): boolean {
    return !!this.#run?.game.isLoading;
  }

  /** Whether the host has registered any system or behaviour. */
  get hasScripts(): boolean {
    const { systems, behaviors } = this.#options;
    return Object.keys({ ...systems, ...behaviors }).length > 0;
  }

  /** Adds to what was registered before. It takes effect the next time that play starts. */
  register(options: PlayOptions): void {
    const old = this.#options;
    this.#options = {
      ...old,
      ...options,
      systems: { ...old.systems, ...options.systems },
      behaviors: { ...old.behaviors, ...options.behaviors },
      services: { ...old.services, ...options.services },
    };
  }

  /** Called when `state`, `error` or `skipped` changes. Returns a function that removes it. */
  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  /** Called just before the scene is built, while it can still be edited. Returns a remover. */
  beforeStart(listener: () => void): () => void {
    return this.#starting.add(listener);
  }

  play(): void {
    this.#enter('playing');
  }

  pause(): void {
    if (this.#state === 'playing') this.#set('paused');
  }

  /** Runs a sixtieth of a second and pauses, starting the scene if need be. */
  step(): void {
    this.#enter('paused');
    this.#run?.game.step();
  }

  /** Returns to the edited state, with the selection as it was. */
  stop(): void {
    if (!this.#run) return this.#set('stopped');
    const { templateId, selection, locked, hidden } = this.#run.edited;
    this.#end({ templateId, selection, locked, hidden });
  }

  /** Runs one step while playing. The viewport calls it each frame. */
  tick(elapsedMilliseconds: number): void {
    if (this.#state !== 'playing') return;
    const seconds = Math.min(Math.max(elapsedMilliseconds / 1000, 0) || 0, LONGEST_STEP_SECONDS);
    this.#run?.game.tick?.(seconds);
  }

  #enter(state: PlayState): void {
    if (this.#run) return this.#set(state);
    const host = this.#host;
    this.#starting.emit();
    const edited = host.view.state;
    let game: RunningGame;
    try {
      game = this.#start(edited);
    } catch (error) {
      return this.#failToRun(error);
    }
    this.#state = state;
    this.#error = undefined;
    this.#run = { game, edited };
    host.view.set({ live: game.source, templateId: undefined });
    if (state === 'playing') game.play?.();
    this.#listeners.emit();
  }

  #start({ sceneId, templateId }: ViewValues): RunningGame {
    const host = this.#host;
    const context = {
      fail: (error: ProjectError, then: 'pause' | 'stop'): void => {
        if (then === 'stop') this.stop();
        this.#fail(error);
      },
      changed: (): void => this.#listeners.emit(),
    };
    const engine = [...host.registry('engines').items.values()].at(-1);
    if (engine && sceneId !== undefined) return engine.start({ ...context, host, sceneId });

    const components = host.components.names().map((name) => host.components.get(name)!);
    const onRejected = (error: ProjectError): void => {
      // A run that has ended must not pause the next, and the first error is the one to show.
      if (this.world !== world) console.error(error);
      else if (!this.#error) this.#fail(error);
    };
    const options = { ...this.#options, components, input: this.input, onRejected };
    // A viewer of a template has no scene.
    const content = sceneId ?? (templateId && { template: templateId });
    const world = createWorld(host.project, content ?? '', options);
    this.input.releaseAll();
    this.input.endStep();
    return new WorldGame(world, context);
  }

  #end(view: Partial<ViewValues>): void {
    const { game } = this.#run!;
    this.#run = undefined;
    this.#host.view.set({ ...view, live: undefined });
    try {
      game.stop();
      this.#set('stopped');
    } catch (error) {
      this.#failToRun(error);
    }
  }

  #failToRun(error: unknown): void {
    if (!(error instanceof ProjectError)) throw error;
    this.#fail(error);
  }

  #fail(error: ProjectError): void {
    // The console has the stack of the cause, which a message beside the viewport does not.
    console.error(error);
    this.#set(this.#run ? 'paused' : 'stopped', error);
  }

  #set(state: PlayState, error?: ProjectError): void {
    if (state === this.#state && error === this.#error) return;
    this.#state = state;
    this.#error = error;
    if (state === 'playing') this.#run?.game.play?.();
    else this.#run?.game.pause?.();
    this.#listeners.emit();
  }
}
