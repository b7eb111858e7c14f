import { createHash } from 'node:crypto';
import { lstat, mkdir, readFile, realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { ExportedMap } from '../../extensions/tiled/model/index.js';
import { CliError } from './command.js';
import { withFileName, writeAtomically } from './files.js';

/** In the images' folder, the hash and path of each file that exports have written. */
const LEDGER = '.exported';

const lineOf = (path: string, content: string | Uint8Array): string =>
  `${createHash('sha256').update(content).digest('hex')}  ${path}`;

/** Whether it is there. A link could lead out of the map's folder, so it is refused. */
async function exists(path: string, kind: 'file' | 'folder'): Promise<boolean> {
  const found = await lstat(path).catch(() => undefined);
  if (!found || (kind === 'file' ? found.isFile() : found.isDirectory())) return !!found;
  const fault = found.isSymbolicLink() ? 'a link, which an export never follows' : `not a ${kind}`;
  throw new CliError(`${path}: This is ${fault}.`);
}

const contentOf = async (path: string): Promise<Buffer | undefined> =>
  (await exists(path, 'file')) ? withFileName(path, () => readFile(path)) : undefined;

/**
 * Writes a map and its images. Without `force`, it replaces only what an earlier export wrote and
 * nobody has changed since. It looks at every file before it writes any.
 */
export async function writeExport(
  out: string,
  { text, folder, images }: ExportedMap,
  { project, force }: { project: string; force: boolean | undefined },
): Promise<void> {
  const beside = (path: string): string => join(dirname(out), path);
  if (
    (await realpath(out).catch(() => undefined)) === (await realpath(project).catch(() => project))
  ) {
    throw new CliError(`${out}: This is the project. Give the map another name.`);
  }
  await exists(beside(folder), 'folder');
  const ledger = beside(join(folder, LEDGER));
  const known = new Set((await contentOf(ledger))?.toString().split(/\r?\n/));

  const changed = new Map<string, string | Uint8Array>();
  const lines = new Map<string, string>();
  // The map comes last, so that it never names an image that is not there yet.
  for (const [path, content] of [...images, [basename(out), text] as const]) {
    const old = await contentOf(beside(path));
    const oldLine = old && lineOf(path, old);
    lines.set(path, lineOf(path, content));
    if (oldLine === lines.get(path)) continue;
    if (oldLine && !known.has(oldLine) && !force) {
      throw new CliError(
        `${beside(path)}: This file is not from an earlier export, or has changed since. Choose another name, or replace it with --force.`,
      );
    }
    changed.set(path, content);
  }

  await withFileName(out, () => mkdir(beside(folder), { recursive: true }));
  const note = (all: string[]): Promise<void> =>
    writeAtomically(ledger, `${[...new Set(all)].filter(Boolean).join('\n')}\n`);
  // Should writing stop half way, both the old files and the new are known.
  await note([...known, ...lines.values()]);
  for (const [path, content] of changed) await writeAtomically(beside(path), content);
  const others = [...known].filter((line) => !lines.has(line.replace(/^\w+ {2}/, '')));
  await note([...others, ...lines.values()]);
}
