import { applyMatrix, type Matrix, type Point } from '../core/resolve/matrix.js';

/** An axis-aligned rectangle. */
export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

export function boxAround(x: number, y: number, halfWidth = 0, halfHeight = halfWidth): Box {
  return { minX: x - halfWidth, minY: y - halfHeight, maxX: x + halfWidth, maxY: y + halfHeight };
}

export function grow({ minX, minY, maxX, maxY }: Box, by: number): Box {
  return { minX: minX - by, minY: minY - by, maxX: maxX + by, maxY: maxY + by };
}

export function union(a: Box | undefined, b: Box | undefined): Box | undefined {
  if (!a || !b) return a ?? b;
  return {
    minX: Math.min(a.minX, b.minX),
    minY: Math.min(a.minY, b.minY),
    maxX: Math.max(a.maxX, b.maxX),
    maxY: Math.max(a.maxY, b.maxY),
  };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.minX <= b.maxX && a.maxX >= b.minX && a.minY <= b.maxY && a.maxY >= b.minY;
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
