import { announce } from '../../../tools/announce.js';
import type { Tool } from '../../../tools/tool.js';
import { Tools } from '../../../tools/tools.js';
import type { Action } from './action.js';

/** A tool's button and shortcut. */
export function toolAction({ id, label, icon, shortcut }: Tool): Action {
  return {
    id: `tool.${id}`,
    label,
    icon,
    keys: shortcut ? [shortcut] : [],
    places: ['toolbar'],
    group: 'tools',
    when: ({ editor }) => editor.service(Tools).available.some((tool) => tool.id === id),
    checked: ({ editor }) => editor.service(Tools).active.id === id,
    run({ editor }) {
      editor.view.set({ tool: id });
      announce(editor, label);
    },
  };
}
