import { randomUUID } from 'node:crypto';
import { chmod, readFile, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { ProjectError } from '../../core/project-error.js';
import { CliError } from './command.js';

/** Runs `work`, and words a fault of the file, or of reaching it, with the file's name. */
export async function withFileName<Result>(
  name: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const reason =
      error instanceof ProjectError
        ? error.message
        : getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw reason ? new CliError(`${name}: ${reason}`, { cause: error }) : error;
  }
}

/** Keeps a byte order mark. Refuses bytes that are not UTF-8, since writing them back would lose them. */
export async function readText(path: string, name = path): Promise<string> {
  const bytes = await withFileName(name, () => readFile(path));
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw new CliError(`${name}: The file is not UTF-8 text.`, { cause });
  }
}

/** Replaces a file whole or not at all. It keeps its permissions, and a link to it stays a link. */
export function writeAtomically(path: string, content: string | Uint8Array): Promise<void> {
  return withFileName(path, async () => {
    const target = await realpath(path).catch(() => path);
    const old = await stat(target).catch(() => undefined);
    const temporary = `${target}.${randomUUID()}.tmp`;
    try {
      await writeFile(temporary, content, { flush: true });
      if (old) await chmod(temporary, old.mode);
      await rename(temporary, target);
    } finally {
      await rm(temporary, { force: true });
    }
  });
}
