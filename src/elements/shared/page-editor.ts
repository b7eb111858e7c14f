import { Editor } from '../../core/editor/editor.js';
import { ProjectFile } from './files/project-file.js';
import { guardUnload, serveRequests } from '../scene-editor/requests.js';

let shared: Editor | undefined;
let waiting: Editor | undefined;

/** The editor that panels share when they have no `for` and no `<scene-editor>` around them. */
export function pageEditor(): Editor {
  if (!shared) {
    shared = new Editor();
    const file = shared.service(ProjectFile);
    serveRequests(file);
    guardUnload(file);
  }
  return shared;
}

/** An empty, read-only stand-in for a panel whose editor has not arrived. */
export function waitingEditor(): Editor {
  if (!waiting) {
    waiting = new Editor();
    waiting.readonly = true;
  }
  return waiting;
}
