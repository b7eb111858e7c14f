import { html } from 'lit';
import { Tools } from '../../tools/tools.js';
import { openDialog } from '../shared/dialog.js';
import type { MenuItem } from '../shared/menu.js';
import { describeShortcut } from '../shared/shortcuts.js';
import type { StringKey } from '../strings/strings.js';
import type { CanvasView } from './canvas-view.js';
import { cameraCommands, overlayCommands, selectAllCommand } from './commands.js';

type Row = Pick<MenuItem, 'label' | 'shortcut'> & { readonly action?: 'click' | 'drag' };

export function openShortcutSheet(view: CanvasView): void {
  const { host, editor } = view;
  const row = (key: StringKey, shortcut: string, action?: Row['action']): Row => ({
    label: host.t(key),
    shortcut,
    action,
  });
  const tools = editor.service(Tools).available;
  const groups: [StringKey, Row[]][] = [
    ['toolbar.tools', tools.map((tool) => ({ ...tool, label: host.format({ key: tool.label }) }))],
    [
      'help.view',
      [row('help.pan', 'Space', 'drag'), ...cameraCommands(view), ...overlayCommands(view)],
    ],
    [
      'help.select',
      [
        row('help.add', 'Shift', 'click'),
        row('help.cycle', 'Alt', 'click'),
        row('help.marquee', '$mod', 'drag'),
        selectAllCommand(view),
        row('help.next', 'n'),
        row('help.previous', 'Shift+n'),
        row('help.child', 'Enter'),
        row('help.parent', 'Shift+Enter'),
        row('help.cancel', 'Escape'),
        row('action.locked', '$mod+Shift+l'),
        row('action.hidden', '$mod+Shift+h'),
      ],
    ],
  ];
  if (editor.editable) {
    groups.push([
      'help.edit',
      [
        row('help.nudge', '← ↑ ↓ →'),
        row('help.place', 'Enter'),
        row('viewport.pick', 'i'),
        row('help.fill', 'Shift', 'drag'),
        row('action.duplicate', 'Alt', 'drag'),
        row('action.duplicate', '$mod+d'),
        row('action.delete', 'Delete'),
        row('toolbar.undo', '$mod+z'),
        row('toolbar.redo', '$mod+Shift+z'),
        row('toolbar.save', '$mod+s'),
      ],
    ]);
  }
  const renderRow = ({ label, shortcut, action }: Row): unknown => {
    if (!shortcut) return undefined;
    const key = describeShortcut(shortcut, editor);
    return html`<p class="row">
      <span class="grow">${label}</span
      ><kbd>${action ? host.t(`help.${action}`, { key }) : key}</kbd>
    </p>`;
  };
  const sections = groups.map(
    ([title, rows]) =>
      html`<section>
        <h3>${host.t(title)}</h3>
        ${rows.map(renderRow)}
      </section>`,
  );
  const body = html`<div class="sheet">${sections}</div>`;
  void openDialog(host, { title: host.t('viewport.help'), body, wide: true });
}
