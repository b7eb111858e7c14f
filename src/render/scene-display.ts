import type { ProjectHost } from '../core/extensions/project-host.js';
import { numberOr } from '../core/resolve/matrix.js';
import { PosedSource } from '../core/resolve/posed-source.js';
import type { SceneSource } from '../core/resolve/scene-source.js';
import { AssetCache } from './assets/asset-cache.js';
import { boxOf } from './box.js';
import { encodePng, exportImage } from './export-image.js';
import type { ExportOptions } from './export-options.js';
import type { Overlays } from './overlays.js';
import type { Marks } from './paint/marks.js';
import { ScenePainter } from './paint/scene-painter.js';
import { unproject, type Framing, type Surface } from './paint/surface.js';
import { RasterCache } from './paint/raster-cache.js';
import type { RenderHelper } from './render-helper.js';
import { SceneGeometry } from './scene-geometry.js';
import { FEW_ACTORS, SceneHelper } from './scene-helper.js';
import { Thumbnails } from './thumbnails.js';
import { ViewTemplates } from './view-templates.js';

/** x and y are the world point at the centre of the view. */
export interface Camera {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

/** Milliseconds that a frame may spend on blocks, while the camera moves and while it rests. */
const MOVING_BUDGET = 10;
const RESTING_BUDGET = 20;
/** A view of few actors gets the time to be right in one frame, for half a picture would tear. */
const FEW_ACTORS_BUDGET = 100;
/** Milliseconds that the camera must rest before blocks are repainted for a fraction of a pixel. */
const SETTLE_TIME = 100;
/** Below this scale such a fraction cannot be seen, and the view keeps to whole pixels. */
const MIN_EXACT_SCALE = 0.25;

/** A sharp screen's canvas of more pixels, that takes more milliseconds to fill, is coarse in motion. */
const MANY_PIXELS = 4_000_000;
const SLOW_SHOW = 5;

/** Shows a scene on a canvas, in frames that it asks for only when something has changed. */
export class SceneDisplay {
  readonly scene: SceneHelper;
  readonly geometry: SceneGeometry;
  readonly #host: ProjectHost;
  readonly #assets: AssetCache;
  readonly #surface: Surface;
  readonly #unsubscribe: () => void;
  /** @internal */
  protected readonly raster: RasterCache;
  /** @internal What is painted with the scene, over it. */
  protected marks: Marks | undefined;
  /**
   * @internal While true, a view of few actors is painted straight on the canvas. For a picture that
   * does not move, filling a cache first would only take longer and hold memory.
   */
  isStill = false;
  /** Whether the canvas was last painted that way. */
  #isUncached = false;
  /** @internal Set for a repaint that may show half done. It lasts until that is painted. */
  protected mayTear = false;
  /** Undefined until the first frame. */
  #background: string | undefined;
  #camera: Camera = { x: 0, y: 0, zoom: 1 };
  #drawnCamera = this.#camera;
  #movedAt = -Infinity;
  /** In device pixels. */
  #width: number;
  #height: number;
  #ratio = 1;
  #isSlowToShow = false;
  /** Whether the canvas has half as many pixels a side as the view. The cached blocks stay sharp. */
  #isCoarse = false;
  #paused = false;
  #isDestroyed = false;
  #isComplete = false;
  #isFirstPicture = true;
  #isSettled = false;
  #frame = 0;
  #settleTimer = 0;
  #waiters: (() => void)[] = [];

  /** @internal */
  constructor(surface: Surface, host: ProjectHost) {
    const templates = host.service(ViewTemplates);
    this.#surface = surface;
    this.#width = surface.element.width;
    this.#height = surface.element.height;
    this.raster = new RasterCache((framing) => templates.createSurface(framing));
    this.#unsubscribe = host.registry('nodeSupport').subscribe(() => this.raster.dropSurface());
    this.#host = host;
    this.#assets = host.service(AssetCache);
    this.scene = new SceneHelper(host, {
      changed: () => this.requestFrame(),
      damage: (box, margin) => this.raster.damage(box, margin),
      invalidate: () => this.raster.invalidate(),
    });
    this.geometry = new SceneGeometry(host, this.scene, this);
    this.#surface.element.addEventListener('contextrestored', () => this.#recover());
  }

  get source(): SceneSource | undefined {
    return this.scene.source;
  }

