import { rendererName } from '../core/model/settings.js';
import { ProjectError } from '../core/project-error.js';
import { LiveSource } from './live-source.js';
import type { PlayContext, RunningGame } from './play-engine.js';
import type { World } from './world.js';

const STEP_SECONDS = 1 / 60;

/** A run of our own world, which the viewport draws and clocks. */
export class WorldGame implements RunningGame {
  readonly source: LiveSource;
  readonly #context: Pick<PlayContext, 'fail' | 'changed'>;

  constructor(
    readonly world: World,
    context: Pick<PlayContext, 'fail' | 'changed'>,
  ) {
    this.source = new LiveSource(world);
    this.#context = context;
  }

  get skipped(): readonly string[] {
    const drawn = [rendererName(this.world.project), 'CameraSystem'];
    return this.world.skipped.filter((name) => !drawn.includes(name));
  }

  step(): void {
    this.tick(STEP_SECONDS);
  }

  tick(seconds: number): void {
    const { world } = this;
    const skipped = world.skipped.length;
    try {
      world.update(seconds);
    } catch (error) {
      if (!(error instanceof ProjectError)) throw error;
      this.#context.fail(error, 'pause');
    }
    this.source.flush();
    if (world.skipped.length > skipped) this.#context.changed();
  }

  stop(): void {
    this.source.close();
    this.world.destroy();
  }
}
