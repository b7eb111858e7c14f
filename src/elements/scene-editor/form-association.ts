import type { Opener } from '../shared/files/opener.js';
import { ProjectFile } from '../shared/files/project-file.js';
import type { DraftShelf } from './draft-shelf.js';
import { formProblem, joinForm, type Control } from './form-control.js';
import { mergeBeforeSubmit } from './merge-before-submit.js';
import type { Sources } from './sources.js';

interface Parts {
  readonly internals: ElementInternals;
  readonly sources: Sources;
  readonly opener: Opener;
  readonly shelf: DraftShelf;
}

/** Makes the element act as `<input>` does: in a form's data, its validation, its reset and labels. */
export class FormAssociation {
  readonly #control: Control;
  readonly #parts: Parts;
  #membership: AbortController | undefined;

  constructor(control: Control, parts: Parts) {
    this.#control = control;
    this.#parts = parts;
    // A label passes its click on to the element itself.
    control.addEventListener('click', (event) => {
      if (event.composedPath()[0] === control && parts.internals.labels.length) control.focus();
    });
  }

  /** Leaves the form that it was in, and joins this one. */
  moveTo(form: HTMLFormElement | null): void {
    const { sources, shelf } = this.#parts;
    this.#membership?.abort();
    const { signal } = (this.#membership = new AbortController());
    if (!form) return;
    mergeBeforeSubmit(this.#control, form, sources.server, signal);
    joinForm(this.#control, form, {
      signal,
      sent: () => shelf.sent(),
      isStored: (text) => sources.isStored(text),
    });
  }

  /** The browser shows its message at `anchor`. */
  validate(anchor: HTMLElement | undefined): void {
    const problem = formProblem(this.#control);
    const flag = problem === 'form.required' ? 'valueMissing' : 'customError';
    const message = problem ? this.#control.t(problem) : '';
    this.#parts.internals.setValidity({ [flag]: !!problem }, message, anchor);
  }

  /** Where it cannot be an undo step, it asks about unsaved edits as Open does. */
  async reset(): Promise<void> {
    const { sources, opener, shelf } = this.#parts;
    const file = this.#control.editor.service(ProjectFile);
    if (file.state.loads.project.phase === 'loading') return;
    file.flush();
    if (sources.revert()) return shelf.drop();
    if (opener.wouldLoseWork() && !(await opener.confirmLeaving())) return;
    shelf.drop();
    sources.reopen();
  }
}
