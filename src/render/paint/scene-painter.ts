import type { Project } from '../../core/model/project.js';
import { backgroundColor } from '../../core/model/settings.js';
import { grow, type Box } from '../box.js';
import type { SceneHelper } from '../scene-helper.js';
import { DrawOrder, type DrawItem } from '../scene/draw-order.js';
import { ICON_REACH, SPILL } from '../scene/scene-index.js';
import { cssColor } from './color.js';
import type { Marks } from './marks.js';
import { unproject, type Projection } from './surface.js';

/** Says what to paint in a part of the picture. */
export class ScenePainter {
  /** Empty when the project sets none. */
  readonly background: string;
  readonly #scene: SceneHelper;
  readonly #order: DrawOrder;

  constructor(project: Project, scene: SceneHelper) {
    this.background = cssColor(backgroundColor(project), '');
    this.#scene = scene;
    this.#order = new DrawOrder(project, scene.helpers);
  }

  /** Back to front. Undefined when the pixels show more than `limit` actors. */
  itemsIn(pixels: Box, view: Projection, marks?: Marks, limit = Infinity): DrawItem[] | undefined {
    const { index } = this.#scene;
    const zoom = view.scale / view.ratio;
    const box = unproject(pixels, view);
    const helpers = index.helpers.search(grow(box, SPILL / zoom), limit);
    const icons = marks ? index.icons.search(grow(box, (ICON_REACH + SPILL) / zoom), limit) : [];
    if (Math.max(helpers.length, icons.length) > limit) return undefined;
    const items: DrawItem[] = this.#order.itemsOf(helpers, zoom);
    marks?.collect(items, helpers, icons);
    return this.#order.sort(items);
  }
}
