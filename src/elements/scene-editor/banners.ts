import { html, nothing, type TemplateResult } from 'lit';
import { CircleAlert, Info, X } from 'lucide';
import type { ImportReport } from '../../core/model/project.js';
import type { EditorElement } from '../shared/editor-element.js';
import { icon, iconButton } from '../shared/icon.js';
import type { StringKey } from '../strings/strings.js';
import type { Drafts } from './drafts.js';
import { causeOf } from './file-error.js';
import { showImportReport } from './opening.js';

/** A message that stays until it is dealt with, and does not take the focus. */
export interface Banner {
  readonly title: string;
  readonly body?: string | false;
  readonly isError?: boolean;
  readonly actions?: readonly (readonly [label: string, run: () => unknown])[];
  close(): void;
}

export function renderBanner(host: EditorElement, banner: Banner): TemplateResult {
  const { title, body, isError, actions = [] } = banner;
  const close = (): void => {
    banner.close();
    host.requestUpdate();
  };
  return html`<div class="banner" part="banner" role=${isError ? 'alert' : 'status'}>
    ${icon(isError ? CircleAlert : Info)}
    <div class="grow">
      <p class="title">${title}</p>
      ${body ? html`<p class="muted">${body}</p>` : nothing}
      <div class="row" ?hidden=${!actions.length}>
        ${actions.map(
          ([label, run], index) =>
            html`<button
              part="button"
              class=${index ? '' : 'primary'}
              @click=${() => host.attempt(run)}
            >
              ${label}
            </button>`,
        )}
      </div>
    </div>
    ${iconButton(host, { icon: X, label: host.t('common.close'), run: close })}
  </div>`;
}

/** Shows `source.error`, and clears it when closed. */
export function errorBanner(
  host: EditorElement,
  title: StringKey,
  source: { error: unknown },
  retry?: () => void,
): Banner | false {
  return (
    source.error !== undefined && {
      title: host.t(title),
      body: host.t(title === 'draft.failed' ? 'draft.failedBody' : 'load.failedBody', {
        cause: causeOf(source.error),
      }),
      isError: true,
      actions: retry && [[host.t('load.retry'), retry]],
      close: () => (source.error = undefined),
    }
  );
}

export function draftBanner(host: EditorElement, drafts: Drafts): Banner | undefined {
  const { offer } = drafts;
  if (!offer) return undefined;
  const { name = '', time } = offer.draft;
  const when = new Date(time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  return {
    title: host.t(name ? 'draft.foundIn' : 'draft.found', { name, time: when }),
    body: offer.isStale && host.t('draft.stale'),
    actions: [
      [host.t('draft.restore'), () => drafts.restore(offer)],
      [host.t('open.discard'), () => drafts.discard(offer)],
    ],
    close: () => (drafts.offer = undefined),
  };
}

export function importBanner(host: EditorElement, report: ImportReport, close: () => void): Banner {
  return {
    title: host.t('import.title'),
    body: host.t('import.copy'),
    actions: [[host.t('import.details'), () => showImportReport(host, report)]],
    close,
  };
}
