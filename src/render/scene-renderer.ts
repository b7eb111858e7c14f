import { Layer } from 'konva/lib/Layer.js';
import { Shape } from 'konva/lib/Shape.js';
import { Stage } from 'konva/lib/Stage.js';
import type { ProjectHost } from '../core/extensions/project-host.js';
import { HandleNodes } from './konva/handle-nodes.js';
import { konvaSupport } from './konva/konva-nodes.js';
import { cssSize, KonvaSurface } from './konva/konva-surface.js';
import type { Overlays } from './overlays.js';
import { paintLiveOverlays } from './paint/live-overlays.js';
import { Marks } from './paint/marks.js';
import { paintPoseGhosts } from './paint/pose-ghosts.js';
import { MAX_DAMAGES } from './paint/raster-cache.js';
import type { Framing } from './paint/surface.js';
import { SceneDisplay } from './scene-display.js';

/** Draws a scene on a Konva stage, with the overlays and handles of editing. */
export class SceneRenderer extends SceneDisplay {
  readonly #host: ProjectHost;
  readonly #konva: Stage;
  readonly #surface: KonvaSurface;
  readonly #handles = new HandleNodes();

  /** Empties the container. It takes no input: that is left to the container. */
  constructor(container: HTMLElement, host: ProjectHost) {
    const support = host.registry('nodeSupport');
    if (!support.get('konva')) support.addBuiltIn([['konva', konvaSupport]]);
    const layer = new Layer({ listening: false, clearBeforeDraw: false });
    const surface = new KonvaSurface(layer);
    super(surface, host);
    this.#host = host;
    this.#surface = surface;
    this.marks = new Marks({});
    // Konva empties its first container through `innerHTML`, which Trusted Types forbid on elements.
    const holder: Node = container.ownerDocument.createDocumentFragment();
    this.#konva = new Stage({ container: holder as HTMLDivElement, listening: false });
    container.replaceChildren();
    this.#konva.container(container as HTMLDivElement);
    this.#konva.getContent().style.pointerEvents = 'none';
    layer.add(new Shape({ sceneFunc: () => this.#paint() }), this.#handles.group);
    this.#konva.add(layer);
  }

  /** Null shows the scene alone. */
  override get overlays(): Overlays | null {
    return this.marks?.overlays ?? null;
  }

  override set overlays(overlays: Overlays | null) {
    const before = this.marks;
    if (overlays === this.overlays) return;
    const after = (this.marks = overlays ? new Marks(overlays) : undefined);
    // Outlines that come over a few frames tear nothing.
    this.mayTear ||= before?.selection !== after?.selection;
    const grown = (after?.selection?.size ?? 0) - (before?.selection?.size ?? 0);
    if (before?.key !== after?.key || Math.abs(grown) > MAX_DAMAGES) {
      this.raster.invalidate();
    } else if (before?.selection !== after?.selection) {
      this.#repaintMissing(before?.selection, after?.selection);
      this.#repaintMissing(after?.selection, before?.selection);
    }
    this.requestFrame();
  }

  /** @internal */
  protected override sizeCanvas(width: number, height: number, ratio: number): void {
    const canvas = this.#surface.layer.getCanvas();
    // This also gives a context that was lost the scale that Konva expects of it.
    canvas.setPixelRatio(ratio);
    // A canvas stretched by a fraction of a pixel would blur.
    this.#konva.size({ width: cssSize(width, ratio), height: cssSize(height, ratio) });
  }

  /** @internal */
  protected override releaseCanvas(): void {
    this.#konva.destroy();
  }

  /** @internal */
  protected override show(view: Framing): void {
    this.#handles.show(this.overlays?.handles, view, this.marks?.accent ?? '');
    this.#surface.layer.draw();
  }

  #paint(): void {
    const { marks, scene, geometry } = this;
    if (!this.present() || !marks) return;
    paintPoseGhosts(this.#surface, this.#host, scene.source);
    paintLiveOverlays(this.#surface, marks, scene, geometry);
  }

  #repaintMissing(ids: Iterable<string> = [], from?: ReadonlySet<string>): void {
    for (const id of ids) {
      const helper = from?.has(id) ? undefined : this.scene.helpers.get(id);
      if (helper) this.scene.index.repaint(helper);
    }
  }
}
