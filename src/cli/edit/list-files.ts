import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isSkipped, type GameFolder } from './game-folder.js';

/** The files under a path, named from there, in order. Links are followed while they stay inside. */
export async function listFiles(folder: GameFolder, path: string): Promise<string[]> {
  async function walk(real: string, above: readonly string[]): Promise<string[]> {
    const entries = await readdir(real, { withFileTypes: true });
    const lists = entries.map(async (entry): Promise<string[]> => {
      if (isSkipped(entry.name)) return [];
      const own = join(real, entry.name);
      const target = entry.isSymbolicLink() ? folder.find(own) : own;
      if (!target || above.includes(target)) return [];
      const kind = entry.isSymbolicLink() ? await stat(target) : entry;
      if (!kind.isDirectory()) return kind.isFile() ? [entry.name] : [];
      return (await walk(target, [...above, target])).map((name) => `${entry.name}/${name}`);
    });
    // Files come and go while git or a build is at work, and links may lead in circles.
    const settled = await Promise.allSettled(lists);
    return settled.flatMap((list) => (list.status === 'fulfilled' ? list.value : []));
  }

  const start = folder.locate(path);
  const exists = await stat(start).catch(() => undefined);
  return exists ? (await walk(start, [start])).sort() : [];
}
