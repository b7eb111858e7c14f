import { html } from 'lit';
import type { Editor } from '../../../core/editor/editor.js';
import type { MessageParams } from '../../../core/messages/format.js';
import type { ImportReport } from '../../../core/model/project.js';
import type { StringKey } from '../../strings/strings.js';
import { openDialog, type DialogButton } from '../dialog.js';
import { ConnectedHosts } from '../connected-hosts.js';
import type { Entry } from './folder.js';

type Topic =
  | 'load.failed'
  | 'open.unsaved'
  | 'open.which'
  | 'open.empty'
  | 'open.importFailed'
  | 'review.ask'
  | 'save.changed'
  | 'save.failed'
  | 'save.inForm'
  | 'save.blocked'
  | 'save.unconfirmed';

interface Question<Answer extends string> {
  readonly params?: MessageParams;
  /** A Lit template to show under the text. */
  readonly more?: unknown;
  readonly buttons?: readonly [label: Answer & StringKey, kind?: DialogButton<Answer>['kind']][];
}

/**
 * A dialog with the strings `topic` and `topicBody`. Resolves to the label of the chosen button, or
 * to undefined when it is dismissed or the editor is not on the page.
 */
export async function ask<Answer extends string>(
  editor: Editor,
  topic: Topic,
  { params, more, buttons = [] }: Question<Answer> = {},
): Promise<Answer | undefined> {
  const host = editor.service(ConnectedHosts).main;
  if (!host) return undefined;
  return openDialog<Answer>(host, {
    title: host.t(topic),
    body: [host.t(topic === 'open.which' ? 'open.several' : `${topic}Body`, params), more],
    buttons: buttons.map(([answer, kind]) => ({ answer, label: host.t(answer), kind })),
  });
}

/** Asks only when there are several. Rejects with an `AbortError` when the user chooses none. */
export async function chooseProject(editor: Editor, projects: readonly Entry[]): Promise<Entry> {
  if (projects.length === 1) return projects[0]!;
  const more = projects.map(({ path }) => html`<button value=${path}>${path}</button>`);
  const answer = await ask<string>(editor, 'open.which', { more });
  const chosen = projects.find(({ path }) => path === answer);
  if (!chosen) throw new DOMException('No project was chosen.', 'AbortError');
  return chosen;
}

export function showImportReport(editor: Editor, report: ImportReport): void {
  const host = editor.service(ConnectedHosts).main;
  if (!host) return;
  const section = (part: keyof ImportReport): unknown =>
    report[part].length
      ? html`<h3>${host.t(`import.${part}`)}</h3>
          <ul>
            ${report[part].map((message) => html`<li>${host.format(message)}</li>`)}
          </ul>`
      : '';
  void openDialog(host, {
    title: host.t('import.title'),
    body: [html`<p>${host.t('import.copy')}</p>`, section('converted'), section('kept')],
    wide: true,
  });
}
