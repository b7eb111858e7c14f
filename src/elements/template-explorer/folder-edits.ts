import { idOf } from '../../core/model/target.js';
import { pick, type Choice } from '../shared/picker.js';
import type { Anchor } from '../shared/popup.js';
import { cleanFolder, folderOf, setFolder } from '../shared/template-folders.js';
import type { TemplateForest } from './template-forest.js';
import type { TreeState } from './tree-state.js';

/** Asks for a folder, old or new, and puts the selected templates' roots in it. */
export async function chooseFolder(state: TreeState, anchor: Anchor): Promise<void> {
  const { editor, panel } = state;
  const { templates } = editor.project;
  const roots = editor.selection.targets.map((target) =>
    templates.rootOf(templates.get(idOf(target))!),
  );
  const { folders } = state.forest as TemplateForest;
  const top = {
    value: '',
    label: panel.t('explorer.noFolder'),
    detail: panel.t('explorer.typeFolder'),
  };
  const folder = await pick(panel, anchor, {
    label: panel.t('explorer.toFolder'),
    choices: [top, ...folders.map((value) => ({ value, label: value }))],
    current: folderOf(roots[0]),
    typed(text): Choice<string> | undefined {
      const name = cleanFolder(text);
      return name ? { value: name, label: panel.t('explorer.newFolder', { name }) } : undefined;
    },
  });
  if (folder === undefined) return;
  editor.transact('move', () => roots.forEach(({ id }) => setFolder(editor, id, folder)));
  state.reveal({ tree: null, id: roots[0]!.id });
}
