import { createCanvas, loadImage } from '@napi-rs/canvas';
import { colord } from 'colord';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { AssetLibrary } from '../core/assets/asset-library.js';
import { normalizeAssetPath } from '../core/assets/asset-path.js';
import { ProjectError } from '../core/project-error.js';
import { checkSize } from '../render/assets/load-image.js';
import type { Platform } from '../render/platform.js';
import { assetFile } from './asset-file.js';

/** Reads only under the library's folder, and never from the network. */
async function readAsset(assets: AssetLibrary, stored: string): Promise<Buffer> {
  // This refuses whatever is not under the folder by its spelling, and `assetFile` what leaves by a link.
  const url = await assets.url(stored);
  if (url.startsWith('data:')) return Buffer.from(await (await fetch(url)).arrayBuffer());
  const path = normalizeAssetPath(stored);
  const file = await assetFile(fileURLToPath(assets.base!), path);
  if (!file) throw new ProjectError('asset.missing', { path });
  return readFile(file);
}

function parseColor(text: string): string {
  const color = colord(text);
  if (!color.isValid()) return '';
  return color.alpha() === 1 ? color.toHex() : color.toRgbString();
}

/** Skia's canvases and images stand in for the browser's, whose types the painter is written to. */
export const nodePlatform: Platform = {
  createCanvas: (width, height) => createCanvas(width, height) as unknown as OffscreenCanvas,
  toBitmap: (canvas) => canvas as unknown as ImageBitmap,
  releaseBitmap() {},
  parseColor,
  imageLoader: (assets, path) => async () => {
    const image = await loadImage(await readAsset(assets, path)).catch(() => undefined);
    return checkSize(path, image as unknown as HTMLImageElement | undefined);
  },
  isOpaque: () => false,
  readText: async (assets, path) => new TextDecoder().decode(await readAsset(assets, path)),
};
