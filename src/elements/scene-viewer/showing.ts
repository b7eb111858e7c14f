import { findScene, findTemplate } from '../../core/model/find-named.js';
import { startSceneId } from '../../core/model/settings.js';
import type { Point } from '../../core/resolve/matrix.js';
import type { ViewedProject } from '../../core/viewed-project.js';
import { AssetCache } from '../../render/assets/asset-cache.js';
import { Surface } from '../../render/paint/surface.js';
import { SceneDisplay, type Camera } from '../../render/scene-display.js';
import { ViewTemplates } from '../../render/view-templates.js';
import { Player } from '../../runtime/player.js';
import { findActor } from './find-actor.js';
import { startingCamera, type Viewpoint } from './viewpoint.js';

/** Milliseconds that the first frame waits for images, rather than be painted again for each. */
const PATIENCE = 300;

/** One open project on a viewer's canvas: what is shown of it, the camera and play's clock. */
export class Showing {
  readonly display: SceneDisplay;
  readonly player: Player;
  readonly #moved: () => void;
  #viewpoint: Viewpoint = {};
  /** The viewpoint's camera at this size, once it has been worked out. */
  #start: Camera | undefined;
  /** Where the reader has gone from there. */
  #chosen: Camera | undefined;
  #size: Point = { x: 0, y: 0 };
  #isOnScreen = false;
  #isWaiting = true;
  #frame = 0;

  /** `moved` hears whenever the camera or the actors may have moved on screen. */
  constructor(
    readonly host: ViewedProject,
    canvas: HTMLCanvasElement,
    moved: () => void,
  ) {
    this.#moved = moved;
    this.display = new SceneDisplay(new Surface(canvas), host);
    this.display.paused = this.display.isStill = true;
    this.player = host.service(Player);
    this.player.subscribe(() => this.sync());
    // A view template that comes late changes what there is to frame.
    host.service(ViewTemplates).subscribe(() => {
      this.#start = undefined;
      queueMicrotask(() => this.sync());
    });
  }

  /** In CSS pixels. */
  get size(): Point {
    return this.#size;
  }

  get isPlaying(): boolean {
    return this.player.state === 'playing';
  }

  /** While the page's own game code runs, keys and the pointer are its input. */
  get isGame(): boolean {
    return this.isPlaying && this.player.hasScripts;
  }

  /** Whether a running game steers the view, so that the reader cannot. */
  get isSteered(): boolean {
    return this.isPlaying && !!this.#gameCamera;
  }

  get camera(): Camera {
    const { camera } = this.#viewpoint;
    const game = this.#gameCamera;
    if (game && this.isPlaying) this.#chosen = undefined;
    if (!this.#size.x || !this.#size.y) return this.#chosen ?? camera ?? this.display.camera;
    this.#start ??= startingCamera(this.display, this.#viewpoint, this.#size);
    return this.#chosen ?? game ?? this.#start;
  }

  set camera(camera: Camera) {
    this.#chosen = camera;
    this.display.isStill = false;
    this.sync();
  }

  /** Shows a template or a scene, by name or id. Throws a `ProjectError` if there is none such. */
  show(scene: string | null | undefined, template: string | null | undefined): void {
    const { project, view } = this.host;
    const templateId = template ? findTemplate(project, template).id : undefined;
    const sceneId = scene && !template ? findScene(project, scene).id : startSceneId(project);
    view.set({ templateId, sceneId: template ? undefined : sceneId });
    this.display.source = this.host.stage;
  }

  /** Resolves once the first frame is drawn in full. */
  async start(): Promise<void> {
    const assets = this.host.service(AssetCache);
    this.display.scene.update();
    await Promise.race([assets.loaded(), new Promise((done) => setTimeout(done, PATIENCE))]);
    this.#isWaiting = false;
    // Text has no size until its font is there.
    this.#start = undefined;
    this.sync();
    const complete = this.display.drawComplete;
    this.display.draw();
    await complete;
  }

  aim(viewpoint: Viewpoint): void {
    const { frame } = (this.#viewpoint = viewpoint);
    const { source } = this.display;
    this.display.isStill &&= this.#isWaiting;
    if (frame && source && !findActor(source, frame)) {
      console.warn(`<scene-viewer>: There is no actor “${frame}” to frame.`);
    }
    this.#start = this.#chosen = undefined;
    this.sync();
  }

  /** Goes back to the starting view and the start of the scene. What was playing plays on. */
  reset(): void {
    const { isPlaying, player } = this;
    player.stop();
    this.#start = this.#chosen = undefined;
    this.sync();
    if (isPlaying) player.play();
  }

  togglePlay(): void {
    if (this.isPlaying) this.player.pause();
    else this.player.play();
  }

  place(size: Point, isOnScreen: boolean): void {
    if (size.x !== this.#size.x || size.y !== this.#size.y) this.#start = undefined;
    this.#size = size;
    this.#isOnScreen = isOnScreen;
    this.sync();
  }

  /** Hands the display the present state, and keeps play's frames coming while on screen. */
  sync(): void {
    const { display, size } = this;
    if (this.#isWaiting) return;
    display.source = this.host.stage;
    display.isStill &&= !this.isPlaying;
    display.paused = !this.#isOnScreen;
    display.resize(size.x, size.y, devicePixelRatio);
    display.camera = this.camera;
    if (this.isPlaying && this.#isOnScreen) this.#frame ||= this.#requestStep();
    this.#moved();
  }

  destroy(): void {
    this.#isWaiting = true;
    cancelAnimationFrame(this.#frame);
    this.player.stop();
    this.display.destroy();
  }

  /** Without game code it would never move, and taking it would only make the picture jump. */
  get #gameCamera(): Camera | undefined {
    const { camera, frame } = this.#viewpoint;
    return camera || frame || !this.player.hasScripts ? undefined : this.player.camera;
  }

  #requestStep(lastTime?: number): number {
    return requestAnimationFrame((time) => {
      this.#frame = 0;
      if (!this.isPlaying || !this.#isOnScreen) return;
      this.#frame = this.#requestStep(time);
      if (lastTime !== undefined) this.player.tick(time - lastTime);
      this.sync();
      this.display.draw();
    });
  }
}
