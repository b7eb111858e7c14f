import { ProjectError } from './project-error.js';

/** Past any of these, files, pastes and commands are refused. */
export const limits = {
  /** Characters in a project file or on the clipboard. Browsers cap strings just above this. */
  textLength: 500_000_000,
  /** Actors in all scenes together. */
  actors: 2_000_000,
  /** Templates at every depth, which bounds what nested templates expand to. */
  templates: 50_000,
  /** Levels of children under a root actor or template, and of bases under a variant. */
  nesting: 200,
  /** Levels of lists and objects inside one value. */
  valueDepth: 100,
  /** Pixels along either side of an image. */
  imageSide: 16_384,
  /** Instances that one fill or paint stroke may place. */
  stroke: 100_000,
  /** Bytes in a zip, once unpacked. */
  zipBytes: 1_000_000_000,
  /** Files in a zip. */
  zipFiles: 50_000,
  /** Bytes of undo steps, by estimate. Nothing is refused for it: the oldest steps are dropped. */
  historyBytes: 256_000_000,
} as const;

/** An image's refusal names its file, so the renderer words that one. */
export function checkLimit(
  limit: Exclude<keyof typeof limits, 'imageSide' | 'historyBytes'>,
  amount: number,
): void {
  if (amount > limits[limit]) {
    throw new ProjectError(`limit.${limit}`, { limit: limits[limit].toLocaleString('en') });
  }
}
