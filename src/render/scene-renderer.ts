import { Layer } from 'konva/lib/Layer.js';
import { Shape } from 'konva/lib/Shape.js';
import { Stage } from 'konva/lib/Stage.js';
import type { ProjectHost } from '../core/extensions/project-host.js';
import { ProjectError } from '../core/project-error.js';
import { numberOr } from '../core/resolve/matrix.js';
import type { SceneSource } from '../core/resolve/scene-source.js';
import { AssetCache } from './assets/asset-cache.js';
import { HandleNodes } from './handle-nodes.js';
import type { Overlays } from './overlays.js';
import { exportImage, exportScale, frameBox } from './paint/export-image.js';
import { paintLiveOverlays } from './paint/live-overlays.js';
import { Marks } from './paint/marks.js';
import { ScenePainter } from './paint/scene-painter.js';
import { cssSize, Surface, unproject, type Framing } from './paint/surface.js';
import { RasterCache } from './paint/raster-cache.js';
import { SceneGeometry } from './scene-geometry.js';
import { SceneHelper } from './scene-helper.js';
import { Thumbnails } from './thumbnails.js';

/** x and y are the world point at the centre of the view. */
export interface Camera {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

export interface ExportOptions {
  /** The default is the view. */
  area?: 'view' | 'scene';
  /**
   * Image pixels for each CSS pixel of the view, or for each unit of the scene. It is lowered to
   * keep the image within 8,192 pixels a side and 16.7 million in all.
   */
  scale?: number;
}

/** Milliseconds that a frame may spend on blocks, while the camera moves and while it rests. */
const MOVING_BUDGET = 10;
const RESTING_BUDGET = 20;
/** A view of few actors gets the time to be right in one frame, for half a picture would tear. */
const FEW_ACTORS = 4000;
const FEW_ACTORS_BUDGET = 100;
/** Milliseconds that the camera must rest before blocks are repainted for a fraction of a pixel. */
const SETTLE_TIME = 100;
/** Below this scale such a fraction cannot be seen, and the view keeps to whole pixels. */
const MIN_EXACT_SCALE = 0.25;

/** Draws a scene on a Konva stage, in frames that it asks for only when something has changed. */
export class SceneRenderer {
  readonly scene: SceneHelper;
  readonly geometry: SceneGeometry;
  readonly #host: ProjectHost;
  readonly #assets: AssetCache;
  readonly #konva: Stage;
  readonly #layer = new Layer({ listening: false, clearBeforeDraw: false });
  readonly #surface = new Surface(this.#layer);
  readonly #handles = new HandleNodes();
  readonly #raster = new RasterCache();
  /** Undefined until the first frame. */
  #background: string | undefined;
  #marks: Marks | undefined = new Marks({});
  #camera: Camera = { x: 0, y: 0, zoom: 1 };
  #drawnCamera = this.#camera;
  #ratio = 1;
  #paused = false;
  #isDestroyed = false;
  #isComplete = false;
  #isSettled = false;
  #frame = 0;
  #settleTimer = 0;
  #waiters: (() => void)[] = [];

  /** Empties the container. It takes no input: that is left to the container. */
  constructor(container: HTMLElement, host: ProjectHost) {
    this.#host = host;
    this.#assets = host.service(AssetCache);
    this.scene = new SceneHelper(host, {
      changed: () => this.#request(),
      damage: (box, margin) => this.#raster.damage(box, margin),
      invalidate: () => this.#raster.invalidate(),
    });
    this.geometry = new SceneGeometry(host, this.scene, this);
    // Konva empties its first container through `innerHTML`, which Trusted Types forbid on elements.
    const holder: Node = container.ownerDocument.createDocumentFragment();
    this.#konva = new Stage({ container: holder as HTMLDivElement, listening: false });
    container.replaceChildren();
    this.#konva.container(container as HTMLDivElement);
    this.#konva.getContent().style.pointerEvents = 'none';
    this.#layer.add(new Shape({ sceneFunc: () => this.#present() }), this.#handles.group);
    this.#konva.add(this.#layer);
    this.#surface.element.addEventListener('contextrestored', () => this.#recover());
  }

  get source(): SceneSource | undefined {
    return this.scene.source;
  }

  set source(source: SceneSource | undefined) {
    if (source !== this.source) this.#raster.release();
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
    this.#request();
  }

  /** Null shows the scene alone. */
  get overlays(): Overlays | null {
    return this.#marks?.overlays ?? null;
  }

  set overlays(overlays: Overlays | null) {
    const before = this.#marks;
    if (overlays === this.overlays) return;
    const after = (this.#marks = overlays ? new Marks(overlays) : undefined);
    if (before?.key !== after?.key) {
      this.#raster.invalidate();
    } else if (before?.selection !== after?.selection) {
      this.#repaintMissing(before?.selection, after?.selection);
      this.#repaintMissing(after?.selection, before?.selection);
    }
    this.#request();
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
      this.#raster.release();
    }
    this.#request();
  }

