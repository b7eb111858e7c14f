import { html, nothing } from 'lit';
import { CircleAlert, Info, X } from 'lucide';
import type { EditorElement } from '../shared/editor-element.js';
import { icon, iconButton } from '../shared/icon.js';
import type { StringKey } from '../strings/strings.js';
import type { Drafts } from './drafts.js';
import { causeOf } from './file-error.js';
import { showImportReport } from './opening.js';
import type { Sources } from './sources.js';

type Action = readonly [label: StringKey, run: () => unknown];

/** The messages that stay until they are dealt with, and do not take the focus. */
export function renderBanners(host: EditorElement, sources: Sources, drafts: Drafts): unknown {
  const banner = (
    role: 'alert' | 'status',
    title: string,
    body: string,
    close: () => void,
    actions: Action[],
  ): unknown =>
    html`<div class="banner" part="banner" role=${role}>
      ${icon(role === 'alert' ? CircleAlert : Info)}
      <div class="grow">
        <p><b>${title}</b></p>
        <p class="muted" ?hidden=${!body}>${body}</p>
        <div class="row" ?hidden=${!actions.length}>
          ${actions.map(
            ([label, run], index) =>
              html`<button
                part="button"
                class=${index ? '' : 'primary'}
                @click=${() => host.attempt(run)}
              >
                ${host.t(label)}
              </button>`,
          )}
        </div>
      </div>
      ${iconButton(host, {
        icon: X,
        label: host.t('common.close'),
        run() {
          close();
          host.requestUpdate();
        },
      })}
    </div>`;

  const failure = (
    source: { error: unknown },
    title: StringKey,
    body: StringKey,
    retry?: false | (() => void),
  ): unknown =>
    source.error &&
    banner(
      'alert',
      host.t(title),
      host.t(body, { cause: causeOf(source.error) }),
      () => (source.error = undefined),
      retry ? [['load.retry', retry]] : [],
    );

  const { loading, components, imported } = sources;
  const { offer } = drafts;
  const isEditable = !host.editor.readonly;
  return [
    failure(
      loading,
      'load.failed',
      'load.failedBody',
      sources.kind === 'src' && (() => sources.followSrc()),
    ),
    failure(components, 'load.componentsFailed', 'load.failedBody', () =>
      sources.followComponents(),
    ),
    failure(drafts, 'draft.failed', 'draft.failedBody'),
    isEditable &&
      offer &&
      !loading.isPending &&
      banner(
        'status',
        host.t(offer.name ? 'draft.foundIn' : 'draft.found', {
          name: offer.name ?? '',
          time: new Date(offer.time).toLocaleString([], {
            dateStyle: 'medium',
            timeStyle: 'short',
          }),
        }),
        drafts.isStale ? host.t('draft.stale') : '',
        () => (drafts.offer = undefined),
        [
          ['draft.restore', () => drafts.restore(offer)],
          ['open.discard', () => drafts.discard(offer)],
        ],
      ),
    isEditable &&
      imported &&
      banner(
        'status',
        host.t('import.title'),
        host.t('import.copy'),
        () => (sources.imported = undefined),
        [['import.details', () => showImportReport(host, imported)]],
      ),
  ].map((shown) => shown || nothing);
}
