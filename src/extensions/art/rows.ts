import { folderOf } from './kinds.js';

/** A folder of more files than this starts folded, as one of cut tiles should. */
const OPEN_UP_TO = 40;

export type Row =
  | { readonly type: 'file'; readonly path: string }
  | {
      readonly type: 'folder';
      readonly path: string;
      readonly count: number;
      readonly isOpen: boolean;
    };

/** The files at the top, then a heading for each folder. `isOpen` is undefined where nobody has said. */
export function rowsOf(
  paths: readonly string[],
  isOpen: (folder: string) => boolean | undefined,
): Row[] {
  const folders = new Map<string, Row[]>();
  for (const path of paths) {
    const folder = folderOf(path);
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)!.push({ type: 'file', path });
  }
  return [...folders].flatMap(([path, files]): Row[] => {
    if (!path) return files;
    const count = files.length;
    const heading = {
      type: 'folder',
      path,
      count,
      isOpen: isOpen(path) ?? count <= OPEN_UP_TO,
    } as const;
    return heading.isOpen ? [heading, ...files] : [heading];
  });
}
