import type { Point } from '../../../core/index.js';
import { tileKey, type Marks } from './tileset.js';

/** Where a standard set has each of its tiles. */
export interface TerrainLayout {
  readonly id: string;
  /** Each tile's marks as bits, from 1 for the top round to 128 for the top left. -1 is a gap. */
  readonly rows: readonly (readonly number[])[];
}

export const TERRAIN_LAYOUTS: readonly TerrainLayout[] = [
  {
    id: 'box-9',
    rows: [
      [28, 124, 112],
      [31, 255, 241],
      [7, 199, 193],
    ],
  },
  {
    id: 'edges-16',
    rows: [
      [20, 84, 80, 16],
      [21, 85, 81, 17],
      [5, 69, 65, 1],
      [4, 68, 64, 0],
    ],
  },
  {
    id: 'edges-16-left',
    rows: [
      [16, 20, 84, 80],
      [17, 21, 85, 81],
      [1, 5, 69, 65],
      [0, 4, 68, 64],
    ],
  },
  {
    id: 'corners-16',
    rows: [
      [32, 10, 168, 40],
      [136, 42, 170, 162],
      [2, 130, 138, 160],
      [-1, 8, 34, 128],
    ],
  },
  {
    id: 'blob-47',
    rows: [
      [0, 4, 92, 124, 116, 80, -1],
      [16, 20, 87, 223, 241, 21, 64],
      [29, 117, 85, 71, 221, 125, 112],
      [31, 253, 113, 28, 127, 247, 209],
      [23, 199, 213, 95, 255, 245, 81],
      [5, 84, 93, 119, 215, 193, 17],
      [-1, 1, 7, 197, 69, 68, 65],
    ],
  },
  {
    id: 'blob-47-wide',
    rows: [
      [16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112],
      [17, 21, 85, 81, 29, 127, 253, 113, 31, 119, -1, 245],
      [1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241],
      [0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193],
    ],
  },
];

/** The marks of a set whose top left tile is at a column and row of its sheet. */
export function layoutMarks(
  { rows }: TerrainLayout,
  at: Point = { x: 0, y: 0 },
): Map<string, Marks> {
  const marks = new Map<string, Marks>();
  rows.forEach((row, y) =>
    row.forEach((bits, x) => {
      const sides = Array.from({ length: 8 }, (_, side) => (bits >> side) & 1);
      if (bits >= 0) marks.set(tileKey(at.x + x, at.y + y), sides);
    }),
  );
  return marks;
}
