import { html, nothing } from 'lit';
import { BrokenReferenceError } from '../../core/editor/broken-references.js';
import type { BrokenReference } from '../../core/references/broken.js';
import { openDialog } from './dialog.js';
import type { EditorHost } from './editor-host.js';

const NAMED = 8;

/** Lists references that an edit would break, for a question. */
export function brokenList(host: EditorHost, references: readonly BrokenReference[]): unknown {
  if (!references.length) return nothing;
  const texts = [...new Set(references.map(({ message }) => host.format(message)))];
  const more = texts.length - NAMED;
  return html`<p>${host.t('broken.these', { count: texts.length })}</p>
    <ul>
      ${texts.slice(0, NAMED).map((text) => html`<li>${text}</li>`)}
      ${more > 0 ? html`<li class="muted">${host.t('broken.more', { count: more })}</li>` : nothing}
    </ul>`;
}

async function confirmBreaking(
  host: EditorHost,
  references: readonly BrokenReference[],
): Promise<boolean> {
  return !!(await openDialog(host, {
    title: host.t('broken.title', { count: references.length }),
    body: html`${brokenList(host, references)}
      <p class="muted">${host.t('broken.afterwards')}</p>`,
    buttons: [{ answer: 'break', label: host.t('broken.goOn'), kind: 'danger' }],
  }));
}

/**
 * Makes an edit one undo step, and then calls `done`. That happens at once, unless the edit would
 * break references: then the user sees them first, and may say no.
 */
export function askFirst<Result>(
  host: EditorHost,
  label: string,
  edit: () => Result,
  done: (result: Result) => void,
): void {
  const { editor } = host;
  const { project, view } = editor;
  const { cut } = view.state;
  let result: Result;
  try {
    result = editor.transact(label, edit, { broken: 'refuse' });
  } catch (error) {
    if (!(error instanceof BrokenReferenceError)) throw error;
    // A paste that is taken back must leave the cut waiting.
    view.set({ cut });
    return void host.attempt(async () => {
      const isAgreed = await confirmBreaking(host, error.references);
      if (isAgreed && editor.project === project)
        done(editor.transact(label, edit, { broken: 'allow' }));
    });
  }
  done(result);
}
