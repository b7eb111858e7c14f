import type { Actor } from './actor.js';
import type { ScriptError } from './errors.js';
import type { ActorSpawner } from './spawner.js';
import type { World } from './world.js';

export interface SystemContext<Options> {
  readonly world: World;
  readonly options: Options;
}

export interface BehaviorContext<Options> extends SystemContext<Options> {
  readonly actor: Actor;
}

/** Game code that runs once per step. It is constructed and started in the world's first step. */
export class System<Options = Record<string, unknown>> {
  readonly world: World;
  readonly actorSpawner: ActorSpawner;
  /** A copy of the options that the project stores for it. */
  readonly options: Options;

  constructor({ world, options }: SystemContext<Options>) {
    this.world = world;
    this.actorSpawner = world.actorSpawner;
    this.options = options;
  }

  start?(): void;
  update?(seconds: number): void;
  /** Called once, if it was started, when the world ends or a behaviour's actor leaves it. */
  destroy?(): void;
}

/** Game code for each actor whose Behaviors list names it. It starts in the actor's first step. */
export class Behavior<Options = Record<string, unknown>> extends System<Options> {
  readonly actor: Actor;

  constructor(context: BehaviorContext<Options>) {
    super(context);
    this.actor = context.actor;
  }
}

export type Script = Pick<System, 'start' | 'update' | 'destroy'>;
export type SystemClass = new (context: SystemContext<never>) => Script;
export type BehaviorClass = new (context: BehaviorContext<never>) => Script;

/** The only code that a world runs, by the names that the project uses. */
export interface ScriptOptions {
  readonly systems?: Readonly<Record<string, SystemClass>>;
  readonly behaviors?: Readonly<Record<string, BehaviorClass>>;
  /** Hears at once when an `async` method rejects. Without it, the next step throws that error. */
  onRejected?(error: ScriptError): void;
}
