import type { Config } from '../../core/model/record.js';
import type { Matrix } from '../../core/resolve/matrix.js';
import type { Asset } from '../assets/asset-store.js';
import { tinted, type BitmapCache } from '../assets/bitmap-cache.js';
import { fieldGamma, fieldGlyph, type BitmapFont, type Glyph } from '../assets/bitmap-font.js';
import { boxAround, type Box } from '../box.js';
import { tintColor } from '../paint/color.js';
import type { Surface } from '../paint/surface.js';
import { sizeOr } from './shape-view.js';
import { textOr, View } from './view.js';

interface PlacedGlyph {
  readonly glyph: Glyph;
  x: number;
  y: number;
  /** How many spaces of its line come before it. */
  readonly gaps: number;
}

const SPACE = 32;
/** The size at which the system font is laid out, before scaling. */
const SYSTEM_SIZE = 100;
const SYSTEM_FONT = `${SYSTEM_SIZE}px sans-serif`;
const SYSTEM_LINE = 115;

function linesOf(config: Config): string[] {
  return textOr(config.text, 'Text').split(/[\r\n]/);
}

/** The share of a line's spare room that goes before it. */
function indentOf({ align = 'center' }: Config): number {
  return align === 'center' ? 0.5 : align === 'right' ? 1 : 0;
}

function layOutLine(
  text: string,
  font: BitmapFont,
): { placed: PlacedGlyph[]; width: number; gaps: number } {
  const placed: PlacedGlyph[] = [];
  let [x, width, gaps, previous] = [0, 0, 0, 0];
  for (const char of text) {
    const glyph = font.glyphs.get(char === '\t' ? SPACE : char.codePointAt(0)!);
    if (!glyph) continue;
    x += glyph.kerning.get(previous) ?? 0;
    previous = glyph.code;
    if (glyph.code === SPACE) gaps++;
    else if (glyph.region[2] && glyph.region[3]) placed.push({ glyph, x, y: 0, gaps });
    x += glyph.advance;
    if (glyph.code !== SPACE) width = x;
  }
  return { placed, width, gaps };
}

/** BitmapText in a font that has loaded. */
class FontTextView extends View {
  readonly box: Box;
  readonly #reach: Box;
  readonly #glyphs: PlacedGlyph[] = [];
  readonly #scale: number;
  readonly #color: string;

  constructor(
    config: Config,
    readonly font: BitmapFont,
    readonly fontId: number,
    readonly bitmaps: BitmapCache,
  ) {
    super(config);
    const scale = (this.#scale = sizeOr(config.fontSize, 10) / font.size);
    this.#color = tintColor(config.color, '#000000');
    const lines = linesOf(config).map((line) => layOutLine(line, font));
    const width = lines.reduce((widest, line) => Math.max(widest, line.width), 0);
    const descent = font.lineHeight - font.base;
    const height = lines.length * font.lineHeight + descent;
    const leading = (font.lineHeight - font.size) / 2;
    const top = descent + (leading < descent ? 0 : leading);
    let [reachX, reachY] = [width / 2, height / 2];
    lines.forEach((line, row) => {
      const spare = width - line.width;
      const perGap = config.align === 'justify' && line.gaps ? spare / line.gaps : 0;
      for (const placed of line.placed) {
        const { offsetX, offsetY, region } = placed.glyph;
        const x = placed.x + spare * indentOf(config) + perGap * placed.gaps;
        placed.x = Math.round(x + offsetX) - width / 2;
        placed.y = Math.round(top + row * font.lineHeight + offsetY) - height / 2;
        reachX = Math.max(reachX, -placed.x, placed.x + region[2]);
        reachY = Math.max(reachY, -placed.y, placed.y + region[3]);
        this.#glyphs.push(placed);
      }
    });
    this.box = boxAround(0, 0, (width / 2) * scale, (height / 2) * scale);
    this.#reach = boxAround(0, 0, reachX * scale, reachY * scale);
  }

  override get reach(): Box {
    return this.#reach;
  }

  paint(surface: Surface, m: Matrix): void {
    const { context } = surface;
    const { range } = this.font;
    const color = this.#color;
    const stretch = (Math.hypot(m[0], m[1]) + Math.hypot(m[2], m[3])) / 2;
    // Glyphs are made for scales a quarter of an octave apart, so that zooming reuses them.
    const octaves = Math.round(Math.log2(stretch * surface.scale * this.#scale) * 4) / 4;
    const scale = range && 2 ** Math.max(-5, Math.min(5, octaves || 0));
    surface.useMatrix(m, this.#scale);
    context.imageSmoothingEnabled = true;
    if (range && this.opacity < 1) {
      // That shader counts the opacity twice.
      const again = this.opacity ** fieldGamma(color, this.opacity);
      surface.blend(context.globalAlpha * again, context.globalCompositeOperation);
    }
    for (const { glyph, x, y } of this.#glyphs) {
      const { image } = this.bitmaps.get(`${this.fontId} ${glyph.code} ${scale} ${color}`, () =>
        range ? fieldGlyph(glyph, range, color, scale) : tinted(glyph.page, glyph.region, color),
      );
      context.drawImage(image!, x, y, glyph.region[2], glyph.region[3]);
    }
    context.imageSmoothingEnabled = false;
  }
}

let ruler: OffscreenCanvasRenderingContext2D | undefined;

/** BitmapText with no font, or with one that failed. */
class SystemTextView extends View {
  readonly box: Box;
  readonly #lines: { text: string; x: number; y: number }[];
  readonly #scale: number;
  readonly #color: string;
  readonly #isBroken: boolean;

  constructor(config: Config, isBroken: boolean) {
    super(config);
    const scale = (this.#scale = sizeOr(config.fontSize, 10) / SYSTEM_SIZE);
    this.#color = tintColor(config.color, '#000000');
    this.#isBroken = isBroken;
    ruler ??= new OffscreenCanvas(1, 1).getContext('2d')!;
    ruler.font = SYSTEM_FONT;
    const texts = linesOf(config);
    const widths = texts.map((text) => ruler!.measureText(text).width);
    const width = widths.reduce((a, b) => Math.max(a, b));
    const height = texts.length * SYSTEM_LINE;
    this.#lines = texts.map((text, row) => ({
      text,
      x: (width - widths[row]!) * indentOf(config) - width / 2,
      y: (row + 0.8) * SYSTEM_LINE - height / 2,
    }));
    this.box = boxAround(0, 0, (width / 2) * scale, (height / 2) * scale);
  }

  override get reach(): Box {
    const overhang = SYSTEM_SIZE * this.#scale * 0.5;
    return boxAround(0, 0, this.box.maxX + overhang, this.box.maxY + overhang);
  }

  override get isBroken(): boolean {
    return this.#isBroken;
  }

  paint(surface: Surface, matrix: Matrix): void {
    const { context } = surface;
    surface.useMatrix(matrix, this.#scale);
    context.font = SYSTEM_FONT;
    context.textAlign = 'left';
    context.fillStyle = this.#color;
    for (const { text, x, y } of this.#lines) context.fillText(text, x, y);
  }
}

/** Undefined while the font loads. */
export function textView(
  config: Config,
  font: Asset<BitmapFont> | undefined,
  bitmaps: BitmapCache,
): View | undefined {
  if (font?.value) return new FontTextView(config, font.value, font.id, bitmaps);
  return !font || font.failed ? new SystemTextView(config, !!font) : undefined;
}
