import { checkLimit } from '../core/limits.js';
import { displayName } from '../core/model/record.js';
import { applyMatrix, tidy, type Point } from '../core/resolve/matrix.js';
import { boxAround, grow, includes, transformBox, union, type Box } from '../render/box.js';
import { announce } from './announce.js';
import { area, CENTRE, centreOf, distance } from './camera.js';
import { lastSelected, targetOf } from './picking.js';
import { snap } from './snap.js';
import type { Feedback, ToolContext } from './tool.js';

/** Places closer than this, in world units, are the same. */
const SAME_SPOT = 1e-3;

function isSameSize(a: Box, b: Box): boolean {
  const sizeOf = (box: Box): Point => ({ x: box.maxX - box.minX, y: box.maxY - box.minY });
  return distance(sizeOf(a), sizeOf(b)) <= SAME_SPOT;
}

/** Places one template in the scene or the open template, by the view's settings. */
export class Brush {
  /** The distance between the tiles of a stroke. */
  readonly pitch: Point;
  readonly bounds: Box;
  readonly #context: ToolContext;
  readonly #templateId: string;
  readonly #parentId: string | undefined;
  readonly #placed: string[] = [];

  constructor(context: ToolContext, templateId: string) {
    const { editor, geometry } = (this.#context = context);
    const state = editor.view.state;
    this.#templateId = templateId;
    this.#parentId = (state.nesting ? lastSelected(editor)?.id : undefined) ?? state.templateId;
    const box = geometry.templateBounds(templateId, this.#parentId) ?? boxAround(0, 0);
    const pitch = (side: number): number =>
      Math.max(side, state.snap || !side ? state.gridStep : 0) || 1;
    this.bounds = box;
    this.pitch = { x: pitch(box.maxX - box.minX), y: pitch(box.maxY - box.minY) };
  }

  /** Where the origin goes for a click. Snapping follows a neighbour that is off the grid. */
  aim(point: Point): Point {
    const { state } = this.#context.editor.view;
    const onGrid = (at: Point): Point => snap(at, state.snap && state.gridStep, this.bounds);
    const inLine = state.snap ? this.#inLineWithNeighbour(point) : undefined;
    return inLine && distance(inLine, onGrid(inLine)) > SAME_SPOT ? inLine : onGrid(point);
  }

  /** Where a stroke's first origin goes: it carries on any run of tiles that it starts on or by. */
  aimStroke(point: Point): Point {
    return this.#inLineWithNeighbour(point) ?? this.aim(point);
  }

  ghost(at: Point[]): Feedback {
    return { ghost: { templateId: this.#templateId, parentId: this.#parentId, at } };
  }

  /** Adds instances to the context's gesture, but none where this template has one already. */
  place(wanted: readonly Point[]): void {
    const { editor } = this.#context;
    const { scope } = editor;
    const points = wanted.filter((point) => this.#isVacant(point));
    checkLimit('stroke', this.#placed.length + points.length);
    this.#context.gesture('place').extend(() => {
      for (const point of points) {
        const options = { ...point, templateId: this.#templateId, parentId: this.#parentId! };
        this.#placed.push(
          scope === null
            ? editor.nestTemplate(options)
            : editor.placeInstance({ ...options, sceneId: scope! }),
        );
      }
    });
  }

  /** Selects and announces what was placed. While nesting, the selection is the parent and stays. */
  finish({ x, y }: Point): void {
    const { editor } = this.#context;
    const placed = this.#placed;
    if (!this.#context.gesture('place').active) return;
    const name = displayName(editor.project.templates.get(this.#templateId)!);
    if (!placed.length) return announce(editor, 'viewport.occupied', { name });
    if (!editor.view.state.nesting) editor.select(placed.map((id) => targetOf(editor, id)));
    announce(editor, 'viewport.placed', { count: placed.length, name, x, y });
  }

  /** Places one instance for a pointer. */
  stamp(point: Point): void {
    const at = this.aim(point);
    this.place([at]);
    this.finish(at);
  }

  #isVacant(point: Point): boolean {
    const { editor, geometry } = this.#context;
    const stage = editor.stage!;
    const reach = union(boxAround(0, 0), this.bounds)!;
    const near = grow(transformBox(reach, [1, 0, 0, 1, point.x, point.y]), SAME_SPOT);
    return !geometry.actorsNear(near).some((id) => {
      const node = stage.node(id)!;
      if (node.templateId !== this.#templateId) return false;
      return distance(applyMatrix(stage.worldMatrix(node), CENTRE), point) <= SAME_SPOT;
    });
  }

  /** The cell at a point, counted from the nearest instance of this size, if one is that close. */
  #inLineWithNeighbour(point: Point): Point | undefined {
    const { editor, geometry } = this.#context;
    const { bounds, pitch } = this;
    if (!area(bounds)) return undefined;
    const offset = centreOf(bounds);
    const reach = { x: pitch.x * 1.5, y: pitch.y * 1.5 };
    const near = boxAround(
      point.x,
      point.y,
      reach.x + Math.abs(offset.x),
      reach.y + Math.abs(offset.y),
    );
    let nearest: Point | undefined;
    for (const id of geometry.actorsNear(near)) {
      if (editor.stage!.node(id)!.templateId === undefined) continue;
      const box = geometry.bounds(id) ?? geometry.branchBounds(id);
      if (!box || !isSameSize(box, bounds)) continue;
      const origin = { x: box.minX - bounds.minX, y: box.minY - bounds.minY };
      if (!includes(boxAround(origin.x, origin.y, reach.x, reach.y), point)) continue;
      if (!nearest || distance(origin, point) < distance(nearest, point)) nearest = origin;
    }
    const along = (from: Point, axis: 'x' | 'y'): number =>
      tidy(from[axis] + Math.round((point[axis] - from[axis]) / pitch[axis]) * pitch[axis]);
    return nearest && { x: along(nearest, 'x'), y: along(nearest, 'y') };
  }
}
