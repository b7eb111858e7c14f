import { html, nothing, type CSSResultGroup } from 'lit';
import { Panel, Thumbnails, type Editor, type EditorEvent, type Point } from '../../../classes.js';
import { addAndShowState, unanimated } from '../actions.js';
import { mayAnimate } from '../model/subject.js';
import { Timeline } from '../timeline.js';
import { timelineStyles } from './animation-timeline.styles.js';
import { renderBar, renderNotes } from './bar.js';
import { renderFrames } from './frames-view.js';
import { renderStates } from './states-view.js';
import type { View } from './view.js';

/**
 * Edits and previews the animation of the selected actor or template: its frames, and the graph of
 * its states. Its editor must use the `animation` extension.
 *
 * @tagname animation-timeline
 * @csspart bar - The row of controls at the top.
 * @csspart override - The line that says when edits override a template.
 * @csspart frame - A frame's picture.
 * @csspart row - A property, with its value in each frame.
 * @csspart state - A state of the graph.
 * @csspart input - A text field or a select.
 * @csspart button - A button.
 * @csspart empty - The advice shown when nothing animated is selected.
 */
export class AnimationTimeline extends Panel {
  static override styles: CSSResultGroup = [Panel.styles, timelineStyles];

  #graphRoom: Point = { x: 0, y: 0 };
  #resizes: ResizeObserver | undefined;
  #shownFrame: string | undefined;

  /** Focuses the frames, or the graph. */
  override focus(options?: FocusOptions): void {
    this.performUpdate();
    this.renderRoot.querySelector<HTMLElement>('.frames, .graph, .empty button')?.focus(options);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    const timeline = this.editor.service(Timeline);
    // Nothing may go on recording with no timeline in sight, but a panel that is being moved stays.
    queueMicrotask(() => this.isConnected || timeline.set({ mode: 'off' }));
  }

  protected override shownServices(): (new (editor: Editor) => Timeline | Thumbnails)[] {
    return [Timeline, Thumbnails];
  }

  protected override onEditorEvent(event: EditorEvent): void {
    super.onEditorEvent(event);
    const focused = this.shadowRoot?.activeElement;
    const isFlush = event.type === 'request' && event.action === 'flush';
    if (isFlush && focused?.matches('input')) {
      // Leaving a field is what stores its entry.
      (focused as HTMLElement).blur();
      (focused as HTMLElement).focus();
    }
  }

  /** When the focused control goes away, the keys stay with the timeline. */
  protected override update(changed: Map<PropertyKey, unknown>): void {
    const hadFocus = !!this.shadowRoot!.activeElement;
    super.update(changed);
    const find = (selector: string): HTMLElement | null => this.renderRoot.querySelector(selector);
    const focused = this.shadowRoot!.activeElement;
    if (hadFocus && (!focused || focused.matches(':disabled'))) find('.panel')!.focus();
    this.#revealPlayhead(find('.grid'), find('.playhead'));
  }

  protected override render(): unknown {
    return html`<div
      class="panel"
      role="group"
      tabindex="-1"
      aria-label=${this.t('animation.title')}
    >
      ${this.#content()}
    </div>`;
  }

  #content(): unknown {
    const timeline = this.editor.service(Timeline);
    const { subject, state, place } = timeline;
    if (!subject || !state) {
      const at = subject ? mayAnimate(subject) && subject : unanimated(this.editor);
      return html`<div class="empty" part="empty">
        ${this.t(subject ? 'animation.noStates' : 'animation.nothing')}
        ${
          at
            ? html`<button
                type="button"
                class="primary"
                part="button"
                @click=${() => this.attempt(() => addAndShowState(at))}
              >
                ${this.t('animation.animate')}
              </button>`
            : nothing
        }
      </div>`;
    }
    const view: View = { panel: this, timeline, subject, isEditable: mayAnimate(subject) };
    const showsFrames = timeline.values.view === 'frames' && place;
    return html`${renderBar(view, state)}
      <div class="body">
        ${showsFrames ? renderFrames(view, place) : renderStates(view, state, this.#graphRoom, this.#watchGraph)}
      </div>
      ${renderNotes(view)}`;
  }

  readonly #watchGraph = (graph?: Element): void => {
    this.#resizes?.disconnect();
    if (!graph) return;
    this.#resizes = new ResizeObserver(([entry]) => {
      const { width, height } = entry!.contentRect;
      this.#graphRoom = { x: Math.floor(width), y: Math.floor(height) };
      // Resizing the graph inside the observer's own turn would be reported as a loop.
      requestAnimationFrame(() => this.requestUpdate());
    });
    this.#resizes.observe(graph);
  };

  /** Scrolls the frames alone, and never the page around them. */
  #revealPlayhead(grid: HTMLElement | null, playhead: HTMLElement | null): void {
    const frame = playhead?.textContent;
    if (frame === this.#shownFrame) return;
    this.#shownFrame = frame;
    if (!grid || !playhead) return;
    const start = grid.querySelector('.label')!.getBoundingClientRect().right;
    const { left, right } = playhead.getBoundingClientRect();
    grid.scrollLeft +=
      Math.min(0, left - start) || Math.max(0, right - grid.getBoundingClientRect().right);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'animation-timeline': AnimationTimeline;
  }
}
