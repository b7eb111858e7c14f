import type { Matrix, Point } from '../../core/resolve/matrix.js';
import { boxOf, rectOf, transformBox, type Box } from '../box.js';
import { platform, type Canvas } from '../platform.js';
import { isOpaque } from './color.js';

/** How the world lies on a grid of device pixels: pixel = world × scale + (x, y). */
export interface Projection extends Point {
  readonly scale: number;
  /** Device pixels in a CSS pixel. */
  readonly ratio: number;
}

/** A projection on so many device pixels. */
export interface Framing extends Projection {
  readonly width: number;
  readonly height: number;
}

/** The world box that a box of pixels shows. */
export function unproject({ minX, minY, maxX, maxY }: Box, { x, y, scale }: Projection): Box {
  return boxOf((minX - x) / scale, (minY - y) / scale, (maxX - x) / scale, (maxY - y) / scale);
}

/** The whole pixels that a world box touches, with a margin in CSS pixels. */
export function pixelsUnder(box: Box, { x, y, scale, ratio }: Projection, margin: number): Box {
  return boxOf(
    Math.floor(box.minX * scale + x - margin * ratio),
    Math.floor(box.minY * scale + y - margin * ratio),
    Math.ceil(box.maxX * scale + x + margin * ratio),
    Math.ceil(box.maxY * scale + y + margin * ratio),
  );
}

/** Deeper than any view nests its `save` calls. */
const MAX_SAVES = 100;

/** A canvas that views paint on. It remembers the context's state, as setting it is not free. */
export class Surface implements Projection {
  readonly context: CanvasRenderingContext2D;
  readonly element: Canvas;
  /** In device pixels. */
  width = 0;
  height = 0;
  x = 0;
  y = 0;
  /** Device pixels in a unit of the world. */
  scale = 1;
  /** Device pixels in a CSS pixel. */
  ratio = 1;
  #opacity = 1;
  #blending: GlobalCompositeOperation = 'source-over';
  /** Names the transform while it keeps to the pixel grid, and is otherwise NaN. */
  #axes = NaN;

  /** @internal */
  constructor(element: Canvas) {
    this.element = element;
    this.context = (element as HTMLCanvasElement).getContext('2d')!;
  }

  /** A new canvas, with its picture begun. */
  static create(framing: Framing): Surface {
    const surface = new Surface(platform.createCanvas(framing.width, framing.height));
    surface.begin(framing);
    return surface;
  }

  get box(): Box {
    return boxOf(0, 0, this.width, this.height);
  }

  /** The part of the world that it shows. */
  get view(): Box {
    return unproject(this.box, this);
  }

  /** Starts a new picture, leaving the pixels as they are. */
  begin({ x, y, scale, ratio }: Projection): void {
    this.width = this.element.width;
    this.height = this.element.height;
    this.x = x;
    this.y = y;
    this.scale = scale;
    this.ratio = ratio;
    this.context.imageSmoothingEnabled = false;
    this.context.globalAlpha = this.#opacity = 1;
    this.context.globalCompositeOperation = this.#blending = 'source-over';
    this.#axes = NaN;
    this.usePixels();
  }

  /** @internal A view may have thrown between a save and its restore, and left a clip behind. */
  recover(): void {
    for (let depth = 0; depth < MAX_SAVES; depth++) this.context.restore();
    this.begin(this);
  }

  /** Leaves the background as the fill style. */
  clear(background: string, box = this.box): void {
    const { context } = this;
    if (!isOpaque(background)) context.clearRect(...rectOf(box));
    context.fillStyle = background;
    context.fillRect(...rectOf(box));
  }

  blend(opacity: number, blending: GlobalCompositeOperation = 'source-over'): void {
    if (opacity !== this.#opacity) this.context.globalAlpha = this.#opacity = opacity;
    if (blending !== this.#blending) {
      this.context.globalCompositeOperation = this.#blending = blending;
    }
  }

  /** Draws in device pixels from now on. Arguments of 0 and ±1 mirror or swap the axes. */
  usePixels(a = 1, b = 0, c = 0, d = 1): void {
    const axes = a + 3 * b + 9 * c + 27 * d;
    if (axes !== this.#axes) this.context.setTransform(a, b, c, d, 0, 0);
    this.#axes = axes;
  }

  /** Draws in the space of a world matrix from now on, stretched by the two factors. */
  useMatrix(m: Matrix, stretchX = 1, stretchY = stretchX): void {
    const { scale } = this;
    this.#axes = NaN;
    this.context.setTransform(
      m[0] * scale * stretchX,
      m[1] * scale * stretchX,
      m[2] * scale * stretchY,
      m[3] * scale * stretchY,
      m[4] * scale + this.x,
      m[5] * scale + this.y,
    );
  }

  project({ x, y }: Point): Point {
    return { x: x * this.scale + this.x, y: y * this.scale + this.y };
  }

  /** Strokes the current path with a width in CSS pixels, whatever space it was traced in. */
  strokeOnScreen(color: string, width = 1): void {
    this.usePixels();
    this.context.strokeStyle = color;
    this.context.lineWidth = width * this.ratio;
    this.context.stroke();
  }

  /** Frees the pixels now, ahead of the garbage collector. */
  release(): void {
    this.element.width = this.element.height = 0;
  }
}

/**
 * Where an edge or a texel boundary falls exactly on a pixel's centre, rounding errors would decide
 * it differently for two neighbours. Moving everything by this much decides it as WebGL does.
 */
export const NUDGE_X = -1 / 1024;
export const NUDGE_Y = 1 / 1024;

/**
 * The pixel boundary for an edge, between 0 and `end`. A pixel is covered when its centre is, so
 * neighbours leave no seam.
 */
export function snap(edge: number, end: number): number {
  return Math.max(Math.min(0, end), Math.min(Math.max(0, end), Math.round(edge)));
}

/** Whether a matrix turns by whole quarters only. */
export function isSquare(m: Matrix): boolean {
  const straight = Math.abs(m[0]) + Math.abs(m[3]);
  const across = Math.abs(m[1]) + Math.abs(m[2]);
  return Math.min(straight, across) <= Math.max(straight, across) * 1e-12;
}

/** Adds a box to the path: on whole pixels when square to the screen, and otherwise as it lies. */
export function traceBox(surface: Surface, box: Box, m: Matrix): void {
  const { context, scale } = surface;
  if (!isSquare(m)) {
    surface.useMatrix(m);
    context.rect(...rectOf(box));
    return;
  }
  const { minX, minY, maxX, maxY } = transformBox(box, m);
  const column = (x: number): number => snap(x * scale + surface.x + NUDGE_X, surface.width);
  const row = (y: number): number => snap(y * scale + surface.y + NUDGE_Y, surface.height);
  const left = column(minX);
  const top = row(minY);
  surface.usePixels();
  context.rect(left, top, column(maxX) - left, row(maxY) - top);
}
