import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { CliError } from '../shared/command.js';

export class OutsideError extends CliError {}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** With every link followed, though its end may not exist yet. Undefined for a link to nothing. */
function realPath(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    if (lstatSync(path, { throwIfNoEntry: false })) return undefined;
    const parent = realPath(dirname(path));
    return parent && join(parent, basename(path));
  }
}

/** A folder that no path may leave. Every file that the server touches is named through one. */
export class GameFolder {
  /** It must be a real path. */
  constructor(readonly root: string) {}

  /** Where a path really leads. Throws if that is outside, by `..` or by a symbolic link. */
  locate(path: string): string {
    const real = this.find(path);
    if (!real) throw new OutsideError(`${path} leads outside ${this.root}.`);
    return real;
  }

  /** The same, or undefined if it is outside. */
  find(path: string): string | undefined {
    const real = path.includes('\0') ? undefined : realPath(resolve(this.root, path));
    return real && isInside(this.root, real) ? real : undefined;
  }

  /** The entry itself, where it is a link, so that moving or removing it leaves its target alone. */
  entry(path: string): string {
    this.locate(path);
    return join(this.locate(dirname(path)), basename(path));
  }

  /** A path as the user knows it: from the root, with forward slashes. */
  name(path: string): string {
    return relative(this.root, path).replaceAll(sep, '/');
  }
}

/** Hidden entries and installed packages are neither listed nor watched. */
export const isSkipped = (name: string): boolean => name.startsWith('.') || name === 'node_modules';
