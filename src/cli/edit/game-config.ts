import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, posix } from 'node:path';
import { types } from 'node:util';
import { compileFunction } from 'node:vm';
import { causeText } from '../../core/thrown.js';
import { GAME_CONFIG } from '../shared/assets.js';
import { CliError } from '../shared/command.js';
import { readText } from '../shared/files.js';
import type { GameFolder } from './game-folder.js';

/** dacha-workbench.config.js with its defaults. Paths are from the game's folder. */
export interface GameConfig {
  readonly projectConfig: string;
  readonly assets: string;
  readonly contextRoot: string;
  readonly events: string;
  readonly components: readonly RegExp[];
  readonly systems: readonly RegExp[];
  readonly behaviors: readonly RegExp[];
  readonly libraries: readonly string[];
  readonly autoSave: boolean;
  /** In seconds. */
  readonly autoSaveInterval: number;
}

type Rule = readonly [wording: string, holds: (value: unknown) => boolean];

const isText = (value: unknown): boolean => typeof value === 'string' && value !== '';
const PATH: Rule = ['a path', isText];
const PATTERNS: Rule = [
  'a list of regular expressions',
  (value) => Array.isArray(value) && value.every(types.isRegExp),
];

const RULES: Readonly<Record<keyof GameConfig, Rule>> = {
  projectConfig: PATH,
  assets: PATH,
  contextRoot: PATH,
  events: PATH,
  components: PATTERNS,
  systems: PATTERNS,
  behaviors: PATTERNS,
  libraries: ['a list of package names', (value) => Array.isArray(value) && value.every(isText)],
  autoSave: ['true or false', (value) => typeof value === 'boolean'],
  autoSaveInterval: ['a number of seconds', (value) => typeof value === 'number' && value > 0],
};

function defaultsFor(projectConfig: string): GameConfig {
  return {
    projectConfig,
    assets: posix.join(posix.dirname(projectConfig), 'assets'),
    contextRoot: './src',
    events: './src/events/index.ts',
    components: [/\.component\.ts$/],
    systems: [/\.system\.ts$/],
    behaviors: [/\.behavior\.ts$/, /\.filter-effect\.ts$/, /\.shader\.ts$/],
    libraries: [],
    autoSave: false,
    autoSaveInterval: 10,
  };
}

/** `require` would cache the file, and would refuse it in a package whose type is "module". */
async function runConfig(file: string): Promise<Partial<GameConfig>> {
  const code = await readText(file, GAME_CONFIG);
  const module = { exports: {} };
  const scope = {
    module,
    exports: module.exports,
    require: createRequire(file),
    __filename: file,
    __dirname: dirname(file),
  };
  try {
    compileFunction(code, Object.keys(scope), { filename: file })(...Object.values(scope));
  } catch (cause) {
    const line = (cause as Error)?.stack?.split(file)[1]?.match(/^:\d+/)?.[0] ?? '';
    throw new CliError(`${GAME_CONFIG}${line}: ${causeText(cause)}`, { cause });
  }
  return module.exports;
}

/** Runs the game's config, if it has one. Throws a `CliError` that names the key at fault. */
export async function readGameConfig(folder: GameFolder): Promise<GameConfig> {
  const file = folder.locate(GAME_CONFIG);
  const exported = existsSync(file) ? await runConfig(file) : {};
  const given = Object.entries(exported ?? {}).filter(([, value]) => value != null);
  for (const [key, value] of given) {
    const [wording, holds] = RULES[key as keyof GameConfig] ?? [];
    if (holds && !holds(value)) throw new CliError(`${GAME_CONFIG}: "${key}" must be ${wording}.`);
  }

  const isBare = !existsSync(folder.locate('data')) && existsSync(folder.locate('data.json'));
  const project = exported?.projectConfig ?? (isBare ? 'data.json' : 'data/data.json');
  const config: GameConfig = { ...defaultsFor(project), ...Object.fromEntries(given) };
  for (const key of ['projectConfig', 'assets', 'contextRoot', 'events'] as const) {
    if (folder.find(config[key])) continue;
    throw new CliError(`"${key}" is ${config[key]}, which leads outside the game's folder.`);
  }
  return config;
}
