/// <reference types="node" />
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Editor } from '../core/editor/editor.js';
import { cutTile, usedTiles, type Pixels } from '../extensions/tiles/model/index.js';
import { placeForAsset } from './asset-file.js';
import { folderCodec } from './pixels.js';

const isSame = (a: Pixels, b: Pixels): boolean =>
  a.width === b.width && a.height === b.height && a.data.every((byte, at) => byte === b.data[at]);

/**
 * Does for a folder what the editor does in a page. It writes the files that `editor.assets` holds,
 * and then each used tile's file that is missing or differs from its sheet. It writes nothing
 * outside the folder.
 */
export async function writeAssets(editor: Editor, folder: string): Promise<void> {
  const { read, decode, encode } = folderCodec(folder);
  const readPixels = (path: string): Promise<Pixels | undefined> =>
    read(path)
      .then(decode)
      .catch(() => undefined);
  const write = async (path: string, bytes: Uint8Array): Promise<void> => {
    const file = await placeForAsset(folder, path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, bytes);
  };
  for (const [path, file] of editor.assets.held.files) {
    await write(path, new Uint8Array(await file.arrayBuffer()));
  }
  const sheets = new Map<string, Pixels | undefined>();
  for (const { source } of usedTiles(editor.project)) {
    for (const { image } of source.frames) {
      if (!sheets.has(image)) sheets.set(image, await readPixels(image));
    }
    if (!source.frames.length || source.frames.some(({ image }) => !sheets.get(image))) continue;
    const pixels = cutTile(source, (image) => sheets.get(image)!);
    const stored = await readPixels(source.path);
    if (!stored || !isSame(stored, pixels)) await write(source.path, await encode(pixels));
  }
}
