import type { Editor } from '../../core/editor/editor.js';
import { openDialog } from '../shared/dialog.js';
import { causeOf } from './file-error.js';
import { ProjectFile, type Origin } from './project-file.js';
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

/** Hands the project to the page, writes it back to its file, or downloads it. */
export class Saving {
  /** The element that fires `save`. */
  target: HTMLElement | undefined;
  /** The name to download the page's own project under. */
  defaultName = 'data.json';
  readonly #file: ProjectFile;
  #writing: Promise<Outcome> | undefined;

  constructor(editor: Editor) {
    this.#file = editor.service(ProjectFile);
  }

  /** Resolves to whether the project was stored. A failure is shown to the user. */
  async save(): Promise<boolean> {
    const file = this.#file;
    const { editor, origin } = file;
    file.flush();
    if (file.isStandIn && !file.hasUnsavedEdits) {
      editor.notify({ key: 'load.notLoaded' }, 'error');
      return false;
    }
    const { text } = file;
    const { revision } = editor;
    const offered =
      file.protectsOriginal || file.isStandIn ? undefined : this.#offer(text, revision);
    // Writes take turns, so that an older text never lands last.
    const stored =
      offered ??
      (this.#writing = Promise.allSettled([this.#writing]).then(() => this.#store(origin, text)));
    const outcome = await stored.catch((error: unknown) => this.#recover(origin, text, error));
    if (!outcome) return false;
    if (offered && !origin.handle) origin.text = text;
    if (origin === file.origin) editor.markSaved(revision);
    editor.notify(
      outcome === true
        ? { key: 'save.saved' }
        : { key: 'save.downloaded', params: { name: outcome } },
    );
    return true;
  }

  /** Undefined when the page leaves the saving to us. */
  #offer(text: string, revision: number): Promise<Outcome> | undefined {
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
    this.target?.dispatchEvent(event);
    if (!event.defaultPrevented) return undefined;
    return Promise.all(promises).then((results) => {
      for (const result of results) if (result instanceof Response) checkResponse(result);
      return results.length > 0;
    });
  }

  async #store(origin: Origin, text: string): Promise<Outcome> {
    const { handle, name = '' } = origin;
    if (!handle || origin.converted) return this.#download(origin, text);
    const onDisk = await readText(await handle.getFile()).catch(() => undefined);
    if (onDisk !== origin.text) {
      const { host } = this.#file;
      const answer =
        host &&
        (await openDialog(host, {
          title: host.t('save.changed'),
          body: host.t('save.changedBody', { name }),
          buttons: [
            { answer: 'copy', label: host.t('save.download') },
            { answer: 'overwrite', label: host.t('save.overwrite'), kind: 'danger' },
          ],
        }));
      if (answer !== 'overwrite') return !!answer && this.#download(origin, text);
    }
    // The browser swaps the new file in only once all of it is written.
    await new Blob([text]).stream().pipeTo(await handle.createWritable());
    origin.text = text;
    return true;
  }

  #download(origin: Origin, text: string): string {
    const name = (origin.name ?? this.defaultName).replace(/.*\//, '');
    const link = document.createElement('a');
    link.download = origin.converted ? name.replace(/(\.json)?$/, '-converted.json') : name;
    link.href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    return link.download;
  }

  /** A copy is no stand-in for the save that failed, so the project stays unsaved. */
  #recover(origin: Origin, text: string, error: unknown): Outcome {
    const { host } = this.#file;
    if (host) {
      void openDialog(host, {
        title: host.t('save.failed'),
        body: host.t('save.failedBody', { cause: causeOf(error) }),
        buttons: [{ answer: 'copy', label: host.t('save.download'), kind: 'primary' }],
      }).then((answer) => answer && this.#download(origin, text));
    }
    return false;
  }
}
