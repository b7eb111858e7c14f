import { IDENTITY, type Matrix } from '../core/resolve/matrix.js';
import type { SceneNode } from '../core/resolve/scene-source.js';
import type { HelperVisual } from './scene/look-builder.js';
import { NO_LOOK } from './scene/look.js';
import type { Cell } from './scene/spatial-grid.js';
import type { RenderedObject, ViewTemplate } from './view-template.js';
import { PLACEHOLDER } from './views/built-in-templates.js';
import { isNodeView } from './views/view.js';

/** What a helper is added to: the scene helper that shows it. */
export interface HelperContainer {
  /** @internal Takes in the edits that are waiting. */
  update(): void;
  /** @internal Takes note that a helper changed. */
  touch(helper: RenderHelper): void;
  /** @internal Gives a helper its entity's matrix and look, and files it where it now is. */
  locate(helper: RenderHelper): void;
}

/** Holds the visual of one actor or extra, and keeps it in place. */
export class RenderHelper {
  /** @internal */
  look = NO_LOOK;
  /** @internal */
  matrix: Matrix = IDENTITY;
  /** @internal */
  override: HelperVisual | undefined;
  /** @internal Whether overlays may show it as a camera, a marker or a placeholder. */
  hasIcon = false;
  /** @internal Its ancestors' nodes and its own, worked out when it first ties with another. */
  path: readonly SceneNode[] | undefined;
  /** @internal */
  minX = 0;
  /** @internal */
  minY = 0;
  /** @internal */
  maxX = 0;
  /** @internal */
  maxY = 0;
  /** @internal */
  cell: Cell | undefined;
  /** @internal */
  slot = 0;
  /** @internal */
  container: HelperContainer | undefined;

  /** @internal */
  node: SceneNode;

  constructor(node: SceneNode) {
    this.node = node;
  }

  /** The actor's id, or the extra's name. */
  get id(): string {
    return this.node.id;
  }

  /**
   * The template of the actor's top view, or the placeholder's. Setting it drops the cached
   * instance and draws this one actor with it; undefined goes back to the actor's components.
   */
  get template(): ViewTemplate {
    this.container?.update();
    return this.look.template;
  }

  set template(template: ViewTemplate | undefined) {
    this.#override(template && { template });
  }

  /** Setting it draws this one actor with that node, which stays yours to destroy. */
  get instance(): RenderedObject {
    return this.getRenderedObj();
  }

  set instance(instance: RenderedObject | undefined) {
    const template = this.override?.template;
    this.#override(instance ? { template, instance } : template && { template });
  }

  /** The cached instance. The template is asked for it only the first time that it is needed. */
  getRenderedObj(): RenderedObject {
    this.container?.update();
    const view = this.look.views.at(-1) ?? PLACEHOLDER;
    return isNodeView(view) ? view.node : view;
  }

  /** The scene helper calls this once for each helper that it prepares. */
  addTo(container: HelperContainer): void {
    this.container = container;
    this.setLocation();
  }

  /** Matches position and size to the entity. The scene helper calls it when that has changed. */
  setLocation(): void {
    this.container?.locate(this);
  }

  #override(override: HelperVisual | undefined): void {
    if (!override && !this.override) return;
    this.override = override;
    // A shared look is still right for the others, and is never taken for an override.
    if (this.look.personal) this.look.isStale = true;
    this.container?.touch(this);
  }
}
