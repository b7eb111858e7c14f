import { causeText } from '../core/index.js';
import { ProjectFile } from '../elements/shared/files/project-file.js';
import type { SceneEditor } from '../index.js';
import { PROJECT_URL } from './server.js';

export interface DiskTrouble {
  readonly key: 'edit.unreadable' | 'edit.autosaveFailed';
  readonly cause: string;
}

/** Keeps the open project and its file together: Save, autosave, and changes from outside. */
export class DiskLink {
  readonly #element: SceneEditor;
  readonly #changed: () => void;
  #trouble: DiskTrouble | undefined;
  #autosave: { seconds: number; timer: number } | undefined;

  constructor(element: SceneEditor, changed: () => void) {
    this.#element = element;
    this.#changed = changed;
    element.addEventListener('save', ({ detail: { text, etag = '', waitUntil } }) => {
      if (this.#isGameOpen) waitUntil(this.#store(text, etag));
    });
  }

  get trouble(): DiskTrouble | undefined {
    return this.#trouble;
  }

  /** An importer can open another project, which must not take the place of the game's. */
  get #isGameOpen(): boolean {
    return this.#element.editor.service(ProjectFile).state.origin.kind === 'page';
  }

  /** Undefined turns it off. */
  autosaveEvery(seconds: number | undefined): void {
    if (seconds === this.#autosave?.seconds) return;
    clearInterval(this.#autosave?.timer);
    this.#autosave = undefined;
    if (!seconds) return;
    const timer = window.setInterval(() => this.#saveQuietly(), Math.min(seconds, 86_400) * 1000);
    this.#autosave = { seconds, timer };
  }

  /** Takes in what the file holds now. */
  async pull(): Promise<void> {
    const element = this.#element;
    const hasFailed = await element.loadComplete.then(
      () => false,
      () => true,
    );
    if (hasFailed) element.src = PROJECT_URL;
    else await this.#attempt('edit.unreadable', () => element.mergeLatest());
  }

  async #store(body: string, etag: string): Promise<Response> {
    const headers = { 'if-match': etag };
    const response = await fetch(PROJECT_URL, { method: 'PUT', body, headers });
    // The editor answers a 412 by merging.
    if (!response.ok && response.status !== 412) throw new Error(await response.text());
    return response;
  }

  #saveQuietly(): void {
    const element = this.#element;
    if (!element.dirty || !this.#isGameOpen || this.#trouble?.key === 'edit.unreadable') return;
    void this.#attempt('edit.autosaveFailed', () => element.saveQuietly());
  }

  async #attempt(key: DiskTrouble['key'], work: () => Promise<unknown>): Promise<void> {
    try {
      await work();
      this.#trouble = undefined;
    } catch (error) {
      this.#trouble = { key, cause: causeText(error) };
    }
    this.#changed();
  }
}
