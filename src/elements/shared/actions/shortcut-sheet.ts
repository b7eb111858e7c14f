import { html } from 'lit';
import type { Editor } from '../../../core/editor/editor.js';
import { Tools } from '../../../tools/tools.js';
import { Strings } from '../../strings/strings.js';
import { openDialog } from '../dialog.js';
import { describeShortcut } from '../shortcuts.js';
import type { Action, ActionContext, Hint } from './action.js';
import { Actions } from './actions.js';
import { inGroups } from './groups.js';

/** Small groups share a section. */
const SECTIONS: Readonly<Record<string, string>> = {
  add: 'edit',
  clipboard: 'edit',
  template: 'edit',
  history: 'edit',
  delete: 'edit',
  arrange: 'explorer',
  group: 'edit',
  align: 'transform',
  distribute: 'transform',
  flip: 'transform',
  mark: 'select',
  release: 'select',
  zoom: 'view',
  export: 'file',
  window: 'view',
};

const EDITING_GROUPS = [
  'add',
  'edit',
  'template',
  'arrange',
  'group',
  'align',
  'distribute',
  'flip',
  'history',
  'delete',
];

/** It also lists what needs a selection, so it goes by what the editor allows and not by `when`. */
function isListed(editor: Editor, { id, group, edits }: Action): boolean {
  if (id.startsWith('tool.')) {
    return editor.service(Tools).available.some((tool) => id === `tool.${tool.id}`);
  }
  const isEditing = edits ?? (EDITING_GROUPS.includes(group ?? '') || id.startsWith('resize-'));
  return editor.editable || !(isEditing || id === 'cut' || id === 'paste');
}

function linesOf(editor: Editor): Hint[] {
  const actions = editor.service(Actions);
  const keyed = actions.all
    .filter((action) => isListed(editor, action))
    .map((action): Hint => {
      const { id, label, group } = action;
      return { id, label, group, keys: actions.keysOf(action).slice(0, 1) };
    });
  const hints = [...editor.registry('hints').items.values()].filter(
    (hint) => hint.when?.(editor) ?? true,
  );
  // A scene and an actor are deleted by two actions that read the same.
  const distinct = new Map(
    [...keyed, ...hints].map((line) => [JSON.stringify([line.label, line.keys]), line]),
  );
  return [...distinct.values()]
    .filter(({ keys }) => keys.length)
    .map((line) => ({ ...line, group: SECTIONS[line.group ?? ''] ?? line.group }));
}

/** Lists the keys that actions have now, and the gestures. */
export async function openShortcutSheet({ editor, panel }: ActionContext): Promise<void> {
  const titleOf = (group = 'other'): string =>
    editor.service(Strings).find(group === 'tools' ? 'toolbar.tools' : `help.${group}`) ??
    panel.format({ key: group });
  const renderLine = ({ label, keys }: Hint): unknown =>
    html`<p class="row">
      <span class="grow">${panel.format({ key: label })}</span>
      <span class="keys"
        >${keys.map((each) => html`<kbd>${describeShortcut(each, editor)}</kbd>`)}</span
      >
    </p>`;
  const sections = inGroups(linesOf(editor)).map(
    ([group, lines]) =>
      html`<section>
        <h3>${titleOf(group)}</h3>
        ${lines.map(renderLine)}
      </section>`,
  );
  const body = html`<div class="shortcut-sheet">${sections}</div>`;
  await openDialog(panel, { title: panel.t('viewport.help'), body, wide: true });
}
