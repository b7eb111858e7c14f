import type { Config } from '../../core/model/record.js';
import type { Asset } from '../assets/asset-cache.js';
import { isFiniteBox, union, type Box } from '../box.js';
import type { ViewTemplate } from '../view-template.js';
import { PLACEHOLDER_TEMPLATE } from '../views/built-in-templates.js';
import { isNodeView, type View } from '../views/view.js';

/** All that an actor shows, apart from where it stands. Plain instances of a template share one. */
export class Look {
  /** Back to front where they tie. */
  views: readonly View[] = [];
  /** The one that made the last view. */
  template: ViewTemplate = PLACEHOLDER_TEMPLATE;
  /** Around the views, in the actor's space. */
  box: Box | undefined;
  /** Around all that the views paint. */
  reach: Box | undefined;
  collider: Config | undefined;
  camera: Config | undefined;
  marker: Config | undefined;
  /** The files whose arrival makes it stale. */
  needs: Asset[] | undefined;
  /** Set when a host's code made it for one actor: what else that code may have read. */
  personal: readonly unknown[] | undefined;
  /** Whether a `Plotter` is likely to take all its views. It never changes once the look is worn. */
  isPlainSprite = true;
  /** Its template, or a base of that, has the key `derived`. */
  isDerived = false;
  isStale = false;

  /** `configs` are those that it was made from, which keep their identity until edited. */
  constructor(readonly configs: readonly (Config | undefined)[]) {}

  measure(): void {
    this.box = undefined;
    this.reach = undefined;
    for (const view of this.views) {
      if (isNodeView(view)) view.measure();
      const { box, reach = box } = view;
      if (!isFiniteBox(reach)) continue;
      this.box = union(this.box, box);
      this.reach = union(this.reach, reach);
    }
  }

  drop(view: View): void {
    this.views = this.views.filter((other) => other !== view);
    if (isNodeView(view)) view.destroy();
  }

  destroy(): void {
    if (this.personal) for (const view of this.views) if (isNodeView(view)) view.destroy();
  }
}

export const NO_LOOK = new Look([]);
