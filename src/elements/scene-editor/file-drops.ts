import { dropPlace, type DropPlace } from '../shared/drop-place.js';
import type { EditorElement } from '../shared/editor-element.js';
import { readFolder } from '../shared/files/folder.js';
import type { Opener } from '../shared/files/opener.js';

/** What the File System Access API adds, in the browsers that have it. */
interface HandleItem extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemFileHandle | FileSystemDirectoryHandle | null>;
}

async function openDropped(
  opener: Opener,
  event: DragEvent,
  place: DropPlace | undefined,
): Promise<boolean> {
  // A drop's items can be read only while its event runs.
  const items: HandleItem[] = [...event.dataTransfer!.items].filter(({ kind }) => kind === 'file');
  const files = items.map((item) => item.getAsFile()!);
  const handles = await Promise.all(items.map((item) => item.getAsFileSystemHandle?.()));
  const directory = handles.find((handle) => handle?.kind === 'directory');
  if (directory) return opener.openFolder(readFolder(directory));
  const entries = files.map((file, index) => {
    const handle = handles[index];
    return {
      path: file.name.normalize(),
      file,
      handle: handle?.kind === 'file' ? handle : undefined,
    };
  });
  return opener.openFiles(entries, place);
}

/** Opens the files that are dropped on the element's panels. The page's own children keep theirs. */
export function acceptDrops(host: EditorElement, opener: Opener): void {
  const isPanel = (node: EventTarget): boolean =>
    node !== host && (node as Partial<EditorElement>).editor === host.editor;
  const accepts = (event: DragEvent): boolean =>
    !event.defaultPrevented &&
    !host.editor.readonly &&
    !!event.dataTransfer?.types.includes('Files') &&
    event.composedPath().some(isPanel);

  host.addEventListener('dragover', (event) => {
    if (!accepts(event)) return;
    event.preventDefault();
    event.dataTransfer!.dropEffect = 'copy';
  });
  host.addEventListener('drop', (event) => {
    if (!accepts(event)) return;
    event.preventDefault();
    void host.attempt(() => openDropped(opener, event, dropPlace(host.editor, event)));
  });
}
