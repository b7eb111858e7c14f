import type { FileWithDirectoryAndFileHandle } from 'browser-fs-access';
import type { AssetProvider } from '../../core/assets/asset-library.js';
import type { Editor } from '../../core/editor/editor.js';
import { limits } from '../../core/limits.js';

export type PickedFile = FileWithDirectoryAndFileHandle;

const pathOf = (file: File): string => file.webkitRelativePath.normalize();
const folderOf = (file: File): string => pathOf(file).replace(/[^/]*$/, '');

/** The project files among all that a picked folder holds, the likeliest first. */
export async function findProjects(files: readonly PickedFile[]): Promise<PickedFile[]> {
  const found: PickedFile[] = [];
  for (const file of files) {
    const mayBeOne =
      file.name.endsWith('.json') &&
      !/.\/assets\//.test(pathOf(file)) &&
      file.size <= limits.textLength;
    // A damaged data.json counts, so that the user hears what is wrong with it.
    if (file.name === 'data.json' || (mayBeOne && /"scenes"\s*:\s*\[/.test(await file.text()))) {
      found.push(file);
    }
  }
  found.sort((a, b) => pathOf(a).length - pathOf(b).length);
  // A build holds a copy of the project, which the next build replaces.
  const sources = found.filter((file) => !/\/(dist|build)\//.test(pathOf(file)));
  return sources.length ? sources : found;
}

/** The assets of a project in a folder that the user picked. */
export class AssetFolder implements AssetProvider {
  readonly #editor: Editor;
  readonly #files = new Map<string, PickedFile>();
  readonly #urls = new Map<string, string>();
  /** The folder that holds `assets`, where the browser can write to it. */
  readonly #parent: FileSystemDirectoryHandle | undefined;

  /** Takes `assets` beside the project, or else the nearest one, or else the project's folder. */
  constructor(editor: Editor, project: PickedFile, files: readonly PickedFile[]) {
    const home = folderOf(project);
    const beside = `${home}assets/`;
    const paths = files.map(pathOf);
    const roots = paths.flatMap((path) => /^.*?\/assets\//.exec(path)?.[0] ?? []);
    const root = paths.some((path) => path.startsWith(beside))
      ? beside
      : (roots.sort((a, b) => a.length - b.length)[0] ??
        (paths.some((path) => path.startsWith(home) && !path.endsWith('.json')) ? home : beside));
    for (const file of files) {
      if (pathOf(file).startsWith(root)) this.#files.set(pathOf(file).slice(root.length), file);
    }
    this.#editor = editor;
    this.#parent = root === beside ? project.directoryHandle : undefined;
  }

  resolve(path: string): string | undefined {
    const file = this.#files.get(path.normalize());
    if (file && !this.#urls.has(path)) this.#urls.set(path, URL.createObjectURL(file));
    return this.#urls.get(path);
  }

  list(): string[] {
    return [...this.#files.keys()].sort();
  }

  /** Never replaces a file: a name that is taken gets a number. */
  async upload(file: File): Promise<string> {
    const folder = await this.#parent?.getDirectoryHandle('assets', { create: true });
    const isTaken = async (name: string): Promise<unknown> =>
      this.#files.has(name) || folder?.getFileHandle(name).catch(() => false);
    const name = file.name.normalize();
    let path = name;
    for (let count = 2; await isTaken(path); count++) {
      path = name.replace(/(\.[^.]*)?$/, `-${count}$1`);
    }
    if (folder) {
      const handle = await folder.getFileHandle(path, { create: true });
      await file.stream().pipeTo(await handle.createWritable());
    } else {
      this.#editor.notify({ key: 'open.copyAsset', params: { path } }, 'error');
    }
    this.#files.set(path, file);
    return path;
  }

  close(): void {
    for (const url of this.#urls.values()) URL.revokeObjectURL(url);
    this.#urls.clear();
  }
}
