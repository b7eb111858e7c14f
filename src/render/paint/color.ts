import { toCssColor } from '../../core/components/color.js';
import { platform } from '../platform.js';

const parsed = new Map<string, string>();

/**
 * A colour as the canvas spells it. A canvas ignores a colour that it cannot read and would paint
 * with the one before, so anything else becomes `fallback`.
 */
export function cssColor(value: unknown, fallback = '#ffffff'): string {
  if (typeof value !== 'string') return fallback;
  let color = parsed.get(value);
  if (color === undefined) {
    color = platform.parseColor(toCssColor(value));
    if (parsed.size > 4096) parsed.clear();
    parsed.set(value, color);
  }
  return color || fallback;
}

/** Of a colour from `cssColor`. */
export function isOpaque(color: string): boolean {
  return color[0] === '#';
}

/** Tints ignore alpha. */
export function tintColor(value: unknown, fallback?: string): string {
  const color = cssColor(value, fallback);
  return isOpaque(color) ? color : color.replace(/^(rgba.*),.*/, '$1,1)');
}

/** The red, green and blue of a colour from `tintColor`, from 0 to 1. Undefined unless it is sRGB. */
export function channelsOf(color: string): number[] | undefined {
  if (isOpaque(color)) return color.match(/\w\w/g)!.map((hex) => parseInt(hex, 16) / 255);
  if (!color.startsWith('rgb')) return undefined;
  return color.match(/[\d.]+/g)!.map((byte) => Number(byte) / 255);
}
