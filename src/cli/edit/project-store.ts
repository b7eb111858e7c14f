import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { withFileName, writeAtomically } from '../shared/files.js';
import type { GameFolder } from './game-folder.js';
import { HttpError } from './http.js';

const etagOf = (bytes: Uint8Array): string =>
  `"${createHash('sha256').update(bytes).digest('base64url')}"`;

/** The project's file. It is replaced only by a writer who has seen what it holds. */
export class ProjectStore {
  readonly #folder: GameFolder;
  readonly #path: string;
  #writing: Promise<unknown> = Promise.resolve();

  constructor(folder: GameFolder, path: string) {
    this.#folder = folder;
    this.#path = path;
  }

  /** Undefined if there is no file. */
  async read(): Promise<{ bytes: Uint8Array; etag: string } | undefined> {
    const file = this.#folder.locate(this.#path);
    if (!existsSync(file)) return undefined;
    const bytes = await withFileName(this.#path, () => readFile(file));
    return { bytes, etag: etagOf(bytes) };
  }

  /** Resolves to the new ETag. Writers take turns, so two tabs cannot both pass the check. */
  write(bytes: Uint8Array, seen: string | undefined): Promise<string> {
    const written = this.#writing.then(async () => {
      const stored = await this.read();
      if (stored && stored.etag !== seen) {
        throw new HttpError(412, `${this.#path} has changed on disk.`);
      }
      const file = this.#folder.locate(this.#path);
      await mkdir(dirname(file), { recursive: true });
      await writeAtomically(file, bytes);
      return etagOf(bytes);
    });
    this.#writing = written.catch(() => {});
    return written;
  }
}
