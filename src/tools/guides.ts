import { tidy, type Point } from '../core/resolve/matrix.js';
import { boxAround, grow, transformBox, union, type Box } from '../render/box.js';
import { CENTRE } from './camera.js';
import { stopsOf, type Axis } from './extent.js';
import { Picker, selectedIds } from './picking.js';
import { moveStep } from './snap.js';
import type { ToolContext, ToolPointer } from './tool.js';

/** From how many CSS pixels away a guide pulls. */
const PULL = 5;
/** How far to look for neighbours, in CSS pixels. A crowded scene stops at one of the first. */
const REACHES = [8, 32, 128, 512];
const MAX_NEIGHBOURS = 200;
const MIDDLE = 1;

type Guide = readonly [Point, Point];

/** The boxes of the actors around, apart from what is being dragged. */
function neighboursOf(context: ToolContext, box: Box): Box[] {
  const { editor, geometry, camera } = context;
  let ids: string[] = [];
  for (const reach of REACHES) {
    const found = geometry.someActorsNear(grow(box, reach / camera.zoom), MAX_NEIGHBOURS);
    const isCrowded = found.length > MAX_NEIGHBOURS;
    if (!isCrowded || !ids.length) ids = found.slice(0, MAX_NEIGHBOURS);
    if (isCrowded) break;
  }
  const picker = new Picker(context);
  const selected = selectedIds(editor);
  return ids
    .filter((id) => !picker.lineage(id).some((each) => selected.has(each)))
    .flatMap((id) => geometry.bounds(id) ?? geometry.colliderBounds(id) ?? []);
}

/** Edges meet edges, and middles meet middles. What has no size along the axis meets both. */
function pairsOf(box: Box, other: Box, axis: Axis): [own: number, theirs: number][] {
  const own = stopsOf(box, axis);
  const isFlat = own[0] === own[2];
  return own.flatMap((stop, i) =>
    stopsOf(other, axis)
      .filter((_, j) => isFlat || (i === MIDDLE) === (j === MIDDLE))
      .map((theirs): [number, number] => [stop, theirs]),
  );
}

function pullAlong(box: Box, neighbours: readonly Box[], axis: Axis, reach: number): number {
  let least = Infinity;
  for (const other of neighbours) {
    for (const [own, theirs] of pairsOf(box, other, axis)) {
      if (Math.abs(theirs - own) < Math.abs(least)) least = theirs - own;
    }
  }
  return Math.abs(least) <= reach ? tidy(least) : 0;
}

/** A line for each stop of the box that others share, as long as they are together. */
function guidesAlong(box: Box, neighbours: readonly Box[], axis: Axis): Guide[] {
  const spans = new Map<number, Box>();
  for (const other of neighbours) {
    for (const [own, theirs] of pairsOf(box, other, axis)) {
      if (Math.abs(theirs - own) < 1e-6) spans.set(own, union(spans.get(own) ?? box, other)!);
    }
  }
  return Array.from(spans, ([at, { minX, minY, maxX, maxY }]) => [
    axis === 'x' ? { x: at, y: minY } : { x: minX, y: at },
    axis === 'x' ? { x: at, y: maxY } : { x: maxX, y: at },
  ]);
}

/**
 * How much further a dragged box must go to line up with its neighbours, and the lines that show it.
 * It looks at a bounded number of actors, however large the scene. The grid and Ctrl turn it off.
 */
export function findGuides(
  context: ToolContext,
  box: Box,
  pointer: ToolPointer,
  axes: readonly Axis[],
): { pull: Point; guides: Guide[] } {
  const { editor, camera } = context;
  const isOn = editor.view.state.guides && !moveStep(editor) && !pointer.mod && axes.length > 0;
  if (!isOn) return { pull: CENTRE, guides: [] };
  const neighbours = neighboursOf(context, box);
  const along = (axis: Axis): number =>
    axes.includes(axis) ? pullAlong(box, neighbours, axis, PULL / camera.zoom) : 0;
  const pull = { x: along('x'), y: along('y') };
  const pulled = transformBox(box, [1, 0, 0, 1, pull.x, pull.y]);
  return { pull, guides: axes.flatMap((axis) => guidesAlong(pulled, neighbours, axis)) };
}

/** As `findGuides`, for a handle. */
export function guidedPoint(
  context: ToolContext,
  { x, y }: Point,
  pointer: ToolPointer,
  axes: readonly Axis[],
): { to: Point; guides: Guide[] } {
  const { pull, guides } = findGuides(context, boxAround(x, y), pointer, axes);
  return { to: { x: x + pull.x, y: y + pull.y }, guides };
}
