import type { Editor } from '../../core/editor/editor.js';
import type { EditorEvent } from '../../core/editor/events.js';
import { TargetSet } from '../../core/editor/target-set.js';
import type { Point } from '../../core/resolve/matrix.js';
import { WorkQueue } from '../../core/work-queue.js';
import { boxAround, overlaps, type Box } from '../../render/box.js';
import type { Camera } from '../../render/scene-display.js';
import { SceneRenderer } from '../../render/scene-renderer.js';
import { Player } from '../../runtime/player.js';
import { area, centreOf, fit } from '../../tools/camera.js';
import { MAX_FRAMING_ZOOM, openingCamera } from '../../tools/framing.js';
import { measureAhead } from '../../tools/selection-frame.js';
import { ToolDriver } from '../../tools/tool-driver.js';
import type { Feedback } from '../../tools/tool.js';
import type { EditorElement } from '../shared/editor-element.js';
import { Indexer } from '../shared/indexer.js';
import { Attention } from './attention.js';
import type { CameraMemory } from './camera-memory.js';
import { ExtensionOverlays } from './extension-overlays.js';
import { GameCamera } from './game-camera.js';
import { areSameOverlays, overlaysOf } from './overlays.js';
import { Playback } from './playback.js';
import { ReviewOverlay } from './review-overlay.js';
import { surfaceEvents, type Listen } from './surface-events.js';

/** What a view needs of the element that holds it. */
export interface ViewHost extends EditorElement {
  readonly overlays: 'none' | null | undefined;
}

/** A change in any of these ends the gesture under way. */
const INTERRUPTING = ['tool', 'sceneId', 'templateId', 'live', 'allowed'];

/**
 * All that a viewport holds for one editor while it is in a page. It owns the renderer and the size,
 * the driver owns the pointer, and the memory owns the camera. Input, actions and the chrome ask it
 * for things, and it knows of none of them.
 */
