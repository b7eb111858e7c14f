/// <reference types="node" />
import { lstat, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { checkAssetPath } from '../core/assets/asset-path.js';
import { ProjectError } from '../core/project-error.js';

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

/** Where to write an asset. It rejects for a path that leaves the folder, or passes through a link. */
export async function placeForAsset(folder: string, path: string): Promise<string> {
  let place = folder;
  for (const name of checkAssetPath(path).split('/')) {
    place = join(place, name);
    const found = await lstat(place).catch(() => undefined);
    if (found?.isSymbolicLink()) {
      throw new ProjectError('asset.linked', { path: relative(folder, place) });
    }
  }
  return place;
}
