import { html, render } from 'lit';
import type { Editor } from '../../core/editor/editor.js';
import { ConnectedHosts } from './connected-hosts.js';
import type { EditorHost } from './editor-host.js';
import { addFloating, containKeys } from './floating.js';

export interface DialogButton<Answer extends string> {
  readonly answer: Answer;
  readonly label: string;
  readonly kind?: 'primary' | 'danger';
}

export interface DialogOptions<Answer extends string> {
  readonly title: string;
  /** Text or a Lit template. */
  readonly body: unknown;
  /** They follow Cancel. With none, the dialog only informs and has Close, unless it has a `signal`. */
  readonly buttons?: readonly DialogButton<Answer>[];
  readonly wide?: boolean;
  /** Closes it, as when the work that it shows has ended. */
  readonly signal?: AbortSignal;
}

/** A modal dialog. Resolves to the chosen button's answer, or undefined when it is dismissed. */
export function openDialog<Answer extends string>(
  host: EditorHost,
  { title, body, buttons = [], wide, signal }: DialogOptions<Answer>,
): Promise<Answer | undefined> {
  const dialog = addFloating(host, 'dialog', wide ? 'wide' : '', 'dialog');
  dialog.ariaLabel = title;
  containKeys(dialog);
  // A `<form method="dialog">` would do this, but a sandboxed frame may forbid all forms.
  dialog.addEventListener('click', ({ target }) => {
    const button = (target as Element).closest<HTMLButtonElement>('button[value]');
    if (button) dialog.close(button.value);
  });
  render(
    html`<div class="dialog-content">
      <h2>${title}</h2>
      <div class="dialog-body">${body}</div>
      <div class="row dialog-buttons">
        <button value="">
          ${host.t(buttons.length || signal ? 'common.cancel' : 'common.close')}
        </button>
        ${buttons.map(
          ({ answer, label, kind }) =>
            html`<button class=${kind ?? ''} value=${answer} ?autofocus=${kind === 'primary'}>
              ${label}
            </button>`,
        )}
      </div>
    </div>`,
    dialog,
  );
  dialog.showModal();
  signal?.addEventListener('abort', () => dialog.close());
  // Focusing a button has scrolled a long dialog to its end.
  dialog.scrollTop = 0;
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve((dialog.returnValue as Answer) || undefined);
    });
  });
}

/** Opens a dialog from code that has no panel. With no element on the page, nobody answers. */
export async function askUser<Answer extends string>(
  editor: Editor,
  options: DialogOptions<Answer>,
): Promise<Answer | undefined> {
  const host = editor.service(ConnectedHosts).main;
  return host && openDialog(host, options);
}
