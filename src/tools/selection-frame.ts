import {
  applyMatrix,
  IDENTITY,
  invert,
  multiply,
  type Matrix,
  type Point,
} from '../core/resolve/matrix.js';
import { modernConfig } from '../core/components/spellings.js';
import type { SceneNode } from '../core/resolve/scene-source.js';
import { boxAround, includes, transformBox, union, type Box } from '../render/box.js';
import { colliderOutline } from '../render/paint/collider.js';
import { pointOn, type Side } from './handles/box-grips.js';
import { Memo } from './memo.js';
import { lastSelected, Picker, selectedIds } from './picking.js';
import type { ToolContext } from './tool.js';

/** A selection of more than this is worth measuring between frames. */
const MANY = 5000;
/** How many actors a step of that measures. */
const STEP = 32;

/** The box around what can be moved: along one actor's own axes, or upright around several. */
export class SelectionFrame {
  readonly nodes: SceneNode[] = [];
  /** From the frame's space to the world, and back. */
  matrix: Matrix = IDENTITY;
  inverse: Matrix = IDENTITY;
  /** In the frame's space. Undefined when there is nothing to move. */
  box: Box | undefined;
  /** Whether any of it has a view. */
  isDrawn = false;
  /** All of the above holds once this is done. */
  readonly measuring: Generator<void>;

  constructor(context: ToolContext) {
    this.measuring = this.#measure(context);
  }

  /** In the frame's space. */
  local(side: Side): Point {
    return pointOn(this.box!, side);
  }

  world(side: Side): Point {
    return applyMatrix(this.matrix, this.local(side));
  }

  contains(point: Point): boolean {
    return !!this.box && includes(this.box, applyMatrix(this.inverse, point));
  }

  *#measure(context: ToolContext): Generator<void> {
    const { nodes } = this;
    const { editor, geometry } = context;
    const stage = editor.stage!;
    for (const node of new Picker(context).movable()) if (nodes.push(node) % STEP === 0) yield;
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
    const measureBare = (node: SceneNode): Box => {
      if (!geometry.colliderBounds(node.id)) return intoFrame(node, boxAround(0, 0));
      const collider = modernConfig('Collider', stage.component(node, 'Collider')!);
      const { box, frame } = colliderOutline(collider, stage.worldMatrix(node));
      return transformBox(box, multiply(this.inverse, frame));
    };
    for (const [index, node] of nodes.entries()) {
      const drawn = measure(node);
      this.isDrawn ||= !!drawn;
      this.box = union(this.box, drawn ?? measureBare(node));
      if (index % STEP === 0) yield;
    }
  }
}

const frames = new Memo<ToolContext, SelectionFrame>();

function keptFrame(context: ToolContext): SelectionFrame {
  const { editor, geometry } = context;
  // A text gets its bounds when its font arrives, which is no edit.
  const last = lastSelected(editor);
  const width = last && geometry.localBounds(last.id)?.maxX;
  const inputs = [editor.revision, editor.view.state, editor.editable, width];
  return frames.get(context, inputs, () => new SelectionFrame(context));
}

/** Measured again only after a change, so that hovering over a large selection costs nothing. */
export function selectionFrame(context: ToolContext): SelectionFrame {
  const frame = keptFrame(context);
  while (!frame.measuring.next().done);
  return frame;
}

/** Measures a little more of a large selection. False once `selectionFrame` has little left to do. */
export function measureAhead(context: ToolContext): boolean {
  return selectedIds(context.editor).size > MANY && !keptFrame(context).measuring.next().done;
}
