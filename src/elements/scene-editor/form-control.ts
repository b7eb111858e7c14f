import type { StringKey } from '../strings/strings.js';
import type { ProjectFile } from '../shared/files/project-file.js';

/** Why the form cannot be submitted. */
export function formProblem(file: ProjectFile): StringKey | false {
  const { name, required } = file.element!;
  const { project } = file.editor;
  const { given, text } = file.origin;
  if (!name && !required) return false;
  if (file.isStandIn) return 'load.notLoaded';
  if (file.protectsOriginal && file.hasUnsavedEdits) return 'import.copy';
  const isBlank = !(given && text) && !project.actorCount && !project.templates.size;
  return required && isBlank && 'form.required';
}

/**
 * Puts the project in the form's data until `signal` aborts. The text is made when the form asks,
 * not on each edit.
 */
export function joinForm(
  file: ProjectFile,
  form: HTMLFormElement,
  signal: AbortSignal,
  submitted: () => void,
): void {
  const element = file.element!;
  let isSubmitting = false;

  const onSubmit = ({ target }: Event): void => {
    if (target !== form) return;
    file.flush();
    isSubmitting = true;
    setTimeout(() => (isSubmitting = false));
  };
  const onFormData = ({ formData, target }: FormDataEvent): void => {
    const { name, editor } = element;
    if (!name || target !== form || element.matches(':disabled')) return;
    file.flush();
    if (file.isStandIn) return;
    if (file.protectsOriginal) return formData.append(name, file.origin.text);
    formData.append(name, file.text);
    const { revision } = editor;
    const markSaved = (): void => {
      submitted();
      editor.markSaved(revision);
    };
    // Reading the data is no submit, and nor is a submit that was cancelled without reading it.
    if (isSubmitting) return markSaved();
    // `form.submit()` fires no `submit`. Only the navigation that follows tells it from a read.
    (window as Partial<Window>).navigation?.addEventListener(
      'navigate',
      ({ sourceElement }) => sourceElement === form && markSaved(),
      { signal: AbortSignal.timeout(1000) },
    );
  };
  // Capturing comes before the page's own listeners, which expect the entry to be there.
  form.addEventListener('submit', onSubmit, { capture: true, signal });
  form.addEventListener('formdata', onFormData, { capture: true, signal });
}
