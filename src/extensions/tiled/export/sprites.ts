import type { Config, Point } from '../../../core/index.js';
import type { Size } from '../import/load-map.js';
import { alphaOf, tiledColor, tintOf, WHITE } from './colors.js';
import { numberOr, textOr } from './values.js';

/** What Tiled can set only for a whole layer. */
export interface Wash {
  readonly tint: string;
  readonly opacity: number;
}

export const NO_WASH: Wash = { tint: WHITE, opacity: 1 };

/** The picture that a view shows, centred on its actor. */
export interface Sprite extends Wash, Size {
  readonly src: string;
  readonly slices: number;
  /** -1 where it is flipped, and else 1. */
  readonly mirror: Point;
  /** Degrees, in files from before dacha 0.17. */
  readonly turn: number;
  /** Where the pattern starts, if the picture repeats. */
  readonly repeat: Point | undefined;
}

export function washOf(config: Config | undefined): Wash {
  const opacity = Math.max(0, Math.min(1, numberOr(config?.opacity, 1)));
  return { tint: tintOf(config?.color), opacity };
}

export const isSameWash = (a: Wash, b: Wash): boolean =>
  a.tint === b.tint && a.opacity === b.opacity;

/** Tiled fills no shape, but a plain rectangle is what a Sprite with no image draws. */
function spriteOfShape(config: Config): Sprite | undefined {
  const { type = 'rectangle', fill = WHITE, strokeWidth, pixelLine } = config;
  if (type !== 'rectangle' || !tiledColor(fill) || strokeWidth || pixelLine) return undefined;
  const opacity = washOf(config).opacity * alphaOf(fill);
  const [width, height] = [numberOr(config.sizeX, 10), numberOr(config.sizeY, 10)];
  return spriteOf('Sprite', { width, height, color: fill, opacity });
}

/** `config` is in today's spelling. Undefined for a view that is no picture. */
export function spriteOf(component: string, config: Config): Sprite | undefined {
  if (component === 'Shape') return spriteOfShape(config);
  if (component !== 'Sprite' && component !== 'Mesh') return undefined;
  const [width, height] = [numberOr(config.width, 10), numberOr(config.height, 10)];
  const repeats = component === 'Sprite' && config.fit === 'repeat';
  // A negative size mirrors a picture, but only makes a pattern start from the other edge.
  const sign = (size: number, isFlipped: unknown): number =>
    (size < 0 && !repeats) === !isFlipped ? -1 : 1;
  return {
    ...washOf(config),
    src: textOr(config.src),
    slices: Math.max(1, numberOr(config.slice, 1)),
    width: Math.abs(width),
    height: Math.abs(height),
    mirror: { x: sign(width, config.flipX), y: sign(height, config.flipY) },
    turn: numberOr(config.rotation, 0),
    repeat: repeats
      ? {
          x: numberOr(config.textureOffsetX, 0) + Math.max(0, -width),
          y: numberOr(config.textureOffsetY, 0) + Math.max(0, -height),
        }
      : undefined,
  };
}
