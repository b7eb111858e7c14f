import { paintItem, type DrawItem } from '../scene/draw-order.js';
import type { Surface } from './surface.js';

/** Filling this many pixels costs about as much as drawing one small sprite. */
const PIXELS_PER_COST = 600;

/** Paints items back to front. They are all on the surface after `finish`. */
export interface Brush {
  /** Returns roughly what that costs, in small sprites. A canvas does the work later. */
  paint(item: DrawItem): number;
  finish(): void;
}

export function canvasBrush(surface: Surface): Brush {
  return {
    paint(item) {
      paintItem(surface, item);
      const { minX, minY, maxX, maxY } = item.helper;
      const width = Math.min(surface.width, (maxX - minX) * surface.scale);
      const height = Math.min(surface.height, (maxY - minY) * surface.scale);
      return 1 + ((width * height) / PIXELS_PER_COST || 0);
    },
    finish() {},
  };
}
