import { assetKey } from './asset-path.js';

interface Held {
  readonly file: Blob;
  url?: string;
  isSaved: boolean;
}

/**
 * Asset files that are in the page alone, because nothing could store them or has yet. They cover
 * the files of the same path, and belong to the open project.
 */
export class HeldFiles {
  readonly #held = new Map<string, Held>();
  readonly #changed: (paths: readonly string[]) => void;

  constructor(changed: (paths: readonly string[]) => void) {
    this.#changed = changed;
  }

  get size(): number {
    return this.#held.size;
  }

  /** A snapshot, by path. */
  get files(): Map<string, Blob> {
    return new Map(Array.from(this.#held, ([path, { file }]) => [path, file]));
  }

  /** The paths of those that would be lost with the page. */
  get unsaved(): string[] {
    return [...this.#held].filter(([, { isSaved }]) => !isSaved).map(([path]) => path);
  }

  get(path: string): Blob | undefined {
    return this.#held.get(assetKey(path))?.file;
  }

  url(path: string): string | undefined {
    const held = this.#held.get(assetKey(path));
    return held && (held.url ??= URL.createObjectURL(held.file));
  }

  /** Holds each file, or lets go of the one at a path whose value is undefined. */
  set(files: Iterable<readonly [string, Blob | undefined]>): void {
    const paths: string[] = [];
    for (const [given, file] of files) {
      const path = assetKey(given);
      const old = this.#held.get(path);
      if (old?.file === file) continue;
      if (old?.url) URL.revokeObjectURL(old.url);
      if (file) this.#held.set(path, { file, isSaved: false });
      else this.#held.delete(path);
      paths.push(path);
    }
    if (paths.length) this.#changed(paths);
  }

  clear(): void {
    this.set(Array.from(this.#held.keys(), (path) => [path, undefined]));
  }

  /** Notes that the user has a copy of these, by default of all. They stay held. */
  markSaved(files: ReadonlyMap<string, Blob> = this.files): void {
    if (!this.unsaved.length) return;
    for (const [path, held] of this.#held) held.isSaved ||= files.get(path) === held.file;
    this.#changed([]);
  }
}
