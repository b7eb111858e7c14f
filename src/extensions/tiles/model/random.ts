import type { Point } from '../../../core/index.js';

/** A number from 0 up to 1 that depends on the cell and the seed alone, so a preview holds. */
function noise({ x, y }: Point, seed: number): number {
  let hash = Math.imul(x, 0x27d4eb2f) ^ Math.imul(y, 0x165667b1) ^ Math.imul(seed + 1, 0x9e3779b9);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** One of some choices for a cell, by their weights. */
export function chooseFor<Choice>(
  cell: Point,
  choices: readonly Choice[],
  weightOf: (choice: Choice) => number,
  seed = 0,
): Choice | undefined {
  let left = noise(cell, seed) * choices.reduce((sum, choice) => sum + weightOf(choice), 0);
  return choices.find((choice) => (left -= weightOf(choice)) < 0) ?? choices[0];
}
