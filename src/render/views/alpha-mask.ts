import type { Point } from '../../core/resolve/matrix.js';
import { readPixels } from '../assets/texels.js';
import { createContext } from '../paint/canvases.js';

/** Images are read in squares of this many texels a side, and only where the pointer has been. */
const BLOCK = 256;
/** Out of 255. Anything fainter cannot be seen, and counts as clear. */
const MIN_ALPHA = 8;

/** Null where the image cannot be read. */
type Alphas = Uint8Array | null;

const masks = new WeakMap<HTMLImageElement, Map<string, Alphas>>();

function readBlock(image: HTMLImageElement, left: number, top: number): Alphas {
  const context = createContext(BLOCK, BLOCK, { willReadFrequently: true });
  context.drawImage(image, -left, -top);
  const data = readPixels(context)?.data;
  return data ? new Uint8Array(BLOCK * BLOCK).map((_, index) => data[index * 4 + 3]!) : null;
}

/** Whether an image shows at a texel. One from another origin without CORS shows all over. */
export function showsAt(image: HTMLImageElement, texel: Point): boolean {
  const x = Math.max(0, Math.min(image.width - 1, Math.floor(texel.x) || 0));
  const y = Math.max(0, Math.min(image.height - 1, Math.floor(texel.y) || 0));
  const [left, top] = [x - (x % BLOCK), y - (y % BLOCK)];
  const key = `${left} ${top}`;
  let blocks = masks.get(image);
  if (!blocks) masks.set(image, (blocks = new Map()));
  if (!blocks.has(key)) blocks.set(key, readBlock(image, left, top));
  const alphas = blocks.get(key);
  return !alphas || alphas[(y - top) * BLOCK + x - left]! >= MIN_ALPHA;
}
