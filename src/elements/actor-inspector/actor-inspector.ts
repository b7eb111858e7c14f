import { html, type CSSResultGroup, type PropertyValues } from 'lit';
import type { EditorEvent } from '../../core/editor/events.js';
import { TargetSet } from '../../core/editor/target-set.js';
import { idOf } from '../../core/model/target.js';
import type { Override } from '../../core/resolve/overrides.js';
import { AssetCache } from '../../render/assets/asset-cache.js';
import type { Action } from '../shared/actions/action.js';
import type { Service } from '../shared/editor-element.js';
import { Panel } from '../shared/panel.js';
import { conflictStyles } from '../shared/review/conflict-card.js';
import { Review } from '../shared/review/review.js';
import { inspectorStyles } from './actor-inspector.styles.js';
import { FieldWidgets } from './field-widgets.js';
import { CONTROL, Form } from './form/form.js';
import { note } from './form/row-parts.js';
import { sharedKeys } from './form/values.js';
import type { Inspection } from './inspection.js';
import { inspectorActions } from './inspector-actions.js';
import { componentsView } from './sections/components.js';
import { conflictsView } from './sections/conflicts.js';
import { header, titleBar } from './sections/header.js';
import { overridesView } from './sections/overrides.js';
import { projectSettings } from './sections/project-settings.js';
import {
  inRecordersPose,
  summarize,
  summarizeLive,
  type SelectionSummary,
} from './selection-summary.js';

/** A selection larger than this is read once it has settled, and not during a drag. */
const MANY = 500;
const SETTLE_MS = 100;
/** How often a running actor is drawn. */
const LIVE_MS = 125;
const LONGEST_CLICK_MS = 400;
/** Open while the Overrides view stands in for the components. */
const OVERRIDES = 'overrides';

/**
 * Edits the selected actors or templates, or the project's settings when nothing is selected.
 *
 * @tagname actor-inspector
 * @csspart header - The title, the name and the template.
 * @csspart section - A component, or a group of settings.
 * @csspart inherited - The "From template" section.
 * @csspart field - A row with a label and its control.
 * @csspart label - A field's label.
 * @csspart input - A text field or a select.
 * @csspart slider - The slider of a number that has a range.
 * @csspart button - A button.
 * @csspart override - The line under an own field, or a row of the Overrides view.
 * @csspart conflict - A conflict that a merge has left, with its two sides.
 * @csspart popup - A menu or a picker.
 * @cssprop [--scene-label-width=36%] - The width of the column of labels.
 */
export class ActorInspector extends Panel {
  static override styles: CSSResultGroup = [Panel.styles, conflictStyles, inspectorStyles];

  readonly #form = new Form(this);
  #selection = TargetSet.empty;
  #summary: SelectionSummary | undefined;
  #overrides: Override[] | undefined;
  #settling: ReturnType<typeof setTimeout> | undefined;
  #stopWatching: (() => void) | undefined;
  #click: Promise<unknown> | undefined;
  /** The components of the last selection that was drawn, and which selection that was. */
  #drawn: [generation: number, names?: string] = [0];

