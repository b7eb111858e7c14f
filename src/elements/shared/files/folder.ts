import { directoryOpen, supported } from 'browser-fs-access';
import { limits } from '../../../core/limits.js';
import { ProjectError } from '../../../core/project-error.js';

/** A file that the user chose, alone or with its folder. */
export interface Entry {
  /** In a folder, it starts with that folder's name. */
  readonly path: string;
  readonly file: File;
  /** Only where the browser can write back to it. */
  readonly handle?: FileSystemFileHandle;
}

export interface Folder {
  readonly entries: readonly Entry[];
  /** Without one, `entries` are a snapshot that can be neither renewed nor added to. */
  readonly handle?: FileSystemDirectoryHandle;
}

/** What the File System Access API has, and TypeScript's DOM types lack. */
interface PickerWindow {
  showDirectoryPicker(): Promise<FileSystemDirectoryHandle>;
}
interface GuardedHandle {
  requestPermission(): Promise<PermissionState>;
}

const ASSET_FILE = /\.(png|jpe?g|gif|webp|svg|mp3|wav|ogg|fnt)$/i;

const isSkipped = ({ name }: { name: string }): boolean => /^(\.|node_modules$)/.test(name);

/** All files under a directory, with `prefix` before each path. */
export async function listEntries(
  directory: FileSystemDirectoryHandle,
  prefix: string,
): Promise<Entry[]> {
  const read = async (
    handle: FileSystemDirectoryHandle | FileSystemFileHandle,
  ): Promise<Entry[]> => {
    const path = prefix + handle.name.normalize();
    if (handle.kind === 'file') return [{ path, file: await handle.getFile(), handle }];
    return isSkipped(handle) ? [] : listEntries(handle, `${path}/`);
  };
  const handles = [];
  for await (const handle of directory.values()) handles.push(handle);
  return (await Promise.all(handles.map(read))).flat();
}

export async function readFolder(handle: FileSystemDirectoryHandle): Promise<Folder> {
  return { entries: await listEntries(handle, `${handle.name.normalize()}/`), handle };
}

/** Call it from a click. Rejects with an `AbortError` when the user cancels. */
export async function pickFolder(): Promise<Folder> {
  // The library's picker keeps the folder's own handle to itself.
  if (supported) return readFolder(await (window as unknown as PickerWindow).showDirectoryPicker());
  const files = await directoryOpen({ recursive: true, skipDirectory: isSkipped });
  return { entries: files.map((file) => ({ path: file.webkitRelativePath.normalize(), file })) };
}

/** Whether the user lets us use a handle from an earlier visit. Call it from a click. */
export async function mayUse(handle: FileSystemHandle): Promise<boolean> {
  return (await (handle as unknown as GuardedHandle).requestPermission()) === 'granted';
}

/** Never replaces a file, not even one that has appeared since the folder was read. */
export async function createFile(
  directory: FileSystemDirectoryHandle,
  file: File,
): Promise<FileSystemFileHandle> {
  const handle = await directory.getFileHandle(file.name, { create: true });
  if ((await handle.getFile()).size) throw new ProjectError('asset.taken', { path: file.name });
  await file.stream().pipeTo(await handle.createWritable());
  return handle;
}

/** The project files among all that a folder holds, the likeliest first. */
export async function findProjects({ entries }: Folder): Promise<Entry[]> {
  const found: Entry[] = [];
  for (const entry of entries) {
    const { file, path } = entry;
    const mayBeOne =
      file.name.endsWith('.json') && !/.\/assets\//.test(path) && file.size <= limits.textLength;
    // A damaged data.json counts, so that the user hears what is wrong with it.
    if (file.name === 'data.json' || (mayBeOne && /"scenes"\s*:\s*\[/.test(await file.text()))) {
      found.push(entry);
    }
  }
  found.sort((a, b) => a.path.length - b.path.length);
  // A build holds a copy of the project, which the next build replaces.
  const sources = found.filter(({ path }) => !/\/(dist|build)\//.test(path));
  return sources.length ? sources : found;
}

/** `assets/` beside the project, or else the nearest one, or else the project's own folder if it has art. */
export function findAssetsPath({ entries }: Folder, projectPath: string): string {
  const home = projectPath.replace(/[^/]*$/, '');
  const beside = `${home}assets/`;
  const paths = entries.map(({ path }) => path);
  if (paths.some((path) => path.startsWith(beside))) return beside;
  const [nearest] = paths
    .flatMap((path) => /^.*?\/assets\//.exec(path)?.[0] ?? [])
    .sort((a, b) => a.length - b.length);
  if (nearest) return nearest;
  return paths.some((path) => path.startsWith(home) && ASSET_FILE.test(path)) ? home : beside;
}
