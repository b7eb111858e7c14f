import { existsSync } from 'node:fs';
import { mkdir, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { writeAtomically } from '../shared/files.js';
import { isSkipped, OutsideError, type GameFolder } from './game-folder.js';
import { HttpError } from './http.js';
import { listFiles } from './list-files.js';

/** The files of the assets folder. A path stays in that folder, and a link in the game's. */
export class AssetDisk {
  readonly #game: GameFolder;
  readonly #path: string;

  constructor(game: GameFolder, path: string) {
    this.#game = game;
    this.#path = path;
  }

  list(): Promise<string[]> {
    return listFiles(this.#game, this.#path);
  }

  /** The real path of a file that exists. */
  async file(path: string): Promise<string> {
    const file = this.#game.locate(this.#within(path));
    const found = await stat(file).catch(() => undefined);
    if (!found?.isFile()) throw new HttpError(404, `There is no asset ${path}.`);
    return file;
  }

  async write(path: string, content: Uint8Array): Promise<void> {
    const file = this.#game.locate(this.#within(path));
    await mkdir(dirname(file), { recursive: true });
    await writeAtomically(file, content);
  }

  async rename(from: string, to: string): Promise<void> {
    const file = await this.file(from);
    const target = this.#game.entry(this.#within(to));
    // Where the disk tells no cases apart, a change of case finds the file itself.
    if (existsSync(target) && this.#game.locate(target) !== file) {
      throw new HttpError(409, `${to} exists already.`);
    }
    await mkdir(dirname(target), { recursive: true });
    await rename(this.#game.entry(this.#within(from)), target);
  }

  async remove(path: string): Promise<void> {
    await rm(this.#game.entry(this.#within(path)), { force: true });
  }

  /** Hidden names include `..`, and keep `.env` and `.git` private where the folder is the root. */
  #within(path: string): string {
    if (path.split(/[\\/]/).some((name) => !name || isSkipped(name))) {
      throw new OutsideError(`${path} is not a path in the assets folder.`);
    }
    return `${this.#path}/${path}`;
  }
}
