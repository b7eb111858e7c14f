import type { Matrix } from '../../core/resolve/matrix.js';
import { intersection, rectOf, type Box } from '../box.js';
import { TOP_LAYER, type DrawItem } from '../scene/draw-order.js';
import type { Stamp } from '../views/view.js';
import { canvasBrush, type Brush } from './brush.js';
import { createContext, spareContext } from './canvases.js';
import { NUDGE_X, NUDGE_Y, pixelsUnder, type Surface } from './surface.js';

/** The canvas is quicker for a sprite that covers more pixels than this. */
const MAX_AREA = 1024;
/** What a plotted sprite costs, beside one that the canvas draws. */
const COST = 0.2;
/** How far antialiasing spills past a view, in CSS pixels. */
const SPILL = 2;

/** Takes pixels from a buffer to a surface, as putting them there would not blend them. */
let carrier: OffscreenCanvasRenderingContext2D | undefined;

/**
 * A brush for sprites of a few pixels, for which a call to the canvas costs many times what the
 * pixels do. It samples them at pixel centres as WebGL does, into a buffer. Before any other view is
 * painted, only the pixels under that view go to the canvas, so that how a pixel is rounded depends
 * on nothing but what covers it.
 */
export class Plotter implements Brush {
  readonly #surface: Surface;
  readonly #canvas: Brush;
  readonly #box: Box;
  readonly #image: ImageData;
  /** The image's own properties are slow to read. */
  readonly #buffer: { pixels: Uint8ClampedArray; width: number; height: number };
  #isClear = true;

  /** Sprites are plotted only within `box`, which is in the surface's pixels. */
  constructor(surface: Surface, box: Box) {
    this.#surface = surface;
    this.#canvas = canvasBrush(surface);
    this.#box = box;
    const [, , width, height] = rectOf(box);
    this.#image = spareContext().createImageData(width, height);
    this.#buffer = { pixels: this.#image.data, width, height };
  }

  paint(item: DrawItem): number {
    const { view, helper, layer, fade = 1 } = item;
    if (layer >= TOP_LAYER) {
      this.finish();
    } else {
      const stamp = view.stamp?.();
      if (stamp && this.#plot(stamp, helper.matrix, view.opacity! * fade)) return COST;
      this.#transfer(intersection(pixelsUnder(helper, this.#surface, SPILL), this.#box));
    }
    return this.#canvas.paint(item);
  }

  finish(): void {
    this.#transfer(this.#box);
    this.#isClear = true;
  }

  /** False when it is too large. */
  #plot(stamp: Stamp, m: Matrix, opacity: number): boolean {
    const { scale, x: originX, y: originY } = this.#surface;
    const { pixels, width, height } = this.#buffer;
    // The stamp's two sides and its centre, in the buffer's pixels.
    const a = m[0] * stamp.width * scale;
    const b = m[1] * stamp.width * scale;
    const c = m[2] * stamp.height * scale;
    const d = m[3] * stamp.height * scale;
    const x = m[4] * scale + originX + NUDGE_X - this.#box.minX;
    const y = m[5] * scale + originY + NUDGE_Y - this.#box.minY;
    const reachX = (Math.abs(a) + Math.abs(c)) / 2;
    const reachY = (Math.abs(b) + Math.abs(d)) / 2;
    if (reachX * reachY * 4 > MAX_AREA) return false;

    // How far a pixel's step across or down goes through the frame, in texels.
    const { columns, rows, data: texels } = stamp.texels;
    const det = a * d - b * c;
    const uAcross = (d * columns) / det;
    const uDown = (-c * columns) / det;
    const vAcross = (-b * rows) / det;
    const vDown = (a * rows) / det;
    const left = Math.max(0, Math.ceil(x - reachX - 0.5));
    const right = Math.min(width, Math.ceil(x + reachX - 0.5));
    const bottom = Math.min(height, Math.ceil(y + reachY - 0.5));
    for (let row = Math.max(0, Math.ceil(y - reachY - 0.5)); row < bottom; row++) {
      const dy = row + 0.5 - y;
      for (let column = left; column < right; column++) {
        const dx = column + 0.5 - x;
        const u = dx * uAcross + dy * uDown + columns / 2;
        const v = dx * vAcross + dy * vDown + rows / 2;
        if (!(u >= 0 && u < columns && v >= 0 && v < rows)) continue;
        const from = ((v | 0) * columns + (u | 0)) * 4;
        blend(pixels, (row * width + column) * 4, texels, from, stamp.tint, opacity);
      }
    }
    this.#isClear = false;
    return true;
  }

  /** Moves a part of the buffer to the surface. */
  #transfer(part: Box): void {
    const [x, y, width, height] = rectOf(part);
    if (this.#isClear || !(width > 0 && height > 0)) return;
    const [left, top] = [x - this.#box.minX, y - this.#box.minY];
    const buffer = this.#buffer;
    carrier ??= createContext(1, 1);
    Object.assign(carrier.canvas, { width, height });
    carrier.putImageData(this.#image, -left, -top, left, top, width, height);
    this.#surface.blend(1);
    this.#surface.usePixels();
    this.#surface.context.drawImage(carrier.canvas, x, y);
    for (let row = top; row < top + height; row++) {
      const start = (row * buffer.width + left) * 4;
      buffer.pixels.fill(0, start, start + width * 4);
    }
  }
}

/** Lays a tinted texel over a pixel. Neither is premultiplied. */
function blend(
  pixels: Uint8ClampedArray,
  to: number,
  texels: Uint8ClampedArray,
  from: number,
  tint: readonly number[],
  opacity: number,
): void {
  const over = texels[from + 3]! * opacity;
  if (!over) return;
  const under = pixels[to + 3]! * (1 - over * (1 / 255));
  const share = under ? over / (over + under) : 1;
  pixels[to] = texels[from]! * tint[0]! * share + pixels[to]! * (1 - share);
  pixels[to + 1] = texels[from + 1]! * tint[1]! * share + pixels[to + 1]! * (1 - share);
  pixels[to + 2] = texels[from + 2]! * tint[2]! * share + pixels[to + 2]! * (1 - share);
  pixels[to + 3] = over + under;
}
