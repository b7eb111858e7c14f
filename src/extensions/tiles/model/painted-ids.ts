import { createId, type Point } from '../../../core/index.js';

// Painting clears its cell first. So two tiles whose ids both name their cell were painted by two
// writers at once, and not put there by a move or a paste.

const hex = (index: number): string => (index & 0xffff).toString(16).padStart(4, '0');

/** A UUID that begins with the cell's column and row. */
export function paintedId({ x, y }: Point): string {
  return hex(x) + hex(y) + createId().slice(8);
}

export function wasPaintedAt(id: string, { x, y }: Point): boolean {
  return id.startsWith(hex(x) + hex(y));
}
