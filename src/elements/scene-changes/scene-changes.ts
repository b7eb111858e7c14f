import { html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { Minus, Move, Pencil, Plus, Settings2, X, type IconNode } from 'lucide';
import type { Difference, DifferenceKind } from '../../core/diff/diff-projects.js';
import type { EditorEvent } from '../../core/editor/events.js';
import type { Conflict } from '../../core/merge/conflicts.js';
import type { Service } from '../shared/editor-element.js';
import { icon, iconButton } from '../shared/icon.js';
import { Panel } from '../shared/panel.js';
import {
  conflictCard,
  conflictStyles,
  goToSubject,
  resolveButton,
  worded,
} from '../shared/review/conflict-card.js';
import { Review } from '../shared/review/review.js';
import { changesStyles } from './scene-changes.styles.js';

/** A list shows this many rows, and as many more each time the user asks. */
const PAGE = 200;

const ICONS: Readonly<Record<DifferenceKind, IconNode>> = {
  added: Plus,
  removed: Minus,
  renamed: Pencil,
  changed: Pencil,
  moved: Move,
  setting: Settings2,
};

/**
 * Lists the conflicts that a merge has left, and the changes since the last save or from another
 * version. The built-in layout shows it while there is either to show.
 *
 * @tagname scene-changes
 * @csspart header - The line above the conflicts, or above the changes.
 * @csspart conflict - A conflict, with its two sides.
 * @csspart row - A change.
 * @csspart button - A button.
 */
export class SceneChanges extends Panel {
  static override styles: CSSResultGroup = [Panel.styles, conflictStyles, changesStyles];

  #limit = PAGE;

  /** Focuses the first row. */
  override focus(options?: FocusOptions): void {
    const root = this.renderRoot;
    const first = root.querySelector<HTMLElement>('.subject');
    (first ?? root.querySelector<HTMLElement>('.panel'))?.focus(options);
  }

  /** @internal */
  protected override shownServices(): Service[] {
    return [Review];
  }

  protected override onEditorEvent(event: EditorEvent): void {
    if (event.type === 'open') this.#limit = PAGE;
    if (event.type !== 'change') super.onEditorEvent(event);
  }

  /** A resolved conflict takes its buttons along, and the focus goes to the next. */
  protected override update(changed: PropertyValues): void {
    const hadFocus = !!this.shadowRoot!.activeElement;
    super.update(changed);
    if (hadFocus && !this.shadowRoot!.activeElement) this.focus({ preventScroll: true });
  }

  protected override render(): unknown {
    const review = this.editor.service(Review);
    const { conflicts, changes } = review;
    return html`<div class="panel" role="group" tabindex="-1" aria-label=${this.t('review.title')}>
      ${conflicts.length ? this.#conflicts(conflicts) : nothing}
      ${changes ? this.#changes(review, changes) : nothing}
      ${
        conflicts.length || changes
          ? nothing
          : html`<div class="empty">
              <button part="button" @click=${() => review.showChanges()}>
                ${this.t('review.show')}
              </button>
            </div>`
      }
    </div>`;
  }

  #conflicts(conflicts: readonly Conflict[]): unknown {
    const count = conflicts.length;
    const all = [
      resolveButton(this, conflicts, 'ours', this.t('review.keepAllMine')),
      resolveButton(this, conflicts, 'theirs', this.t('review.takeAllTheirs')),
    ];
    return html`<div class="heading row" part="header">
        <h3 class="grow truncate">${this.t('review.conflicts', { count })}</h3>
        ${count > 1 ? all : nothing}
      </div>
      ${repeat(
        conflicts.slice(0, this.#limit),
        ({ id }) => id,
        (one) => conflictCard(this, one),
      )}
      ${this.#more(count)}`;
  }

  #changes(review: Review, changes: readonly Difference[]): unknown {
    const count = changes.length;
    const title = review.against === 'saved' ? 'review.sinceSave' : 'review.against';
    return html`<div class="heading row" part="header">
        <h3 class="grow truncate">${this.t(title, { count })}</h3>
        ${iconButton(this, { icon: X, label: this.t('review.hide'), run: () => review.hideChanges() })}
      </div>
      ${count ? nothing : html`<p class="empty">${this.t('review.none')}</p>`}
      ${changes.slice(0, this.#limit).map((change) => this.#change(change))} ${this.#more(count)}`;
  }

  #change({ kind, target, ...wording }: Difference): unknown {
    const [where, what] = [worded(this, wording.where), worded(this, wording.what)];
    return html`<button
      class="subject change ${kind}"
      part="row"
      title=${this.t('diff.line', { where, what })}
      @click=${() => this.attempt(() => goToSubject(this.editor, target))}
    >
      ${icon(ICONS[kind])}<span class="where truncate">${where}</span>
      <span class="muted truncate">${what}</span>
    </button>`;
  }

  #more(total: number): unknown {
    const count = Math.min(PAGE, total - this.#limit);
    const showMore = (): void => {
      this.#limit += PAGE;
      this.requestUpdate();
    };
    return count > 0
      ? html`<button class="more" part="button" @click=${showMore}>
          ${this.t('review.more', { count })}
        </button>`
      : nothing;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'scene-changes': SceneChanges;
  }
}
