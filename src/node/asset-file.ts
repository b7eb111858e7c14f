/// <reference types="node" />
import { realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';

/** Where an asset is on disk. Undefined if it is no file, or lies outside the folder, through a link too. */
export async function assetFile(folder: string, path: string): Promise<string | undefined> {
  try {
    const [root, file] = await Promise.all([realpath(folder), realpath(join(folder, path))]);
    const inside = relative(root, file);
    const isOutside = inside.split(sep)[0] === '..' || isAbsolute(inside);
    return !isOutside && (await stat(file)).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}
