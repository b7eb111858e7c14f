import type { Editor } from '../../core/editor/editor.js';
import { Opening } from './opening.js';
import { ProjectFile } from './project-file.js';
import { Saving } from './saving.js';

/** Does what panels ask of the editor as a whole. `screen` is what goes full screen. */
export function serveRequests(editor: Editor, screen: Element): void {
  const opening = editor.service(Opening);
  const actions: Record<string, () => Promise<unknown>> = {
    save: () => editor.service(Saving).save(),
    open: () => opening.openFile(),
    'open-folder': () => opening.openFolder(),
    new: () => opening.create(),
    fullscreen: async () => {
      if (screen.matches(':fullscreen')) await document.exitFullscreen();
      else if (document.fullscreenEnabled) await screen.requestFullscreen();
      else editor.notify({ key: 'editor.noFullscreen' }, 'error');
    },
  };
  const file = editor.service(ProjectFile);
  editor.subscribe((event) => {
    const action = event.type === 'request' && actions[event.action];
    // Events wait their turn, so a flush asked for in this listener would come too late.
    if (action) queueMicrotask(() => void (file.host ? file.host.attempt(action) : action()));
  });
}

/** Has the browser ask before the page is left with unsaved work, until `signal` aborts. */
export function guardUnload(editor: Editor, signal?: AbortSignal): void {
  const file = editor.service(ProjectFile);
  addEventListener(
    'beforeunload',
    (event) => {
      if (file.host && file.wouldLoseWork()) event.preventDefault();
    },
    { signal },
  );
}
