import { Editor } from '../../core/editor/editor.js';

let shared: Editor | undefined;
let waiting: Editor | undefined;

/** The editor that panels share when they have no `for` and no `<scene-editor>` around them. */
export function pageEditor(): Editor {
  return (shared ??= new Editor());
}

/** An empty, read-only stand-in for a panel whose editor has not arrived. */
export function waitingEditor(): Editor {
  if (!waiting) {
    waiting = new Editor();
    waiting.readonly = true;
  }
  return waiting;
}
