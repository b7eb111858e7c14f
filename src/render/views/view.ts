import type { Config } from '../../core/model/record.js';
import { numberOr, type Matrix, type Point } from '../../core/resolve/matrix.js';
import { boxAround, overlaps, type Box } from '../box.js';
import type { Surface } from '../paint/surface.js';

export function textOr(value: unknown, fallback: string): string {
  return typeof value === 'string' ? value : fallback;
}

/**
 * What a built-in view template makes in place of a Konva node: a light record that knows nothing
 * of where it stands, so that all the instances of a template share one.
 */
export abstract class View {
  /** In the actor's own space. */
  abstract readonly box: Box;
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

  /** @internal Around all that it paints, which may be more than its bounds. */
  get reach(): Box {
    return this.box;
  }

  /** @internal Whether a file that it needs failed to load. */
  get isBroken(): boolean {
    return false;
  }

  /** @internal `slack` is how far off a point may be and still hit something thin. */
  contains({ x, y }: Point, slack: number): boolean {
    const { box } = this;
    const slackOn = (size: number): number => Math.max(0, slack - size / 2);
    return overlaps(
      box,
      boxAround(x, y, slackOn(box.maxX - box.minX), slackOn(box.maxY - box.minY)),
    );
  }

  /** @internal Opacity and blending are already set. */
  abstract paint(surface: Surface, matrix: Matrix): void;
}
