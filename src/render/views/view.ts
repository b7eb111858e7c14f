import type { Config } from '../../core/model/record.js';
import { numberOr, type Matrix, type Point } from '../../core/resolve/matrix.js';
import type { Asset } from '../assets/asset-cache.js';
import { boxAround, overlaps, type Box } from '../box.js';
import type { Surface } from '../paint/surface.js';

export function textOr(value: unknown, fallback: string): string {
  return typeof value === 'string' ? value : fallback;
}

/** Whether a point is in a box, once the box is at least twice `slack` wide and high. */
export function isNear(box: Box, { x, y }: Point, slack: number): boolean {
  const slackOn = (size: number): number => Math.max(0, slack - size / 2);
  return overlaps(box, boxAround(x, y, slackOn(box.maxX - box.minX), slackOn(box.maxY - box.minY)));
}

/**
 * What a built-in view template makes in place of a Konva node: a light record that knows nothing
 * of where it stands, so that all the instances of a template share one.
 */
export class View {
  /** In the actor's own space. */
  box = boxAround(0, 0);
  /** @internal Around all that it paints, where that is more than its bounds. */
  reach: Box | undefined;
  /** @internal The file that it needs. It is marked when that fails to load. */
  asset: Asset | undefined;
  readonly sortingLayer: string;
  readonly sortOffsetX: number;
  readonly sortOffsetY: number;
  readonly opacity: number;
  readonly blending: GlobalCompositeOperation;

  constructor(config: Config) {
    this.sortingLayer = textOr(config.sortingLayer, 'default');
    this.sortOffsetX = numberOr(config.sortOffsetX, 0);
    this.sortOffsetY = numberOr(config.sortOffsetY, 0);
    this.opacity = Math.max(0, Math.min(1, numberOr(config.opacity, 1)));
    // The engine draws `substract` as normal.
    const { blending } = config;
    this.blending =
      blending === 'addition' ? 'lighter' : blending === 'multiply' ? blending : 'source-over';
  }

  /** @internal `slack` is how far off a point may be and still hit something thin. */
  contains(point: Point, slack: number): boolean {
    return isNear(this.box, point, slack);
  }

  /** @internal Opacity and blending are already set. A bare view, the placeholder, paints nothing. */
  paint(_surface: Surface, _matrix: Matrix): void {}
}
