import type { Point } from '../../../core/index.js';

/**
 * One of the eight ways a tile can lie, as a sum of `FLIP_DIAGONAL`, `FLIP_Y` and `FLIP_X`, which
 * apply in that order. These are the top three bits of a Tiled gid: `gid >>> 29`.
 */
export type Flip = number;

/** Swaps x and y. */
export const FLIP_DIAGONAL = 1;
export const FLIP_Y = 2;
export const FLIP_X = 4;
/** A quarter turn clockwise. */
export const TURN = FLIP_DIAGONAL | FLIP_X;

export const FLIPS: readonly Flip[] = [0, 1, 2, 3, 4, 5, 6, 7];

/** A Transform's rotation and scale. */
export interface Pose {
  readonly rotation: number;
  readonly scaleX: number;
  readonly scaleY: number;
}

const POSES: readonly (readonly [rotation: number, scaleX: number, scaleY: number])[] = [
  [0, 1, 1],
  [90, 1, -1],
  [0, 1, -1],
  [270, 1, 1],
  [0, -1, 1],
  [90, 1, 1],
  [180, 1, 1],
  [90, -1, 1],
];

export function flipPoint({ x, y }: Point, flip: Flip): Point {
  if (flip & FLIP_DIAGONAL) [x, y] = [y, x];
  // Subtracting from 0 never gives -0.
  return { x: flip & FLIP_X ? 0 - x : x, y: flip & FLIP_Y ? 0 - y : y };
}

export function isMirror(flip: Flip): boolean {
  return [FLIP_DIAGONAL, FLIP_Y, FLIP_X].filter((bit) => flip & bit).length % 2 === 1;
}

/** The flip that does `first` and then `second`. */
export function combineFlips(first: Flip, second: Flip): Flip {
  const { x, y } = flipPoint(flipPoint({ x: 1, y: 2 }, first), second);
  return (Math.abs(x) === 2 ? FLIP_DIAGONAL : 0) | (y < 0 ? FLIP_Y : 0) | (x < 0 ? FLIP_X : 0);
}

/** Flips go in the Transform, and not in the Sprite, so that colliders and children flip too. */
export function flipPose(pose: Pose, flip: Flip): Pose {
  const [turn, x, y] = POSES[flip & 7]!;
  return {
    rotation: turn + pose.rotation * x * y,
    scaleX: pose.scaleX * x,
    scaleY: pose.scaleY * y,
  };
}

function axesOf({ rotation, scaleX, scaleY }: Pose): number[] {
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  return [cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY];
}

/** The flip that brings a template's pose closest to an instance's. */
export function flipBetween(template: Pose, instance: Pose): Flip {
  const exact = FLIPS.find((flip) => {
    const { rotation, scaleX, scaleY } = flipPose(template, flip);
    return (
      rotation === instance.rotation && scaleX === instance.scaleX && scaleY === instance.scaleY
    );
  });
  if (exact !== undefined) return exact;
  const wanted = axesOf(instance);
  const misses = FLIPS.map((flip) =>
    Math.hypot(...axesOf(flipPose(template, flip)).map((value, i) => value - wanted[i]!)),
  );
  return Math.max(0, misses.indexOf(Math.min(...misses)));
}
