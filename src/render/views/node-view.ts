import { Group } from 'konva/lib/Group.js';
import type { Layer } from 'konva/lib/Layer.js';
import type { Node } from 'konva/lib/Node.js';
import type { Config } from '../../core/model/record.js';
import type { Matrix } from '../../core/resolve/matrix.js';
import { boxAround, transformBox, type Box } from '../box.js';
import { Surface } from '../paint/surface.js';
import { View } from './view.js';

/** Who hears from a host's node. */
export interface NodeOwner {
  /** One of its attributes or children changed. */
  changed(): void;
  /** Drawing it threw. */
  failed(error: unknown): void;
}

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
  owner: NodeOwner | undefined;

  override getLayer(): Layer {
    return this as unknown as Layer;
  }

  batchDraw(): void {
    if (!isQuiet) this.owner?.changed();
  }
}

/** A host's Konva node, drawn in the scene's order like any other view. */
export class NodeView extends View {
  box = boxAround(0, 0);
  #reach = this.box;
  readonly #holder = new Holder({ listening: false });

  /** Without `isOurs`, the node is the host's to keep, and outlives the view. */
  constructor(
    config: Config,
    readonly node: Node,
    readonly isOurs: boolean,
    owner: NodeOwner,
  ) {
    super(config);
    quietly(() => this.#holder.add(node as Group));
    this.measure();
    this.#holder.owner = owner;
  }

  override get reach(): Box {
    return this.#reach;
  }

  measure(): void {
    const { node } = this;
    quietly(() => node.parent?.scale({ x: 1, y: 1 }));
    const boxOf = (skipShadow: boolean): Box => {
      const { x, y, width, height } = node.getClientRect({ skipShadow });
      return { minX: x, minY: y, maxX: x + width, maxY: y + height };
    };
    this.box = boxOf(true);
    this.#reach = boxOf(false);
  }

  paint(surface: Surface, matrix: Matrix): void {
    const { x, y, scale, ratio, canvas } = surface;
    const { box, reach } = this;
    const shadow =
      reach.maxX -
      reach.minX -
      (box.maxX - box.minX) +
      (reach.maxY - reach.minY - (box.maxY - box.minY));
    if (!shadow) return this.#paintNode(surface, matrix);
    // Konva casts a shadow only from what is on the canvas, which would show the tiles' edges.
    const margin = Math.min(MAX_SHADOW, Math.ceil(shadow * scale));
    const { minX, minY, maxX, maxY } = transformBox(reach, matrix);
    const left = Math.max(-margin, Math.floor(minX * scale + x) - 2);
    const top = Math.max(-margin, Math.floor(minY * scale + y) - 2);
    const width = Math.min(canvas.width + margin, Math.ceil(maxX * scale + x) + 2) - left;
    const height = Math.min(canvas.height + margin, Math.ceil(maxY * scale + y) + 2) - top;
    if (!(width > 0 && height > 0)) return;
    const wider = Surface.create(width, height);
    wider.begin({ x: x - left, y: y - top, scale, ratio });
    this.#paintNode(wider, matrix);
    surface.usePixels();
    surface.context.drawImage(wider.element, left, top);
    wider.release();
  }

  #paintNode(surface: Surface, matrix: Matrix): void {
    const { canvas, context, ratio } = surface;
    const { node } = this;
    const zoom = surface.scale / ratio;
    // Konva sizes shadows and unscaled strokes from its own scales, not from the context's.
    const { pixelRatio } = canvas;
    canvas.pixelRatio = ratio;
    surface.useMatrix(matrix, node.parent ? 1 / zoom : 1);
    context.imageSmoothingEnabled = true;
    try {
      quietly(() => {
        node.parent?.scale({ x: zoom, y: zoom });
        node.drawScene(canvas);
      });
    } catch (error) {
      // It may have thrown between a save and its restore, and left a clip or a shadow behind.
      for (let depth = 0; depth < 100; depth++) context.restore();
      surface.begin(surface);
      this.#holder.owner?.failed(error);
    }
    context.imageSmoothingEnabled = false;
    canvas.pixelRatio = pixelRatio;
  }

  destroy(): void {
    this.#holder.owner = undefined;
    if (!this.isOurs) this.#holder.removeChildren();
    this.#holder.destroy();
  }
}
