import type { AssetLibrary } from '../core/assets/asset-library.js';
import { imageLoader, isOpaque } from './assets/load-image.js';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** Where drawing gets its canvases and files. It is the browser, unless the Node entry says otherwise. */
export interface Platform {
  createCanvas(width: number, height: number): OffscreenCanvas;
  /** A finished canvas, in the form that is quickest to draw from. */
  toBitmap(canvas: OffscreenCanvas): ImageBitmap;
  releaseBitmap(bitmap: ImageBitmap): void;
  /** `#rrggbb` when opaque, or else as a canvas takes it. Empty when it is no colour. */
  parseColor(text: string): string;
  /** Returns a function that loads the image, and gives the same one again until its file changes. */
  imageLoader(assets: AssetLibrary, path: string): () => Promise<HTMLImageElement>;
  /** Whether an image draws but cannot be read back. */
  isOpaque(image: HTMLImageElement): boolean;
  readText(assets: AssetLibrary, path: string): Promise<string>;
}

let parser: OffscreenCanvasRenderingContext2D | undefined;

export let platform: Platform = {
  createCanvas: (width, height) => new OffscreenCanvas(width, height),
  toBitmap: (canvas) => canvas.transferToImageBitmap(),
  releaseBitmap: (bitmap) => bitmap.close(),
  parseColor(text) {
    parser ??= new OffscreenCanvas(1, 1).getContext('2d')!;
    // A canvas ignores a colour that it cannot read, and keeps the gradient.
    parser.fillStyle = parser.createLinearGradient(0, 0, 0, 0);
    parser.fillStyle = text;
    const result: unknown = parser.fillStyle;
    return typeof result === 'string' ? result : '';
  },
  imageLoader,
  isOpaque,
  async readText(assets, path) {
    const { response } = await assets.fetch(path, { cache: 'no-cache' });
    return response.text();
  },
};

export function usePlatform(other: Platform): void {
  platform = other;
}
