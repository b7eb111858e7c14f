import { html, nothing, type CSSResultGroup, type PropertyDeclarations } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { createRef, ref } from 'lit/directives/ref.js';
import { CircleCheck, Component, Search, TriangleAlert, X } from 'lucide';
import type { EditorEvent } from '../../core/editor/events.js';
import { TargetSet } from '../../core/editor/target-set.js';
import type { ViewKey } from '../../core/editor/view-state.js';
import type { Target } from '../../core/model/target.js';
import { Problems } from '../../core/problems/problems.js';
import { Thumbnails } from '../../render/thumbnails.js';
import type { Action, Hint } from '../shared/actions/action.js';
import { Actions } from '../shared/actions/actions.js';
import { actionButton, actionButtons } from '../shared/actions/controls.js';
import { followClipboard } from '../shared/clipboard.js';
import { icon, iconButton } from '../shared/icon.js';
import { Panel } from '../shared/panel.js';
import { allows } from '../../core/editor/permissions.js';
import { runShortcut } from '../shared/shortcuts.js';
import { explorerActions, type ExplorerContext, type TreeTab } from './explorer-actions.js';
import { itemOf, sceneItem, SCENES } from './forest.js';
import { explorerHints } from './hints.js';
import { problemList } from './problem-list.js';
import { explorerStyles } from './template-explorer.styles.js';
import { topOf } from './tree-edits.js';
import { altersRows, TreeState } from './tree-state.js';
import { TreeView } from './tree-view.js';

const TABS = ['scenes', 'templates', 'problems'] as const;
type Tab = (typeof TABS)[number];

/** A running world may spawn in every frame; its list is not worth a render in each. */
const LIVE_REFRESH_MS = 250;
const PROBLEMS_PER_PAGE = 100;

/**
 * Lists a project's scenes with their actors, its templates and its problems.
 *
 * @tagname template-explorer
 * @csspart tabs - The row of tabs.
 * @csspart tab - A tab.
 * @csspart search - The search field.
 * @csspart button - A button.
 * @csspart list - The scrolling tree or palette.
 * @csspart row - A row of the tree, or a tile of the palette.
 * @csspart selected-row - A row or tile that is selected.
 * @csspart problem - A row of the problems list.
 * @csspart popup - A menu or picker.
 * @csspart dialog - A confirmation.
 * @cssprop --scene-instance - The colour of instances, variants and nested templates.
 */
export class TemplateExplorer extends Panel {
  static override styles: CSSResultGroup = [Panel.styles, explorerStyles];
  static override properties: PropertyDeclarations = { tabs: {}, layout: {} };

  /** The tabs to show, in order and apart by spaces: `scenes`, `templates`, `problems`. All by default. */
  declare tabs: string | null | undefined;
  /** How templates are listed at first. The user can switch. */
  declare layout: 'tree' | 'palette' | null | undefined;

  #views: Record<TreeTab, TreeView> | undefined;
  #chosenTab: Tab | undefined;
  #problemLimit = PROBLEMS_PER_PAGE;
  #stops: ((() => void) | false | undefined)[] = [];
  #isLiveStale = false;
  #renderedRevision = 0;
  readonly #searchField = createRef<HTMLInputElement>();

  constructor() {
    super();
    followClipboard(this);
  }

