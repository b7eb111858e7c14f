import type { Point } from '../../../core/index.js';
import type { TiledText } from '../format/index.js';
import type { Size } from './load-map.js';

/** Rough measures of sans-serif text, in font sizes. */
const LETTER_WIDTH = 0.5;
const LINE_HEIGHT = 1.2;

const SHARES: Readonly<Record<string, number>> = { center: 0.5, right: 1, bottom: 1 };

export type TextLayout = Pick<
  TiledText,
  'text' | 'pixelSize' | 'horizontalAlign' | 'verticalAlign'
>;

/** Where a text lies in its box. dacha centres a text, and Tiled boxes it. */
export function textPlace(box: Size, layout: TextLayout): { centre: Point; size: Size } {
  const { text, pixelSize, horizontalAlign, verticalAlign } = layout;
  const lines = text.split('\n');
  const width =
    lines.reduce((most, line) => Math.max(most, line.length), 0) * pixelSize * LETTER_WIDTH;
  const height = lines.length * pixelSize * LINE_HEIGHT;
  const x = (box.width - width) * (SHARES[horizontalAlign] ?? 0) + width / 2;
  const y = (box.height - height) * (SHARES[verticalAlign] ?? 0) + height / 2;
  return { centre: { x, y }, size: { width, height } };
}
