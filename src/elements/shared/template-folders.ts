import type { Editor } from '../../core/editor/editor.js';
import { dataOf } from '../../core/model/extension-data.js';
import type { NodeRecord } from '../../core/model/record.js';

/** A root template's folder is a path under this key. A folder lasts as long as it holds one. */
const KEY = 'folder';

/** Names apart by single slashes. The top is empty. */
export function cleanFolder(path: string): string {
  const names = path.split('/').map((name) => name.trim());
  return names.filter((name) => name).join('/');
}

export function folderOf(template: NodeRecord | undefined): string {
  const path = template?.parentId === null && dataOf(template, KEY);
  return typeof path === 'string' ? cleanFolder(path) : '';
}

export const parentFolder = (path: string): string => path.replace(/\/?[^/]*$/, '');
export const folderName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const isInFolder = (path: string, folder: string): boolean =>
  `${path}/`.startsWith(`${folder}/`);

export function setFolder(editor: Editor, template: string, path: string): void {
  editor.setData({ template }, KEY, cleanFolder(path) || undefined);
}

/** Gives a folder another path, with all that is in it. A folder that is there already takes it in. */
export function moveFolder(editor: Editor, from: string, to: string): void {
  editor.transact('move folder', () => {
    for (const template of [...editor.project.templates.children(null)]) {
      const path = folderOf(template);
      if (isInFolder(path, from)) setFolder(editor, template.id, to + path.slice(from.length));
    }
  });
}
