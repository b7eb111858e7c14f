import type { Editor } from '../../core/editor/editor.js';
import { announce } from '../../tools/announce.js';
import { Tools } from '../../tools/tools.js';
import type { Shortcuts } from './shortcuts.js';

/** The keys that switch to the tools on offer. */
export function toolShortcuts(editor: Editor): Shortcuts {
  const shortcuts: Record<string, () => void> = {};
  for (const { id, label, shortcut } of editor.service(Tools).available) {
    if (!shortcut) continue;
    shortcuts[shortcut] = () => {
      editor.view.set({ tool: id });
      announce(editor, label);
    };
  }
  return shortcuts;
}
