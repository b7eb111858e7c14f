import { Group } from 'konva/lib/Group.js';
import type { Layer } from 'konva/lib/Layer.js';
import type { Node } from 'konva/lib/Node.js';
import type { Config } from '../../core/model/record.js';
import type { Matrix } from '../../core/resolve/matrix.js';
import { boxOf, grow, intersection, rectOf, transformBox, type Box } from '../box.js';
import { pixelsUnder } from '../paint/surface.js';
import { View } from '../views/view.js';
import { KonvaSurface } from './konva-surface.js';

/** In device pixels. */
const MAX_SHADOW = 256;

/** While true, nodes change only because they are being drawn or put away. */
let isQuiet = false;

function quietly(action: () => void): void {
  isQuiet = true;
  try {
    action();
  } finally {
    isQuiet = false;
  }
}

/** A changed node asks its layer for a redraw. This parent stands in for that layer. */
class Holder extends Group {
  changed: (() => void) | undefined;

  override getLayer(): Layer {
    return this as unknown as Layer;
  }

  batchDraw(): void {
    if (!isQuiet) this.changed?.();
  }

  /** A tween draws its node's layer on each step, whose changes have asked for a frame already. */
  override draw(): this {
    return this;
  }
}

/** A host's Konva node, drawn in the scene's order like any other view. */
export class NodeView extends View {
  declare reach: Box;
  readonly holdsKonvaNode = true;
  readonly #holder = new Holder({ listening: false });

  /** Without `isOurs`, the node is the host's to keep, and outlives the view. */
  constructor(
    config: Config,
    readonly node: Node,
    readonly isOurs: boolean,
    changed: () => void,
  ) {
    super(config);
    quietly(() => this.#holder.add(node as Group));
    this.measure();
    this.#holder.changed = changed;
  }

  measure(): void {
    const { node } = this;
    quietly(() => node.getParent()?.scale({ x: 1, y: 1 }));
    const measure = (skipShadow: boolean): Box => {
      const { x, y, width, height } = node.getClientRect({ skipShadow });
      return boxOf(x, y, x + width, y + height);
    };
    this.box = measure(true);
    this.reach = measure(false);
  }

  override paint(surface: KonvaSurface, matrix: Matrix): void {
    const { x, y, scale, ratio } = surface;
    const span = (box: Box): number => box.maxX - box.minX + (box.maxY - box.minY);
    const shadow = span(this.reach) - span(this.box);
    if (!shadow) return this.#paintNode(surface, matrix);
    // Konva casts a shadow only from what is on the canvas, which would show the blocks' edges.
    const margin = Math.min(MAX_SHADOW, Math.ceil(shadow * scale));
    const covered = pixelsUnder(transformBox(this.reach, matrix), surface, 2);
    const [left, top, width, height] = rectOf(intersection(covered, grow(surface.box, margin)));
    if (!(width > 0 && height > 0)) return;
    const wider = KonvaSurface.create({ x: x - left, y: y - top, scale, ratio, width, height });
    try {
      this.#paintNode(wider, matrix);
      surface.usePixels();
      surface.context.drawImage(wider.element, left, top);
    } finally {
      wider.release();
    }
  }

  #paintNode(surface: KonvaSurface, matrix: Matrix): void {
    const { layer, context, ratio } = surface;
    const { node } = this;
    const zoom = surface.scale / ratio;
    const parent = node.getParent();
    surface.useMatrix(matrix, parent ? 1 / zoom : 1);
    context.imageSmoothingEnabled = true;
    quietly(() => {
      // Konva sizes shadows from its nodes' scales, not from the context's.
      parent?.scale({ x: zoom, y: zoom });
      node.drawScene(layer.getCanvas());
    });
    context.imageSmoothingEnabled = false;
  }

  destroy(): void {
    this.#holder.changed = undefined;
    if (!this.isOurs) this.#holder.removeChildren();
    this.#holder.destroy();
  }
}
