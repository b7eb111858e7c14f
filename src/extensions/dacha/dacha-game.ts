/** A class of the game's. Its static, such as `systemName`, gives the name that the project uses. */
export type GameClass = abstract new (...args: never[]) => object;

/** A game's code, as its `new Engine(…)` gets it. dacha's own classes need not be listed. */
export interface DachaGame {
  /** The engine that the classes were built on: `import * as dacha from 'dacha'`. */
  readonly dacha: {
    readonly Engine: GameClass;
    readonly Component: GameClass;
    readonly SceneSystem: GameClass;
  };
  readonly components?: readonly GameClass[];
  readonly systems?: readonly GameClass[];
  readonly behaviors?: readonly GameClass[];
  readonly shaders?: readonly GameClass[];
  readonly filterEffects?: readonly GameClass[];
  /** The kinds of asset, from dacha 0.19. */
  readonly assets?: readonly GameClass[];
  /** More of the engine's `resources`, by system. UIBridge runs only if it has its own here. */
  readonly resources?: Readonly<Record<string, unknown>>;
  /** Names the file and line of an error's stack, for one that a listener or a timer threw. */
  locate?(stack: string): Promise<string | undefined>;
}
