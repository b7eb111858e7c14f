import type { Editor } from '../../core/editor/editor.js';
import { createProject } from '../../core/file/empty-project.js';
import { parseProject } from '../../core/file/parse-project.js';
import type { Project } from '../../core/model/project.js';
import { ProjectFile } from './project-file.js';

/** Gets a project's text. It may report the fraction that it has. */
export type Reader = (signal: AbortSignal, progress: (fraction: number) => void) => Promise<string>;

interface Settle {
  resolve(): void;
  reject(error: unknown): void;
}

export interface LoadingHost {
  /** A load began, moved on or ended. */
  changed(): void;
  opened(): void;
  failed(error: unknown): void;
}

/** Opens what the page gives. The latest source wins, and one that fails changes nothing. */
export class Loading {
  /** Settles with the latest source, also for those who awaited an earlier one. */
  complete = Promise.resolve();
  progress: number | undefined;
  error: unknown;
  readonly #file: ProjectFile;
  readonly #host: LoadingHost;
  #standIn: Project;
  /** What a form's reset returns to. */
  #given: string | undefined;
  #abort: AbortController | undefined;
  #settle: Settle | undefined;

  constructor(editor: Editor, host: LoadingHost) {
    this.#file = editor.service(ProjectFile);
    this.#host = host;
    this.#standIn = editor.project;
    editor.subscribe(({ type }) => {
      if (type === 'open' && !this.#file.origin.given) this.cancel();
    });
  }

  /** Text is opened at once, and no text is an empty project. */
  load(source: string | Reader): void {
    this.#file.isLoading = true;
    const { signal } = this.#begin();
    if (typeof source === 'string') return this.#open(source);
    source(signal, (fraction) => {
      this.progress = fraction;
      this.#host.changed();
    }).then(
      (text) => signal.aborted || this.#open(text, true),
      (error: unknown) => signal.aborted || this.#fail(error),
    );
  }

  /** Goes back to what the page last gave, unless more is on its way. */
  reset(): void {
    const file = this.#file;
    const { editor } = file;
    if (file.isLoading) return;
    const hasFailed = this.#given === undefined && file.standIn !== undefined;
    editor.markSaved();
    this.load(this.#given ?? '');
    if (!hasFailed) return;
    // The page's project is still missing, and this empty one only stands in for it.
    this.#given = undefined;
    file.standIn = this.#standIn = editor.project;
    this.#host.changed();
  }

  /** Keeps the open project, and forgets any load and its failure. */
  cancel(): void {
    const file = this.#file;
    if (file.standIn === file.editor.project) file.standIn = undefined;
    this.#abort?.abort();
    this.complete = Promise.resolve();
    this.#end()?.resolve();
  }

  #begin(): AbortController {
    this.#abort?.abort();
    this.error = this.progress = undefined;
    this.#file.standIn = this.#standIn;
    if (!this.#settle) {
      this.complete = new Promise((resolve, reject) => (this.#settle = { resolve, reject }));
      // The element shows the failure, so the page need not await it.
      this.complete.catch(() => {});
    }
    this.#host.changed();
    return (this.#abort = new AbortController());
  }

  #open(text: string, mustHaveText?: boolean): void {
    const abort = this.#abort;
    try {
      const project = text === '' && !mustHaveText ? createProject() : parseProject(text);
      this.#given = text;
      this.#file.replace(project, { text, given: true });
    } catch (error) {
      return this.#fail(error);
    }
    // A subscriber may have begun another load.
    if (abort !== this.#abort) return;
    this.#end()?.resolve();
    this.#host.opened();
  }

  #fail(error: unknown): void {
    this.#end(error)?.reject(error);
    this.#host.failed(error);
  }

  #end(error?: unknown): Settle | undefined {
    const settle = this.#settle;
    this.#settle = undefined;
    this.#file.isLoading = false;
    this.error = error;
    this.#host.changed();
    return settle;
  }
}