  set source(given: SceneSource | undefined) {
    // Poses reach the picture through `Poses`, which costs only the actors that have one.
    const source = given instanceof PosedSource ? given.base : given;
    if (source === this.source) return;
    this.raster.release();
    this.#isFirstPicture = true;
    this.scene.source = source;
  }

  get camera(): Camera {
    return this.#camera;
  }

  /** A value that is not a usable number leaves that part as it was. */
  set camera({ x, y, zoom }: Camera) {
    const before = this.#camera;
    if (x === before.x && y === before.y && zoom === before.zoom) return;
    this.#camera = {
      x: numberOr(x, before.x),
      y: numberOr(y, before.y),
      zoom: zoom > 0 ? numberOr(zoom, before.zoom) : before.zoom,
    };
    this.#isSettled = false;
    this.requestFrame();
  }

  get overlays(): Overlays | null {
    return this.marks?.overlays ?? null;
  }

  /** While paused it keeps no cached pixels, and draws only for `drawComplete`. */
  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    if (paused === this.#paused) return;
    this.#paused = paused;
    if (paused) {
      this.#cancelFrame();
      this.raster.release();
    }
    if (!this.#isUncached || !this.#isComplete) this.requestFrame();
  }

  /** Resolves once images have loaded and the full-quality frame is drawn. */
  get drawComplete(): Promise<void> {
    if (this.#isDestroyed || (this.#isComplete && !this.#assets.isLoading))
      return Promise.resolve();
    return new Promise((resolve) => {
      this.#waiters.push(resolve);
      this.requestFrame();
    });
  }

  /** In CSS pixels. */
  resize(width: number, height: number, pixelRatio: number): void {
    const [columns, rows] = [Math.round(width * pixelRatio), Math.round(height * pixelRatio)];
    if (columns === this.#width && rows === this.#height && pixelRatio === this.#ratio) return;
    [this.#width, this.#height, this.#ratio] = [columns, rows, pixelRatio];
    this.#fitCanvas(false);
    this.requestFrame();
    // Resizing clears the canvas, and the next frame would come too late to hide that.
    if (!this.#paused) queueMicrotask(() => this.draw());
  }

  /** Draws the frame that is due now instead of on the next animation frame. */
  draw(): void {
    if (this.#isComplete || this.#isDestroyed) return;
    const view = this.frameView();
    if (this.scene.catchUp()) this.scene.hurry(this.#fewActorsIn(view) ?? []);
    const painter = new ScenePainter(this.#host.project, this.scene, this.marks);
    const deadline = performance.now() + this.#budget(view);
    this.#background = painter.background;
    this.#cancelFrame();
    if (this.#drawnCamera !== this.#camera) this.#movedAt = performance.now();
    this.#drawnCamera = this.#camera;
    this.#isUncached = this.isStill && !this.scene.isBehind && !!this.#fewActorsIn(view);
    const isExact = this.#isSettled || this.#waiters.length > 0;
    const isMoving = !isExact && performance.now() - this.#movedAt < SETTLE_TIME;
    const isCoarse = isMoving && this.#isSlowToShow && !this.#isUncached;
    if (isCoarse !== this.#isCoarse) this.#fitCanvas(isCoarse);
    if (this.#isUncached) {
      this.raster.paintUncached(this.#surface, view, painter);
      this.#assets.bitmaps.trim();
      if (!this.#frame && !this.#assets.isLoading) this.#complete();
      return;
    }
    this.raster.aim(view, isExact);
    const isPainted = this.raster.refine(painter, deadline);
    this.#showTimed();
    this.#assets.bitmaps.trim();
    this.mayTear &&= !isPainted;
    // The scene asks for a frame once it has caught up.
    if (this.scene.isBehind) return;
    if (!isPainted) this.requestFrame();
    else if (isCoarse || !this.raster.matches(view, true)) this.#settleSoon();
    else if (!this.#frame && !this.#assets.isLoading) this.#complete();
  }

  /** The scene without overlays, as a PNG. Rejects with a `ProjectError` that names the cause. */
  toBlob(options: ExportOptions = {}): Promise<Blob> {
    return exportImage(this.#host, options, (canvas) => encodePng(canvas, this.#assets), {
      scene: this.scene,
      framing: (ratio) => this.frameView(ratio),
    });
  }

  /** Frees the canvases and ends all subscriptions. */
  destroy(): void {
    if (this.#isDestroyed) return;
    this.#isDestroyed = true;
    this.#cancelFrame();
    this.scene.destroy();
    this.geometry.destroy();
    this.raster.release();
    this.#unsubscribe();
    this.releaseCanvas();
    this.#complete();
  }

  /** @internal In device pixels. */
  protected sizeCanvas(width: number, height: number, ratio: number): void {
    const canvas = Object.assign(this.#surface.element as HTMLCanvasElement, { width, height });
    // A canvas stretched by a fraction of a pixel would blur.
    Object.assign(canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
  }

  /** @internal */
  protected releaseCanvas(): void {
    this.#surface.release();
  }

  /** @internal Brings a frame to the canvas. */
  protected show(_view: Framing): void {
    this.present();
  }

  /** @internal */
  protected frameView(ratio = this.#ratio): Framing {
    const width = Math.round((this.#width * ratio) / this.#ratio);
    const height = Math.round((this.#height * ratio) / this.#ratio);
    const scale = this.#camera.zoom * ratio;
    // Rounding drops the noise of floating point, so that a pan by whole pixels counts as one.
    const steps = scale < MIN_EXACT_SCALE ? 1 : 1024;
    const origin = (side: number, centre: number): number =>
      Math.round(Math.max(-1e12, Math.min(1e12, side / 2 - centre * scale)) * steps) / steps;
    const { x, y } = this.#camera;
    return { x: origin(width, x), y: origin(height, y), scale, ratio, width, height };
  }

  /** When the browser loses a context, as a graphics driver restarts, every canvas is wiped. */
  #recover(): void {
    this.#fitCanvas(false);
    this.raster.release();
    this.#assets.bitmaps.clear();
    this.#host.service(Thumbnails).expire();
    this.requestFrame();
  }

  get #canvasView(): Framing {
    return this.frameView(this.#isCoarse ? this.#ratio / 2 : this.#ratio);
  }

  #fitCanvas(isCoarse: boolean): void {
    this.#isCoarse = isCoarse;
    const { width, height, ratio } = this.#canvasView;
    this.sizeCanvas(width, height, ratio);
  }

  /** With a GPU, filling the canvas takes no time at any size. */
  #showTimed(): void {
    const start = performance.now();
    this.show(this.#canvasView);
    if (this.#isCoarse) return;
    const isLarge = this.#ratio >= 2 && this.#width * this.#height > MANY_PIXELS;
    this.#isSlowToShow = isLarge && performance.now() - start > SLOW_SHOW;
  }

  /** Undefined when the view shows many. */
  #fewActorsIn(view: Framing): RenderHelper[] | undefined {
    const area = unproject(boxOf(0, 0, view.width, view.height), view);
    const helpers = this.scene.index.search(area, this.#camera.zoom, FEW_ACTORS);
    return helpers.length <= FEW_ACTORS ? helpers : undefined;
  }

  #budget(view: Framing): number {
    // There are no old blocks to show in place of those that the time does not reach.
    if (this.#isUncached) return FEW_ACTORS_BUDGET;
    // Each image that arrives has all of it painted again.
    if (this.#isFirstPicture && this.#assets.isLoading) return MOVING_BUDGET;
    if (this.#camera.zoom !== this.#drawnCamera.zoom) return MOVING_BUDGET;
    if (!this.mayTear && this.#fewActorsIn(view)) return FEW_ACTORS_BUDGET;
    return this.#camera === this.#drawnCamera ? RESTING_BUDGET : MOVING_BUDGET;
  }

  /** @internal Puts the cached picture on the canvas. False when there is none yet. */
  protected present(): boolean {
    const surface = this.#surface;
    const view = this.#canvasView;
    if (!this.#background || !view.width || !view.height) return false;
    surface.begin(view);
    this.raster.present(surface, this.#background);
    return true;
  }

  /** @internal */
  protected requestFrame(): void {
    this.#isComplete = false;
    if (this.#frame || this.#isDestroyed || (this.#paused && !this.#waiters.length)) return;
    this.#frame = requestAnimationFrame(() => this.draw());
  }

  #cancelFrame(): void {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#settleTimer);
    this.#frame = 0;
  }

  #settleSoon(): void {
    this.#settleTimer = window.setTimeout(() => {
      this.#isSettled = true;
      this.requestFrame();
    }, SETTLE_TIME);
  }

  #complete(): void {
    this.#isComplete = true;
    this.#isFirstPicture = false;
    if (this.#paused) this.raster.release();
    for (const resolve of this.#waiters.splice(0)) resolve();
  }
}
