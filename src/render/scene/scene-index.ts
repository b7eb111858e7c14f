import { boxAround, grow, transformBox, union, type Box } from '../box.js';
import { colliderBox } from '../paint/collider.js';
import type { RenderHelper } from '../render-helper.js';
import { SpatialGrid, type GridEntry } from './spatial-grid.js';

/** Half the side of a marker's or camera's icon, in CSS pixels. */
export const ICON_REACH = 16;
/** How far outlines and antialiasing spill past a helper's box, in CSS pixels. */
const SPILL = 3;
const ICON_SPILL = ICON_REACH + SPILL;

/** Told of each world box that must be painted again, with a margin in CSS pixels. */
export type Damage = (box: Box, margin: number) => void;

/** @internal Whether the actor draws nothing that can be seen or hit, and so shows the placeholder. */
export function isBlank({ look: { box }, matrix: m }: RenderHelper): boolean {
  return !box || (box.minX === box.maxX && box.minY === box.maxY) || m[0] * m[3] === m[1] * m[2];
}

interface HiddenEntry extends GridEntry {
  readonly helper: RenderHelper;
}

/** Where the helpers are. Those that the user has hidden are kept apart. */
export class SceneIndex {
  readonly cameras = new Set<RenderHelper>();
  readonly #plain = new SpatialGrid<RenderHelper>();
  /** Icons keep their size on screen, so those that may show one are searched with more margin. */
  readonly #withIcons = new SpatialGrid<RenderHelper>();
  readonly #hidden = new SpatialGrid<HiddenEntry>();
  readonly #hiddenEntries = new Map<RenderHelper, HiddenEntry>();
  readonly #damage: Damage;

  constructor(damage: Damage) {
    this.#damage = damage;
  }

  /** Files a helper by its matrix and look. */
  show(helper: RenderHelper): void {
    const { look, matrix } = helper;
    this.repaint(helper);
    this.#forgetHidden(helper);
    if (look.camera) this.cameras.add(helper);
    else if (helper.hasIcon) this.cameras.delete(helper);
    helper.hasIcon = !!(look.camera ?? look.marker) || isBlank(helper);
    const reach = helper.hasIcon ? union(boxAround(0, 0), look.reach) : look.reach;
    transformBox(reach!, matrix, helper);
    if (look.collider) union(colliderBox(look.collider, matrix), helper, helper);
    this.#gridOf(helper).place(helper);
    this.repaint(helper);
  }

  hide(helper: RenderHelper): void {
    this.remove(helper);
    const box = transformBox(helper.look.box ?? boxAround(0, 0), helper.matrix);
    const entry = { ...box, helper, cell: undefined, slot: 0 };
    this.#hiddenEntries.set(helper, entry);
    this.#hidden.place(entry);
  }

  remove(helper: RenderHelper): void {
    this.repaint(helper);
    this.#forgetHidden(helper);
    this.cameras.delete(helper);
    this.#gridOf(helper).remove(helper);
  }

  repaint(helper: RenderHelper): void {
    if (helper.cell) this.#damage(helper, helper.hasIcon ? ICON_SPILL : SPILL);
  }

  /** Those that may paint in a world box, in no order. It stops soon after finding `limit`. */
  search(box: Box, zoom: number, limit?: number): RenderHelper[] {
    return this.#plain
      .search(grow(box, SPILL / zoom), limit)
      .concat(this.#withIcons.search(grow(box, ICON_SPILL / zoom), limit));
  }

  searchHidden(box: Box): RenderHelper[] {
    return this.#hidden.search(box).map(({ helper }) => helper);
  }

  #forgetHidden(helper: RenderHelper): void {
    const entry = this.#hiddenEntries.get(helper);
    if (!entry) return;
    this.#hiddenEntries.delete(helper);
    this.#hidden.remove(entry);
  }

  #gridOf({ hasIcon }: RenderHelper): SpatialGrid<RenderHelper> {
    return hasIcon ? this.#withIcons : this.#plain;
  }
}
