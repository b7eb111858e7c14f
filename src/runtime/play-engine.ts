import type { ProjectHost } from '../core/extensions/project-host.js';
import type { ProjectError } from '../core/project-error.js';
import type { SceneSource } from '../core/resolve/scene-source.js';

export interface PlayContext {
  readonly host: ProjectHost;
  readonly sceneId: string;
  /** Shows the error and pauses or, for a game that cannot go on, stops. */
  fail(error: ProjectError, then: 'pause' | 'stop'): void;
  /** Says that `skipped` or `isLoading` has changed. */
  changed(): void;
}

/** One run of a game. It starts out paused, and hears nothing after `stop`. */
export interface RunningGame {
  /** The live actors, for the explorer and the inspector. */
  readonly source: SceneSource;
  /** Shown in place of the viewport's drawing, and given its focus. */
  readonly screen?: HTMLElement;
  /** What the project names, and this run leaves out. */
  readonly skipped: readonly string[];
  readonly isLoading?: boolean;
  play?(): void;
  pause?(): void;
  /** Runs one frame of a paused game. */
  step(): void;
  /** For a game with no loop of its own: called on each frame while it plays. */
  tick?(seconds: number): void;
  stop(): void;
}

/** Runs Play in place of our own runtime. Of several, the last is used. */
export interface PlayEngine {
  readonly id: string;
  /** It may throw a `ProjectError`, but must not call the context's functions before it returns. */
  start(context: PlayContext): RunningGame;
}

declare module '../core/extensions/extension.js' {
  interface Contributions {
    engines: PlayEngine;
  }
}
