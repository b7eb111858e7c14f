import type { Config } from '../../core/model/record.js';
import { invert, multiply, type Matrix } from '../../core/resolve/matrix.js';
import type { Asset } from '../assets/asset-cache.js';
import { tinted, type BitmapCache } from '../assets/bitmap-cache.js';
import { fieldGamma, fieldGlyph, type BitmapFont, type Glyph } from '../assets/bitmap-font.js';
import { boxAround, boxOf, overlaps, rectOf, transformBox, union, type Box } from '../box.js';
import { tintColor } from '../paint/color.js';
import { spareContext } from '../paint/canvases.js';
import type { Surface } from '../paint/surface.js';
import { sizeOr } from './shape-view.js';
import { textOr, View } from './view.js';

/** Part of a line in the system's font. It is laid out as one wide glyph. */
interface Run extends Omit<Glyph, 'page' | 'code' | 'kerning'> {
  readonly text: string;
  readonly page?: undefined;
  readonly code?: undefined;
  readonly kerning?: undefined;
}

interface Line {
  /** Each with where it starts, and how many of the line's spaces come before it. */
  readonly inked: readonly (readonly [glyph: Glyph | Run, x: number, gaps: number])[];
  readonly width: number;
  readonly gaps: number;
}

const SPACE = 32;
/** The system's font is laid out at this size, and then scaled. */
const SYSTEM_FONT = { size: 100, lineHeight: 115, base: 115, range: 0 };
const SYSTEM_STYLE = '100px sans-serif';
const SYSTEM_ASCENT = 84.5;
/** How far a run's ink may stray from its baseline. */
const RUN_REACH = 150;

/** A long line is cut up, so that only its part in view need be drawn. */
function runsOf(line: string): Run[] {
  const ruler = spareContext();
  ruler.font = SYSTEM_STYLE;
  return (line.match(/.{1,500}/gsu) ?? []).map((text) => {
    const advance = ruler.measureText(text).width;
    const region = [0, 0, advance + RUN_REACH * 2, RUN_REACH * 2] as const;
    return { text, advance, region, offsetX: -RUN_REACH, offsetY: SYSTEM_ASCENT - RUN_REACH };
  });
}

function layOutLine(text: string, font: BitmapFont | undefined): Line {
  const glyphs = font
    ? [...text].flatMap(
        (char) => font.glyphs.get(char === '\t' ? SPACE : char.codePointAt(0)!) ?? [],
      )
    : runsOf(text);
  const inked: Line['inked'][number][] = [];
  let [x, width, gaps] = [0, 0, 0];
  glyphs.forEach((glyph, index) => {
    x += glyph.kerning?.get(glyphs[index - 1]?.code ?? 0) ?? 0;
    if (glyph.code === SPACE) gaps++;
    else if (glyph.region[2] && glyph.region[3]) inked.push([glyph, x, gaps]);
    x += glyph.advance;
    if (glyph.code !== SPACE) width = x;
  });
  return { inked, width, gaps };
}

/** BitmapText, in the system's font where it names none or that one failed. */
export class TextView extends View {
  declare asset: Asset<BitmapFont> | undefined;
  /** In the font's own units. */
  readonly #placed: (readonly [Glyph | Run, Box])[] = [];
  readonly #scale: Matrix;
  readonly #color: string;
  readonly #range: number;
  readonly #bitmaps: BitmapCache;

  constructor(config: Config, font: Asset<BitmapFont> | undefined, bitmaps: BitmapCache) {
    super(config);
    const { size, lineHeight, base, range } = font?.value ?? SYSTEM_FONT;
    const scale = sizeOr(config.fontSize, 10) / size;
    this.asset = font;
    this.#scale = [scale, 0, 0, scale, 0, 0];
    this.#color = tintColor(config.color, '#000000');
    this.#range = range;
    this.#bitmaps = bitmaps;

    const { align = 'center' } = config;
    const indent = align === 'center' ? 0.5 : align === 'right' ? 1 : 0;
    const lines = textOr(config.text, 'Text')
      .split(/[\r\n]/)
      .map((line) => layOutLine(line, font?.value));
    const width = lines.reduce((widest, line) => Math.max(widest, line.width), 0);
    const descent = lineHeight - base;
    const height = lines.length * lineHeight + descent;
    const leading = (lineHeight - size) / 2;
    const top = descent + (leading < descent ? 0 : leading);
    const block = boxAround(0, 0, width / 2, height / 2);
    let reach = block;
    lines.forEach((line, row) => {
      const spare = width - line.width;
      const perGap = align === 'justify' && line.gaps ? spare / line.gaps : 0;
      for (const [glyph, start, gaps] of line.inked) {
        const { offsetX, offsetY, region } = glyph;
        const x = Math.round(start + spare * indent + perGap * gaps + offsetX) - width / 2;
        const y = Math.round(top + row * lineHeight + offsetY) - height / 2;
        const box = boxOf(x, y, x + region[2], y + region[3]);
        reach = union(reach, box)!;
        this.#placed.push([glyph, box]);
      }
    });
    this.box = transformBox(block, this.#scale);
    this.reach = transformBox(reach, this.#scale);
  }

  override paint(surface: Surface, matrix: Matrix): void {
    const { context } = surface;
    const m = multiply(matrix, this.#scale);
    const inverse = invert(m);
    if (!inverse) return;
    const view = transformBox(surface.view, inverse);
    const range = this.#range;
    const color = this.#color;
    const stretch = (Math.hypot(m[0], m[1]) + Math.hypot(m[2], m[3])) / 2;
    // Glyphs are made for scales a quarter of an octave apart, so that zooming reuses them.
    const octaves = Math.round(Math.log2(stretch * surface.scale) * 4) / 4;
    const scale = range && 2 ** Math.max(-5, Math.min(5, octaves));
    surface.useMatrix(m);
    context.save();
    context.imageSmoothingEnabled = true;
    context.font = SYSTEM_STYLE;
    context.textAlign = 'left';
    context.fillStyle = color;
    // The shader of a distance field counts the opacity twice.
    if (range && this.opacity < 1)
      context.globalAlpha *= this.opacity ** fieldGamma(color, this.opacity);
    for (const [glyph, box] of this.#placed) {
      if (!overlaps(box, view)) continue;
      if (glyph.page) {
        const { image } = this.#bitmaps.get(
          `${this.asset!.id} ${glyph.code} ${scale} ${color}`,
          () =>
            range
              ? fieldGlyph(glyph, range, color, scale)
              : tinted(glyph.page, glyph.region, color),
        );
        context.drawImage(image!, ...rectOf(box));
      } else {
        context.fillText(glyph.text, box.minX + RUN_REACH, box.minY + RUN_REACH);
      }
    }
    context.restore();
  }
}
