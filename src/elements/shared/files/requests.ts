import type { Editor } from '../../../core/editor/editor.js';
import type { EditorRequest } from '../../../core/editor/events.js';
import { ConnectedHosts } from '../connected-hosts.js';
import { ViewMemory } from '../memory/view-memory.js';
import type { Opener } from './opener.js';
import type { Saver } from './saver.js';

async function toggleFullscreen(editor: Editor, screen: Element): Promise<void> {
  if (screen.matches(':fullscreen')) await document.exitFullscreen();
  else if (document.fullscreenEnabled) await screen.requestFullscreen();
  else editor.notify({ key: 'editor.noFullscreen' }, 'error');
}

async function saveOrDiscard(editor: Editor, opener: Opener): Promise<void> {
  // An editor whose work is not worth keeping asks nothing, and so marks nothing.
  if (!(await opener.confirmLeaving())) return;
  editor.assets.held.markSaved();
  editor.markSaved();
}

/** Does what panels ask of the editor as a whole. `screen` is what goes full screen. */
export function serveRequests(editor: Editor, saver: Saver, opener: Opener, screen: Element): void {
  // Asking twice at once, as an effect that React runs twice does, shows one dialog.
  let asking: Promise<void> | undefined;
  const serverOf = (request: EditorRequest): (() => Promise<unknown>) | undefined => {
    switch (request.action) {
      case 'save':
        return () => saver.save();
      case 'open':
        return () => opener.pickFiles();
      case 'open-folder':
        return () => opener.pickFolder();
      case 'import':
        return () =>
          opener.openFiles(
            request.files.map((file) => ({ path: file.name, file })),
            request,
          );
      case 'new':
        return () => opener.openNew(request.project);
      case 'save-or-discard':
        return () => (asking ??= saveOrDiscard(editor, opener).finally(() => (asking = undefined)));
      case 'fullscreen':
        return () => toggleFullscreen(editor, screen);
      default:
        return undefined;
    }
  };
  editor.subscribe((event) => {
    const run = event.type === 'request' && serverOf(event);
    if (!run) return;
    // Events wait their turn, so a flush asked for in this listener would come too late.
    queueMicrotask(() => {
      const host = editor.service(ConnectedHosts).main;
      void (host ? host.attempt(run) : run());
    });
  });
}

/**
 * Until `signal` aborts, has the browser ask before the page is left with unsaved work, stores the
 * view then, and looks for changed assets when the user comes back from another program.
 */
export function followWindow(editor: Editor, opener: Opener, signal?: AbortSignal): void {
  const isOnPage = (): boolean => !!editor.service(ConnectedHosts).main;
  const onLeave = (event: Event): void => {
    if (isOnPage() && opener.wouldLoseWork()) event.preventDefault();
  };
  const onReturn = (): void => {
    // Those who only look repaint nothing, and a page may hold many viewers.
    if (isOnPage() && !editor.readonly) void editor.assets.refresh();
  };
  addEventListener('beforeunload', onLeave, { signal });
  addEventListener('pagehide', () => editor.service(ViewMemory).flush(), { signal });
  addEventListener('focus', onReturn, { signal });
}
