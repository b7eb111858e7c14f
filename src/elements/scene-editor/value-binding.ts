import type { Editor } from '../../core/editor/editor.js';
import { createProject } from '../../core/file/empty-project.js';
import { fingerprint } from './fingerprint.js';
import type { Loading } from './loading.js';
import { ProjectFile } from './project-file.js';

/** How long after it was read a text may come back as an echo. */
const ECHO_MS = 30_000;
/** How long an outdated echo waits for a newer one before it is taken as an order. */
const GRACE_MS = 3000;

/**
 * The `value` property and its events. A page that binds it both ways sets what it read a moment
 * ago, perhaps after further edits. Such an echo must not replace the project, while a page that
 * means to go back to that text must be obeyed. They differ only in whether a newer text follows.
 */
export class ValueBinding {
  readonly #file: ProjectFile;
  readonly #loading: Loading;
  /** Texts that were read and may yet come back, oldest first. */
  #read: { print: string; revision: number; time: number }[] = [];
  /** Vue sets the bound value again whenever it renders. */
  #lastSet: string | undefined;
  #isAnnouncing = false;
  #isBound = false;
  /** The revision apart from any unfinished gesture. */
  #settled: number;

  constructor(editor: Editor, loading: Loading, element: HTMLElement) {
    this.#file = editor.service(ProjectFile);
    this.#loading = loading;
    this.#settled = editor.revision;
    editor.subscribe((event) => {
      if (event.type === 'change') {
        if (loading.isTentative) loading.cancel();
        if (event.origin === 'preview' || event.origin === 'cancel') return;
      } else if (event.type !== 'open') {
        return;
      }
      this.#settled = editor.revision;
      if (event.type === 'open' && this.#file.origin.given) {
        this.#read = [];
        this.#isBound = false;
        return;
      }
      this.#isAnnouncing = true;
      element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
      element.dispatchEvent(new Event('change', { bubbles: true }));
      this.#isAnnouncing = false;
    });
  }

  get(): string {
    const { text, editor } = this.#file;
    const { revision, canUndo, canRedo } = editor;
    this.#isBound ||= this.#isAnnouncing;
    if ((canUndo || canRedo || this.#isBound) && this.#read.at(-1)?.revision !== revision) {
      this.#forgetOld();
      this.#read.push({ print: fingerprint(text), revision, time: Date.now() });
    }
    return text;
  }

  set(text: string): void {
    const isRepeat = this.#isBound && text === this.#lastSet;
    this.#lastSet = text;
    this.#forgetOld();
    const print = this.#read.length && typeof text === 'string' && fingerprint(text);
    const index = this.#read.findIndex((read) => read.print === print);
    const echo = this.#read[index];
    this.#read.splice(0, index);

    if (echo?.revision === this.#settled || this.#file.isKnownText(text)) {
      this.#loading.cancel();
    } else if (echo || isRepeat) {
      const later = text || createProject().source;
      this.#loading.load(
        () => new Promise((resolve) => setTimeout(resolve, GRACE_MS, later)),
        true,
      );
    } else {
      this.#loading.load(text);
    }
  }

  #forgetOld(): void {
    const since = Date.now() - ECHO_MS;
    this.#read = this.#read.filter((read) => read.time > since || read.revision === this.#settled);
  }
}
