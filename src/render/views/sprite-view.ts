import type { Config } from '../../core/model/record.js';
import {
  applyMatrix,
  invert,
  localMatrix,
  multiply,
  numberOr,
  type Matrix,
  type Point,
} from '../../core/resolve/matrix.js';
import type { Asset } from '../assets/asset-cache.js';
import { tinted, type Bitmap, type BitmapCache } from '../assets/bitmap-cache.js';
import { texelsOf } from '../assets/texels.js';
import { boxAround, includes, transformBox, type Box } from '../box.js';
import { channelsOf, tintColor } from '../paint/color.js';
import { isSquare, NUDGE_X, NUDGE_Y, snap, traceBox, type Surface } from '../paint/surface.js';
import type { ViewAssets } from '../view-template.js';
import { showsAt } from './alpha-mask.js';
import { textOr, View, type Stamp } from './view.js';

/**
 * Texels around a frame, which let the drawn rectangle overshoot so that no browser blurs its edge
 * into a seam. Square to the screen it overshoots to whole pixels, and the margin repeats the edge.
 * Turned, the margin is clear, and the sampling alone decides the edge, as in WebGL.
 */
const MARGIN = 4;

const WHITE = { data: Uint8ClampedArray.of(255, 255, 255, 255), columns: 1, rows: 1 };

/** A Sprite, or a Mesh without its shader. */
export class SpriteView extends View {
  declare asset: Asset<HTMLImageElement> | undefined;
  readonly #bitmaps: BitmapCache;
  /** Before `#turn`. */
  readonly #ownBox: Box;
  /** Negative when flipped. */
  readonly #width: number;
  readonly #height: number;
  readonly #slice: number;
  readonly #frameIndex: number;
  readonly #color: string;
  /** The texture offset, when the frame repeats. */
  readonly #repeat: readonly [number, number] | undefined;
  /** Older files turn a sprite apart from its actor. */
  readonly #turn: Matrix | undefined;
  #frame: Bitmap | undefined;
  #turnedFrame: Bitmap | undefined;
  #stamp: Stamp | undefined;
  /** The image that it was made of, and null until then. */
  #stamped: HTMLImageElement | undefined | null = null;

