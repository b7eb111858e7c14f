import { parseProject } from '../../core/file/parse-project.js';
import { ProjectError } from '../../core/project-error.js';
import type { EditorElement } from '../shared/editor-element.js';
import { isGiven } from '../shared/files/file-state.js';
import { ProjectFile } from '../shared/files/project-file.js';
import { TextHasher } from './text-hasher.js';

/**
 * The `value` property and its events. A page that binds it both ways sets what it read, perhaps
 * after further edits. Such a text is reached by undo and redo, which obeys the page and keeps the
 * history.
 */
export class ValueBinding {
  readonly #file: ProjectFile;
  /** The revision of each text that was read from this project, by its length and hash. */
  readonly #read = new Map<string, number>();
  #hasher = new TextHasher();
  #lastRead: number | undefined;
  /** The text that the page gave for this project, and its revision. */
  #given: [text: string, revision: number] | undefined;
  /** The revision that the page knows of, which leaves out any unfinished gesture. */
  #settled: number;
  #isSilent = false;

  constructor(element: EditorElement) {
    const { editor } = element;
    const file = (this.#file = editor.service(ProjectFile));
    this.#given = ['', (this.#settled = editor.revision)];
    editor.subscribe((event) => {
      const { revision } = editor;
      if (event.type === 'open') {
        const given = isGiven(file.state);
        const { text } = file.state.origin;
        this.#read.clear();
        this.#hasher = new TextHasher();
        this.#given = given ? [text, revision] : undefined;
        if (given) this.#settled = revision;
        // What the page gave needs no hash.
        if (given && !editor.project.imported) this.#lastRead = revision;
      } else if (event.type !== 'change' || event.origin === 'preview') {
        return;
      }
      if (this.#isSilent || revision === this.#settled) return;
      this.#settled = revision;
      element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
      element.dispatchEvent(new Event('change', { bubbles: true }));
    });
  }

  get(): string {
    const { text, editor } = this.#file;
    if (editor.revision !== this.#lastRead) {
      this.#read.set(this.#keyOf(text), (this.#lastRead = editor.revision));
    }
    return text;
  }

  /** Returns false when the history does not lead to the text. Revisions rise along it. */
  returnTo(text: string): boolean {
    const { editor } = this.#file;
    const revision = this.#revisionOf(text);
    if (!revision) return false;
    if (revision === this.#settled || revision === editor.revision) return true;
    if (!editor.editable) return false;
    let isReached = false;
    this.silently(() => {
      while (editor.revision > revision && editor.undo());
      if (editor.revision > revision) return;
      while (editor.revision < revision && editor.redo());
      if (editor.revision > revision) editor.undo();
      isReached = editor.revision === revision || this.#stepTo(text);
    });
    return isReached;
  }

  /** Makes a change that the page asked for, and so fires no `input` or `change`. */
  silently(change: () => void): void {
    this.#isSilent = true;
    try {
      change();
    } finally {
      this.#isSilent = false;
    }
    this.#settled = this.#file.editor.revision;
  }

  /** For a text that no step ends at, such as one between two nudges that have become one step. */
  #stepTo(text: string): boolean {
    try {
      this.#file.editor.revertTo(parseProject(text));
      return true;
    } catch (error) {
      if (error instanceof ProjectError) return false;
      throw error;
    }
  }

  #keyOf(text: string): string {
    return `${text.length}-${this.#hasher.hash(text)}`;
  }

  #revisionOf(text: string): number | undefined {
    if (this.#file.isKnownText(text)) return this.#file.editor.revision;
    // Hashing a large file is slow, and its length alone tells most new texts from those read.
    const mayBeRead = [...this.#read.keys()].some((key) => parseInt(key) === text.length);
    const read = mayBeRead ? this.#read.get(this.#keyOf(text)) : undefined;
    return read ?? (text === this.#given?.[0] ? this.#given[1] : undefined);
  }
}
