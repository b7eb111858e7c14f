import type { Action, Editor, Importer } from '../../../classes.js';
import { chooseFiles, isMap, MAP_ENDINGS } from './file-kinds.js';
import { refusal } from './strings.js';

/** The reader and the conversion are loaded with the first map. */
const flow = (): Promise<typeof import('./import-flow.js')> => import('./import-flow.js');

/** A map brings scenes, templates and files, which an author with any limit may not add. */
export function mayImport({ readonly, view }: Editor): boolean {
  return !readonly && !Object.values(view.state.allowed).some(Boolean);
}

export const mapImporter: Importer = {
  id: 'tiled',
  accept: MAP_ENDINGS,
  recognizes: isMap,
  read(file, { editor, files, signal }) {
    if (!mayImport(editor)) throw refusal('tiled.notAllowed');
    return { run: async () => (await flow()).importFile(editor, file, files, signal) };
  },
};

export const importAction: Action = {
  id: 'tiled.import',
  label: 'tiled.import',
  places: ['file-menu'],
  group: 'exchange',
  when: ({ editor }) => mayImport(editor),
  enabled: ({ editor }) => editor.editable,
  async run({ editor, destination }) {
    const files = await chooseFiles().catch((error: DOMException) => {
      if (error.name !== 'AbortError') throw error;
    });
    if (!files) return;
    if (!(await Promise.all(files.map(isMap))).includes(true)) throw refusal('tiled.noMap');
    editor.request({ action: 'import', files, destination });
  },
};
