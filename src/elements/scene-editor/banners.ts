import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { CircleAlert, Info, X } from 'lucide';
import { describeCause } from '../../core/thrown.js';
import type { EditorElement } from '../shared/editor-element.js';
import { isGiven, lacksFolder } from '../shared/files/file-state.js';
import { ProjectFile } from '../shared/files/project-file.js';
import { showImportReport } from '../shared/files/questions.js';
import type { Saver } from '../shared/files/saver.js';
import { icon, iconButton } from '../shared/icon.js';
import type { StringKey } from '../strings/strings.js';
import type { Drafts, Offer } from './drafts/drafts.js';
import type { Sources } from './sources.js';

const NAMES_SHOWN = 3;

interface Banner {
  /** Tells it from the others, so that a click never lands on one that took its place. */
  readonly id: string;
  readonly role: 'alert' | 'status';
  readonly title: string;
  readonly lines?: readonly string[];
  /** The first is the primary one. */
  readonly actions?: readonly (readonly [label: StringKey, run: () => unknown])[];
  readonly close?: () => void;
}

/** The messages that stay until they are dealt with, and do not take the focus. */
export class Banners {
  readonly #host: EditorElement;
  readonly #file: ProjectFile;
  readonly #sources: Sources;
  readonly #drafts: Drafts;
  readonly #saver: Saver;
  /** The notes about the open project that the user has closed. */
  readonly #closed = new Set<string>();

  constructor(host: EditorElement, sources: Sources, drafts: Drafts, saver: Saver) {
    this.#host = host;
    this.#file = host.editor.service(ProjectFile);
    this.#sources = sources;
    this.#drafts = drafts;
    this.#saver = saver;
    this.#file.subscribe(({ type }) => {
      if (type === 'opened') this.#closed.clear();
      if (type === 'save') this.#closed.delete('save');
    });
  }

  render(): unknown {
    const banners = [...this.#failures(), ...this.#saving()];
    if (!this.#host.editor.readonly) banners.push(...this.#offers(), ...this.#notes());
    return repeat(
      banners.filter(({ id }) => !this.#closed.has(id)),
      ({ id }) => id,
      (banner) => this.#render(banner),
    );
  }

  *#failures(): Iterable<Banner> {
    const host = this.#host;
    const sources = this.#sources;
    const parts = [
      ['project', 'load.failed', sources.isFetched && (() => sources.followSrc())],
      ['components', 'load.componentsFailed', () => sources.followComponents()],
    ] as const;
    for (const [part, title, retry] of parts) {
      const load = this.#file.state.loads[part];
      if (load.phase !== 'failed' || load.isDismissed) continue;
      yield {
        id: part,
        role: 'alert',
        title: host.t(title),
        lines: [host.t('load.failedBody', { cause: describeCause(load.error) })],
        actions: retry ? [['load.retry', retry]] : [],
        close: () => this.#file.send({ type: 'dismissed', part }),
      };
    }
    const { error } = this.#drafts;
    if (!error) return;
    yield {
      id: 'storage',
      role: 'alert',
      title: host.t('draft.failed'),
      lines: [host.t('draft.failedBody', { cause: describeCause(error) })],
      close: () => this.#drafts.dismissError(),
    };
  }

  *#saving(): Iterable<Banner> {
    const host = this.#host;
    const { save } = this.#file.state;
    const { assets, dirty } = host.editor;
    const { unsaved } = assets.held;
    if (unsaved.length && !dirty && !assets.canStore) {
      yield {
        id: `held ${unsaved.length}`,
        role: 'alert',
        title: host.t('save.held'),
        lines: [host.t('save.heldBody', { names: this.#list(unsaved) })],
        actions: [['save.downloadZip', () => this.#saver.downloadCopy()]],
      };
    }
    if (save === 'slow') yield { id: 'save', role: 'status', title: host.t('save.saving') };
    if (save !== 'stalled') return;
    yield {
      id: 'save',
      role: 'alert',
      title: host.t('save.stalled'),
      lines: [host.t('save.stalledBody')],
      actions: [
        ['load.retry', () => this.#saver.save()],
        ['save.download', () => this.#saver.downloadCopy()],
      ],
    };
  }

  #offers(): Banner[] {
    if (this.#file.state.loads.project.phase === 'loading') return [];
    return this.#drafts.offers.map((offer, index, all) => this.#offer(offer, index, all.length));
  }

  #offer({ draft, isStale, summary }: Offer, index: number, count: number): Banner {
    const host = this.#host;
    const drafts = this.#drafts;
    const time = new Date(draft.time).toLocaleString([], {
      dateStyle: 'medium',
      timeStyle: count > 1 ? 'medium' : 'short',
    });
    const title = host.t(draft.name ? 'draft.foundIn' : 'draft.found', {
      name: draft.name ?? '',
      time,
    });
    const lines = (['added', 'changed', 'removed'] as const).flatMap((kind) =>
      summary?.[kind].length ? host.t(`draft.${kind}`, { names: this.#list(summary[kind]) }) : [],
    );
    const paths = draft.files?.map(([path]) => path);
    if (paths) lines.push(host.t('draft.files', { names: this.#list(paths) }));
    return {
      id: `draft ${draft.id}`,
      role: 'status',
      title: count > 1 && index === 0 ? host.t('draft.newest', { title }) : title,
      lines: isStale
        ? [...lines, host.t(draft.baseText ? 'review.draftMerges' : 'draft.stale')]
        : lines,
      actions: [
        ['draft.restore', () => drafts.restore(draft)],
        ['open.discard', () => drafts.discard(draft)],
      ],
      close: () => drafts.putOff(draft),
    };
  }

  #list(all: readonly string[]): string {
    const names = all.slice(0, NAMES_SHOWN).join(', ');
    const count = all.length - NAMES_SHOWN;
    return count > 0 ? this.#host.t('draft.more', { names, count }) : names;
  }

  *#notes(): Iterable<Banner> {
    const host = this.#host;
    const { state, editor } = this.#file;
    const { imported } = editor.project;
    if (lacksFolder(state)) {
      yield {
        id: 'folder',
        role: 'status',
        title: host.t('draft.noFolder'),
        lines: [host.t('draft.noFolderBody', { name: state.origin.name!.split('/')[0]! })],
        actions: [['draft.chooseFolder', () => this.#drafts.chooseFolder()]],
      };
    }
    if (imported && isGiven(state)) {
      yield {
        id: 'converted',
        role: 'status',
        title: host.t('import.title'),
        lines: [host.t('import.copy')],
        actions: [['import.details', () => showImportReport(editor, imported)]],
      };
    }
  }

  #render({ id, role, title, lines = [], actions = [], close }: Banner): unknown {
    const host = this.#host;
    const hide = (): void => {
      this.#closed.add(id);
      host.requestUpdate();
    };
    const buttons = actions.map(
      ([label, run], index) =>
        html`<button
          part="button"
          class=${index ? '' : 'primary'}
          @click=${() => host.attempt(run)}
        >
          ${host.t(label)}
        </button>`,
    );
    return html`<div class="banner" part="banner" role=${role}>
      ${icon(role === 'alert' ? CircleAlert : Info)}
      <div class="grow">
        <p><b>${title}</b></p>
        ${lines.map((line) => html`<p class="muted">${line}</p>`)}
        ${buttons.length ? html`<div class="row">${buttons}</div>` : nothing}
      </div>
      ${iconButton(host, { icon: X, label: host.t('common.close'), run: close ?? hide })}
    </div>`;
  }
}
