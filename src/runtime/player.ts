import type { ProjectHost } from '../core/extensions/project-host.js';
import type { ViewValues } from '../core/editor/view-state.js';
import { Listeners } from '../core/listeners.js';
import { rendererName } from '../core/model/settings.js';
import { ProjectError } from '../core/project-error.js';
import { Input } from './input.js';
import { LiveSource } from './live-source.js';
import { createWorld, type World, type WorldCamera, type WorldOptions } from './world.js';

export type PlayState = 'stopped' | 'playing' | 'paused';
export type PlayOptions = Omit<WorldOptions, 'components' | 'input'>;

const STEP_SECONDS = 1 / 60;
/** After a stall, such as a hidden tab, the game goes on from where it was and does not leap. */
const LONGEST_STEP_SECONDS = 0.1;

interface Run {
  readonly world: World;
  readonly source: LiveSource;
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
      const { source, edited } = this.#run;
      const { live, sceneId, templateId } = host.view.state;
      // Opening another project, scene or template is a way to stop, and where it led stays.
      if (live !== source) this.#end({});
      else if (sceneId !== edited.sceneId || templateId !== undefined) {
        this.#end({ locked: edited.locked, hidden: edited.hidden });
      }
    });
  }

  get state(): PlayState {
    return this.#state;
  }

  get world(): World | undefined {
    return this.#run?.world;
  }

  get camera(): WorldCamera | undefined {
    return this.world?.camera;
  }

  /** Why it paused, or could not start. The next play, step or stop clears it. */
  get error(): ProjectError | undefined {
    return this.#error;
  }

  /** The unregistered systems and behaviours of this run, but for those the viewport stands in for. */
  get skipped(): readonly string[] {
    const { world } = this;
    const covered = world && [rendererName(world.project), 'CameraSystem'];
    return world?.skipped.filter((name) => !covered!.includes(name)) ?? [];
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
    this.#advance(STEP_SECONDS);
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
    this.#advance(Math.min(Math.max(elapsedMilliseconds / 1000, 0) || 0, LONGEST_STEP_SECONDS));
  }

  #enter(state: PlayState): void {
    if (this.#run) return this.#set(state);
    const host = this.#host;
    this.#starting.emit();
    const edited = host.view.state;
    const components = host.components.names().map((name) => host.components.get(name)!);
    let world: World;
    try {
      const options = { ...this.#options, components, input: this.input };
      // A viewer of a template has no scene.
      const content = edited.sceneId ?? (edited.templateId && { template: edited.templateId });
      world = createWorld(host.project, content ?? '', options);
    } catch (error) {
      return this.#fail('stopped', error);
    }
    this.input.releaseAll();
    this.input.endStep();
    const source = new LiveSource(world);
    this.#state = state;
    this.#error = undefined;
    this.#run = { world, source, edited };
    host.view.set({ live: source, templateId: undefined });
    this.#listeners.emit();
  }

  #advance(seconds: number): void {
    const run = this.#run;
    if (!run) return;
    const skipped = run.world.skipped.length;
    try {
      run.world.update(seconds);
    } catch (error) {
      this.#fail(this.#run ? 'paused' : 'stopped', error);
    }
    run.source.flush();
    if (run.world.skipped.length > skipped) this.#listeners.emit();
  }

  #end(view: Partial<ViewValues>): void {
    const { world, source } = this.#run!;
    source.close();
    this.#run = undefined;
    this.#host.view.set({ ...view, live: undefined });
    try {
      world.destroy();
      this.#set('stopped');
    } catch (error) {
      this.#fail('stopped', error);
    }
  }

  #fail(state: PlayState, error: unknown): void {
    if (!(error instanceof ProjectError)) throw error;
    // The console has the stack of the cause, which a message beside the viewport does not.
    console.error(error);
    this.#set(state, error);
  }

  #set(state: PlayState, error?: ProjectError): void {
    if (state === this.#state && error === this.#error) return;
    this.#state = state;
    this.#error = error;
    this.#listeners.emit();
  }
}
