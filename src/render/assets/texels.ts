import { createContext } from '../paint/canvases.js';

/** A larger frame is shrunk to this many texels a side. Plotted sprites have far fewer pixels. */
const MAX_SIDE = 256;

export interface Texels {
  /** Four bytes each, row by row. */
  readonly data: Uint8ClampedArray;
  readonly columns: number;
  readonly rows: number;
}

const frames = new WeakMap<HTMLImageElement, Map<string, Texels | undefined>>();

function readFrame(image: HTMLImageElement, left: number, width: number): Texels | undefined {
  const columns = Math.min(MAX_SIDE, Math.round(width));
  const rows = Math.min(MAX_SIDE, image.height);
  // A browser that guards against fingerprinting answers with noise, which a clear last row reveals.
  const context = createContext(columns, rows + 1, { willReadFrequently: true });
  context.imageSmoothingEnabled = false;
  context.drawImage(image, left, 0, width, image.height, 0, 0, columns, rows);
  const data = readPixels(context)?.data;
  return data?.at(-1) === 0 ? { data, columns, rows } : undefined;
}

/** Undefined when an image from another origin without CORS was drawn on it. */
export function readPixels(context: OffscreenCanvasRenderingContext2D): ImageData | undefined {
  try {
    return context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  } catch (error) {
    if ((error as Error).name !== 'SecurityError') throw error;
    return undefined;
  }
}

/** Those of some columns of an image. Undefined when it cannot be read. */
export function texelsOf(image: HTMLImageElement, left: number, width: number): Texels | undefined {
  const key = `${left} ${width}`;
  let known = frames.get(image);
  if (!known) frames.set(image, (known = new Map()));
  if (!known.has(key)) known.set(key, readFrame(image, left, width));
  return known.get(key);
}
