import { mergeStored, settleConflicts } from '../shared/files/merging.js';
import { ProjectFile } from '../shared/files/project-file.js';
import type { Control } from './form-control.js';
import type { ServerCopy } from './server-copy.js';

/** The submit events that a control has made itself, each with the controls that are up to date. */
let resubmitting: { form: HTMLFormElement; checked: ReadonlySet<Control> } | undefined;

/**
 * A form's answer is a new page, so there is no merging after it. For a control with `etag-name`,
 * this holds each submit back until what the server has now is merged, and then sends its ETag along.
 */
export function mergeBeforeSubmit(
  control: Control,
  form: HTMLFormElement,
  server: ServerCopy,
  signal: AbortSignal,
): void {
  const file = control.editor.service(ProjectFile);
  const takesPart = (): boolean =>
    !!control.name && !!control.etagName && !control.matches(':disabled');
  let sent: string[] = [];
  let isChecking = false;

  const catchUp = async (): Promise<boolean> => {
    const { opening, origin } = file.state;
    // Where this fails, the server still refuses an ETag that is out of date.
    const latest = await server.latest().catch(() => undefined);
    if (opening !== file.state.opening) return false;
    const canMerge = latest && origin.kind === 'page' && !origin.isConverted;
    if (canMerge && mergeStored(file, latest.text, sent) !== 'refused') server.adopt(latest);
    return settleConflicts(file);
  };

  const onSubmit = (event: SubmitEvent): void => {
    const checked = resubmitting?.form === form ? resubmitting.checked : new Set<Control>();
    if (event.target !== form || !takesPart() || checked.has(control)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (isChecking) return;
    isChecking = true;
    void control.attempt(async () => {
      if (!(await catchUp().finally(() => (isChecking = false)))) return;
      // A form ignores a request that is made while its submit event is still under way.
      await new Promise((resolve) => setTimeout(resolve));
      resubmitting = { form, checked: new Set([...checked, control]) };
      form.requestSubmit(event.submitter?.isConnected ? event.submitter : null);
      resubmitting = undefined;
    });
  };

  const onFormData = ({ formData, target }: FormDataEvent): void => {
    if (target !== form || !takesPart()) return;
    formData.append(control.etagName!, server.etag ?? '');
    sent = [file.text];
  };

  form.addEventListener('submit', onSubmit, { capture: true, signal });
  form.addEventListener('formdata', onFormData, { capture: true, signal });
}
