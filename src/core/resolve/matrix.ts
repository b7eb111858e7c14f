import type { Config } from '../model/record.js';

/** Maps (px, py) to (a·px + c·py + x, b·px + d·py + y), as the canvas does. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, x: number, y: number];

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A Transform component's fields. Rotation is in degrees, clockwise. */
export type Placement = {
  readonly offsetX: number;
  readonly offsetY: number;
  readonly rotation: number;
  readonly scaleX: number;
  readonly scaleY: number;
};

export const IDENTITY: Matrix = Object.freeze([1, 0, 0, 1, 0, 0] as const);

export function numberOr(value: unknown, fallback: number): number {
  return Number.isFinite(value) ? (value as number) : fallback;
}

/** Reads a Transform config. An absent or damaged field counts as the identity's. */
export function placementOf(transform: Config | undefined): Placement {
  return {
    offsetX: numberOr(transform?.offsetX, 0),
    offsetY: numberOr(transform?.offsetY, 0),
    rotation: numberOr(transform?.rotation, 0),
    scaleX: numberOr(transform?.scaleX, 1),
    scaleY: numberOr(transform?.scaleY, 1),
  };
}

/** translate × rotate × scale. Adding 0 turns -0 into 0, so that results compare as equal. */
export function localMatrix(transform: Config | undefined): Matrix {
  const { offsetX, offsetY, rotation, scaleX, scaleY } = placementOf(transform);
  if (rotation === 0) return [scaleX, 0, 0, scaleY, offsetX, offsetY];
  const cos = Math.cos((rotation * Math.PI) / 180);
  const sin = Math.sin((rotation * Math.PI) / 180);
  return [
    cos * scaleX + 0,
    sin * scaleX + 0,
    -sin * scaleY + 0,
    cos * scaleY + 0,
    offsetX,
    offsetY,
  ];
}

export function multiply(outer: Matrix, inner: Matrix): Matrix {
  if (outer === IDENTITY) return inner;
  return [
    outer[0] * inner[0] + outer[2] * inner[1] + 0,
    outer[1] * inner[0] + outer[3] * inner[1] + 0,
    outer[0] * inner[2] + outer[2] * inner[3] + 0,
    outer[1] * inner[2] + outer[3] * inner[3] + 0,
    outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
    outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
  ];
}

/** Undefined when the matrix flattens the plane, as a scale of 0 does. */
export function invert(matrix: Matrix): Matrix | undefined {
  if (matrix === IDENTITY) return IDENTITY;
  const [a, b, c, d, x, y] = matrix;
  const det = a * d - b * c;
  // Under a rotation, a flat matrix's two products differ only by rounding.
  if (Math.abs(det) <= Math.abs(a * d) * 1e-14 || !Number.isFinite(det)) return undefined;
  return [d / det, -b / det, -c / det, a / det, (c * y - d * x) / det, (b * x - a * y) / det];
}

export function applyMatrix(matrix: Matrix, { x, y }: Point): Point {
  return {
    x: matrix[0] * x + matrix[2] * y + matrix[4],
    y: matrix[1] * x + matrix[3] * y + matrix[5],
  };
}

/** Drops the noise of floating point, so that a file holds 16 and not 15.999999999999998. */
export function tidy(value: number): number {
  return Math.abs(value) < 1e6 ? Math.round(value * 1e9) / 1e9 + 0 : value;
}

/**
 * The placement that gives `matrix`, spelled as close to `like` as it can be: the same whole turns
 * and the same mirrored axis. A Transform cannot shear, so shear is dropped.
 */
export function decompose([a, b, c, d, x, y]: Matrix, like: Placement): Placement {
  const keep = (value: number, old: number): number =>
    Math.abs(value - old) < 1e-9 ? old : tidy(value);
  const det = a * d - b * c;
  const signY = like.scaleY < 0 ? -1 : 1;
  // With no x axis left, only the y axis tells the rotation.
  const angle = (a || b ? Math.atan2(b, a) : Math.atan2(-c * signY, d * signY)) * (180 / Math.PI);
  const turnTo = (degrees: number): number =>
    degrees - like.rotation - 360 * Math.round((degrees - like.rotation) / 360);
  // A mirror can sit on either axis. When one comes or goes, take the axis that turns the least.
  const mirrorChanged = det * like.scaleX * like.scaleY < 0;
  const flipX = mirrorChanged ? Math.abs(turnTo(angle)) > 90 : like.scaleX < 0;
  const scaleX = Math.hypot(a, b) * (flipX ? -1 : 1);
  return {
    offsetX: keep(x, like.offsetX),
    offsetY: keep(y, like.offsetY),
    rotation: keep(
      like.rotation + ((a || b || c || d) && turnTo(scaleX < 0 ? angle + 180 : angle)),
      like.rotation,
    ),
    scaleX: keep(scaleX, like.scaleX),
    scaleY: keep(scaleX ? det / scaleX : Math.hypot(c, d) * signY, like.scaleY),
  };
}
