import { colord } from 'colord';
import { toCssColor, type Json } from '../../../core/index.js';

export const WHITE = '#ffffff';

/** As `#rrggbb`, or `#aarrggbb` with Tiled's alpha first. Undefined for what is no colour. */
export function tiledColor(value: Json | undefined): string | undefined {
  const color = typeof value === 'string' ? colord(toCssColor(value)) : undefined;
  return color?.isValid() ? color.toHex().replace(/^#(.{6})(..)$/, '#$2$1') : undefined;
}

/** dacha ignores the alpha of a tint. */
export function tintOf(value: Json | undefined): string {
  return `#${(tiledColor(value) ?? WHITE).slice(-6)}`;
}

export function alphaOf(value: Json | undefined): number {
  return parseInt(tiledColor(value)?.slice(1, -6) || 'ff', 16) / 255;
}
