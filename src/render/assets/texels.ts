import { createContext } from '../paint/canvases.js';

/** A larger image is not worth a second copy in memory. */
const MAX_TEXELS = 1024 * 1024;

const known = new WeakMap<HTMLImageElement, ImageData | undefined>();

function read(image: HTMLImageElement): ImageData | undefined {
  const { width, height } = image;
  if (width * height > MAX_TEXELS) return undefined;
  // A browser that guards against fingerprinting answers with noise, which a clear last row reveals.
  const context = createContext(width, height + 1, { willReadFrequently: true });
  context.drawImage(image, 0, 0);
  const texels = readPixels(context);
  return texels?.data.at(-1) === 0 ? texels : undefined;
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

/** Undefined when the image is large or cannot be read. */
export function texelsOf(image: HTMLImageElement): ImageData | undefined {
  if (!known.has(image)) known.set(image, read(image));
  return known.get(image);
}