  /** @internal The selection as it is shown. Undefined when there is none, or it has gone. */
  get inspection(): Inspection | undefined {
    const { editor } = this;
    const { targets } = editor.selection;
    const [first] = targets;
    if (!first) return undefined;
    const live = 'actor' in first ? editor.view.state.live : undefined;
    const summary = live
      ? summarizeLive(live, first)
      : (this.#summary ??= inRecordersPose(editor, summarize(editor.project, targets)));
    return summary && { ...summary, form: this.#form, editor };
  }

  /** Focuses the first field. */
  override focus(options?: FocusOptions): void {
    this.renderRoot.querySelector<HTMLElement>('input, select, .panel')?.focus(options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#followSelection();
  }

  override disconnectedCallback(): void {
    this.#form.flush();
    super.disconnectedCallback();
    this.#stopWatching?.();
    clearTimeout(this.#settling);
  }

  /** @internal */
  protected override ownActions(): readonly Action[] {
    return inspectorActions;
  }

  /** @internal */
  protected override shownServices(): Service[] {
    return [...super.shownServices(), FieldWidgets, AssetCache, Review];
  }

  protected override onEditorEvent(event: EditorEvent): void {
    const form = this.#form;
    if (event.type === 'request') {
      if (event.action === 'flush') form.flush();
    } else if (event.type === 'view') {
      const { keys } = event;
      if (keys.includes('recorder')) this.#summary = undefined;
      const isNew = keys.includes('selection') && !this.#isSelected(this.#selection);
      if (isNew) this.#leaveFields();
      if (isNew || keys.includes('live') || keys.includes('allowed')) this.#followSelection();
      else if (!keys.includes('sceneId') && !keys.includes('recorder')) return;
    } else if (event.type === 'change') {
      const isPreview = event.origin === 'preview';
      if (isPreview && this.editor.selection.size > MANY) return;
      this.#summary = undefined;
      if (!isPreview) this.#overrides = undefined;
      if (event.origin === 'undo' || event.origin === 'redo') {
        // Storing an entry after an undo would end the redo history.
        form.abandon([...form.errors.keys(), ...form.entries.keys()]);
      } else {
        // A refused entry must not hide a value that may just have changed.
        const focusedId = this.shadowRoot?.activeElement?.id;
        form.abandon([...form.errors.keys()].filter((id) => id !== focusedId));
      }
    } else if (event.type === 'open') {
      form.assetsVersion++;
      form.earlierValues.clear();
      this.#followSelection();
    } else if (event.type === 'assets') {
      form.assetsVersion++;
    } else if (event.type === 'components') {
      this.#summary = undefined;
    } else if (!this.editor.editable && form.entries.size) {
      form.reset();
    }
    super.onEditorEvent(event);
  }

  protected override scheduleUpdate(): void | Promise<unknown> {
    return this.#click ? this.#click.then(() => super.scheduleUpdate()) : super.scheduleUpdate();
  }

  /** When the focused control goes away, the focus moves to what is nearest, and not out. */
  protected override update(changed: PropertyValues): void {
    const around: Element[] = [];
    for (let at = this.shadowRoot!.activeElement; at; at = at.parentElement) around.push(at);
    super.update(changed);
    this.#scrollToNew();
    if (!around.length || this.shadowRoot!.activeElement) return;
    for (const element of around.filter(({ isConnected }) => isConnected)) {
      const next = element.matches(`${CONTROL}, .panel`) ? element : element.querySelector(CONTROL);
      if (next) return (next as HTMLElement).focus({ preventScroll: true });
    }
  }

  protected override render(): unknown {
    const [top, body] = this.#content();
    return html`<div
      class="panel"
      role="group"
      tabindex="-1"
      aria-label=${this.t('inspector.title')}
      @pointerdown=${this.#holdForClick}
    >
      <div class="header" part="header" ?hidden=${!top}>${top}</div>
      ${this.editor.editable ? conflictsView(this) : ''} ${body}
    </div>`;
  }

  #content(): [top: unknown, body?: unknown] {
    const { editor } = this;
    const { project } = editor;
    const { targets } = editor.selection;
    const form = this.#form;
    const [first] = targets;
    if (!first) return [titleBar(this.t('inspector.project')), projectSettings(form)];
    const live = 'actor' in first ? editor.view.state.live : undefined;
    if (!live && this.#settling) {
      return [titleBar(this.t('inspector.selected', { count: targets.length }))];
    }

    const { inspection } = this;
    if (!inspection) return ['', html`<p class="empty">${this.t('inspector.gone')}</p>`];
    const top = header(inspection);
    if (live) return [[top, note(this.t('refused.playing'))], componentsView(inspection)];
    const overrides =
      project.templates.get(inspection.node?.templateId) &&
      (this.#overrides ??= editor.overrides(inspection.targets[0]!));
    return [
      [top, overrides && this.#viewSwitch(overrides.length)],
      overrides && form.isOpen(OVERRIDES)
        ? overridesView(inspection, overrides)
        : componentsView(inspection),
    ];
  }

  /** The next tile opens on the same field as the last; anything else opens on its name. */
  #scrollToNew(): void {
    const { generation } = this.#form;
    const names = this.#summary?.components.map(({ name }) => name).join();
    const [lastGeneration, lastNames] = this.#drawn;
    if (generation !== lastGeneration && names !== lastNames) {
      this.renderRoot.querySelector('.panel')!.scrollTop = 0;
    }
    this.#drawn = [generation, names];
  }

  #viewSwitch(count: number): unknown {
    const button = (label: string, showsOverrides: boolean): unknown =>
      html`<button
        part="button"
        aria-pressed=${showsOverrides === this.#form.isOpen(OVERRIDES)}
        @click=${() => this.#form.setOpen(OVERRIDES, showsOverrides)}
      >
        ${label}
      </button>`;
    return html`<div class="row buttons">
      ${button(this.t('inspector.components'), false)}
      ${button(this.t('inspector.overrideCount', { count }), true)}
    </div>`;
  }

  #isSelected({ size, targets }: TargetSet): boolean {
    const { selection } = this.editor;
    return size === selection.size && targets.every((target) => selection.has(target));
  }

  /** What was being typed is stored where it was meant, and the next keys go to no other actor. */
  #leaveFields(): void {
    const focused = this.shadowRoot?.activeElement;
    if (focused && this.#form.entries.has(focused.id))
      focused.closest<HTMLElement>('.panel')!.focus();
    this.#form.flush();
  }

  #followSelection(): void {
    const { selection, live } = this.editor.view.state;
    this.#selection = selection;
    this.#form.reset();
    this.#summary = this.#overrides = undefined;
    clearTimeout(this.#settling);
    const settle = (): void => {
      this.#settling = undefined;
      this.requestUpdate();
    };
    // Each of these goes through the whole selection, so each gets a task of its own.
    const readKeys = (): void => {
      for (const { configs } of this.#summary?.components ?? []) sharedKeys(configs);
      this.#settling = setTimeout(settle);
    };
    const read = (): void => {
      if (this.inspection) this.#settling = setTimeout(readKeys);
      else settle();
    };
    this.#settling = selection.size > MANY ? setTimeout(read, SETTLE_MS) : undefined;

    const [first] = selection.targets;
    this.#stopWatching?.();
    this.#stopWatching =
      first &&
      live?.subscribe(({ nodes }) => {
        if (nodes.has(idOf(first))) this.#settling ??= setTimeout(settle, LIVE_MS);
      });
  }

  /** Leaving a field can add a line under it, which must not move what is being clicked. */
  #holdForClick(): void {
    if (!this.#form.entries.size) return;
    this.#click = new Promise((resolve) => {
      setTimeout(resolve, LONGEST_CLICK_MS);
      const options = { once: true, capture: true };
      this.ownerDocument.addEventListener('pointerup', () => setTimeout(resolve), options);
    }).then(() => (this.#click = undefined));
  }

  /** @internal In a field with nothing typed, undo is the editor's. */
  protected override acceptsKey(event: KeyboardEvent, action: Action): boolean {
    const target = event.target as Element;
    const isUntouched = !this.#form.entries.has(target.id) && !target.closest('.widget');
    const isChord = event.ctrlKey || event.metaKey;
    const isHistory = action.id === 'undo' || action.id === 'redo';
    return (isUntouched && isChord && isHistory) || super.acceptsKey(event, action);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'actor-inspector': ActorInspector;
  }
}