export class CanvasView {
  readonly renderer: SceneRenderer;
  readonly driver: ToolDriver;
  readonly player: Player;
  readonly attention: Attention;
  readonly on: Listen;
  readonly #playback: Playback;
  readonly #review: ReviewOverlay;
  readonly #extensions: ExtensionOverlays;
  readonly #memory: CameraMemory;
  readonly #life = new AbortController();
  readonly #resizes = new ResizeObserver(() => this.measure());
  readonly #sightings = new IntersectionObserver((entries) =>
    this.#setOnScreen(entries.at(-1)!.isIntersecting),
  );
  /** Does between frames what handles and hovering would need long for. They show once it is done. */
  readonly #preparing = new WorkQueue(() => this.host.requestUpdate());
  #size: Point = { x: 0, y: 0 };
  #sceneSelection = TargetSet.empty;
  #isOnScreen = false;
  #accent: string | undefined;
  #isFrameDue = false;
  #leaveGame: (() => void) | undefined;

  constructor(
    readonly host: ViewHost,
    readonly editor: Editor,
    readonly surface: HTMLElement,
    memory: CameraMemory,
  ) {
    this.#memory = memory;
    this.renderer = new SceneRenderer(surface, editor);
    this.renderer.paused = true;
    this.driver = new ToolDriver(editor, this.renderer.geometry, this);
    this.player = editor.service(Player);
    this.#review = new ReviewOverlay(editor, this.renderer.geometry, () => host.requestUpdate());
    this.#extensions = new ExtensionOverlays(editor, this.renderer.geometry);
    this.#playback = editor.service(Playback);
    editor.service(Indexer);
    this.attention = new Attention(editor, surface, this.#life.signal, () => host.requestUpdate());
    this.on = surfaceEvents(host, surface, this.#life.signal);
    this.#resizes.observe(surface);
    this.#sightings.observe(surface);
    // The styles give the colour a transition, which is the only news of a change of theme.
    this.on(['transitionend'], () => this.measure());
    this.#watchPixelRatio();
    this.#followGame();
  }

  /** In CSS pixels, before any transform of the page's. */
  get size(): Point {
    return this.#size;
  }

  /** What was selected before a template was opened. */
  get sceneSelection(): TargetSet {
    return this.#sceneSelection;
  }

  get camera(): Camera {
    return this.#memory.camera;
  }

  set camera(camera: Camera) {
    this.#memory.aim(camera);
    this.host.requestUpdate();
  }

  /** Undefined unless handles and hovering are waiting for work in the background. */
  get prepared(): Promise<void> | undefined {
    return this.#preparing.busy ? this.#preparing.idle() : undefined;
  }

  /** While true, keys and buttons go to the game and not to the tools. */
  get isPlaying(): boolean {
    return this.player.state === 'playing';
  }

  /** While false, a finger scrolls the page. */
  get keepsFingers(): boolean {
    return this.attention.isHeld && (this.isPlaying || !this.editor.readonly);
  }

  /** Tells the driver where an event puts the pointer, and returns that place on the screen. */
  track(event: MouseEvent): Point {
    const { left, top, width, height } = this.surface.getBoundingClientRect();
    // The page may have scaled the viewport.
    const along = (offset: number, shown: number, side: number): number =>
      (offset - shown / 2) * (Math.abs(side - shown) < 0.05 ? 1 : side / shown);
    const screen = {
      x: along(event.clientX - left, width, this.size.x),
      y: along(event.clientY - top, height, this.size.y),
    };
    this.driver.pointAt({
      screen,
      shift: event.shiftKey,
      alt: event.altKey,
      mod: event.ctrlKey || event.metaKey,
      touch: (event as PointerEvent).pointerType === 'touch',
    });
    return screen;
  }

  frame(box: Box | undefined): void {
    if (!box) return;
    if (!this.size.x) this.measure();
    // A bare point is no clearer from close up.
    const most = area(box) ? MAX_FRAMING_ZOOM : this.camera.zoom;
    if (this.size.x) this.camera = fit(box, this.size, most);
  }

  /** Pans to a box that is out of sight. */
  reveal(box: Box | undefined): void {
    const { camera, size } = this;
    const seen = boxAround(camera.x, camera.y, size.x / 2 / camera.zoom, size.y / 2 / camera.zoom);
    if (box && size.x && !overlaps(box, seen)) this.camera = { ...camera, ...centreOf(box) };
  }

  hear(event: EditorEvent): void {
    const { view } = this.editor;
    const keys = event.type === 'view' ? event.keys : [];
    if (event.type === 'open' || keys.some((key) => INTERRUPTING.includes(key))) {
      // Cancelling goes back to where the gesture began, which the host may just have left.
      const { sceneId, templateId } = view.state;
      if (this.driver.cancel()) view.set({ sceneId, templateId });
    }
    if (keys.includes('live')) this.#followGame();
    if (view.state.templateId === undefined) this.#sceneSelection = view.state.selection;
  }

  measure(): void {
    const style = getComputedStyle(this.surface);
    this.#size = { x: parseFloat(style.width) || 0, y: parseFloat(style.height) || 0 };
    this.#accent = style.color;
    this.sync();
    this.host.requestUpdate();
  }

  /** Has the renderer show the editor's stage, and the camera be that stage's. */
  followStage(): SceneRenderer {
    const { editor, renderer } = this;
    const { live, templateId, hidden } = editor.view.state;
    // An engine with a screen of its own does the drawing.
    if (this.player.screen) return renderer;
    renderer.source = editor.stage;
    // Hiding is an aid to editing, which the game knows nothing of.
    renderer.scene.hidden = (live ? TargetSet.empty : hidden).idsIn(editor.scope);
    this.#memory.show(live ? '' : JSON.stringify([editor.scope, templateId]), !!live);
    return renderer;
  }

  /** Hands the renderer the present state. Off screen that waits, unless `isNeeded`. */
  sync(isNeeded = this.#isOnScreen): void {
    const { renderer, size } = this;
    const memory = this.#memory;
    this.followStage();
    this.surface.classList.toggle('keeps-fingers', this.keepsFingers);
    renderer.paused = !this.#isOnScreen || !!this.player.screen;
    if (!isNeeded || this.player.screen) return;
    if (!memory.isAimed && size.x && size.y) this.camera = openingCamera(renderer, size);
    renderer.resize(size.x, size.y, devicePixelRatio);
    renderer.camera = this.camera;
    this.#showOverlays();
    if (this.isPlaying && !this.#isFrameDue) {
      this.#isFrameDue = true;
      requestAnimationFrame((time) => this.#play(time));
    }
  }

  /** Leaves nothing waiting for the next update, or for being on screen. */
  settle(): this {
    this.measure();
    this.sync(true);
    return this;
  }

  destroy(): void {
    this.#life.abort();
    this.#leaveGame?.();
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.driver.cancel();
    this.driver.commit();
    this.#setOnScreen(false);
    this.#preparing.clear();
    this.#review.destroy();
    this.renderer.destroy();
  }

  #showOverlays(): void {
    const { renderer, driver, host } = this;
    const { cursor = '', ...feedback } = this.#feedback() ?? {};
    this.surface.style.cursor = cursor;
    const paint = this.#extensions.over(this.#review.beneath(feedback.paint));
    const shown = { ...feedback, paint };
    const next = host.overlays === 'none' ? null : overlaysOf(driver, shown, this.#accent);
    if (!next || !areSameOverlays(renderer.overlays, next)) renderer.overlays = next;
  }

  #feedback(): Feedback | undefined {
    if (this.isPlaying) return undefined;
    if (this.driver.isPressed || !this.#prepareMore()) {
      return this.host.attempt(() => this.driver.feedback);
    }
    if (!this.#preparing.busy) this.#preparing.repeat(() => this.#prepareMore());
    return { handles: undefined };
  }

  #prepareMore(): boolean {
    return this.renderer.scene.catchUp() || measureAhead(this.driver);
  }

  /** The running world's camera is taken whenever the world changes, by a frame or by a step. */
  #followGame(): void {
    const { live } = this.editor.view.state;
    const game = new GameCamera(this.player);
    const follow = (): void => {
      this.followStage();
      const camera = game.next(this.camera);
      if (camera) this.camera = camera;
    };
    this.#leaveGame?.();
    this.#leaveGame = live?.subscribe(follow);
    if (live) follow();
  }

  #play(time: number): void {
    const { driver } = this;
    this.#isFrameDue = false;
    if (!this.isPlaying || !this.#isOnScreen) return;
    // The world moves under a pointer that rests.
    const { x, y } = driver.pointer;
    if (driver.input) this.player.input.pointer = { x, y };
    this.#playback.tick(time);
    this.sync();
    this.renderer.draw();
  }

  #setOnScreen(isOnScreen: boolean): void {
    this.#isOnScreen = isOnScreen;
    this.renderer.paused = !isOnScreen;
    if (isOnScreen) this.measure();
  }

  #watchPixelRatio(): void {
    const changed = (): void => {
      this.#watchPixelRatio();
      this.measure();
    };
    const options = { once: true, signal: this.#life.signal };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
      'change',
      changed,
      options,
    );
  }
}
