import { ChangeBuilder, invertChange, isEmptyChange, rollBack } from '../changes/change-builder.js';
import type { ChangeJson } from '../changes/change-json.js';
import { PortableChange } from '../changes/portable-change.js';
import type { ProjectDocument } from '../document/project-document.js';
import { ProjectError } from '../project-error.js';

/** An edit that shows as it goes and becomes one undo step. Any other edit commits it first. */
export interface Gesture {
  /** False once committed or cancelled; its methods then do nothing. */
  readonly active: boolean;
  /** Takes back the gesture so far and runs `edit` in its place, so that errors never add up. */
  update(edit: () => void): void;
  /** Runs `edit` on top of the gesture so far. */
  extend(edit: () => void): void;
  commit(): void;
  cancel(): void;
}

export interface GestureOptions {
  /** An earlier gesture. If its step is still the last change, the two become one step. */
  readonly continues?: Gesture | undefined;
}

/** What an unfinished gesture has written on top of the document. Nobody else is told of it. */
export class Preview {
  /** The document's revision beneath it. */
  baseRevision: number;
  written = new ChangeBuilder();
  readonly #document: ProjectDocument;

  constructor(document: ProjectDocument) {
    this.#document = document;
    this.baseRevision = document.revision;
  }

  /** Returns what that changed. If `edit` throws or a guard refuses, the preview stays as it was. */
  show(edit: () => void, restart: boolean): PortableChange {
    const document = this.#document;
    const shown = this.written;
    const step = new ChangeBuilder();
    if (restart) {
      rollBack(document.project, shown);
      step.add(invertChange(shown));
      this.written = new ChangeBuilder();
    }
    try {
      const [, added] = document.attempt(edit);
      step.add(added);
      this.written.add(added);
      if (!isEmptyChange(added)) document.check(new PortableChange(this.written), 'preview');
    } catch (error) {
      rollBack(document.project, step);
      this.written = restart ? shown : shown.add(invertChange(step));
      throw error;
    }
    if (isEmptyChange(this.written)) document.revision = this.baseRevision;
    else if (!isEmptyChange(step)) document.advance();
    return new PortableChange(step);
  }

  /** Takes it out of the document, and returns what that changed. */
  lift(): PortableChange {
    const lifted = new PortableChange(invertChange(this.written));
    rollBack(this.#document.project, this.written);
    this.written = new ChangeBuilder();
    this.#document.revision = this.baseRevision;
    return lifted;
  }

  /** Shows again, field by field, what was lifted before the document changed. What no longer fits is dropped. */
  restore(shown: ChangeJson): PortableChange {
    this.baseRevision = this.#document.revision;
    try {
      return this.show(() => this.#document.merge(shown), false);
    } catch (error) {
      if (!(error instanceof ProjectError)) throw error;
      return new PortableChange(new ChangeBuilder());
    }
  }
}
