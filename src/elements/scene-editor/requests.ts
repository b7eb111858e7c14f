import { openFile, openFolder, openNew } from './opening.js';
import type { ProjectFile } from '../shared/files/project-file.js';
import { save } from './saving.js';

async function toggleFullscreen({ editor, element }: ProjectFile): Promise<void> {
  const screen = element ?? document.documentElement;
  if (screen.matches(':fullscreen')) await document.exitFullscreen();
  else if (document.fullscreenEnabled) await screen.requestFullscreen();
  else editor.notify({ key: 'editor.noFullscreen' }, 'error');
}

const ACTIONS: Record<string, (file: ProjectFile) => Promise<unknown>> = {
  save,
  open: openFile,
  'open-folder': openFolder,
  new: openNew,
  fullscreen: toggleFullscreen,
};

/** Does what panels ask of the editor as a whole. */
export function serveRequests(file: ProjectFile): void {
  file.editor.subscribe((event) => {
    const action = event.type === 'request' && ACTIONS[event.action];
    if (!action) return;
    const run = (): unknown => action(file);
    // Events wait their turn, so a flush asked for in this listener would come too late.
    queueMicrotask(() => (file.host ? file.host.attempt(run) : run()));
  });
}

/** Has the browser ask before the page is left with unsaved work, until `signal` aborts. */
export function guardUnload(file: ProjectFile, signal?: AbortSignal): void {
  addEventListener(
    'beforeunload',
    (event) => {
      if (file.host && file.wouldLoseWork()) event.preventDefault();
    },
    { signal },
  );
}
