import { boxAround, transformBox, type Box } from '../box.js';
import type { Icon, RenderHelper } from '../render-helper.js';
import { SpatialGrid } from './spatial-grid.js';

/** Half the side of a marker's or camera's icon, in CSS pixels. */
export const ICON_REACH = 16;
/** How far outlines and antialiasing spill past a helper's box, in CSS pixels. */
export const SPILL = 3;

/** Told of each world box that must be painted again, with a margin in CSS pixels. */
export type Damage = (box: Box, margin: number) => void;

/** Whether the actor draws nothing that can be seen or hit, and so shows the placeholder. */
export function isBlank({ look: { box }, matrix: m }: RenderHelper): boolean {
  return !box || (box.minX === box.maxX && box.minY === box.maxY) || m[0] * m[3] === m[1] * m[2];
}

/** Where the helpers that are showing are. */
export class SceneIndex {
  readonly helpers = new SpatialGrid<RenderHelper>();
  readonly icons = new SpatialGrid<Icon>();
  readonly cameras = new Set<RenderHelper>();

  constructor(readonly damage: Damage) {}

  /** Files a helper by its matrix and look. */
  show(helper: RenderHelper): void {
    const { look, matrix } = helper;
    this.repaint(helper);
    if (look.reach) this.helpers.place(transformBox(look.reach, matrix, helper) as RenderHelper);
    else this.helpers.remove(helper);

    this.#removeIcon(helper);
    if (look.camera || look.marker || isBlank(helper)) {
      helper.icon = { ...boxAround(matrix[4], matrix[5]), cell: undefined, slot: 0, helper };
      this.icons.place(helper.icon);
      if (look.camera) this.cameras.add(helper);
    }
    this.repaint(helper);
  }

  hide(helper: RenderHelper): void {
    this.repaint(helper);
    this.helpers.remove(helper);
    this.#removeIcon(helper);
  }

  repaint(helper: RenderHelper): void {
    if (helper.cell) this.damage(helper, SPILL);
    if (helper.icon) this.damage(helper.icon, ICON_REACH + SPILL);
  }

  clear(): void {
    this.helpers.clear();
    this.icons.clear();
    this.cameras.clear();
  }

  #removeIcon(helper: RenderHelper): void {
    if (!helper.icon) return;
    this.icons.remove(helper.icon);
    this.cameras.delete(helper);
    helper.icon = undefined;
  }
}
