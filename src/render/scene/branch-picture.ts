import type { ProjectHost } from '../../core/extensions/project-host.js';
import { localMatrix, multiply, type Matrix } from '../../core/resolve/matrix.js';
import type { SceneNode, SceneSource } from '../../core/resolve/scene-source.js';
import { isFiniteBox, transformBox, union, type Box } from '../box.js';
import type { Surface } from '../paint/surface.js';
import { RenderHelper } from '../render-helper.js';
import type { View } from '../views/view.js';
import { DrawOrder, paintGuarded, type DrawItem } from './draw-order.js';
import { LookBuilder } from './look-builder.js';
import { isBlank } from './scene-index.js';

/** An actor and all under it, as they are now, to paint apart from their scene. */
export class BranchPicture {
  /** Around the whole branch. */
  readonly box: Box | undefined;
  /** Around the root's own views. */
  readonly rootBox: Box | undefined;
  readonly #helpers = new Map<string, RenderHelper>();
  readonly #items: DrawItem<View>[];

  /** `place` gives the root's matrix, which is by default its place in the world. */
  constructor(
    host: ProjectHost,
    source: SceneSource,
    rootId: string,
    place = (root: SceneNode): Matrix => source.worldMatrix(root),
  ) {
    const { project } = source;
    const looks = new LookBuilder(host, source);
    const root = source.node(rootId);
    const branch = root ? [root] : [];
    for (const node of branch) {
      for (const child of source.children(node.id)) branch.push(child);
      const helper = new RenderHelper(node);
      const above = this.#helpers.get(node.parentId!)?.matrix;
      const local = localMatrix(source.component(node, 'Transform'));
      helper.matrix = above ? multiply(above, local) : place(node);
      helper.look = looks.lookOf(helper);
      this.#helpers.set(node.id, helper);
      const box = isBlank(helper) ? undefined : transformBox(helper.look.box!, helper.matrix);
      if (!box || !isFiniteBox(box)) continue;
      if (node === root) this.rootBox = box;
      this.box = union(this.box, box);
    }
    const order = new DrawOrder(project, this.#helpers);
    this.#items = order.sort(order.itemsOf(this.#helpers.values(), 1));
  }

  get size(): number {
    return this.#helpers.size;
  }

  /** Blending is left out: it needs a scene behind it. */
  paint(surface: Surface, opacity: number): void {
    for (const { view, helper } of this.#items) {
      surface.blend(view.opacity * opacity);
      paintGuarded(surface, view, helper);
    }
  }

  destroy(): void {
    for (const { look } of this.#helpers.values()) look.destroy();
  }
}
