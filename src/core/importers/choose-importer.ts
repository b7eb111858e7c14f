import { normalizeAssetPath } from '../assets/asset-path.js';
import type { Importer } from './importer.js';

const isEnding = (pattern: string): boolean => pattern.startsWith('.');
const isMediaType = (pattern: string): boolean => !isEnding(pattern);

function matches({ name, type }: File, pattern: string): boolean {
  if (isEnding(pattern)) return name.toLowerCase().endsWith(pattern);
  return pattern.endsWith('/*') ? type.startsWith(pattern.slice(0, -1)) : type === pattern;
}

/**
 * The one importer for files that came together, and the files that it takes. An ending beats a
 * media type, so that a map wins over the images beside it. Among equals the last one added wins.
 */
export async function chooseImporter(
  importers: Iterable<Importer>,
  files: readonly File[],
): Promise<{ importer: Importer; files: File[] } | undefined> {
  const latestFirst = [...importers].reverse();
  for (const isOfKind of [isEnding, isMediaType]) {
    for (const importer of latestFirst) {
      const patterns = importer.accept.map((pattern) => pattern.toLowerCase());
      const fits = (file: File, among: string[]): boolean =>
        among.some((pattern) => matches(file, pattern));
      if (!files.some((file) => fits(file, patterns.filter(isOfKind)))) continue;
      const taken: File[] = [];
      for (const file of files) {
        if (fits(file, patterns) && ((await importer.recognizes?.(file)) ?? true)) taken.push(file);
      }
      if (taken.length) return { importer, files: taken };
    }
  }
  return undefined;
}

/**
 * Finds the file that `path` names, starting from the folder of `from`. Files that were picked one
 * by one have no folders, so there the name alone decides.
 */
export function findSibling(
  paths: ReadonlyMap<File, string>,
  from: File,
  path: string,
): File | undefined {
  const folder = paths.get(from)!.replace(/[^/]*$/, '');
  const full = normalizeAssetPath(folder + path).normalize();
  const wanted = folder ? full : full.split('/').at(-1);
  return [...paths].find(([, other]) => other === wanted)?.[0];
}
