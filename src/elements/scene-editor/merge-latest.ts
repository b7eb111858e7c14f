import { FileError } from '../shared/files/file-error.js';
import { isStandIn } from '../shared/files/file-state.js';
import { mergeStored, readProjectText } from '../shared/files/merging.js';
import type { ProjectFile } from '../shared/files/project-file.js';
import type { ServerCopy } from './server-copy.js';

const RETRY_MS = 200;

const isBusy = ({ editor, state }: ProjectFile): boolean =>
  !!editor.view.state.live || editor.inGesture || state.save !== 'idle' || isStandIn(state);

/** Merges what `src` gives now into the page's project, once that disturbs no drag, game or save. */
export async function mergeLatest(file: ProjectFile, server: ServerCopy): Promise<void> {
  const { origin } = await file.settled();
  if (origin.kind !== 'page' || origin.isConverted) return;
  const latest = await server.latest();
  if (!latest) return;
  if (isBusy(file) || file.state.origin !== origin) {
    // By then the answer may be older than a save of our own, and merging it would undo that.
    do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    while (isBusy(file));
    return mergeLatest(file, server);
  }
  if (mergeStored(file, latest.text) !== 'refused') return server.adopt(latest);
  // This throws the cause, if the text is at fault.
  readProjectText(latest.text);
  throw new FileError('load.notMerged');
}
