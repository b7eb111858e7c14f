import { applyMatrix, type Matrix, type Point } from '../core/resolve/matrix.js';

/** An axis-aligned rectangle. */
export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export type Rect = readonly [x: number, y: number, width: number, height: number];

export function boxOf(minX: number, minY: number, maxX: number, maxY: number): Box {
  return { minX, minY, maxX, maxY };
}

export function boxAround(x: number, y: number, halfWidth = 0, halfHeight = halfWidth): Box {
  return boxOf(x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight);
}

/** As a canvas takes it. */
export function rectOf({ minX, minY, maxX, maxY }: Box): Rect {
  return [minX, minY, maxX - minX, maxY - minY];
}

export function grow({ minX, minY, maxX, maxY }: Box, by: number): Box {
  return boxOf(minX - by, minY - by, maxX + by, maxY + by);
}

/** Where there are two boxes, it is written into `out`. */
export function union(a: Box | undefined, b: Box | undefined, out?: Box): Box | undefined {
  if (!a || !b) return a ?? b;
  out ??= boxAround(0, 0);
  out.minX = Math.min(a.minX, b.minX);
  out.minY = Math.min(a.minY, b.minY);
  out.maxX = Math.max(a.maxX, b.maxX);
  out.maxY = Math.max(a.maxY, b.maxY);
  return out;
}

/** Inside out when the two are apart. */
export function intersection(a: Box, b: Box): Box {
  return boxOf(
    Math.max(a.minX, b.minX),
    Math.max(a.minY, b.minY),
    Math.min(a.maxX, b.maxX),
    Math.min(a.maxY, b.maxY),
  );
}

export function overlaps(a: Box, b: Box): boolean {
  return a.minX <= b.maxX && a.maxX >= b.minX && a.minY <= b.maxY && a.maxY >= b.minY;
}

export function includes(box: Box, { x, y }: Point): boolean {
  return x >= box.minX && x <= box.maxX && y >= box.minY && y <= box.maxY;
}

export function encloses(outer: Box, inner: Box): boolean {
  return (
    includes(outer, { x: inner.minX, y: inner.minY }) &&
    includes(outer, { x: inner.maxX, y: inner.maxY })
  );
}

export function isFiniteBox(box: Box): boolean {
  return Number.isFinite(box.maxX - box.minX + (box.maxY - box.minY));
}

/** The box around a transformed box, written into `out`. */
export function transformBox(box: Box, m: Matrix, out: Box = boxAround(0, 0)): Box {
  const halfWidth = (box.maxX - box.minX) / 2;
  const halfHeight = (box.maxY - box.minY) / 2;
  const localX = box.minX + halfWidth;
  const localY = box.minY + halfHeight;
  const x = m[0] * localX + m[2] * localY + m[4];
  const y = m[1] * localX + m[3] * localY + m[5];
  const reachX = Math.abs(m[0]) * halfWidth + Math.abs(m[2]) * halfHeight;
  const reachY = Math.abs(m[1]) * halfWidth + Math.abs(m[3]) * halfHeight;
  out.minX = x - reachX;
  out.minY = y - reachY;
  out.maxX = x + reachX;
  out.maxY = y + reachY;
  return out;
}

/** From the top left, clockwise before the transform. */
export function corners({ minX, minY, maxX, maxY }: Box, matrix: Matrix): Point[] {
  return [
    { x: minX, y: minY },
    { x: maxX, y: minY },
    { x: maxX, y: maxY },
    { x: minX, y: maxY },
  ].map((point) => applyMatrix(matrix, point));
}
