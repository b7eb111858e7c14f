import { html, nothing, render, type ReactiveController } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { repeat } from 'lit/directives/repeat.js';
import { ChevronDown, ChevronUp } from 'lucide';
import type { EditorEvent } from '../../../core/editor/events.js';
import type { SceneSource } from '../../../core/resolve/scene-source.js';
import type { Action } from '../../shared/actions/action.js';
import type { EditorElement } from '../../shared/editor-element.js';
import { iconButton } from '../../shared/icon.js';
import { Review } from '../../shared/review/review.js';
import { BUILT_IN_PANELS, type Dock, type DockedPanel } from './docked-panel.js';
import { rememberSizes } from './remember-sizes.js';
import { exposeSizes, renderSplitter, type Split } from './splitter.js';

const DOCKS: readonly Dock[] = ['start', 'end', 'bottom'];
const PANEL_PARTS =
  'button,popup,dialog,notice,bar,file,tools,options,actions,play,history,save,fullscreen,' +
  'tabs,tab,search,list,row,selected-row,problem,canvas,breadcrumb,play-status,empty,' +
  'coordinates,controls,zoom,header,section,inherited,field,label,input,override,conflict';
const SPLITTER_LABELS = {
  start: 'editor.resizeExplorer',
  end: 'editor.resizePanel',
  sheet: 'editor.resizePanel',
  bottom: 'editor.resizeBottom',
} as const;

/** A panel that is in the layout now, under its key in the registry. */
interface Present {
  readonly id: string;
  readonly panel: DockedPanel;
  readonly element: HTMLElement;
}

/**
 * The all-in-one arrangement: the toolbar, the viewport, and the docks around it. Container queries
 * choose among its shapes. The smallest shows one panel at a time, whatever its dock.
 */
export class DockLayout implements ReactiveController {
  readonly #host: EditorElement;
  readonly #root = document.createElement('div');
  readonly #resizes = new ResizeObserver(() => exposeSizes(this.#root));
  readonly #elements = new WeakMap<DockedPanel, HTMLElement>();
  readonly #faulty = new WeakSet<DockedPanel>();
  #present: readonly Present[] = [];
  /** The ids of the panels that were brought to the front, latest first. */
  #recent: readonly string[] = [];
  /** What the viewport showed before the event that is being heard. */
  #stage: SceneSource | undefined;
  #isBottomFolded = false;
  #isViewportPressed = false;
  #removeActions: (() => void) | undefined;

