import type { Project } from '../../core/model/project.js';
import { backgroundColor } from '../../core/model/settings.js';
import type { Box } from '../box.js';
import type { RenderHelper } from '../render-helper.js';
import type { SceneHelper } from '../scene-helper.js';
import { DrawOrder, type DrawItem } from '../scene/draw-order.js';
import { canvasBrush, type Brush } from './brush.js';
import { cssColor } from './color.js';
import type { Marks } from './marks.js';
import { Plotter } from './plotter.js';
import { unproject, type Projection, type Surface } from './surface.js';

/** The opacity of dimmed actors. */
const DIMMED = 0.3;
/** Below this scale, most sprites are only a few pixels across. */
const SPECK_SCALE = 0.25;

/** Says what to paint in a part of the picture. */
export class ScenePainter {
  /** Clear when the project sets none. */
  readonly background: string;
  readonly #scene: SceneHelper;
  readonly #order: DrawOrder;
  readonly #marks: Marks | undefined;

  constructor(project: Project, scene: SceneHelper, marks?: Marks) {
    this.background = cssColor(backgroundColor(project), 'transparent');
    this.#marks = marks;
    this.#scene = scene;
    this.#order = new DrawOrder(project, scene.helpers);
  }

  /** Back to front. Undefined when the pixels show more than `limit` actors. */
  itemsIn(pixels: Box, view: Projection, limit = Infinity): DrawItem[] | undefined {
    const { index, extraIndex } = this.#scene;
    const zoom = view.scale / view.ratio;
    const box = unproject(pixels, view);
    const helpers = index.search(box, zoom, limit);
    if (helpers.length > limit) return undefined;
    const shown = helpers.concat(extraIndex.search(box, zoom));
    const items: DrawItem[] = this.#order.itemsOf(shown, zoom);
    if (this.#marks?.overlays.dimmed?.size) this.#dim(items, this.#marks.overlays.dimmed);
    this.#marks?.collect(items, helpers);
    return this.#order.sort(items);
  }

  /** What paints the items of a box of pixels, on a surface whose picture is begun. */
  brushFor(surface: Surface, pixels: Box): Brush {
    const isSpecks = surface.scale < SPECK_SCALE && this.#scene.isSpriteCrowd;
    return isSpecks ? new Plotter(surface, pixels) : canvasBrush(surface);
  }

  /** Paints a box of pixels in one go. */
  paint(surface: Surface, pixels: Box): void {
    const brush = this.brushFor(surface, pixels);
    for (const item of this.itemsIn(pixels, surface)!) brush.paint(item);
    brush.finish();
  }

  #dim(items: DrawItem[], ids: ReadonlySet<string>): void {
    const isDimmed = (helper: RenderHelper | undefined): boolean =>
      !!helper && (ids.has(helper.id) || isDimmed(this.#scene.helpers.get(helper.node.parentId!)));
    items.forEach((item, index) => {
      if (isDimmed(item.helper)) items[index] = { ...item, fade: DIMMED };
    });
  }
}