  /** Resolves once images have loaded and the full-quality frame is drawn. */
  get drawComplete(): Promise<void> {
    if (this.#isDestroyed || (this.#isComplete && !this.#assets.isLoading))
      return Promise.resolve();
    return new Promise((resolve) => {
      this.#waiters.push(resolve);
      this.#request();
    });
  }

  /** In CSS pixels. */
  resize(width: number, height: number, pixelRatio: number): void {
    const canvas = this.#layer.getCanvas();
    const [columns, rows] = [width, height].map((side) => Math.round(side * pixelRatio));
    if (canvas.width === columns && canvas.height === rows && pixelRatio === this.#ratio) return;
    this.#ratio = pixelRatio;
    if (canvas.getPixelRatio() !== pixelRatio) canvas.setPixelRatio(pixelRatio);
    // A canvas stretched by a fraction of a pixel would blur.
    this.#konva.size({ width: cssSize(columns!, pixelRatio), height: cssSize(rows!, pixelRatio) });
    this.#request();
    // Resizing clears the canvas, and the next frame would come too late to hide that.
    if (!this.#paused) queueMicrotask(() => this.draw());
  }

  /** Draws the frame that is due now instead of on the next animation frame. */
  draw(): void {
    if (this.#isComplete || this.#isDestroyed) return;
    this.scene.update();
    const view = this.#frameView();
    const painter = new ScenePainter(this.#host.project, this.scene, this.#marks);
    const deadline = performance.now() + this.#budget(view);
    this.#background = painter.background;
    this.#cancelFrame();
    this.#drawnCamera = this.#camera;
    this.#raster.aim(view, this.#isSettled || this.#waiters.length > 0);
    const isPainted = this.#raster.refine(painter, deadline);
    this.#handles.show(this.overlays?.handles, view, this.#marks?.accent ?? '');
    this.#layer.draw();
    this.#assets.bitmaps.trim();
    if (!isPainted) this.#request();
    else if (!this.#raster.matches(view, true)) this.#settleSoon();
    else if (!this.#frame && !this.#assets.isLoading) this.#complete();
  }

  /** The scene without overlays, as a PNG. Rejects with a `ProjectError` that names the cause. */
  async toBlob({ area = 'view', scale }: ExportOptions = {}): Promise<Blob> {
    // A file that arrives may have a view ask for another.
    for (this.scene.update(); this.#assets.isLoading; this.scene.update()) {
      await this.#assets.loaded();
    }
    const bounds = area === 'scene' && this.geometry.sceneBounds();
    const framing = bounds ? frameBox(bounds, scale ?? 1) : this.#frameViewForExport(scale);
    if ((area === 'scene' && !bounds) || !(framing.width > 0 && framing.height > 0)) {
      throw new ProjectError('render.nothing');
    }
    return exportImage(new ScenePainter(this.#host.project, this.scene), framing, this.#assets);
  }

  /** Frees the canvases and ends all subscriptions. */
  destroy(): void {
    if (this.#isDestroyed) return;
    this.#isDestroyed = true;
    this.#cancelFrame();
    this.scene.destroy();
    this.geometry.destroy();
    this.#raster.release();
    this.#konva.destroy();
    this.#complete();
  }

  #frameView(ratio = this.#ratio): Framing {
    const canvas = this.#layer.getCanvas();
    const width = Math.round((canvas.width * ratio) / this.#ratio);
    const height = Math.round((canvas.height * ratio) / this.#ratio);
    const scale = this.#camera.zoom * ratio;
    // Rounding drops the noise of floating point, so that a pan by whole pixels counts as one.
    const steps = scale < MIN_EXACT_SCALE ? 1 : 1024;
    const origin = (side: number, centre: number): number =>
      Math.round(Math.max(-1e12, Math.min(1e12, side / 2 - centre * scale)) * steps) / steps;
    const { x, y } = this.#camera;
    return { x: origin(width, x), y: origin(height, y), scale, ratio, width, height };
  }

  #frameViewForExport(scale = this.#ratio): Framing {
    const { width, height } = this.#frameView();
    return this.#frameView(exportScale(width / this.#ratio, height / this.#ratio, scale));
  }

  /** When the browser loses a context, as a graphics driver restarts, every canvas is wiped. */
  #recover(): void {
    this.#raster.release();
    this.#assets.bitmaps.clear();
    // This gives the context the scale that Konva expects of it again.
    this.#surface.canvas.setPixelRatio(this.#ratio);
    this.#host.service(Thumbnails).expire();
    this.#request();
  }

  #budget(view: Framing): number {
    if (this.#camera.zoom !== this.#drawnCamera.zoom) return MOVING_BUDGET;
    const area = unproject(this.#surface.box, view);
    const shown = this.scene.index.search(area, this.#camera.zoom, FEW_ACTORS);
    if (shown.length <= FEW_ACTORS) return FEW_ACTORS_BUDGET;
    return this.#camera === this.#drawnCamera ? RESTING_BUDGET : MOVING_BUDGET;
  }

  #present(): void {
    const surface = this.#surface;
    const view = this.#frameView();
    if (!this.#background || !view.width || !view.height) return;
    surface.begin(view);
    this.#raster.present(surface, this.#background);
    if (this.#marks) paintLiveOverlays(surface, this.#marks, this.scene, this.geometry);
  }

  #repaintMissing(ids: Iterable<string> = [], from?: ReadonlySet<string>): void {
    for (const id of ids) {
      const helper = from?.has(id) ? undefined : this.scene.helpers.get(id);
      if (helper) this.scene.index.repaint(helper);
    }
  }

  #request(): void {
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
      this.#request();
    }, SETTLE_TIME);
  }

  #complete(): void {
    this.#isComplete = true;
    if (this.#paused) this.#raster.release();
    for (const resolve of this.#waiters.splice(0)) resolve();
  }
}
