import type { CSSResultGroup, PropertyDeclarations } from 'lit';
import type { EditorEvent } from '../../core/editor/events.js';
import { TargetSet } from '../../core/editor/target-set.js';
import type { Point } from '../../core/resolve/matrix.js';
import type { SceneGeometry } from '../../render/scene-geometry.js';
import type { SceneHelper } from '../../render/scene-helper.js';
import type { ExportOptions } from '../../render/export-options.js';
import type { Camera } from '../../render/scene-display.js';
import { Player } from '../../runtime/player.js';
import { boundsOf } from '../../tools/framing.js';
import { Tools } from '../../tools/tools.js';
import type { Action, Hint } from '../shared/actions/action.js';
import { followClipboard } from '../shared/clipboard.js';
import type { Service } from '../shared/editor-element.js';
import { ProjectFile } from '../shared/files/project-file.js';
import { ViewMemory } from '../shared/memory/view-memory.js';
import { Panel } from '../shared/panel.js';
import { Viewports } from '../shared/viewports.js';
import { CameraMemory } from './camera-memory.js';
import { CanvasView } from './canvas-view.js';
import { renderChrome } from './chrome.js';
import { viewportActions, type ViewportContext } from './commands.js';
import { listenToDrops } from './drop-input.js';
import { viewportHints } from './hints.js';
import { listenToKeys } from './key-input.js';
import { listenToPointers } from './pointer-input.js';
import { viewportStyles } from './scene-viewport.styles.js';
import { listenToWheel } from './wheel-input.js';

const INPUTS = [listenToPointers, listenToWheel, listenToKeys, listenToDrops];

/**
 * Draws the scene, the open template or the running game, and is where the tools work. It is 400
 * pixels high unless the page sizes it.
 *
 * @tagname scene-viewport
 * @csspart canvas - The drawing, which takes the focus.
 * @csspart breadcrumb - The way back from an open template.
 * @csspart play-status - The state of play, its error and what it skipped.
 * @csspart empty - The advice shown in an empty scene.
 * @csspart coordinates - Where the pointer is in the world.
 * @csspart controls - The grid, zoom and view controls.
 * @csspart zoom - The zoom readout.
 * @csspart button - Each button.
 * @cssprop --scene-canvas - What shows where the project has no background colour.
 * @cssprop --scene-accent - The colour of outlines and handles.
 */
export class SceneViewport extends Panel {
  static override properties: PropertyDeclarations = {
    overlays: { reflect: true },
    camera: { attribute: false, noAccessor: true },
  };
  static override styles: CSSResultGroup = [Panel.styles, viewportStyles];

  /** `none` shows the scene alone, on the project's background colour. */
  declare overlays: 'none' | null | undefined;
  readonly #memory = new CameraMemory(() => this.editor.service(ViewMemory));
  readonly #surface = document.createElement('div');
  /** Holds the screen of an extension's engine. */
  readonly #game = document.createElement('div');
  #current: CanvasView | undefined;

  constructor() {
    super();
    const surface = this.#surface;
    surface.className = 'surface';
    surface.part.add('canvas');
    surface.role = 'application';
    surface.tabIndex = 0;
    this.#game.className = 'game';
    followClipboard(this);
  }

