import { checkLimit } from '../core/limits.js';
import { displayName } from '../core/model/record.js';
import type { Point } from '../core/resolve/matrix.js';
import { boxAround, type Box } from '../render/box.js';
import { announce } from './announce.js';
import { lastSelected, targetOf } from './picking.js';
import { snap } from './snap.js';
import type { Feedback, ToolContext } from './tool.js';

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

  /** Where the origin goes for a pointer. */
  aim(point: Point): Point {
    const { state } = this.#context.editor.view;
    return snap(point, state.snap && state.gridStep, this.bounds);
  }

  ghost(at: Point[]): Feedback {
    return { ghost: { templateId: this.#templateId, parentId: this.#parentId, at } };
  }

  /** Whether this template has no instance at the point yet. */
  isVacant({ x, y }: Point): boolean {
    const { editor, geometry } = this.#context;
    const stage = editor.stage!;
    return !geometry
      .actorsIn(boxAround(x, y, 1e-3), 'origin')
      .some((id) => stage.node(id)!.templateId === this.#templateId);
  }

  /** Adds to the context's gesture. */
  place(points: readonly Point[]): void {
    const { editor } = this.#context;
    const { scope } = editor;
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
    if (!placed.length || !this.#context.gesture('place').active) return;
    if (!editor.view.state.nesting) editor.select(placed.map((id) => targetOf(editor, id)));
    const name = displayName(editor.project.templates.get(this.#templateId)!);
    announce(editor, 'viewport.placed', { count: placed.length, name, x, y });
  }

  /** Places one instance for a pointer. */
  stamp(point: Point): void {
    const at = this.aim(point);
    this.place([at]);
    this.finish(at);
  }
}
