import type { Editor } from '../../core/index.js';
import { kindOf, nameOf } from './kinds.js';
import { refusal } from './strings.js';
import { toPng } from './to-png.js';

/** Stores the files, with images as PNG, and returns their paths. One of no known kind stops all. */
export async function addFiles(
  editor: Editor,
  files: readonly File[],
  folder?: string,
): Promise<string[]> {
  const { project } = editor;
  const ready: File[] = [];
  for (const file of files) {
    const kind = kindOf(file.name);
    if (!kind) throw refusal('art.notAsset', { name: file.name });
    ready.push(kind === 'image' ? (await toPng(file)).file : file);
  }
  const paths: string[] = [];
  for (const file of ready) {
    if (editor.project === project) paths.push(await editor.assets.upload(file, folder));
  }
  const [first] = paths;
  if (first)
    editor.notify({ key: 'art.added', params: { count: paths.length, name: nameOf(first) } });
  return paths;
}
