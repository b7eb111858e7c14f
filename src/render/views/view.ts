import type { Config } from '../../core/model/record.js';
import { numberOr, type Matrix, type Point } from '../../core/resolve/matrix.js';
import type { Asset } from '../assets/asset-cache.js';
import type { Texels } from '../assets/texels.js';
import { boxAround, overlaps, type Box } from '../box.js';
import type { NodeView } from '../konva/node-view.js';
import type { Surface } from '../paint/surface.js';

/** A frame of an image, stretched about an actor's origin. */
export interface Stamp {
  /** In the actor's space, and negative when flipped. */
  readonly width: number;
  readonly height: number;
  readonly texels: Texels;
  /** Red, green and blue, from 0 to 1. */
  readonly tint: readonly number[];
}

export function textOr(value: unknown, fallback: string): string {
  return typeof value === 'string' ? value : fallback;
}

/** Whether a point is in a box, once the box is at least twice `slack` wide and high. */
export function isNear(box: Box, { x, y }: Point, slack: number): boolean {
  const slackOn = (size: number): number => Math.max(0, slack - size / 2);
  return overlaps(box, boxAround(x, y, slackOn(box.maxX - box.minX), slackOn(box.maxY - box.minY)));
}

/** By its shape, so that asking imports no Konva. */
export function isNodeView(view: View): view is NodeView {
  return 'holdsKonvaNode' in view;
}

/**
 * What a view template can return in place of a Konva node: a light record that knows nothing of
 * where it stands, so that many actors can share one. Extend it, set `box` and write `paint`.
 */
export class View {
  /** Its bounds in the actor's own space, by which it is picked, outlined and snapped. */
  box: Box = boxAround(0, 0);
  /** Around all that it paints, where that is more than `box`. */
  reach: Box | undefined;
  /** The file that it needs. It is crossed out when that fails to load. */
  asset: Asset | undefined;
  /** @internal */
  sortingLayer = 'default';
  /** @internal Told when `paint` throws. */
  failed: ((error: unknown) => void) | undefined;
  /** @internal Whether it has a `stamp` once its image has loaded, if that can be read. */
  isPlainSprite?: boolean;
  readonly sortOffsetX: number;
  readonly sortOffsetY: number;
  readonly opacity: number;
  readonly blending: GlobalCompositeOperation;

  /** It takes `sortOffsetX`, `sortOffsetY`, `opacity` and `blending` from the config. */
  constructor(config: Config = {}) {
    this.sortOffsetX = numberOr(config.sortOffsetX, 0);
    this.sortOffsetY = numberOr(config.sortOffsetY, 0);
    this.opacity = Math.max(0, Math.min(1, numberOr(config.opacity, 1)));
    // The engine draws `substract` as normal.
    const { blending } = config;
    this.blending =
      blending === 'addition' ? 'lighter' : blending === 'multiply' ? blending : 'source-over';
  }

  /** Whether a point of the actor's space is in it. Something thin may be missed by `slack`. */
  contains(point: Point, slack: number): boolean {
    return isNear(this.box, point, slack);
  }

  /** Whether it can be seen at a point that it contains. A click goes through where it cannot. */
  showsAt(_point: Point): boolean {
    return true;
  }

  /**
   * Paints it for one actor, whose world matrix is given. Opacity and blending are already set. It
   * may change the transform, path, colours and line width, and must restore any other state.
   */
  paint(_surface: Surface, _matrix: Matrix): void {}

  /** @internal What `paint` would paint, for a `Plotter`. */
  stamp?(): Stamp | undefined;
}