  constructor(host: EditorElement) {
    this.#host = host;
    this.#root.className = 'layout';
    host.addController(this);
    rememberSizes(this.#root, host.editor);
    const panels = host.editor.registry('panels');
    panels.subscribe(() => this.#followRegistry());
    panels.addBuiltIn(BUILT_IN_PANELS.map((panel) => [panel.id, panel]));
    host.editor.subscribe((event) => this.#hear(event));
    host.editor.service(Review).subscribe(() => this.#followConditions());
  }

  hostConnected(): void {
    this.#resizes.observe(this.#root);
  }

  hostDisconnected(): void {
    this.#resizes.disconnect();
    this.#isViewportPressed = false;
  }

  render(): HTMLElement {
    if (!this.#isViewportPressed) this.#present = this.#findPresent();
    this.#draw();
    return this.#root;
  }

  /** Brings a panel to the front at once, so that it can take the focus. */
  #show(id: string): void {
    this.#recent = [id, ...this.#recent.filter((other) => other !== id)];
    if (this.#inDock('bottom').some((each) => each.id === id)) this.#isBottomFolded = false;
    if (this.#root.isConnected) this.#draw();
  }

  #hear(event: EditorEvent): void {
    if (event.type !== 'request') this.#followConditions();
    else if (event.action === 'rename' || event.action === 'usages') this.#show('explorer');
    this.#stage = this.#host.editor.stage;
  }

  #followConditions(): void {
    if (!this.#root.isConnected || this.#isViewportPressed) return;
    const present = this.#findPresent();
    const isSame =
      present.length === this.#present.length &&
      present.every(({ element }, index) => element === this.#present[index]!.element);
    if (isSame) return;
    this.#present = present;
    this.#keepingSceneStill(() => this.#draw());
  }

  /** The camera is the middle of the view, so a dock that comes or goes below would shift the scene. */
  #keepingSceneStill(draw: () => void): void {
    const { stage, view } = this.#host.editor;
    const viewport = this.#root.querySelector('scene-viewport');
    if (!viewport || stage !== this.#stage || view.state.live) return draw();
    const before = viewport.offsetHeight;
    draw();
    const after = viewport.offsetHeight;
    if (!before || !after || before === after) return;
    const { camera } = viewport;
    viewport.camera = { ...camera, y: camera.y + (after - before) / 2 / camera.zoom };
  }

  #followRegistry(): void {
    const { editor } = this.#host;
    const actions = [...editor.registry('panels').items].map(([id, { label }]): Action => ({
      id: `panel.${id}`,
      label,
      group: 'window',
      // A panel that a press still holds back counts, and then comes in front.
      when: () => this.#root.isConnected && this.#findPresent().some((each) => each.id === id),
      run: () => {
        this.#show(id);
        this.#present.find((each) => each.id === id)?.element.focus({ preventScroll: true });
      },
    }));
    this.#removeActions?.();
    this.#removeActions = editor
      .registry('actions')
      .addBuiltIn(actions.map((action) => [action.id, action]));
    this.#followConditions();
  }

  #findPresent(): Present[] {
    const { editor } = this.#host;
    return [...editor.registry('panels').items].flatMap(([id, panel]) => {
      try {
        if (!DOCKS.includes(panel.dock)) {
          throw new TypeError(`Its dock must be one of: ${DOCKS.join(', ')}.`);
        }
        if (panel.when && !panel.when(editor)) return [];
        return { id, panel, element: this.#elementOf(id, panel) };
      } catch (error) {
        // One faulty panel must not take the editor along, nor fill the console on every event.
        if (!this.#faulty.has(panel)) console.error(`The panel “${id}” failed.`, error);
        this.#faulty.add(panel);
        return [];
      }
    });
  }

  #elementOf(id: string, panel: DockedPanel): HTMLElement {
    let element = this.#elements.get(panel);
    if (!element) {
      const source = panel.element;
      element =
        typeof source === 'string' ? document.createElement(source) : source(this.#host.editor);
      element.part.add(id);
      element.setAttribute('exportparts', PANEL_PARTS);
      this.#elements.set(panel, element);
    }
    return element;
  }

  #inDock(dock: Dock): Present[] {
    return this.#present.filter(({ panel }) => panel.dock === dock);
  }

  #frontOf(panels: readonly Present[]): Present | undefined {
    const id = this.#recent.find((recent) => panels.some((each) => each.id === recent));
    return panels.find((each) => each.id === id) ?? panels[0];
  }

  /** A panel that came or went during a drag would move the scene under the pointer. */
  readonly #holdWhilePressed = (): void => {
    const pressed = new AbortController();
    const release = (): void => {
      pressed.abort();
      this.#isViewportPressed = false;
      this.#followConditions();
    };
    this.#isViewportPressed = true;
    for (const type of ['pointerup', 'pointercancel']) {
      this.#host.ownerDocument.addEventListener(type, () => setTimeout(release), {
        capture: true,
        signal: pressed.signal,
      });
    }
  };

  #draw(): void {
    const root = this.#root;
    const hadFocus = root.matches(':focus-within');
    const all = DOCKS.flatMap((dock) => this.#inDock(dock));
    const has = (dock: Dock): boolean => this.#inDock(dock).length > 0;
    const splitter = (split: Split, isNeeded: boolean): unknown =>
      isNeeded ? renderSplitter(root, split, this.#host.t(SPLITTER_LABELS[split])) : nothing;
    for (const dock of DOCKS) root.classList.toggle(`no-${dock}`, !has(dock));
    root.classList.toggle('folded', this.#isBottomFolded);
    render(
      html`<scene-toolbar part="toolbar" exportparts=${PANEL_PARTS}>
          <slot name="toolbar"></slot>
        </scene-toolbar>
        <div class="switch row" ?hidden=${all.length < 2}>${this.#renderTabs(all)}</div>
        ${this.#renderDock('start', all)} ${splitter('start', has('start'))}
        <div class="centre">
          <scene-viewport
            part="viewport"
            exportparts=${PANEL_PARTS}
            @pointerdown=${{ handleEvent: this.#holdWhilePressed, capture: true }}
          ></scene-viewport>
          ${splitter('bottom', has('bottom') && !this.#isBottomFolded)}
          ${this.#renderDock('bottom', all)}
        </div>
        ${splitter('end', all.length > 0)} ${splitter('sheet', all.length > 0)}
        ${this.#renderDock('end', all)}`,
      root,
    );
    // A keyboard user must not be dropped out of the editor with a panel that goes.
    if (hadFocus && !root.matches(':focus-within')) this.#host.focus({ preventScroll: true });
    if (root.querySelector('.splitter:not([aria-valuenow])')) {
      requestAnimationFrame(() => exposeSizes(root));
    }
  }

  #renderTabs(panels: readonly Present[]): unknown {
    const front = this.#frontOf(panels);
    return repeat(
      panels,
      ({ id }) => id,
      ({ id, panel }) =>
        html`<button part="button" aria-pressed=${id === front?.id} @click=${() => this.#show(id)}>
          ${this.#host.format({ key: panel.label })}
        </button>`,
    );
  }

  #renderDock(dock: Dock, all: readonly Present[]): unknown {
    const panels = this.#inDock(dock);
    const [front, only] = [this.#frontOf(panels), this.#frontOf(all)];
    const isBottom = dock === 'bottom';
    const hasTabs = panels.length > (isBottom ? 0 : 1);
    const renderPanel = (each: Present): unknown =>
      html`<div class=${classMap({ docked: true, front: each === front, only: each === only })}>
        ${each.element}
      </div>`;
    return html`<div class="dock ${dock}">
      ${
        hasTabs
          ? html`<div class="dock-tabs row">
              ${this.#renderTabs(panels)}${isBottom ? this.#renderFoldButton() : nothing}
            </div>`
          : nothing
      }
      ${repeat(panels, ({ id }) => id, renderPanel)}
    </div>`;
  }

  #renderFoldButton(): unknown {
    const isFolded = this.#isBottomFolded;
    return iconButton(this.#host, {
      icon: isFolded ? ChevronUp : ChevronDown,
      label: this.#host.t(isFolded ? 'editor.unfold' : 'editor.fold'),
      run: () => {
        this.#isBottomFolded = !isFolded;
        this.#draw();
      },
    });
  }
}
