import { download } from '../shared/download.js';
import { causeOf } from './file-error.js';
import type { ProjectFile } from '../shared/files/project-file.js';
import { checkResponse, readText } from './read-text.js';

export interface SaveDetail {
  /** The file's text. */
  readonly text: string;
  /** For `editor.markSaved`, after `preventDefault` without `waitUntil`. */
  readonly revision: number;
  /**
   * Cancels the event, and counts the project as saved once `stored` resolves. If it rejects, or
   * gives a `Response` that is not ok, the user is told and the project stays unsaved.
   */
  waitUntil(stored: Promise<unknown>): void;
}

/** How a save ended: stored, not stored, or downloaded under a name. */
type Outcome = boolean | string;

/** Undefined when the page leaves the saving to us. */
function offer(file: ProjectFile, text: string, revision: number): Promise<Outcome> | undefined {
  const promises: Promise<unknown>[] = [];
  const waitUntil = (stored: Promise<unknown>): void => {
    if (!event.eventPhase)
      throw new Error('Call waitUntil before the save listener awaits anything.');
    event.preventDefault();
    promises.push(stored);
  };
  const event = new CustomEvent<SaveDetail>('save', {
    detail: { text, revision, waitUntil },
    bubbles: true,
    composed: true,
    cancelable: true,
  });
  file.element?.dispatchEvent(event);
  if (!event.defaultPrevented) return undefined;
  return Promise.all(promises).then((results) => {
    for (const result of results) if (result instanceof Response) checkResponse(result);
    return results.length > 0;
  });
}

/**
 * Hands the project to the page, writes it back to its file, or downloads it. Resolves to whether
 * it was stored. A failure is shown to the user.
 */
export async function save(file: ProjectFile): Promise<boolean> {
  const { editor, origin } = file;
  file.flush();
  if (file.isStandIn && !file.hasUnsavedEdits) {
    editor.notify({ key: 'load.notLoaded' }, 'error');
    return false;
  }
  const { text } = file;
  const { revision } = editor;
  const { handle, converted, name = file.defaultName ?? 'data.json' } = origin;
  const blob = (): Blob => new Blob([text], { type: 'application/json' });

  const downloadCopy = (): string => {
    let copy = name.replace(/.*\//, '');
    if (converted) copy = copy.replace(/(\.json)?$/, '-converted.json');
    download(blob(), copy);
    return copy;
  };
  const store = async (): Promise<Outcome> => {
    if (!handle || converted) return downloadCopy();
    const onDisk = await readText(await handle.getFile()).catch(() => undefined);
    if (onDisk !== origin.text) {
      const answer = await file.ask(
        'save.changed',
        { name },
        ['save.download'],
        ['save.overwrite', 'danger'],
      );
      if (answer !== 'save.overwrite') return !!answer && downloadCopy();
    }
    // The browser swaps the new file in only once all of it is written.
    await blob()
      .stream()
      .pipeTo(await handle.createWritable());
    origin.text = text;
    return true;
  };

  const offered = !file.protectsOriginal && !file.isStandIn && offer(file, text, revision);
  // Writes take turns, so that an older text never lands last.
  const stored = offered || Promise.allSettled([file.writing]).then(store);
  if (!offered) file.writing = stored;
  const outcome = await stored.catch((error: unknown): undefined => {
    // A copy is no stand-in for the save that failed, so the project stays unsaved.
    void file
      .ask('save.failed', { cause: causeOf(error) }, ['save.download', 'primary'])
      .then((answer) => answer && downloadCopy());
  });
  if (!outcome) return false;
  if (offered && !handle) origin.text = text;
  if (origin === file.origin) editor.markSaved(revision);
  editor.notify(
    outcome === true
      ? { key: 'save.saved' }
      : { key: 'save.downloaded', params: { name: outcome } },
  );
  return true;
}
