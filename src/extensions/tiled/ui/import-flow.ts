import { directoryOpen } from 'browser-fs-access';
import type { Editor } from '../../../classes.js';
import { FilePool } from '../import/file-pool.js';
import { importMap, loadMap, mapScenes, type LoadedMap } from '../model/index.js';
import { askForFiles, askWhichScene, showReport, withProgress } from './dialogs.js';
import { chooseFiles } from './file-kinds.js';

const bytesOf = async (file: Blob): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

async function measure(bytes: Uint8Array): Promise<{ width: number; height: number }> {
  const bitmap = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  const { width, height } = bitmap;
  bitmap.close();
  return { width, height };
}

/** None when the user cancels. */
async function pick(what: 'files' | 'folder'): Promise<File[]> {
  const skipDirectory = ({ name }: { name: string }): boolean => /^(\.|node_modules$)/.test(name);
  try {
    if (what === 'files') return await chooseFiles();
    const found = await directoryOpen({ recursive: true, skipDirectory });
    return found.filter((entry) => entry instanceof File);
  } catch (error) {
    if ((error as Error).name === 'AbortError') return [];
    throw error;
  }
}

/** Asks for missing files until there are none. Undefined when the user gives up. */
async function loadWithHelp(
  editor: Editor,
  file: File,
  others: readonly File[],
  signal: AbortSignal,
): Promise<LoadedMap | undefined> {
  const { name } = file;
  const source = await bytesOf(file);
  const pool = new FilePool<File>();
  const readFile = async (path: string): Promise<Uint8Array | undefined> => {
    const found = pool.find(path);
    return found && bytesOf(found);
  };
  for (let supplied = others; ;) {
    for (const each of supplied) pool.add(each.webkitRelativePath || each.name, each);
    const loaded = await withProgress(
      editor,
      { key: 'tiled.reading', params: { name } },
      (options) => loadMap(source, { name, readFile, measure, ...options }),
      signal,
    );
    const answer = loaded.missing.length ? await askForFiles(editor, loaded) : 'without';
    if (!answer || answer === 'without') return answer && loaded;
    supplied = await pick(answer);
  }
}

/** Takes the user through importing one map. `others` are the files that came with it. */
export async function importFile(
  editor: Editor,
  file: File,
  others: readonly File[],
  signal: AbortSignal,
): Promise<void> {
  const loaded = await loadWithHelp(editor, file, others, signal);
  if (!loaded) return;
  const { name } = loaded;
  const earlier = mapScenes(editor.project).filter((scene) => scene.name === name);
  const choice = earlier.length ? await askWhichScene(editor, name, earlier) : { scene: undefined };
  if (!choice) return;
  const imported = await withProgress(
    editor,
    { key: 'tiled.importing', params: { name } },
    (options) => importMap(editor, loaded, { ...choice, ...options }),
    signal,
  );
  editor.showScene(imported.sceneId);
  await showReport(editor, imported, choice.scene !== undefined);
}
