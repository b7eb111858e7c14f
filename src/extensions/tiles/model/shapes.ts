import { limits, type Point } from '../../../core/index.js';
import type { Area } from './layer.js';
import { refusal } from './messages.js';

function checkCount(count: number): void {
  if (count > limits.stroke)
    throw refusal('tiles.tooMany', { limit: limits.stroke.toLocaleString('en') });
}

export function areaBetween(a: Point, b: Point): Area {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, width: Math.abs(a.x - b.x) + 1, height: Math.abs(a.y - b.y) + 1 };
}

export function isInArea({ x, y }: Point, area: Area): boolean {
  return x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height;
}

/** Row by row. Like the other shapes, it refuses more cells than one stroke may paint. */
export function cellsOfArea({ x, y, width, height }: Area): Point[] {
  checkCount(width * height);
  return Array.from({ length: width * height }, (_, i) => ({
    x: x + (i % width),
    y: y + Math.floor(i / width),
  }));
}

export function cellsOfLine(from: Point, to: Point): Point[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  checkCount(steps + 1);
  return Array.from({ length: steps + 1 }, (_, i) => ({
    x: from.x + Math.round(((to.x - from.x) * i) / (steps || 1)),
    y: from.y + Math.round(((to.y - from.y) * i) / (steps || 1)),
  }));
}

/** The cells that `start` reaches across edges, through those that pass. */
export function floodCells(start: Point, passes: (cell: Point) => boolean): Point[] {
  const found = passes(start) ? [start] : [];
  const seen = new Set([`${start.x} ${start.y}`]);
  for (const { x, y } of found) {
    for (const next of [
      { x: x - 1, y },
      { x: x + 1, y },
      { x, y: y - 1 },
      { x, y: y + 1 },
    ]) {
      const key = `${next.x} ${next.y}`;
      if (!seen.has(key) && passes(next)) checkCount(found.push(next));
      seen.add(key);
    }
  }
  return found;
}
