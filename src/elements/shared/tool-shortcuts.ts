import type { Editor } from '../../core/editor/editor.js';
import { Tools } from '../../tools/tools.js';
import type { Shortcuts } from './shortcuts.js';

/** The keys that switch to the tools on offer. */
export function toolShortcuts(editor: Editor): Shortcuts {
  const shortcuts: Record<string, () => void> = {};
  for (const { id, label, shortcut } of editor.service(Tools).available) {
    if (!shortcut) continue;
    shortcuts[shortcut] = () => {
      editor.view.set({ tool: id });
      editor.notify({ key: label }, 'announcement');
    };
  }
  return shortcuts;
}
