/// <reference types="node" />
import { loadImage } from '@napi-rs/canvas';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { FilePool } from '../extensions/tiled/import/file-pool.js';
import { loadMap, type LoadedMap, type LoadMapOptions } from '../extensions/tiled/model/index.js';

export interface MapFileOptions extends Pick<LoadMapOptions, 'signal' | 'onProgress'> {
  /** The project's file, which need not exist yet. Maps and tilesets are remembered by their paths from it. */
  readonly project?: string;
  /** A folder to search for tilesets, templates and images that are not where the map says. */
  readonly search?: string;
}

/** A device or a pipe would never end. */
async function readIfFile(path: string | undefined): Promise<Uint8Array | undefined> {
  const found = path && (await stat(path).catch(() => undefined));
  return found && found.isFile() ? readFile(path) : undefined;
}

async function addFolder(pool: FilePool<string>, folder: string): Promise<void> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) pool.add(path, path);
    else if (!/^(\.|node_modules$)/.test(entry.name)) await addFolder(pool, path);
  }
}

/** Reads a Tiled map from disk, with all that it names. */
export async function loadMapFile(
  path: string,
  { project, search, ...options }: MapFileOptions = {},
): Promise<LoadedMap> {
  const pool = new FilePool<string>();
  if (search !== undefined) await addFolder(pool, resolve(search));
  return loadMap(await readFile(path), {
    ...options,
    name: basename(path),
    origin: project && relative(dirname(project), path).replaceAll(sep, '/'),
    readFile: async (linked) =>
      (await readIfFile(resolve(dirname(path), linked))) ?? readIfFile(pool.find(linked)),
    measure: (bytes) => loadImage(bytes),
  });
}
