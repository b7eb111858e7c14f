import type { AssetProvider } from '../../../core/assets/asset-library.js';
import { listEntries, type Entry, type Folder } from './folder.js';

const isSameVersion = (a: File | undefined, b: File | undefined): boolean =>
  a?.lastModified === b?.lastModified && a?.size === b?.size;

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The assets of a project in a folder that the user picked. */
export class AssetFolder implements AssetProvider {
  /** The picked folder, where the browser lets us read it again and write to it. */
  readonly handle: FileSystemDirectoryHandle | undefined;
  /** A snapshot has neither, so the files that are added to it stay in the page. */
  readonly write: AssetProvider['write'];
  readonly remove: AssetProvider['remove'];
  readonly #path: string;
  readonly #urls = new Map<string, string>();
  #files: Map<string, File>;

  /** `path` is how the paths of the entries that are assets start. */
  constructor(folder: Folder, path: string) {
    this.handle = folder.handle;
    this.#path = path;
    this.#files = this.#assetsAmong(folder.entries);
    if (!this.handle) return;
    this.write = (assetPath, file) => this.#write(assetPath, file);
    this.remove = (assetPath) => this.#remove(assetPath);
  }

  resolve(stored: string): string | undefined {
    const path = stored.normalize();
    const file = this.#files.get(path);
    if (file && !this.#urls.has(path)) this.#urls.set(path, URL.createObjectURL(file));
    return this.#urls.get(path);
  }

  list(): string[] {
    return [...this.#files.keys()].sort();
  }

  /** Reads the folder again. A file that has changed gets a new URL, and the others keep theirs. */
  async refresh(): Promise<void> {
    const directory = await this.#directory('', false).catch(() => undefined);
    if (!directory) return;
    const files = this.#assetsAmong(await listEntries(directory, this.#path));
    for (const path of this.#urls.keys()) {
      if (!isSameVersion(files.get(path), this.#files.get(path))) this.#revoke(path);
    }
    this.#files = files;
  }

  close(): void {
    for (const path of this.#urls.keys()) this.#revoke(path);
  }

  #assetsAmong(entries: readonly Entry[]): Map<string, File> {
    const assets = entries.filter(({ path }) => path.startsWith(this.#path));
    return new Map(assets.map(({ path, file }) => [path.slice(this.#path.length), file]));
  }

  async #write(path: string, file: Blob): Promise<void> {
    const directory = (await this.#directory(path, true))!;
    const handle = await directory.getFileHandle(nameOf(path), { create: true });
    await file.stream().pipeTo(await handle.createWritable());
    this.#files.set(path, await handle.getFile());
    this.#revoke(path);
  }

  async #remove(path: string): Promise<void> {
    await (await this.#directory(path, false))!.removeEntry(nameOf(path));
    this.#files.delete(path);
    this.#revoke(path);
  }

  /** The directory that holds an asset. */
  async #directory(path: string, create: boolean): Promise<FileSystemDirectoryHandle | undefined> {
    let directory = this.handle;
    // The first name is the picked folder's own, and the last is the file's.
    for (const name of (this.#path + path).split('/').slice(1, -1)) {
      directory = await directory?.getDirectoryHandle(name, { create });
    }
    return directory;
  }

  #revoke(path: string): void {
    const url = this.#urls.get(path);
    if (url) URL.revokeObjectURL(url);
    this.#urls.delete(path);
  }
}
