import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { CLASS_NAME, type ClassKind } from '../../edit-page/protocol.js';
import { GAME_CONFIG } from '../shared/assets.js';
import type { GameConfig } from './game-config.js';
import type { GameFolder } from './game-folder.js';
import { HttpError } from './http.js';
import { listFiles } from './list-files.js';

/** The class is known by its decorator, so its own name only has to avoid the imported ones. */
const identifier = (name: string): string =>
  /^(Actor|Behavior|Component|Define\w+|Scene(System)?|Time|Transform)(Options)?$/.test(name)
    ? `My${name}`
    : name;

const component = (name: string, id: string): string => `import { Component } from 'dacha';
import { DefineComponent, DefineField } from 'dacha-workbench/decorators';

interface ${id}Config {
  amount: number;
}

@DefineComponent({ name: '${name}' })
export default class ${id} extends Component {
  @DefineField({ initialValue: 1 })
  amount: number;

  constructor(config: ${id}Config) {
    super();

    this.amount = config.amount;
  }
}
`;

const system = (name: string, id: string): string => `import { SceneSystem } from 'dacha';
import type { Scene, SceneSystemOptions } from 'dacha';
import { DefineSystem } from 'dacha-workbench/decorators';

@DefineSystem({ name: '${name}' })
export default class ${id} extends SceneSystem {
  private scene: Scene;

  constructor(options: SceneSystemOptions) {
    super();

    this.scene = options.scene;
  }

  update(): void {
    // Runs on every frame, once the system is in the project's settings.
  }
}
`;

const behavior = (name: string, id: string): string => `import { Behavior } from 'dacha';
import type { Actor, BehaviorOptions } from 'dacha';
import { DefineBehavior, DefineField } from 'dacha-workbench/decorators';

interface ${id}Options extends BehaviorOptions {
  speed: number;
}

@DefineBehavior({ name: '${name}' })
export default class ${id} extends Behavior {
  @DefineField({ initialValue: 100 })
  speed: number;

  private actor: Actor;

  constructor(options: ${id}Options) {
    super();

    this.actor = options.actor;
    this.speed = options.speed;
  }

  update(): void {
    // Runs on every frame, for each actor that has this behaviour.
  }
}
`;

const TEMPLATES = { component, system, behavior };

const CONFIG = `module.exports = {
  projectConfig: 'data/data.json',
  assets: 'data/assets',
};
`;

const kebabCase = (name: string): string =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, '-').toLowerCase();

async function create(folder: GameFolder, path: string, text: string): Promise<void> {
  const file = folder.locate(path);
  if (existsSync(file)) throw new HttpError(409, `${path} exists already.`);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text, { flag: 'wx' });
}

/** Writes a class where the game keeps the others of its kind, and resolves to its path. */
export async function writeClass(
  folder: GameFolder,
  config: GameConfig,
  kind: ClassKind,
  name: string,
): Promise<string> {
  if (!Object.hasOwn(TEMPLATES, kind) || !CLASS_NAME.test(name)) {
    throw new HttpError(400, 'A name starts with a capital, and has only letters and digits.');
  }
  const ending = `.${kind}.ts`;
  const other = (await listFiles(folder, config.contextRoot)).find((it) => it.endsWith(ending));
  const beside = posix.dirname(other ?? '');
  const hasOwnFolder = !other || posix.basename(beside) === posix.basename(other, ending);
  const home = other ? posix.join(beside, hasOwnFolder ? '..' : '') : `${kind}s`;
  const stem = kebabCase(name);
  const file = posix.join(home, hasOwnFolder ? stem : '', stem + ending);
  if (!config[`${kind}s`].some((pattern) => `./${file}`.search(pattern) >= 0)) {
    throw new HttpError(409, `"${kind}s" in ${GAME_CONFIG} would not find ${file}.`);
  }

  const path = folder.name(join(folder.locate(config.contextRoot), file));
  await create(folder, path, TEMPLATES[kind](name, identifier(name)));
  return path;
}

/** Makes what a new project needs beside its file. Nothing that exists is replaced. */
export async function writeSurroundings(folder: GameFolder, config: GameConfig): Promise<void> {
  await mkdir(folder.locate(config.assets), { recursive: true });
  if (!existsSync(folder.locate(GAME_CONFIG))) await create(folder, GAME_CONFIG, CONFIG);
}
