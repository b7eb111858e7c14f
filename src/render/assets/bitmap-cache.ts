import type { Rect } from '../box.js';
import { createContext } from '../paint/canvases.js';
import { platform } from '../platform.js';

/** Bytes of cut and tinted frames and glyphs that an editor keeps between frames. */
const BYTE_CAP = 32 * 2 ** 20;
/** What a bitmap costs besides its pixels, so that many tiny ones are capped too. */
const OVERHEAD = 4096;

export interface Bitmap {
  /** Undefined once evicted. */
  image: ImageBitmap | undefined;
  /** Inside the margin. */
  readonly width: number;
  readonly height: number;
  readonly margin: number;
  /** Set by whoever draws it, which spares it from the next trim. */
  used: boolean;
  pattern?: CanvasPattern | undefined;
}

export function bitmapOf(
  canvas: OffscreenCanvas,
  width: number,
  height: number,
  margin = 0,
): Bitmap {
  return { image: platform.toBitmap(canvas), width, height, margin, used: true };
}

/**
 * A region multiplied by a colour, in a margin that is clear unless the edge `bleeds` into it. It
 * reads no pixels, so images without CORS work too.
 */
export function tinted(
  image: CanvasImageSource,
  [x, y, exactWidth, height]: Rect,
  color: string,
  margin = 0,
  bleeds = false,
): Bitmap {
  const width = Math.ceil(exactWidth);
  const context = createContext(width + margin * 2, height + margin * 2);
  const { canvas } = context;
  const draw = (): void =>
    context.drawImage(image, x, y, width, height, margin, margin, width, height);
  context.imageSmoothingEnabled = false;
  draw();
  if (color !== '#ffffff') {
    // Multiplying is only right on opaque pixels, and piling the image on itself makes them so.
    for (let i = 0; i < 5; i++) context.drawImage(canvas, 0, 0);
    context.globalCompositeOperation = 'multiply';
    context.fillStyle = color;
    context.fillRect(margin, margin, width, height);
    context.globalCompositeOperation = 'destination-in';
    draw();
  }
  if (bleeds && margin) {
    context.globalCompositeOperation = 'source-over';
    // The outermost column on either side, then the outermost row, corners and all.
    for (const end of [0, 1]) {
      const [from, to] = [margin + end * (width - 1), end * (margin + width)];
      context.drawImage(canvas, from, margin, 1, height, to, margin, margin, height);
    }
    for (const end of [0, 1]) {
      const [from, to] = [margin + end * (height - 1), end * (margin + height)];
      context.drawImage(canvas, 0, from, canvas.width, 1, 0, to, canvas.width, margin);
    }
  }
  return bitmapOf(canvas, exactWidth, height, margin);
}

function bytesOf({ width, height }: Bitmap): number {
  return Math.ceil(width) * height * 4 + OVERHEAD;
}

export class BitmapCache {
  readonly #bitmaps = new Map<string, Bitmap>();
  #bytes = 0;

  get(key: string, make: () => Bitmap): Bitmap {
    let bitmap = this.#bitmaps.get(key);
    if (!bitmap) {
      this.#bitmaps.set(key, (bitmap = make()));
      this.#bytes += bytesOf(bitmap);
    }
    bitmap.used = true;
    return bitmap;
  }

  /** Past the cap, evicts the oldest of those that nothing has drawn since the last trim. */
  trim(): void {
    if (this.#bytes <= BYTE_CAP) return;
    for (const [key, bitmap] of this.#bitmaps) {
      if (!bitmap.used && this.#bytes > BYTE_CAP) this.#evict(key, bitmap);
      bitmap.used = false;
    }
  }

  clear(): void {
    for (const [key, bitmap] of this.#bitmaps) this.#evict(key, bitmap);
  }

  #evict(key: string, bitmap: Bitmap): void {
    this.#bitmaps.delete(key);
    this.#bytes -= bytesOf(bitmap);
    platform.releaseBitmap(bitmap.image!);
    bitmap.image = bitmap.pattern = undefined;
  }
}
