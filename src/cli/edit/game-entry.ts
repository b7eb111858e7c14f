import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { GameConfig } from './game-config.js';
import type { GameFolder } from './game-folder.js';
import { listFiles } from './list-files.js';

export interface GameEntry {
  /** The absolute paths of the files whose default exports are the game's classes. */
  readonly classFiles: readonly string[];
  /** A module whose exports are a `GameModule`. */
  readonly code: string;
}

/** Each file is loaded by itself, so that one which throws is named and the others still load. */
const loaders = (files: readonly (readonly [name: string, path: string])[]): string =>
  files
    .map((file) => file.map((text) => JSON.stringify(text)))
    .map(([name, path]) => `{ file: ${name}, load: () => import(${path}) },`)
    .join('\n');

export async function gameEntry(
  folder: GameFolder,
  config: GameConfig,
  isInstalled: (name: string) => Promise<boolean>,
): Promise<GameEntry> {
  const patterns = [...config.components, ...config.systems, ...config.behaviors];
  const root = folder.locate(config.contextRoot);
  // The patterns are written for webpack's `require.context`, whose paths start with "./".
  const classFiles = (await listFiles(folder, root))
    .filter((name) => patterns.some((pattern) => `./${name}`.search(pattern) >= 0))
    .map((name) => folder.locate(join(root, name)));

  const own = (path: string): [string, string] => [folder.name(path), path];
  const ownEvents = folder.locate(config.events);
  const events = [ownEvents, `${ownEvents}.ts`, `${ownEvents}.js`]
    .filter((path) => existsSync(path))
    .slice(0, 1)
    .map(own);
  for (const name of config.libraries.map((library) => `${library}/events`)) {
    if (await isInstalled(name)) events.push([name, name]);
  }

  const code = `
    export const engine = ${(await isInstalled('dacha')) ? "() => import('dacha')" : 'undefined'};
    export const classes = [${loaders(classFiles.map(own))}];
    export const libraries = [${loaders(config.libraries.map((name) => [name, name]))}];
    export const events = [${loaders(events)}];`;
  return { classFiles, code };
}
