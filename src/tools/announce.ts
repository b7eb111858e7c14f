import type { Editor } from '../core/editor/editor.js';
import type { MessageParams } from '../core/messages/format.js';

/** Tells screen readers. `key` is of the string table. */
export function announce(editor: Editor, key: string, params?: MessageParams): void {
  editor.notify({ key, params }, 'announcement');
}
