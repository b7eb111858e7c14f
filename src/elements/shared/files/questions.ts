import { html } from 'lit';
import type { Editor } from '../../../core/editor/editor.js';
import type { MessageParams } from '../../../core/messages/format.js';
import type { ImportReport } from '../../../core/model/project.js';
import type { StringKey } from '../../strings/strings.js';
import { openDialog, type DialogButton } from '../dialog.js';
import { ConnectedHosts } from '../connected-hosts.js';

type Topic =
  | 'load.failed'
  | 'open.unsaved'
  | 'open.which'
  | 'open.importFailed'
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

export function askWhichProject(editor: Editor, paths: string[]): Promise<string | undefined> {
  const more = paths.map((path) => html`<button value=${path}>${path}</button>`);
  return ask<string>(editor, 'open.which', { more });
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
