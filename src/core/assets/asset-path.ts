import { ProjectError } from '../project-error.js';

const URL_START = /^([a-z][a-z\d+.-]*:|[\\/]{2})/i;

/** What Windows allows in no name. A game's files must open on every teammate's machine. */
const FORBIDDEN = /[<>:"|?*\\/\p{Cc}]/gu;

/**
 * One spelling per file: forward slashes, and no empty, `.` or resolvable `..` segments. A URL stays
 * as it is.
 */
export function normalizeAssetPath(path: string): string {
  if (URL_START.test(path)) return path;
  const segments: string[] = [];
  for (const segment of path.split(/[\\/]/)) {
    if (segment === '..' && (segments.at(-1) ?? '..') !== '..') segments.pop();
    else if (segment && segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

/** False for a URL, and for a path that climbs out of the assets folder. */
export function isInsideFolder(path: string): boolean {
  return !URL_START.test(path) && !/^\.\.(\/|$)/.test(normalizeAssetPath(path));
}

/** The form in which paths are compared. macOS spells accented letters in two parts. */
export const assetKey = (path: string): string => normalizeAssetPath(path).normalize();

/** The nearest thing to `name` that a file or a folder can be called. */
export function safeFileName(name: string): string {
  const plain = name.normalize().replace(FORBIDDEN, '-');
  return plain.replace(/^[.\s]+/, '').replace(/(?<![.\s])[.\s]+$/, '') || 'file';
}

/** The key of a path to store a file at. Throws for one that is not plainly inside the folder. */
export function checkAssetPath(path: string): string {
  const names = String(path).normalize().split(/[\\/]/);
  if (typeof path !== 'string' || names.some((name) => name !== safeFileName(name))) {
    throw new ProjectError('asset.badPath', { path: String(path) });
  }
  return names.join('/');
}

/** `path`, and then the same with `-2`, `-3` and so on before its ending. */
export function* numberedPaths(path: string): Generator<string, never> {
  yield path;
  for (let count = 2; ; count++) yield path.replace(/(\.[^./]*)?$/, `-${count}$1`);
}
