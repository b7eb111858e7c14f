import { css, html } from 'lit';
import { GitMerge } from 'lucide';
import type { Editor } from '../../../core/editor/editor.js';
import { allows } from '../../../core/editor/permissions.js';
import type { Conflict } from '../../../core/merge/conflicts.js';
import type { SideName } from '../../../core/merge/sides.js';
import type { Message } from '../../../core/messages/format.js';
import type { Subject } from '../../../core/versions/scopes.js';
import type { EditorHost } from '../editor-host.js';
import { icon } from '../icon.js';
import { goTo } from '../selection-actions.js';

/** Users' own text is never looked up as a key. */
export const worded = (host: EditorHost, text: Message | string): string =>
  typeof text === 'string' ? text : host.format(text);

/** Shows and selects what a row is about. With nothing selected, the inspector shows the settings. */
export function goToSubject(editor: Editor, subject: Subject | undefined): void {
  if (subject && 'scene' in subject && editor.project.scenes.has(subject.scene)) {
    editor.showScene(subject.scene);
  }
  const isRecord = subject && ('actor' in subject || 'template' in subject);
  if (!isRecord || !editor.project.get(subject)) return editor.select([]);
  if ('template' in subject && !allows(editor, 'tabs', 'templates')) return;
  if ('template' in subject) editor.openTemplate(subject.template);
  goTo(editor, [subject]);
  editor.request({ action: 'reveal', targets: [subject] });
}

/** One undo step. */
export function resolveAll(editor: Editor, conflicts: readonly Conflict[], side: SideName): void {
  editor.transact('resolve conflict', () => {
    for (const { id } of conflicts) editor.resolveConflict(id, side);
  });
}

export function resolveButton(
  host: EditorHost,
  conflicts: readonly Conflict[],
  side: SideName,
  label: string,
): unknown {
  const { editor } = host;
  const resolve = (): void => {
    resolveAll(editor, conflicts, side);
    if (!editor.conflicts.length) editor.notify({ key: 'review.resolved' });
  };
  return html`<button
    part="button"
    ?disabled=${!editor.editable}
    @click=${() => host.attempt(resolve)}
  >
    ${label}
  </button>`;
}

/** A conflict with both sides, and a button for each. */
export function conflictCard(host: EditorHost, conflict: Conflict): unknown {
  const [where, what] = [worded(host, conflict.where), worded(host, conflict.what)];
  const side = (name: SideName, title: string, action: string): unknown => {
    const value = worded(host, conflict.labels[name]);
    return html`<div class="side row ${name}">
      <span class="who">${title}</span>
      <span class="grow truncate" title=${value}>${value}</span>
      ${resolveButton(host, [conflict], name, action)}
    </div>`;
  };
  return html`<div class="conflict" part="conflict" role="group" aria-label="${where}: ${what}">
    <button
      class="subject"
      title="${where}: ${what}"
      @click=${() => host.attempt(() => goToSubject(host.editor, conflict.target))}
    >
      ${icon(GitMerge)}<span class="where truncate">${where}</span>
      <span class="what truncate">${what}</span>
    </button>
    ${side('ours', host.t('review.mine'), host.t('review.keepMine'))}
    ${side('theirs', host.t('review.theirs'), host.t('review.takeTheirs'))}
  </div>`;
}

export const conflictStyles = css`
  .conflict {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 4px;
    padding: 4px 12px 8px;
    border-bottom: 1px solid var(--_border);
  }
  button.subject {
    flex: initial;
    justify-content: start;
    gap: 8px;
    min-width: 0;
    padding: 0;
    background: none;
  }
  .conflict .subject {
    flex-wrap: wrap;
    row-gap: 0;
  }
  .conflict .where {
    max-width: calc(100% - 24px);
  }
  .subject .where {
    font-weight: 500;
  }
  .conflict .subject .icon {
    color: var(--_warning);
  }
  .side {
    gap: 8px;
  }
  .side .who {
    min-width: 40px;
    color: var(--_warning);
  }
  .side.theirs .who {
    color: var(--_instance);
  }
  .side button {
    min-width: 84px;
  }
`;
