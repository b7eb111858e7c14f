import type { ProjectHost } from '../../core/extensions/project-host.js';
import type { Project } from '../../core/model/project.js';
import type { Scope } from '../../core/model/target.js';
import { IDENTITY, localMatrix, multiply, type Matrix } from '../../core/resolve/matrix.js';
import { SceneResolver } from '../../core/resolve/scene-resolver.js';
import { isFiniteBox, transformBox, union, type Box } from '../box.js';
import type { Surface } from '../paint/surface.js';
import { RenderHelper } from '../render-helper.js';
import type { View } from '../views/view.js';
import { DrawOrder, paintGuarded, type DrawItem } from './draw-order.js';
import { LookBuilder } from './look-builder.js';
import { isBlank } from './scene-index.js';

/** A template's branch with its root at the origin, as it is now. */
export class TemplatePicture {
  /** Around the whole branch. */
  readonly box: Box | undefined;
  /** Around the root's own views. */
  readonly rootBox: Box | undefined;
  readonly #helpers = new Map<string, RenderHelper>();
  readonly #items: DrawItem<View>[];

  /** `parent` turns and scales it as a parent actor would. `from` names another tree to find `id` in. */
  constructor(
    host: ProjectHost,
    id: string,
    parent: Matrix = IDENTITY,
    { project, scope }: { project: Project; scope: Scope } = { project: host.project, scope: null },
  ) {
    const tree = project.tree(scope);
    const source = new SceneResolver(project, scope);
    const looks = new LookBuilder(host, source);
    const root = tree.get(id);
    for (const node of root ? tree.branch(root) : []) {
      const helper = new RenderHelper(node);
      const above = this.#helpers.get(node.parentId!)?.matrix ?? parent;
      const m = multiply(above, localMatrix(source.component(node, 'Transform')));
      helper.matrix = node === root ? [m[0], m[1], m[2], m[3], 0, 0] : m;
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
