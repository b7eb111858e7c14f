import { html, type CSSResultGroup, type PropertyValues } from 'lit';
import { modernConfig } from '../../core/components/spellings.js';
import type { EditorEvent } from '../../core/editor/events.js';
import { TargetSet } from '../../core/editor/target-set.js';
import { idOf, type Target } from '../../core/model/target.js';
import type { Override } from '../../core/resolve/overrides.js';
import type { SceneSource } from '../../core/resolve/scene-source.js';
import { Panel } from '../shared/panel.js';
import { runShortcut } from '../shared/shortcuts.js';
import { inspectorStyles } from './actor-inspector.styles.js';
import { CONTROL, Form } from './form/form.js';
import { note } from './form/layout.js';
import type { Inspection, Visit } from './inspection.js';
import { componentsView } from './sections/components.js';
import { header, titleBar } from './sections/header.js';
import { overridesView } from './sections/overrides.js';
import { projectSettings } from './sections/project-settings.js';
import { summarize, type SelectionSummary } from './selection-summary.js';

/** A selection larger than this is read once it has settled, and not during a drag. */
const MANY = 500;
const SETTLE_MS = 100;
/** How often a running actor is drawn. */
const LIVE_MS = 125;
const LONGEST_CLICK_MS = 400;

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
 * @csspart button - A button.
 * @csspart override - The line under an own field, or a row of the Overrides view.
 * @csspart popup - A menu or a picker.
 * @cssprop [--scene-label-width=36%] - The width of the column of labels.
 */
export class ActorInspector extends Panel {
  static override styles: CSSResultGroup = [Panel.styles, inspectorStyles];

  readonly #form = new Form(this);
  #selection = TargetSet.empty;
  #visit: Visit = { pinned: new Set() };
  #summary: SelectionSummary | undefined;
  #overrides: Override[] | undefined;
  #showsOverrides = false;
  #settling: ReturnType<typeof setTimeout> | undefined;
  #stopWatching: (() => void) | undefined;
  #click: Promise<unknown> | undefined;
  /** The components of the last selection that was drawn, and which selection that was. */
  #drawn: [generation: number, names?: string] = [0];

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

  protected override onEditorEvent(event: EditorEvent): void {
    const form = this.#form;
    if (event.type === 'request') {
      if (event.action === 'flush') form.flush();
    } else if (event.type === 'view') {
      const { keys } = event;
      const isNew = keys.includes('selection') && !this.#isSelected(this.#selection);
      if (isNew) this.#leaveFields();
      if (isNew || keys.includes('live') || keys.includes('allowed')) this.#followSelection();
      else if (!keys.includes('sceneId')) return;
    } else if (event.type === 'change') {
      const isPreview = event.origin === 'preview';
      if (isPreview && this.editor.selection.size > MANY) return;
      this.#summary = undefined;
      if (!isPreview) this.#overrides = undefined;
      // Storing a draft after an undo would end the redo history.
      const isTravel = event.origin === 'undo' || event.origin === 'redo';
      for (const id of [...form.errors.keys(), ...(isTravel ? form.drafts.keys() : [])]) {
        if (isTravel || id !== this.shadowRoot?.activeElement?.id) form.discard(id);
      }
    } else if (event.type === 'open') {
      form.assetsVersion++;
      this.#followSelection();
    } else if (event.type === 'assets') {
      form.assetsVersion++;
    } else if (event.type === 'components') {
      this.#summary = undefined;
    } else if (!this.editor.editable && form.drafts.size) {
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
    return html`<div
      class="panel"
      role="group"
      tabindex="-1"
      aria-label=${this.t('inspector.title')}
      @pointerdown=${this.#holdForClick}
      @keydown=${this.#onKeyDown}
    >
      ${this.#content()}
    </div>`;
  }

  #content(): unknown {
    const { editor } = this;
    const { targets } = editor.selection;
    const { live } = editor.view.state;
    const [first] = targets;
    if (!first)
      return this.#layout(titleBar(this.t('inspector.project')), projectSettings(this.#form));
    if (live && 'actor' in first) return this.#liveContent(live, first);
    if (this.#settling) {
      return this.#layout(titleBar(this.t('inspector.selected', { count: targets.length })));
    }

    // The selection can name what the project lacks, such as an actor spawned in play mode.
    const found = this.#summary?.targets ?? targets.filter((target) => editor.project.get(target));
    if (!found.length) return html`<p class="empty">${this.t('inspector.gone')}</p>`;
    const inspection = this.#inspect((this.#summary ??= summarize(editor.project, found)));
    const record = found.length === 1 ? editor.project.get(found[0]!) : undefined;
    const overrides =
      editor.project.templates.get(record?.templateId) &&
      (this.#overrides ??= editor.overrides(found[0]!));
    return this.#layout(
      [header(inspection, record), overrides && this.#viewSwitch(overrides.length)],
      overrides && this.#showsOverrides
        ? overridesView(inspection, overrides)
        : componentsView(inspection),
    );
  }

  #liveContent(live: SceneSource, target: Target): unknown {
    const node = live.node(idOf(target));
    if (!node) return html`<p class="empty">${this.t('inspector.gone')}</p>`;
    const inspection = this.#inspect({
      targets: [target],
      isPartial: false,
      templateIds: new Set([node.templateId]),
      components: Array.from(live.components(node), ([name, stored]) => ({
        name,
        stored,
        configs: [modernConfig(name, stored)],
        origins: new Set(['own'] as const),
        own: new Set(),
      })),
    });
    return this.#layout(
      [header(inspection, node), note(this.t('refused.playing'), 'hint')],
      componentsView(inspection),
    );
  }

  #inspect(summary: SelectionSummary): Inspection {
    return { ...summary, form: this.#form, editor: this.editor, visit: this.#visit };
  }

  #layout(top: unknown, body?: unknown): unknown {
    return html`<div class="header" part="header">${top}</div>
      ${body}`;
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
        type="button"
        part="button"
        aria-pressed=${showsOverrides === this.#showsOverrides}
        @click=${() => {
          this.#showsOverrides = showsOverrides;
          this.requestUpdate();
        }}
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
    if (focused && this.#form.drafts.has(focused.id))
      focused.closest<HTMLElement>('.panel')!.focus();
    this.#form.flush();
  }

  #followSelection(): void {
    const { selection, live } = this.editor.view.state;
    this.#selection = selection;
    this.#form.reset();
    this.#visit = { pinned: new Set() };
    this.#summary = this.#overrides = undefined;
    clearTimeout(this.#settling);
    const settle = (): void => {
      this.#settling = undefined;
      this.requestUpdate();
    };
    this.#settling = selection.size > MANY ? setTimeout(settle, SETTLE_MS) : undefined;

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
    if (!this.#form.drafts.size) return;
    this.#click = new Promise((resolve) => {
      setTimeout(resolve, LONGEST_CLICK_MS);
      this.ownerDocument.addEventListener('pointerup', resolve, { once: true, capture: true });
    })
      .then(() => new Promise((resolve) => setTimeout(resolve)))
      .then(() => (this.#click = undefined));
  }

  /** In a field with nothing typed, undo is the editor's. */
  #onKeyDown(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (!this.#form.drafts.has(target.id) && !target.closest('.widget')) {
      runShortcut(event, this.shortcuts());
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'actor-inspector': ActorInspector;
  }
}
