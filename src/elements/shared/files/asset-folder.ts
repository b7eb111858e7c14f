import type { AssetProvider } from '../../../core/assets/asset-library.js';
import type { Editor } from '../../../core/editor/editor.js';
import { listEntries, type Entry, type Folder } from './folder.js';

const isSameVersion = (a: File | undefined, b: File | undefined): boolean =>
  a?.lastModified === b?.lastModified && a?.size === b?.size;

/** The assets of a project in a folder that the user picked. */
export class AssetFolder implements AssetProvider {
  /** The picked folder, where the browser lets us read it again and write to it. */
  readonly handle: FileSystemDirectoryHandle | undefined;
  readonly #editor: Editor;
  readonly #path: string;
  readonly #urls = new Map<string, string>();
  #files: Map<string, File>;

  /** `path` is how the paths of the entries that are assets start. */
  constructor(editor: Editor, folder: Folder, path: string) {
    this.handle = folder.handle;
    this.#editor = editor;
    this.#path = path;
    this.#files = this.#assetsAmong(folder.entries);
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
    const directory = await this.#directory(false).catch(() => undefined);
    if (!directory) return;
    const files = this.#assetsAmong(await listEntries(directory, this.#path));
    for (const path of this.#urls.keys()) {
      if (!isSameVersion(files.get(path), this.#files.get(path))) this.#revoke(path);
    }
    this.#files = files;
  }

  /** Never replaces a file: a name that is taken gets a number. */
  async upload(file: File): Promise<string> {
    const directory = await this.#directory(true);
    const isTaken = async (name: string): Promise<unknown> =>
      this.#files.has(name) || directory?.getFileHandle(name).catch(() => false);
    const name = file.name.normalize();
    let path = name;
    for (let count = 2; await isTaken(path); count++) {
      path = name.replace(/(\.[^.]*)?$/, `-${count}$1`);
    }
    if (directory) {
      const handle = await directory.getFileHandle(path, { create: true });
      await file.stream().pipeTo(await handle.createWritable());
    } else {
      this.#editor.notify({ key: 'open.copyAsset', params: { path } }, 'error');
    }
    this.#files.set(path, file);
    return path;
  }

  close(): void {
    for (const path of this.#urls.keys()) this.#revoke(path);
  }

  #assetsAmong(entries: readonly Entry[]): Map<string, File> {
    const assets = entries.filter(({ path }) => path.startsWith(this.#path));
    return new Map(assets.map(({ path, file }) => [path.slice(this.#path.length), file]));
  }

  async #directory(create: boolean): Promise<FileSystemDirectoryHandle | undefined> {
    let directory = this.handle;
    // The path starts with the picked folder's own name, and ends with a slash.
    for (const name of this.#path.split('/').slice(1, -1)) {
      directory = await directory?.getDirectoryHandle(name, { create });
    }
    return directory;
  }

  #revoke(path: string): void {
    URL.revokeObjectURL(this.#urls.get(path)!);
    this.#urls.delete(path);
  }
}
