import type { Editor } from '../../core/editor/editor.js';
import type { Overlays } from '../../render/overlays.js';
import type { Surface } from '../../render/paint/surface.js';
import type { SceneGeometry } from '../../render/scene-geometry.js';
import { Viewports, type ViewportOverlay } from '../shared/viewports.js';

type Paint = Overlays['paint'];

/** Paints the overlays that extensions have brought. */
export class ExtensionOverlays {
  readonly #editor: Editor;
  readonly #geometry: SceneGeometry;
  readonly #failed = new WeakSet<ViewportOverlay>();
  #last: { below: Paint; version: number; paint: Paint } | undefined;

  constructor(editor: Editor, geometry: SceneGeometry) {
    this.#editor = editor;
    this.#geometry = geometry;
  }

  /** Paints `below`, and then the overlays. It is the same function until a new frame is needed. */
  over(below: Paint): Paint {
    const { version } = this.#editor.service(Viewports);
    const { items } = this.#editor.registry('overlays');
    if (!items.size) return below;
    if (this.#last?.version !== version || this.#last.below !== below) {
      const paint: Paint = (surface, accent) => {
        below?.(surface, accent);
        for (const overlay of items.values()) this.#paint(overlay, surface);
      };
      this.#last = { below, version, paint };
    }
    return this.#last.paint;
  }

  #paint(overlay: ViewportOverlay, surface: Surface): void {
    if (this.#failed.has(overlay)) return;
    // Each starts afresh, whatever the one before has left on the context.
    surface.recover();
    surface.context.save();
    try {
      overlay.paint(surface, this.#geometry);
    } catch (error) {
      console.error(error);
      this.#failed.add(overlay);
    }
  }
}
