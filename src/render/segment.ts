import type { Point } from '../core/resolve/matrix.js';

export function nearestOnSegment(point: Point, from: Point, to: Point): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return { x: from.x + dx * share, y: from.y + dy * share };
}

export function distanceToSegment(point: Point, from: Point, to: Point): number {
  const { x, y } = nearestOnSegment(point, from, to);
  return Math.hypot(point.x - x, point.y - y);
}
