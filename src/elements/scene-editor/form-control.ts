import type { EditorElement } from '../shared/editor-element.js';
import { isStandIn, protectsOriginal } from '../shared/files/file-state.js';
import { ProjectFile } from '../shared/files/project-file.js';
import type { StringKey } from '../strings/strings.js';
import type { StoredCheck } from './saving.js';

/** What a form reads of its control. */
export interface Control extends EditorElement {
  readonly name: string | null | undefined;
  readonly etagName: string | null | undefined;
  readonly required: boolean;
  readonly src: string | null | undefined;
}

interface Membership {
  /** Ends it. */
  readonly signal: AbortSignal;
  /** Hears that the text is on its way, just before the project counts as saved. */
  readonly sent: () => void;
  readonly isStored: StoredCheck;
}

/** Why the form cannot be submitted. */
export function formProblem({ name, required, editor }: Control): StringKey | undefined {
  if (!name && !required) return undefined;
  const { state, hasUnsavedEdits } = editor.service(ProjectFile);
  if (isStandIn(state)) return 'load.notLoaded';
  if (protectsOriginal(state) && hasUnsavedEdits) return 'import.copy';
  const { actorCount, templates } = editor.project;
  const isFromPage = state.origin.kind === 'page' && state.origin.text;
  return required && !isFromPage && !actorCount && !templates.size ? 'form.required' : undefined;
}

/** Names a control's document across reloads. A query in `src` is left out, as it may be a signature. */
export function placeOfControl({ name, id, src }: Control, form: HTMLFormElement): string {
  const page = location.pathname + location.search;
  const file = src?.replace(/^(blob|data):.*|[?#].*/s, '') ?? '';
  return JSON.stringify([page, form.getAttribute('action'), name, id, file]);
}

/** Puts the project in the form's data. The text is made when the form asks, not on each edit. */
export function joinForm(
  control: Control,
  form: HTMLFormElement,
  { signal, sent, isStored }: Membership,
): void {
  const { editor } = control;
  const file = editor.service(ProjectFile);
  let isSubmitting = false;
  /** The revision that counts as saved only because it was submitted. */
  let sentRevision: number | undefined;

  const onSubmit = ({ target }: Event): void => {
    if (target !== form) return;
    file.flush();
    isSubmitting = true;
    setTimeout(() => (isSubmitting = false));
  };

  const onFormData = ({ formData, target }: FormDataEvent): void => {
    const { name } = control;
    if (!name || target !== form || control.matches(':disabled')) return;
    file.flush();
    if (isStandIn(file.state)) return;
    if (protectsOriginal(file.state)) return formData.append(name, file.state.origin.text);
    formData.append(name, file.text);
    const { revision } = editor;
    const countAsSaved = (): void => {
      if (editor.dirty) sentRevision = revision;
      sent();
      editor.markSaved(revision);
    };
    // Reading the data is no submit, and nor is a submit that was cancelled without reading it.
    if (isSubmitting) return countAsSaved();
    // `form.submit()` fires no `submit`. Only the navigation that follows tells it from a read.
    (window as Partial<Window>).navigation?.addEventListener(
      'navigate',
      ({ sourceElement }) => sourceElement === form && countAsSaved(),
      { signal: AbortSignal.timeout(1000) },
    );
  };

  /** Back can revive the very page that submitted, and most often because the submit failed. */
  const onPageShow = async ({ persisted }: PageTransitionEvent): Promise<void> => {
    const { revision } = editor;
    if (!persisted || revision !== sentRevision) return;
    editor.markSaved(null);
    if (await isStored(file.text)) editor.markSaved(revision);
  };

  // Capturing comes before the page's own listeners, which expect the entry to be there.
  form.addEventListener('submit', onSubmit, { capture: true, signal });
  form.addEventListener('formdata', onFormData, { capture: true, signal });
  addEventListener('pageshow', (event) => void onPageShow(event), { signal });
}