  /**
   * `x` and `y` are the point of the world at the centre. One that you set holds through a load,
   * until the user moves it or shows another scene.
   */
  get camera(): Camera {
    this.#current?.followStage();
    if (this.isConnected && !this.#memory.isAimed) this.#view.settle();
    return this.#memory.camera;
  }

  set camera(camera: Camera) {
    if (!camera) return;
    this.#current?.followStage();
    this.#memory.aim(camera, true);
    this.requestUpdate();
  }

  /** The point of the world under the pointer, while that is in the viewport. */
  get pointer(): Point | undefined {
    const driver = this.#current?.driver;
    return driver?.input && { x: driver.pointer.x, y: driver.pointer.y };
  }

  /** Resolves once images have loaded and the full-quality frame is drawn. */
  get drawComplete(): Promise<void> {
    return this.#drawn();
  }

  /** The render helpers and extras. It lasts until the viewport leaves the page or its editor. */
  get sceneHelper(): SceneHelper {
    return this.#view.followStage().scene;
  }

  /** Where actors are, in world units. */
  get geometry(): SceneGeometry {
    return this.#view.followStage().geometry;
  }

  /** The view or the whole scene as a PNG, without overlays. */
  async toBlob(options?: ExportOptions): Promise<Blob> {
    await this.updateComplete;
    return this.#view.settle().renderer.toBlob(options);
  }

  /** Gives the canvas the keys and the wheel. */
  override focus(options?: FocusOptions): void {
    this.#showScreen();
    ((this.#game.firstChild as HTMLElement | null) ?? this.#surface).focus(options);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // A viewport that is only being moved keeps its renderer.
    queueMicrotask(() => this.isConnected || this.#release());
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    root.prepend(this.#surface, this.#game);
    return root;
  }

  /** @internal */
  protected override shownServices(): Service[] {
    return [Player, Tools];
  }

  /** @internal */
  override actionContext(): ViewportContext {
    return { ...super.actionContext(), view: this.#view };
  }

  /** @internal */
  protected override ownActions(): readonly Action[] {
    return viewportActions;
  }

  /** @internal */
  protected override ownHints(): readonly Hint[] {
    return viewportHints;
  }

  /** @internal A running game has the keys, as a text field does. */
  protected override acceptsKey(event: KeyboardEvent, action: Action): boolean {
    return this.#view.isPlaying ? !!action.whileTyping : super.acceptsKey(event, action);
  }

  protected override onEditorEvent(event: EditorEvent): void {
    super.onEditorEvent(event);
    this.#current?.hear(event);
    if (event.type === 'open') this.#memory.forget();
    if (event.type === 'request' && (event.action === 'frame' || event.action === 'reveal')) {
      const view = this.#view.settle();
      const ids = new TargetSet(event.targets).idsIn(this.editor.scope);
      view[event.action](boundsOf(view.renderer, ids));
    }
  }

  protected override render(): unknown {
    if (!this.isConnected) return undefined;
    const view = this.#view;
    this.#surface.ariaLabel = this.t('viewport.label');
    this.#surface.ariaDescription = this.t('viewport.hint');
    this.#showScreen();
    view.sync();
    return renderChrome(view);
  }

  protected override updated(): void {
    const view = this.#current;
    view?.editor.service(Viewports).note(this, view.camera, view.size);
  }

  /** Of several viewports, the first to see a screen shows it. */
  #showScreen(): void {
    const screen = this.#current?.player.screen;
    const shown = this.#game.firstChild;
    const hadFocus = this.matches(':focus-within');
    if (shown && shown !== screen) shown.remove();
    if (screen && !screen.isConnected) this.#game.replaceChildren(screen);
    this.#surface.inert = !!screen;
    if (hadFocus && shown && !screen) this.#surface.focus({ preventScroll: true });
  }

  get #view(): CanvasView {
    if (this.#current?.editor !== this.editor) {
      this.#release();
      this.#current = new CanvasView(this, this.editor, this.#surface, this.#memory);
      for (const listen of INPUTS) listen(this.#current);
    }
    return this.#current;
  }

  async #drawn(): Promise<void> {
    let view: CanvasView;
    let stage: unknown;
    do {
      // The `<scene-editor>` shows a failed load itself, and the project that stays is drawn.
      await this.editor.service(ProjectFile).settled();
      if (!this.isConnected) return;
      view = this.#view.settle();
      stage = this.editor.stage;
      while (view.prepared) await view.prepared.then(() => this.updateComplete);
      await view.renderer.drawComplete;
    } while (view !== this.#current || stage !== this.editor.stage);
    this.#memory.settle();
  }

  #release(): void {
    this.#current?.destroy();
    this.#current = undefined;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'scene-viewport': SceneViewport;
  }
}
