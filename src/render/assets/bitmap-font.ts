import { colord } from 'colord';
import { filter, parse, type TNode } from 'txml/txml';
import type { Rect } from '../box.js';
import { createContext } from '../paint/canvases.js';
import { bitmapOf, type Bitmap } from './bitmap-cache.js';

export interface Glyph {
  readonly code: number;
  readonly page: HTMLImageElement;
  readonly region: Rect;
  readonly offsetX: number;
  readonly offsetY: number;
  readonly advance: number;
  /** By the code of the glyph before. */
  readonly kerning: Map<number, number>;
}

export interface BitmapFont {
  readonly size: number;
  readonly lineHeight: number;
  readonly base: number;
  /** The range of its distance field in texels, or 0 for a plain font. */
  readonly range: number;
  readonly glyphs: ReadonlyMap<number, Glyph>;
}

/** `DOMParser` is refused under Trusted Types, and Node has none. */
function parseXml(text: string): (TNode | string)[] {
  try {
    return parse(text, { decodeEntities: true });
  } catch {
    return [];
  }
}

/** Reads BMFont XML. Undefined when the text is something else. */
export async function readFont(
  text: string,
  loadPage: (file: string) => Promise<HTMLImageElement>,
): Promise<BitmapFont | undefined> {
  const xml = parseXml(text);
  const all = (tag: string): TNode[] => filter(xml, ({ tagName }) => tagName === tag);
  const read = (element: TNode | undefined, name: string): number =>
    parseInt(element?.attributes[name] ?? '') || 0;
  const size = Math.abs(read(all('info')[0], 'size'));
  const [common] = all('common');
  if (!size || !common) return undefined;

  const pages = new Map<number, HTMLImageElement>();
  for (const page of all('page')) {
    pages.set(read(page, 'id'), await loadPage(page.attributes.file ?? ''));
  }
  const glyphs = new Map<number, Glyph>();
  for (const char of all('char')) {
    const page = pages.get(read(char, 'page'));
    if (!page) continue;
    const code = read(char, 'id');
    const within = (name: string, max: number): number =>
      Math.max(0, Math.min(max, read(char, name)));
    const [x, y] = [within('x', page.width), within('y', page.height)];
    glyphs.set(code, {
      code,
      page,
      region: [x, y, within('width', page.width - x), within('height', page.height - y)],
      offsetX: read(char, 'xoffset'),
      offsetY: read(char, 'yoffset'),
      advance: read(char, 'xadvance'),
      kerning: new Map(),
    });
  }
  for (const pair of all('kerning')) {
    glyphs.get(read(pair, 'second'))?.kerning.set(read(pair, 'first'), read(pair, 'amount'));
  }
  const [field] = all('distanceField');
  return {
    size,
    lineHeight: read(common, 'lineHeight'),
    base: read(common, 'base'),
    range: field?.attributes.fieldType === 'none' ? 0 : read(field, 'distanceRange'),
    glyphs,
  };
}

/** The engine's shader raises coverage to this power, which thickens bright text. */
export function fieldGamma(color: string, opacity: number): number {
  return 1 - (1 - 1 / 2.2) * colord(color).brightness() * opacity;
}

/**
 * A glyph of a distance field as plain pixels, for drawing at `scale` pixels a texel. It does once
 * what the engine's shader does each frame.
 */
export function fieldGlyph(glyph: Glyph, range: number, color: string, scale: number): Bitmap {
  const { page, region } = glyph;
  const detail = Math.min(Math.max(1, scale * 2), 512 / Math.max(region[2], region[3]));
  const width = Math.ceil(region[2] * detail);
  const height = Math.ceil(region[3] * detail);
  const context = createContext(width, height, { willReadFrequently: true });
  const { r: red, g: green, b: blue } = colord(color).toRgb();
  const gamma = fieldGamma(color, 1);
  context.drawImage(page, ...region, 0, 0, width, height);
  const pixels = context.getImageData(0, 0, width, height);
  const { data } = pixels;
  for (let i = 0; i < data.length; i += 4) {
    const r = data[i]!;
    const g = data[i + 1]!;
    const median = Math.max(Math.min(r, g), Math.min(Math.max(r, g), data[i + 2]!));
    const distance = Math.min(median, data[i + 3]!) / 255;
    const edge = Math.max(0, Math.min(1, range * scale * (distance - 0.5) + 0.5));
    data[i] = red;
    data[i + 1] = green;
    data[i + 2] = blue;
    data[i + 3] = distance < 0.01 ? 0 : distance > 0.99 ? 255 : 255 * edge ** gamma;
  }
  context.putImageData(pixels, 0, 0);
  return bitmapOf(context.canvas, width, height);
}
