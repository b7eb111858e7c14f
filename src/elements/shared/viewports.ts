import type { Editor } from '../../core/editor/editor.js';
import { Listeners } from '../../core/listeners.js';
import type { Point } from '../../core/resolve/matrix.js';
import type { Surface } from '../../render/paint/surface.js';
import type { Camera } from '../../render/scene-display.js';
import type { SceneGeometry } from '../../render/scene-geometry.js';
import { ConnectedHosts } from './connected-hosts.js';

type Viewport = HTMLElementTagNameMap['scene-viewport'];

/** Draws over the scene in each viewport, whatever the tool. */
export interface ViewportOverlay {
  readonly id: string;
  /** Runs on each frame. One that throws is logged, and left out from then on. */
  paint(surface: Surface, geometry: SceneGeometry): void;
}

declare module '../../core/extensions/extension.js' {
  interface Contributions {
    overlays: ViewportOverlay;
  }
}

/** Where the user looks and points: `editor.service(Viewports)`. */
export class Viewports {
  static readonly serviceKey = 'scene-elements/Viewports';
  /** @internal Counts the calls of `repaint`. */
  version = 0;
  readonly #hosts: ConnectedHosts;
  readonly #listeners = new Listeners<void>();
  readonly #outlooks = new WeakMap<Viewport, string>();
  #pointed: Viewport | undefined;

  constructor(editor: Editor) {
    this.#hosts = editor.service(ConnectedHosts);
    editor.registry('overlays').subscribe(() => this.repaint());
  }

  /** The viewport that the pointer was last in, or else the first. */
  get active(): Viewport | undefined {
    const all = this.#all;
    return all.find((viewport) => viewport === this.#pointed) ?? all[0];
  }

  /** Tells when a viewport's camera, size or pointer has changed. */
  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  /** Has the overlays painted again, without rendering the other panels. */
  repaint(): void {
    this.version++;
    for (const viewport of this.#all) viewport.requestUpdate();
  }

  /** @internal A viewport has rendered, with this camera and size. */
  note(viewport: Viewport, camera: Camera, size: Point): void {
    const { pointer } = viewport;
    const outlook = JSON.stringify([camera, size, pointer]);
    if (outlook === this.#outlooks.get(viewport)) return;
    this.#outlooks.set(viewport, outlook);
    if (pointer) this.#pointed = viewport;
    this.#listeners.emit();
  }

  get #all(): Viewport[] {
    const hosts: Element[] = this.#hosts.all;
    return hosts.filter((host): host is Viewport => host.localName === 'scene-viewport');
  }
}
