import type { Config } from '../../../core/index.js';
import type { TiledLayer } from '../format/index.js';
import { tidy } from './geometry.js';
import { definedOnly } from './made.js';

/** How a layer's things are drawn. dacha passes none of this to children, so each view holds it. */
export interface Look {
  readonly visible: boolean;
  readonly opacity: number;
  /** Red, green and blue, from 0 to 1. */
  readonly tint: readonly number[];
  readonly blending: string | undefined;
}

export const PLAIN_LOOK: Look = { visible: true, opacity: 1, tint: [1, 1, 1], blending: undefined };

/** dacha's names for the blend modes that it has. */
export const BLENDINGS = new Map([
  ['normal', undefined],
  ['add', 'addition'],
  ['multiply', 'multiply'],
]);

/** A look with a colour multiplied in. dacha ignores a colour's alpha, so that joins the opacity. */
export function tinted(look: Look, color = '#ffffff'): Look {
  const parts = color
    .slice(1)
    .match(/../g)!
    .map((byte) => parseInt(byte, 16) / 255);
  const tint = look.tint.map((part, index) => part * parts[index]!);
  return { ...look, tint, opacity: look.opacity * (parts[3] ?? 1) };
}

export function faded(look: Look, own: Pick<Look, 'visible' | 'opacity'>): Look {
  return { ...look, visible: look.visible && own.visible, opacity: look.opacity * own.opacity };
}

export function lookInside(outer: Look, layer: TiledLayer): Look {
  const blending = BLENDINGS.get(layer.blendMode) ?? outer.blending;
  return { ...tinted(faded(outer, layer), layer.tint), blending };
}

export function colorOf({ tint }: Look): string {
  return `#${tint
    .map((part) =>
      Math.round(part * 255)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`;
}

/** The fields of a view that differ from the defaults. */
export function viewFields(look: Look): Config {
  return definedOnly({
    color: look.tint.some((part) => part !== 1) ? colorOf(look) : undefined,
    opacity: look.opacity < 1 ? tidy(Math.max(0, look.opacity)) : undefined,
    blending: look.blending,
    disabled: !look.visible || undefined,
  });
}
