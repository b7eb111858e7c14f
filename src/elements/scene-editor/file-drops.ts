import type { Point } from '../../core/resolve/matrix.js';
import type { EditorElement } from '../shared/editor-element.js';
import { readFolder } from '../shared/files/folder.js';
import type { Opener } from '../shared/files/opener.js';

/** What the File System Access API adds, in the browsers that have it. */
interface HandleItem extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemFileHandle | FileSystemDirectoryHandle | null>;
}

/** Where in the world a drop was, if it was on a viewport. */
function worldPoint(event: DragEvent): Point | undefined {
  const viewport = event
    .composedPath()
    .find(
      (node): node is HTMLElementTagNameMap['scene-viewport'] =>
        (node as Element).localName === 'scene-viewport',
    );
  if (!viewport) return undefined;
  const { x, y, zoom } = viewport.camera;
  const box = viewport.getBoundingClientRect();
  const scale = (zoom * box.width) / viewport.offsetWidth;
  return {
    x: x + (event.clientX - box.left - box.width / 2) / scale,
    y: y + (event.clientY - box.top - box.height / 2) / scale,
  };
}

async function openDropped(opener: Opener, event: DragEvent): Promise<boolean> {
  // A drop's items can be read only while its event runs.
  const point = worldPoint(event);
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
  return opener.openFiles(entries, point);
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
    void host.attempt(() => openDropped(opener, event));
  });
}
