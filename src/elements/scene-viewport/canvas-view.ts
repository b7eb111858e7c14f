import type { Editor } from '../../core/editor/editor.js';
import type { EditorEvent } from '../../core/editor/events.js';
import { TargetSet } from '../../core/editor/target-set.js';
import type { Point } from '../../core/resolve/matrix.js';
import { boxAround, overlaps, type Box } from '../../render/box.js';
import type { Overlays } from '../../render/overlays.js';
import { SceneRenderer, type Camera } from '../../render/scene-renderer.js';
import { Player } from '../../runtime/player.js';
import { area, centreOf, fit } from '../../tools/camera.js';
import { selectionHandles } from '../../tools/handles/selection-handles.js';
import { selectedIds } from '../../tools/picking.js';
import { pointerTool } from '../../tools/pointer-tool.js';
import { ToolDriver } from '../../tools/tool-driver.js';
import { Tools } from '../../tools/tools.js';
import type { CameraMemory } from './camera-memory.js';
import { MAX_FRAMING_ZOOM, openingCamera } from './framing.js';
import { listenToKeys } from './key-input.js';
import { Playback } from './playback.js';
import { listenToPointers } from './pointer-input.js';
import type { SceneViewport } from './scene-viewport.js';

/** A change in any of these ends the gesture under way. */
const INTERRUPTING = ['tool', 'sceneId', 'templateId', 'live', 'allowed'];

/** All that a viewport holds for one editor while it is in a page. */
export class CanvasView {
  readonly renderer: SceneRenderer;
  readonly driver: ToolDriver;
  readonly player: Player;
  /** In CSS pixels, before any transform of the page's. */
  size: Point = { x: 0, y: 0 };
  /** What was selected before a template was opened. */
  sceneSelection = TargetSet.empty;
  readonly #memory: CameraMemory;
  readonly #life = new AbortController();
  readonly #resizes = new ResizeObserver(() => this.measure());
  readonly #sightings = new IntersectionObserver((entries) =>
    this.#setOnScreen(entries.at(-1)!.isIntersecting),
  );
  #isOnScreen = false;
  #accent: string | undefined;
  #isFrameDue = false;
  #leaveGame: (() => void) | undefined;

  constructor(
    readonly host: SceneViewport,
    readonly editor: Editor,
    readonly surface: HTMLElement,
    memory: CameraMemory,
  ) {
    this.#memory = memory;
    this.renderer = new SceneRenderer(surface, editor);
    this.renderer.paused = true;
    this.driver = new ToolDriver(editor, this.renderer.geometry, this);
    this.player = editor.service(Player);
    this.#resizes.observe(surface);
    this.#sightings.observe(surface);
    // The styles give the colour a transition, which is the only news of a change of theme.
    this.on(['transitionend'], () => this.measure());
    listenToPointers(this);
    listenToKeys(this);
    this.#watchPixelRatio();
    this.#followGame();
  }

  get camera(): Camera {
    return this.#memory.camera;
  }

  set camera(camera: Camera) {
    this.#memory.aim(camera);
    this.host.requestUpdate();
  }

  /** While true, keys and buttons go to the game and not to the tools. */
  get isPlaying(): boolean {
    return this.player.state === 'playing';
  }

  /** Listens on the canvas. The viewport shows what the listener changes, or throws. */
  readonly on = <Type extends keyof HTMLElementEventMap>(
    types: Type[],
    listener: (event: HTMLElementEventMap[Type]) => unknown,
  ): void => {
    const guarded = (event: HTMLElementEventMap[Type]): void => {
      this.host.attempt(() => listener(event));
      this.host.requestUpdate();
    };
    for (const type of types) {
      this.surface.addEventListener(type, guarded, { signal: this.#life.signal, passive: false });
    }
  };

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
    if (view.state.templateId === undefined) this.sceneSelection = view.state.selection;
  }

  measure(): void {
    const style = getComputedStyle(this.surface);
    this.size = { x: parseFloat(style.width) || 0, y: parseFloat(style.height) || 0 };
    this.#accent = style.color;
    this.sync();
    this.host.requestUpdate();
  }

  /** Has the renderer show the editor's stage, and the camera be that stage's. */
  followStage(): SceneRenderer {
    const { editor, renderer } = this;
    const { live, templateId, hidden } = editor.view.state;
    renderer.source = editor.stage;
    renderer.scene.hidden = hidden.idsIn(editor.scope!);
    this.#memory.show(live ? '' : JSON.stringify([editor.scope, templateId]), !!live);
    return renderer;
  }

  /** Hands the renderer the present state. Off screen that waits, unless `isNeeded`. */
  sync(isNeeded = this.#isOnScreen): void {
    const { renderer, size } = this;
    const memory = this.#memory;
    this.followStage();
    if (!isNeeded) return;
    if (!memory.isAimed && size.x && size.y) this.camera = openingCamera(renderer, size);
    renderer.resize(size.x, size.y, devicePixelRatio);
    renderer.camera = this.camera;
    this.#showOverlays();
    if (this.isPlaying && !this.#isFrameDue) {
      this.#isFrameDue = true;
      requestAnimationFrame((time) => this.#play(time));
    }
  }

  destroy(): void {
    this.#life.abort();
    this.#leaveGame?.();
    this.#resizes.disconnect();
    this.#sightings.disconnect();
    this.driver.cancel();
    this.driver.commit();
    this.#setOnScreen(false);
    this.renderer.destroy();
  }

  #showOverlays(): void {
    const { editor, renderer, driver, host, isPlaying } = this;
    const { overlays: shown, gridStep, live } = editor.view.state;
    const { cursor = '', ...feedback } = (!isPlaying && host.attempt(() => driver.feedback)) || {};
    this.surface.style.cursor = cursor;
    if (host.overlays === 'none') return void (renderer.overlays = null);
    const hasHandles = !('handles' in feedback) && editor.service(Tools).active === pointerTool;
    const next: Overlays = {
      grid: shown.grid ? gridStep : undefined,
      colliders: shown.colliders,
      cameras: shown.cameras && !live,
      markers: shown.markers && !live,
      placeholders: !live,
      accent: this.#accent,
      handles: hasHandles ? selectionHandles(driver).overlay : undefined,
      ...feedback,
      selection: feedback.selection ?? selectedIds(editor),
    };
    const before = renderer.overlays;
    const keys = Object.keys({ ...before, ...next }) as (keyof Overlays)[];
    if (keys.some((key) => before?.[key] !== next[key])) renderer.overlays = next;
  }

  /** The running world's camera is taken whenever the world changes, by a frame or by a step. */
  #followGame(): void {
    const { live } = this.editor.view.state;
    const follow = (): void => {
      const { camera } = this.player;
      this.followStage();
      if (camera) this.camera = camera;
    };
    this.#leaveGame?.();
    this.#leaveGame = live?.subscribe(follow);
    if (live) follow();
  }

  #play(time: number): void {
    const { editor, driver } = this;
    this.#isFrameDue = false;
    if (!this.isPlaying || !this.#isOnScreen) return;
    // The world moves under a pointer that rests.
    const { x, y } = driver.pointer;
    if (driver.input) this.player.input.pointer = { x, y };
    editor.service(Playback).tick(time);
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
