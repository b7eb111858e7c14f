import type { Matrix, Point } from '../../core/resolve/matrix.js';
import type { Box } from '../../render/box.js';

/** Sizes on screen, in CSS pixels, below which grips would bury the box. */
const MIN_SIDE_FOR_CORNERS = 12;
const MIN_SIDE_FOR_EDGES = 40;

/** A corner or the middle of an edge, with x and y each -1, 0 or 1. */
export type Side = Point;

const SIDES: readonly Side[] = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));

export function pointOn({ minX, minY, maxX, maxY }: Box, { x, y }: Side): Point {
  return { x: minX + ((maxX - minX) * (x + 1)) / 2, y: minY + ((maxY - minY) * (y + 1)) / 2 };
}

/** The sides of a box that have room on screen for a grip. */
export function sidesWithRoom(box: Box, [a, b, c, d]: Matrix, zoom: number): Side[] {
  const width = (box.maxX - box.minX) * Math.hypot(a, b) * zoom;
  const height = (box.maxY - box.minY) * Math.hypot(c, d) * zoom;
  if (Math.max(width, height) < MIN_SIDE_FOR_CORNERS) return [];
  return SIDES.filter(({ x, y }) => {
    if (x && y) return true;
    return x ? height >= MIN_SIDE_FOR_EDGES : !!y && width >= MIN_SIDE_FOR_EDGES;
  });
}

/** The cursor that points along a side's direction as the matrix turns it. */
export function resizeCursor(side: Side, [a, b, c, d]: Matrix): string {
  const x = side.x / Math.hypot(a, b);
  const y = side.y / Math.hypot(c, d);
  const eighths = Math.round((Math.atan2(b * x + d * y, a * x + c * y) * 4) / Math.PI);
  return `${['ew', 'nwse', 'ns', 'nesw'][eighths & 3]}-resize`;
}

export function closed(points: readonly Point[]): Point[] {
  return [...points, ...points.slice(0, 1)];
}
