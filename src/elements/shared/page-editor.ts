import { Editor } from '../../core/editor/editor.js';
import { defaultExtensions } from './default-extensions.js';
import { Opener } from './files/opener.js';
import { ProjectFile } from './files/project-file.js';
import { RecentFolders } from './files/recent-folders.js';
import { followWindow, serveRequests } from './files/requests.js';
import { Saver } from './files/saver.js';
import { rememberView } from './memory/remember-view.js';

let shared: Editor | undefined;
let waiting: Editor | undefined;

/** The editor that panels share when they have no `for` and no `<scene-editor>` around them. */
export function pageEditor(): Editor {
  if (!shared) {
    shared = new Editor();
    const file = shared.service(ProjectFile);
    const saver = new Saver(file);
    const opener = new Opener(file, saver);
    serveRequests(shared, saver, opener, document.documentElement);
    followWindow(shared, opener);
    rememberView(shared);
    new RecentFolders(file, opener).load();
    for (const extension of defaultExtensions) shared.use(extension);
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
