import {
  applyMatrix,
  IDENTITY,
  invert,
  multiply,
  type Matrix,
  type Point,
} from '../core/resolve/matrix.js';
import type { SceneNode } from '../core/resolve/scene-source.js';
import { boxAround, corners, overlaps, transformBox, union, type Box } from '../render/box.js';
import type { Handles } from '../render/overlays.js';
import { CENTRE, distance } from './camera.js';
import { lastSelected, Picker } from './picking.js';
import type { ToolContext, ToolPointer } from './tool.js';

/** Sizes on screen, in CSS pixels. */
const STALK = 22;
const REACH = 6;
const MIN_SIDE_FOR_CORNERS = 12;
const MIN_SIDE_FOR_EDGES = 40;
const GRIPS = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => ({ x, y })));

/** A corner or the middle of an edge, with x and y from -1 to 1, or the handle that rotates. */
export type Grip = Point | 'knob';

/** The box around what can be moved: along one actor's own axes, or upright around several. */
export class SelectionFrame {
  readonly nodes: readonly SceneNode[];
  /** From the frame's space to the world, and back. */
  readonly matrix: Matrix = IDENTITY;
  readonly inverse: Matrix = IDENTITY;
  readonly #box: Box | undefined;
  #handles: [zoom: number, handles: Handles] | undefined;

  constructor(context: ToolContext) {
    const { editor, geometry } = context;
    const stage = editor.stage!;
    const nodes = (this.nodes = new Picker(context).movable());
    const own = nodes.length === 1 && stage.worldMatrix(nodes[0]!);
    const inverse = own && invert(own);
    if (inverse) [this.matrix, this.inverse] = [own, inverse];
    const intoFrame = (node: SceneNode, box: Box): Box =>
      transformBox(box, multiply(this.inverse, stage.worldMatrix(node)));
    const measure = (node: SceneNode): Box | undefined => {
      const local = geometry.localBounds(node.id);
      let box = local && intoFrame(node, local);
      for (const child of stage.children(node.id)) box = union(box, measure(child));
      return box;
    };
    for (const node of nodes) {
      this.#box = union(this.#box, measure(node) ?? intoFrame(node, boxAround(0, 0)));
    }
  }

  /** In the frame's space. */
  local({ x, y }: Point): Point {
    const { minX, minY, maxX, maxY } = this.#box!;
    return { x: minX + ((maxX - minX) * (x + 1)) / 2, y: minY + ((maxY - minY) * (y + 1)) / 2 };
  }

  world(grip: Point): Point {
    return applyMatrix(this.matrix, this.local(grip));
  }

  contains(point: Point): boolean {
    const { x, y } = applyMatrix(this.inverse, point);
    return !!this.#box && overlaps(this.#box, boxAround(x, y));
  }

  handles(zoom: number): Handles | undefined {
    if (!this.#box) return undefined;
    if (this.#handles?.[0] !== zoom) {
      const [, , c, d] = this.matrix;
      const from = this.world({ x: 0, y: -1 });
      const length = STALK / zoom / Math.hypot(c, d);
      const knob = { from, at: { x: from.x - c * length, y: from.y - d * length } };
      const grips = this.#grips(zoom).map((grip) => this.world(grip));
      this.#handles = [zoom, { outline: corners(this.#box, this.matrix), grips, knob }];
    }
    return this.#handles[1];
  }

  gripAt(pointer: ToolPointer, zoom: number): Grip | undefined {
    const knob = this.handles(zoom)?.knob;
    if (!knob) return undefined;
    // The middle of a small actor stays a place to drag it by.
    let nearest = Math.min(
      (pointer.touch ? REACH * 2 : REACH) / zoom,
      distance(pointer, this.world(CENTRE)) / 2,
    );
    let found: Grip | undefined;
    for (const grip of ['knob' as const, ...this.#grips(zoom)]) {
      const gap = distance(pointer, grip === 'knob' ? knob.at : this.world(grip));
      if (gap <= nearest) [nearest, found] = [gap, grip];
    }
    return found;
  }

  #grips(zoom: number): Point[] {
    const side = (grip: Point): number => distance(this.world(grip), this.world(CENTRE)) * 2 * zoom;
    const width = side({ x: 1, y: 0 });
    const height = side({ x: 0, y: 1 });
    if (Math.max(width, height) < MIN_SIDE_FOR_CORNERS) return [];
    return GRIPS.filter(({ x, y }) => (x && y) || (x ? height : y && width) >= MIN_SIDE_FOR_EDGES);
  }
}

const frames = new WeakMap<ToolContext, { key: unknown[]; frame: SelectionFrame }>();

/** Measured again only after a change, so that hovering over a large selection costs nothing. */
export function selectionFrame(context: ToolContext): SelectionFrame {
  const { editor, geometry } = context;
  // A text gets its bounds when its font arrives, which is no edit.
  const width = geometry.localBounds(lastSelected(editor)?.id ?? '')?.maxX;
  const key = [editor.revision, editor.view.state, editor.editable, width];
  let kept = frames.get(context);
  if (!kept?.key.every((part, index) => part === key[index])) {
    frames.set(context, (kept = { key, frame: new SelectionFrame(context) }));
  }
  return kept.frame;
}