  constructor(config: Config, assets: ViewAssets, canRepeat: boolean, isLive: boolean) {
    super(config);
    const src = textOr(config.src, '');
    const rotation = numberOr(config.rotation, 0);
    this.#bitmaps = assets.bitmaps;
    this.asset = src ? assets.texture(src) : undefined;
    this.#width = numberOr(config.width, 10) * (config.flipX ? -1 : 1);
    this.#height = numberOr(config.height, 10) * (config.flipY ? -1 : 1);
    this.#slice = Math.max(1, numberOr(config.slice, 1));
    // Only a running game animates: the engine starts at frame 0 whatever the file says.
    const index = isLive ? numberOr(config.currentFrame, 0) : 0;
    this.#frameIndex = Math.floor(Math.max(0, Math.min(this.#slice - 1, index)));
    this.#color = tintColor(config.color);
    if (canRepeat && config.fit === 'repeat') {
      // A negative size does not mirror a pattern: it makes it start from the other edge.
      const [width, height] = [numberOr(config.width, 10), numberOr(config.height, 10)];
      if (width < 0) this.#width *= -1;
      if (height < 0) this.#height *= -1;
      this.#repeat = [
        numberOr(config.textureOffsetX, 0) + Math.max(0, -width),
        numberOr(config.textureOffsetY, 0) + Math.max(0, -height),
      ];
    }
    this.box = this.#ownBox = boxAround(
      0,
      0,
      Math.abs(this.#width) / 2,
      Math.abs(this.#height) / 2,
    );
    if (rotation) this.box = transformBox(this.box, (this.#turn = localMatrix({ rotation })));
    this.isPlainSprite = !rotation && !this.#repeat && this.blending === 'source-over';
  }

  override showsAt(point: Point): boolean {
    const image = this.asset?.value;
    if (!image) return true;
    const own = this.#turn ? applyMatrix(invert(this.#turn)!, point) : point;
    if (!includes(this.#ownBox, own)) return false;
    const { left, width } = this.#frameIn(image);
    const along = (at: number, size: number, texels: number, offset?: number): number => {
      if (offset === undefined) return (at / size + 0.5) * texels;
      const fromStart = at * Math.sign(size) + Math.abs(size) / 2 - offset;
      return fromStart - Math.floor(fromStart / texels) * texels;
    };
    return showsAt(image, {
      x: left + Math.min(along(own.x, this.#width, width, this.#repeat?.[0]), width - 0.5),
      y: along(own.y, this.#height, image.height, this.#repeat?.[1]),
    });
  }

  override paint(surface: Surface, matrix: Matrix): void {
    const m = this.#turn ? multiply(matrix, this.#turn) : matrix;
    const image = this.asset?.value;
    if (!image) {
      if (!this.asset || this.asset.failed) this.#fill(surface, m, this.#color);
      return;
    }
    if (this.#repeat || isSquare(m)) {
      const frame = (this.#frame = this.#cutFrame(this.#frame, image, true));
      if (this.#repeat) this.#paintRepeated(surface, m, frame, this.#repeat);
      else this.#paintSquare(surface, m, frame);
    } else {
      this.#turnedFrame = this.#cutFrame(this.#turnedFrame, image, false);
      this.#paintTurned(surface, m, this.#turnedFrame);
    }
  }

  /** @internal */
  override stamp(): Stamp | undefined {
    const image = this.asset?.value;
    const isAwaited = !image && this.asset && !this.asset.failed;
    if (!this.isPlainSprite || isAwaited) return undefined;
    if (image !== this.#stamped) this.#stamp = this.#stampOf(image);
    this.#stamped = image;
    return this.#stamp;
  }

  #stampOf(image: HTMLImageElement | undefined): Stamp | undefined {
    const frame = image && this.#frameIn(image);
    const texels = frame ? texelsOf(image, frame.left, frame.width) : WHITE;
    const tint = channelsOf(this.#color);
    return texels && tint && { width: this.#width, height: this.#height, texels, tint };
  }

  /** The columns of the strip that hold the frame. */
  #frameIn(image: HTMLImageElement): { left: number; width: number } {
    const width = Math.max(1, image.width / this.#slice);
    return { left: Math.round(this.#frameIndex * width), width };
  }

  #cutFrame(held: Bitmap | undefined, image: HTMLImageElement, bleeds: boolean): Bitmap {
    if (held?.image) {
      held.used = true;
      return held;
    }
    const { left, width } = this.#frameIn(image);
    // A pattern must have no margin, and the largest images have no room for one.
    const margin = this.#repeat || width * image.height > 2 ** 26 ? 0 : MARGIN;
    const key = `${this.asset!.id} ${left} ${width} ${margin} ${bleeds} ${this.#color}`;
    return this.#bitmaps.get(key, () =>
      tinted(image, [left, 0, width, image.height], this.#color, margin, bleeds),
    );
  }

  #fill(surface: Surface, m: Matrix, style: string | CanvasPattern): void {
    const { context } = surface;
    context.beginPath();
    traceBox(surface, this.#ownBox, m);
    surface.usePixels();
    context.fillStyle = style;
    context.fill();
  }

  /** Works along the sprite's own axes, (a, b) and (c, d), each of which is one of the screen's. */
  #paintSquare(surface: Surface, m: Matrix, frame: Bitmap): void {
    const { scale } = surface;
    const across = Math.abs(m[1]) > Math.abs(m[0]) ? 1 : 0;
    let width = m[across] * this.#width * scale;
    let height = (across ? m[2] : m[3]) * this.#height * scale;
    const b = across * Math.sign(width);
    const c = across * Math.sign(height);
    const a = Math.sign(width) - b;
    const d = Math.sign(height) - c;
    const x = m[4] * scale + surface.x + NUDGE_X;
    const y = m[5] * scale + surface.y + NUDGE_Y;
    let left = a * x + b * y - (width = Math.abs(width)) / 2;
    let top = c * x + d * y - (height = Math.abs(height)) / 2;
    const endX = a * surface.width + b * surface.height;
    const endY = c * surface.width + d * surface.height;
    const x0 = snap(left, endX);
    const y0 = snap(top, endY);
    const x1 = snap(left + width, endX);
    const y1 = snap(top + height, endY);
    if (!(x1 > x0 && y1 > y0)) return;
    // Where half a pixel is more than the margin, the frame itself is fitted to whole pixels.
    if (frame.width > width * frame.margin * 2) {
      width = Math.round(left + width) - (left = Math.round(left));
    }
    if (frame.height > height * frame.margin * 2) {
      height = Math.round(top + height) - (top = Math.round(top));
    }
    const texelsX = frame.width / width;
    const texelsY = frame.height / height;
    surface.usePixels(a, b, c, d);
    surface.context.drawImage(
      frame.image!,
      frame.margin + (x0 - left) * texelsX,
      frame.margin + (y0 - top) * texelsY,
      // The canvas works in 32-bit floats, in which a thinner source would be empty.
      Math.max((x1 - x0) * texelsX, 0.002),
      Math.max((y1 - y0) * texelsY, 0.002),
      x0,
      y0,
      x1 - x0,
      y1 - y0,
    );
  }

  #paintTurned(surface: Surface, m: Matrix, { image, width, height, margin }: Bitmap): void {
    const { scale } = surface;
    const stretchX = this.#width / width;
    const stretchY = this.#height / height;
    const overX = Math.min(margin, 1 / Math.abs(Math.hypot(m[0], m[1]) * scale * stretchX));
    const overY = Math.min(margin, 1 / Math.abs(Math.hypot(m[2], m[3]) * scale * stretchY));
    const fullWidth = width + overX * 2;
    const fullHeight = height + overY * 2;
    const nudged: Matrix = [m[0], m[1], m[2], m[3], m[4] + NUDGE_X / scale, m[5] + NUDGE_Y / scale];
    surface.useMatrix(nudged, stretchX, stretchY);
    surface.context.drawImage(
      image!,
      margin - overX,
      margin - overY,
      fullWidth,
      fullHeight,
      -fullWidth / 2,
      -fullHeight / 2,
      fullWidth,
      fullHeight,
    );
  }

  #paintRepeated(
    surface: Surface,
    m: Matrix,
    frame: Bitmap,
    [offsetX, offsetY]: readonly [number, number],
  ): void {
    const { x, y, scale } = surface;
    const onScreen = multiply(multiply([scale, 0, 0, scale, x + NUDGE_X, y + NUDGE_Y], m), [
      Math.sign(this.#width),
      0,
      0,
      Math.sign(this.#height),
      0,
      0,
    ]);
    const inverse = invert(onScreen);
    if (!inverse) return;
    // Start from the repeat nearest the canvas: one far away would be lost in 32-bit floats.
    const nearest = (start: number, period: number, wanted: number): number =>
      start + Math.round((wanted - start) / period) * period;
    const left = nearest(offsetX + this.#ownBox.minX, frame.width, inverse[4]);
    const top = nearest(offsetY + this.#ownBox.minY, frame.height, inverse[5]);
    const fit = frame.width / Math.ceil(frame.width);
    const [a, b, c, d, e, f] = multiply(onScreen, [fit, 0, 0, 1, left, top]);
    frame.pattern ??= surface.context.createPattern(frame.image!, 'repeat')!;
    frame.pattern.setTransform({ a, b, c, d, e, f });
    this.#fill(surface, m, frame.pattern);
  }
}
