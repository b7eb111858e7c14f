import { boxAround, type Box } from '../render/box.js';
import type { ToolContext } from './tool.js';

export type Axis = 'x' | 'y';

/** The room that an actor takes: its branch's views, or else its collider, or else its origin. */
export function extentOf({ editor, geometry }: ToolContext, id: string): Box {
  const box = geometry.branchBounds(id) ?? geometry.colliderBounds(id);
  if (box) return box;
  const stage = editor.stage!;
  const [, , , , x, y] = stage.worldMatrix(stage.node(id)!);
  return boxAround(x, y);
}

/** Where a box starts, has its middle, and ends. */
export function stopsOf(box: Box, axis: Axis): [start: number, middle: number, end: number] {
  const [start, end] = axis === 'x' ? [box.minX, box.maxX] : [box.minY, box.maxY];
  return [start, (start + end) / 2, end];
}
