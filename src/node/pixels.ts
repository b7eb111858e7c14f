/// <reference types="node" />
import { createCanvas, ImageData, loadImage } from '@napi-rs/canvas';
import { readFile } from 'node:fs/promises';
import { normalizeAssetPath } from '../core/assets/asset-path.js';
import { ProjectError } from '../core/project-error.js';
import type { PictureCodec } from '../extensions/tiled/model/index.js';
import { checkSize } from '../render/assets/load-image.js';
import { assetFile } from './asset-file.js';

/** Reads the pictures in an assets folder, and nothing outside it. */
export function folderCodec(folder: string): PictureCodec {
  return {
    async read(path) {
      if (path.startsWith('data:')) return new Uint8Array(await (await fetch(path)).arrayBuffer());
      const file = await assetFile(folder, normalizeAssetPath(path));
      if (!file) throw new ProjectError('asset.missing', { path });
      return readFile(file);
    },
    async decode(file) {
      const image = await loadImage(file);
      checkSize('', image as unknown as HTMLImageElement);
      const context = createCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.width, image.height);
    },
    encode({ width, height, data }) {
      const canvas = createCanvas(width, height);
      const pixels = new ImageData(new Uint8ClampedArray(data), width, height);
      canvas.getContext('2d').putImageData(pixels, 0, 0);
      return canvas.encode('png');
    },
  };
}
