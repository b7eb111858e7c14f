import { sortingLayers, sortingOrder } from '../../core/model/settings.js';
import type { Project } from '../../core/model/project.js';
import { compareSiblings } from '../../core/model/sibling-order.js';
import type { Matrix } from '../../core/resolve/matrix.js';
import type { SceneNode } from '../../core/resolve/scene-source.js';
import type { Surface } from '../paint/surface.js';
import type { RenderHelper } from '../render-helper.js';
import type { Stamp, View } from '../views/view.js';
import { ExtraHelper } from './extra.js';

/** A view, or an overlay's mark. */
export interface Paintable {
  readonly opacity?: number;
  readonly blending?: GlobalCompositeOperation;
  readonly failed?: (error: unknown) => void;
  paint(surface: Surface, matrix: Matrix, helper: RenderHelper): void;
  stamp?(): Stamp | undefined;
}

/** One thing to paint, with its sort keys. */
export interface DrawItem<Painted extends Paintable = Paintable> {
  readonly helper: RenderHelper;
  readonly view: Painted;
  readonly layer: number;
  readonly y: number;
  readonly x: number;
  /** Multiplies the view's opacity. */
  readonly fade?: number;
}

const BACKDROP = -2;
const UNKNOWN_LAYER = -1;
/** Above all sorting layers come the extras, and then the marks. */
export const TOP_LAYER = 1e9;

export function paintItem(surface: Surface, { view, helper, fade = 1 }: DrawItem): void {
  surface.blend((view.opacity ?? 1) * fade, view.blending);
  paintGuarded(surface, view, helper);
}

/** A view that throws does not stop the rest of the picture. */
export function paintGuarded(surface: Surface, view: Paintable, helper: RenderHelper): void {
  try {
    view.paint(surface, helper.matrix, helper);
  } catch (error) {
    if (!view.failed) throw error;
    surface.recover();
    view.failed(error);
  }
}

/** The engine's order: by layer, then by y and x, then by place in the file. */
export class DrawOrder {
  readonly #layers: ReadonlyMap<string, number>;
  readonly #signX: number;
  readonly #signY: number;
  readonly #helpers: ReadonlyMap<string, RenderHelper>;

  constructor(project: Project, helpers: ReadonlyMap<string, RenderHelper>) {
    const order = sortingOrder(project);
    this.#layers = new Map(sortingLayers(project).map(({ name }, index) => [name, index]));
    this.#signX = order.endsWith('Left') ? -1 : 1;
    this.#signY = order.startsWith('top') ? -1 : 1;
    this.#helpers = helpers;
  }

  /** The helpers' views, unsorted. Sort offsets are in screen pixels, so the order needs the zoom. */
  itemsOf(helpers: Iterable<RenderHelper>, zoom: number): DrawItem<View>[] {
    const items: DrawItem<View>[] = [];
    for (const helper of helpers) {
      const { matrix, look } = helper;
      for (const view of look.views) {
        let layer = this.#layers.get(view.sortingLayer) ?? UNKNOWN_LAYER;
        if (helper instanceof ExtraHelper) layer = helper.isBehind ? BACKDROP : TOP_LAYER;
        const isSorted = layer >= 0 && layer < TOP_LAYER;
        const y = isSorted ? (matrix[5] * zoom + view.sortOffsetY) * this.#signY : 0;
        const x = isSorted ? (matrix[4] * zoom + view.sortOffsetX) * this.#signX : 0;
        items.push({ helper, view, layer, y, x });
      }
    }
    return items;
  }

  /** Back to front, in place. The sort is stable, which keeps one actor's views in order. */
  sort<Item extends DrawItem>(items: Item[]): Item[] {
    return items.sort(
      (a, b) =>
        a.layer - b.layer ||
        a.y - b.y ||
        a.x - b.x ||
        this.#compareInFile(a.helper, b.helper, a.layer !== UNKNOWN_LAYER),
    );
  }

  #compareInFile(a: RenderHelper, b: RenderHelper, breadthFirst: boolean): number {
    if (a.node.parentId === b.node.parentId) return compareSiblings(a.node, b.node);
    const pathA = this.#pathOf(a);
    const pathB = this.#pathOf(b);
    const deeper = pathA.length - pathB.length;
    if (breadthFirst && deeper && pathA[0]!.id === pathB[0]!.id) return deeper;
    for (let i = 0; i < pathA.length && i < pathB.length; i++) {
      if (pathA[i]!.id !== pathB[i]!.id) return compareSiblings(pathA[i]!, pathB[i]!);
    }
    return deeper;
  }

  #pathOf(helper: RenderHelper): readonly SceneNode[] {
    if (!helper.path) {
      const parent = this.#helpers.get(helper.node.parentId!);
      helper.path = (parent ? this.#pathOf(parent) : []).concat(helper.node);
    }
    return helper.path;
  }
}