  /** Focuses the list, or else the first control. */
  override focus(options?: FocusOptions): void {
    const find = (selector: string): HTMLElement | null => this.renderRoot?.querySelector(selector);
    (find('.list') ?? find('[role=tab][tabindex="0"], input, button:not([role=tab])'))?.focus(
      options,
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#follow();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#refresh();
  }

  get #trees(): Record<TreeTab, TreeView> {
    if (this.#views?.scenes.state.editor !== this.editor) {
      this.#views = {
        scenes: new TreeView(new TreeState(this, SCENES)),
        templates: new TreeView(new TreeState(this, null)),
      };
      this.#openScene();
    }
    return this.#views;
  }

  get #tabs(): Tab[] {
    const named = (this.tabs?.match(/\w+/g) ?? TABS) as readonly Tab[];
    return [...new Set(named)].filter(
      (tab) => TABS.includes(tab) && allows(this.editor, 'tabs', tab),
    );
  }

  get #tab(): Tab | undefined {
    const tabs = this.#tabs;
    const chosen = this.#chosenTab;
    // Usages are listed even by an explorer that has no tab for scenes.
    const isUsages = chosen === 'scenes' && this.#trees.scenes.state.usagesOf !== undefined;
    return chosen && (isUsages || tabs.includes(chosen)) ? chosen : tabs[0];
  }

  get #view(): TreeView | undefined {
    const tab = this.#tab;
    return tab && tab !== 'problems' ? this.#trees[tab] : undefined;
  }

  /** @internal */
  override actionContext(): ExplorerContext {
    const context = super.actionContext();
    const tree = this.#view?.state;
    const stateOf = (tab: TreeTab): TreeState | undefined =>
      this.#tabs.includes(tab) ? this.#trees[tab].state : undefined;
    return {
      ...context,
      // A key must not act on what the list does not show.
      selection: tree?.holdsSelection ? context.selection : TargetSet.empty,
      destination: tree ? topOf(tree) : context.destination,
      tree,
      trees: { scenes: stateOf('scenes'), templates: stateOf('templates') },
      showTab: (tab) => this.#showTab(tab),
      search: () => this.#searchField.value?.focus(),
      switchLayout: () => (this.layout = tree?.isPalette ? 'tree' : 'palette'),
    };
  }

  /** @internal */
  protected override ownActions(): readonly Action[] {
    return explorerActions;
  }

  /** @internal */
  protected override ownHints(): readonly Hint[] {
    return explorerHints;
  }

  protected override onEditorEvent(event: EditorEvent): void {
    if (event.type === 'open') {
      this.#views = undefined;
    } else if (event.type === 'change') {
      if (event.origin === 'commit' || !altersRows(event.change)) return;
      this.#refresh();
    } else if (event.type === 'view') {
      this.#onView(event.keys);
    } else if (event.type === 'request') {
      if ('targets' in event) this.#onRequest(event.action, event.targets);
      else if (event.action === 'flush') this.#view?.state.flushRename();
    }
    super.onEditorEvent(event);
  }

  #refresh(): void {
    for (const { state } of Object.values(this.#views ?? {})) state.refresh();
    this.requestUpdate();
  }

  #openScene(): void {
    const { sceneId } = this.editor.view.state;
    const { state } = this.#trees.scenes;
    state.setOpen(sceneItem(sceneId), true);
    if (state.selectedScene !== sceneId) state.selectedScene = undefined;
  }

  #onView(keys: readonly ViewKey[]): void {
    const { selection, tool, sceneId } = this.editor.view.state;
    const { state: scenes } = this.#trees.scenes;
    if (keys.includes('live')) this.#refresh();
    if (keys.includes('sceneId')) {
      this.#openScene();
      if (!selection.size) scenes.reveal(sceneItem(sceneId));
    }
    const last = keys.includes('selection') && selection.targets.at(-1);
    if (!last) return;
    scenes.selectedScene = this.#trees.templates.state.selectedFolder = undefined;
    if (selection === this.#view?.state.ownSelection) return;
    // What was just placed or undone must not pull the user off the templates they are using.
    const isPicked = tool !== 'template' && this.editor.revision === this.#renderedRevision;
    this.#reveal(last, isPicked && this.#tab !== 'problems');
  }

  #onRequest(action: string, [target]: readonly Target[]): void {
    if (!target || action === 'frame') return;
    const item = itemOf(target);
    if (action === 'usages') {
      const isForUs = this.#tabs.includes('scenes') || this.matches(':focus-within');
      if (!isForUs || !allows(this.editor, 'tabs', 'scenes')) return;
      this.#trees.scenes.state.search('', item.id);
      return this.#showTab('scenes');
    }
    const state = this.#reveal(target, true);
    if (!state) return;
    if (state.outline.forest.indexOf(item) < 0) state.search('');
    if (state.outline.forest.indexOf(item) < 0) this.layout = 'tree';
    if (action === 'rename') state.rename(item);
  }

  /** Returns the list that shows the target now, if any does. */
  #reveal(target: Target, switchesTab: boolean): TreeState | undefined {
    const tab = 'template' in target ? 'templates' : 'scenes';
    const { state } = this.#trees[tab];
    state.reveal(state.standIn(itemOf(target)));
    if (switchesTab && this.#tabs.includes(tab)) this.#showTab(tab);
    return this.#tab === tab ? state : undefined;
  }

  #showTab(tab: Tab): void {
    this.#chosenTab = tab;
    this.requestUpdate();
  }

  /** Subscribes to what is shown now, and to nothing while disconnected. */
  #follow(): void {
    for (const stop of this.#stops.splice(0)) if (stop) stop();
    if (!this.isConnected) return;
    const { editor } = this;
    const rerender = (): void => this.requestUpdate();
    this.#stops = [
      this.#tabs.includes('problems') && editor.service(Problems).subscribe(rerender),
      editor.registry('rowMarkers').subscribe(rerender),
      this.#tab === 'templates' && editor.service(Thumbnails).subscribe(rerender),
      editor.view.state.live?.subscribe(({ structure }) => structure && this.#onLiveStructure()),
    ];
  }

  #onLiveStructure(): void {
    this.#trees.scenes.state.invalidate();
    if (this.#isLiveStale) return;
    this.#isLiveStale = true;
    setTimeout(() => {
      this.#isLiveStale = false;
      this.#refresh();
    }, LIVE_REFRESH_MS);
  }

  protected override update(changed: Map<PropertyKey, unknown>): void {
    this.#follow();
    // A paused world that the host changes tells nobody until its next step.
    if (this.editor.view.state.live) this.#trees.scenes.state.invalidate();
    this.#trees.templates.state.isPalette = this.layout === 'palette';
    this.#renderedRevision = this.editor.revision;
    const focused = this.shadowRoot!.activeElement;
    const oldField = this.#view?.state.nameField.value;
    super.update(changed);
    this.#view?.state.window.sync();
    // A keyboard user must not be dropped out of the panel when the focused list or row goes.
    // A row that is only moved loses the focus too, in the middle of its renaming.
    if (focused && !this.shadowRoot!.activeElement) {
      (focused.isConnected ? (focused as HTMLElement) : this).focus({ preventScroll: true });
    }
    const field = this.#view?.state.nameField.value;
    if (field && field !== oldField) {
      field.focus({ preventScroll: true });
      field.select();
    }
  }

  protected override render(): unknown {
    const tabs = this.#tabs;
    const tab = this.#tab;
    const view = this.#view;
    if (!tab) return nothing;
    const label = this.t(`explorer.${tab}`);
    const showMore = (): void => {
      this.#problemLimit += PROBLEMS_PER_PAGE;
      this.requestUpdate();
    };
    const body = view
      ? this.#renderTree(view, label)
      : problemList(this, this.#problemLimit, showMore);
    return html`<div class="panel">
      ${tabs.length > 1 ? this.#renderTabs(tabs, tab) : nothing}
      <div class="body" role=${tabs.length > 1 ? 'tabpanel' : 'group'} aria-label=${label}>
        ${keyed(view, body)}
      </div>
    </div>`;
  }

  #renderTabs(tabs: Tab[], current: Tab): unknown {
    const problems = tabs.includes('problems') ? this.editor.service(Problems).list : [];
    const count = problems.length;
    const onKey = (event: KeyboardEvent): void => {
      const go = (index: number) => (): void => {
        this.#showTab(tabs.at(index)!);
        [...this.renderRoot.querySelectorAll<HTMLElement>('[role=tab]')].at(index)!.focus();
      };
      const at = tabs.indexOf(current);
      const [ArrowLeft, ArrowRight] = [go(at - 1), go((at + 1) % tabs.length)];
      runShortcut(event, { ArrowLeft, ArrowRight, Home: go(0), End: go(-1) });
    };
    const renderTab = (tab: Tab): unknown => {
      const isProblems = tab === 'problems';
      const label = this.t(isProblems ? 'explorer.problemCount' : `explorer.${tab}`, { count });
      return html`<button
        role="tab"
        part="tab"
        class=${isProblems ? `end ${problems[0]?.severity ?? ''}` : ''}
        title=${isProblems ? label : nothing}
        aria-label=${label}
        aria-selected=${tab === current}
        tabindex=${tab === current ? 0 : -1}
        @click=${() => this.#showTab(tab)}
      >
        ${isProblems ? [icon(count ? TriangleAlert : CircleCheck), count || ''] : label}
      </button>`;
    };
    return html`<div class="row" role="tablist" part="tabs" @keydown=${onKey}>
      ${tabs.map(renderTab)}
    </div>`;
  }

  #renderTree(view: TreeView, label: string): unknown {
    const { state } = view;
    const { project, view: editorView } = this.editor;
    const { live, sceneId } = editorView.state;
    const { matches, usagesOf, editable } = state;
    const isScenes = state.top === SCENES;
    const onSearchKey = (event: KeyboardEvent): void => {
      const enter = (): void => {
        const first = state.outline.rowAt(isScenes && matches && state.outline.size > 1 ? 1 : 0);
        if (first) state.choose(first);
        this.focus();
      };
      const Escape = (): unknown => (state.query ? state.search('', usagesOf) : this.focus());
      runShortcut(event, { ArrowDown: enter, Enter: enter, Escape });
    };

    let empty: unknown = nothing;
    if (matches) {
      if (!matches.count) empty = this.t('common.noMatches');
    } else if (isScenes) {
      if (editable && sceneId && !project.tree(sceneId).size) empty = this.t('explorer.noActors');
    } else if (!project.templates.size) {
      const add = this.editor.service(Actions).offer('new-template', { panel: this });
      empty = html`${icon(Component)}
        <p>${this.t(editable ? 'explorer.aboutTemplates' : 'explorer.noTemplates')}</p>
        ${add && actionButton(this, add, 'label')}`;
    }

    return html`<div class="row tools">
        <label class="search-box row grow">
          ${icon(Search)}
          <input
            ${ref(this.#searchField)}
            class="grow"
            part="search"
            type="search"
            aria-label=${this.t('common.search')}
            placeholder=${this.t('common.search')}
            spellcheck="false"
            .value=${state.query}
            @input=${(event: Event) => state.search((event.target as HTMLInputElement).value, usagesOf)}
            @keydown=${onSearchKey}
          />
        </label>
        ${actionButtons(this, 'explorer-bar')}
      </div>
      ${
        usagesOf === undefined
          ? nothing
          : html`<div class="banner row">
              <span class="grow truncate"
                >${this.t('explorer.usages', { count: matches?.count ?? 0, name: state.nameOf({ tree: null, id: usagesOf }) })}</span
              >
              ${iconButton(this, { icon: X, label: this.t('common.close'), run: () => state.search('') })}
            </div>`
      }
      <p class="banner row" ?hidden=${!live || !isScenes}>${this.t('explorer.playing')}</p>
      ${state.outline.size ? view.render(label) : nothing}
      <div class="empty" ?hidden=${empty === nothing}>${empty}</div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'template-explorer': TemplateExplorer;
  }
}
