import { readFile, stat } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { CliError, type Option } from './command.js';
import { withFileName } from './files.js';

export { assetFile } from '../../node/asset-file.js';

export const GAME_CONFIG = 'dacha-workbench.config.js';

export const ASSETS_OPTION = {
  value: 'folder',
  help: "The assets folder. By default, the game's config says, or it is assets/ beside the project",
} satisfies Option;

/** The config is read and not run, since looking at a stranger's project must not run their code. */
function pathIn(config: string, key: string): string | undefined {
  return new RegExp(`^[^/\\n]*?\\b${key}['"]?\\s*:\\s*(['"\`])(.*?)\\1`, 'm').exec(config)?.[2];
}

/** The assets folder that the nearest config above a project names, if that config is the project's. */
async function configuredAssets(projectPath: string): Promise<string | undefined> {
  for (let folder = dirname(projectPath); ; folder = dirname(folder)) {
    const config = await readFile(join(folder, GAME_CONFIG), 'utf8').catch(() => undefined);
    if (config !== undefined) {
      const lines = config.replaceAll(',', '\n');
      const [project, assets] = [pathIn(lines, 'projectConfig'), pathIn(lines, 'assets')];
      const isOwn = project !== undefined && resolve(folder, project) === projectPath;
      return isOwn && assets !== undefined ? resolve(folder, assets) : undefined;
    }
    if (folder === dirname(folder)) return undefined;
  }
}

/** The absolute path of a project's assets folder. One that `--assets` names must exist. */
export async function findAssets(projectPath: string, option: string | undefined): Promise<string> {
  if (option === undefined) {
    const path = resolve(projectPath);
    return (await configuredAssets(path)) ?? join(dirname(path), 'assets');
  }
  const found = await withFileName(option, () => stat(option));
  if (!found.isDirectory()) throw new CliError(`${option}: This is not a folder.`);
  return resolve(option);
}
