import type { Hint } from '../shared/actions/action.js';
import type { StringKey } from '../strings/strings.js';

function hint(label: StringKey, keys: string[], when?: Hint['when']): Hint {
  return { id: label, label, keys, group: 'explorer', when };
}

/** What the pointer and a tree's own keys do in the explorer. */
export const explorerHints: readonly Hint[] = [
  hint('help.rowWalk', ['← ↑ ↓ →']),
  hint('help.rowRange', ['Shift+click']),
  hint('help.rowToggle', ['$mod+click', 'Space']),
  hint('help.rowOpen', ['Enter']),
  hint('help.rowUnfold', ['*']),
  hint('help.rowRename', ['Double-click'], (editor) => editor.editable),
  hint('help.rowMove', ['Drag'], (editor) => editor.editable),
  hint('help.rowMenu', ['Shift+F10', 'Long press']),
];
