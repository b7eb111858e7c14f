import type { EditorElement } from '../shared/editor-element.js';
import { ProjectFile } from './project-file.js';

interface Control extends EditorElement {
  readonly name?: string | null;
  readonly required: boolean;
}

/** Puts the project in its form's data. The text is made when the form asks, not on each edit. */
export class FormControl {
  readonly #element: Control;
  readonly #internals: ElementInternals;
  readonly #file: ProjectFile;
  readonly #submitted: () => void;
  #listening: AbortController | undefined;
  #isSubmitting = false;

  constructor(element: Control, internals: ElementInternals, submitted: () => void) {
    this.#file = element.editor.service(ProjectFile);
    this.#element = element;
    this.#internals = internals;
    this.#submitted = submitted;
  }

  /** Call it when the element's form changes. */
  follow(form: HTMLFormElement | null): void {
    this.#listening?.abort();
    this.#listening = new AbortController();
    // Capturing comes before the page's own listeners, which expect the entry to be there.
    const options = { capture: true, signal: this.#listening.signal };
    form?.addEventListener('formdata', (event) => this.#onFormData(event), options);
    form?.addEventListener('submit', (event) => this.#onSubmit(event), options);
  }

  validate(anchor?: HTMLElement): void {
    const file = this.#file;
    const { project } = file.editor;
    const element = this.#element;
    const { given, text } = file.origin;
    const isBlank = !(given && text) && !project.actorCount && !project.templates.size;
    const problem = file.isStandIn
      ? 'load.notLoaded'
      : file.protectsOriginal && file.hasUnsavedEdits
        ? 'import.copy'
        : element.required && isBlank && 'form.required';
    if (problem && (element.name || element.required)) {
      const flag = problem === 'form.required' ? 'valueMissing' : 'customError';
      this.#internals.setValidity({ [flag]: true }, element.t(problem), anchor);
    } else {
      this.#internals.setValidity({});
    }
  }

  #onSubmit(event: Event): void {
    if (event.target !== this.#internals.form) return;
    this.#file.flush();
    this.#isSubmitting = true;
    setTimeout(() => (this.#isSubmitting = false));
  }

  #onFormData({ formData, target }: FormDataEvent): void {
    const file = this.#file;
    const { name } = this.#element;
    if (!name || target !== this.#internals.form || this.#element.matches(':disabled')) return;
    file.flush();
    if (file.isStandIn) return;
    formData.append(name, file.protectsOriginal ? file.origin.text : file.text);
    if (file.protectsOriginal) return;
    const { revision } = file.editor;
    const markSaved = (): void => {
      this.#submitted();
      file.editor.markSaved(revision);
    };
    // Reading the data is no submit, and nor is a submit that was cancelled without reading it.
    if (this.#isSubmitting) return markSaved();
    // `form.submit()` fires no `submit`. Only the navigation that follows tells it from a read.
    (window as Partial<Window>).navigation?.addEventListener(
      'navigate',
      ({ sourceElement }) => sourceElement === target && markSaved(),
      { signal: AbortSignal.timeout(1000) },
    );
  }
}
