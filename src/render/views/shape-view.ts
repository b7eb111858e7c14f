import type { Config } from '../../core/model/record.js';
import {
  applyMatrix,
  invert,
  multiply,
  numberOr,
  type Matrix,
  type Point,
} from '../../core/resolve/matrix.js';
import { boxAround, boxOf, grow, rectOf, transformBox, type Box } from '../box.js';
import { cssColor } from '../paint/color.js';
import { traceBox, type Surface } from '../paint/surface.js';
import { isNear, View } from './view.js';

/** The ends of a line. */
function segmentOf(config: Config): [Point, Point] {
  return [
    { x: numberOr(config.point1X, -5), y: numberOr(config.point1Y, 0) },
    { x: numberOr(config.point2X, 5), y: numberOr(config.point2Y, 0) },
  ];
}

export function sizeOr(value: unknown, fallback: number): number {
  return Math.abs(numberOr(value, fallback));
}

/** A rectangle, with or without round corners, a circle, an ellipse or a line. */
export class ShapeView extends View {
  readonly #outline: Box;
  /** A line is a filled rectangle, which this lays along it. */
  readonly #along: Matrix | undefined;
  readonly #isOval: boolean;
  readonly #corner: number = 0;
  readonly #fill: string;
  readonly #color: string;
  readonly #isHairline: boolean;
  readonly #strokeWidth: number = 0;
  /** How far the stroke reaches outside the outline. */
  readonly #outset: number = 0;

  constructor(config: Config) {
    super(config);
    const { type, fill } = config;
    this.#isOval = type === 'circle' || type === 'ellipse';
    this.#color = cssColor(config.strokeColor);
    this.#isHairline = !!config.pixelLine;
    const strokeWidth = this.#isHairline ? 0 : Math.max(0, numberOr(config.strokeWidth, 0));
    const outset = (1 - numberOr(config.strokeAlignment, 0.5)) * strokeWidth;
    if (type === 'line') {
      const [from, to] = segmentOf(config);
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      const cos = (to.x - from.x) / (length || 1);
      const sin = (to.y - from.y) / (length || 1);
      this.#along = [cos, sin, -sin, cos, from.x, from.y];
      this.#outline = boxOf(0, outset - strokeWidth, length, outset);
      this.#fill = this.#color;
      this.box = transformBox(this.#outline, this.#along);
      return;
    }
    const half = (radius: unknown, size: unknown): number =>
      this.#isOval ? sizeOr(type === 'circle' ? config.radius : radius, 5) : sizeOr(size, 10) / 2;
    const halfWidth = half(config.radiusX, config.sizeX);
    const halfHeight = half(config.radiusY, config.sizeY);
    if (type === 'roundRectangle') {
      this.#corner = Math.min(sizeOr(config.radius, 2), halfWidth, halfHeight);
    }
    this.#outline = boxAround(0, 0, halfWidth, halfHeight);
    this.#fill = fill === '' || fill === null ? '' : cssColor(fill);
    this.#strokeWidth = strokeWidth;
    this.#outset = outset;
    this.box = grow(this.#outline, Math.max(0, outset));
  }

  override contains(point: Point, slack: number): boolean {
    const across = this.#along && invert(this.#along);
    if (across) return isNear(this.#outline, applyMatrix(across, point), slack);
    if (!this.#isOval) return super.contains(point, slack);
    const { maxX, maxY } = this.box;
    return Math.hypot(point.x / Math.max(maxX, slack), point.y / Math.max(maxY, slack)) <= 1;
  }

  /** A shape with a stroke and no fill is hollow. One with neither is picked all over. */
  override showsAt({ x, y }: Point): boolean {
    const isHollow = !this.#fill && (this.#strokeWidth > 0 || this.#isHairline);
    if (!isHollow) return true;
    const { maxX, maxY } = grow(this.#outline, this.#outset - this.#strokeWidth);
    if (maxX <= 0 || maxY <= 0) return true;
    return this.#isOval
      ? Math.hypot(x / maxX, y / maxY) >= 1
      : Math.abs(x) >= maxX || Math.abs(y) >= maxY;
  }

  /** The engine strokes first and fills over it. */
  override paint(surface: Surface, matrix: Matrix): void {
    const { context } = surface;
    const m = this.#along ? multiply(matrix, this.#along) : matrix;
    const fillBetween = (color: string, ...outsets: number[]): void => {
      context.beginPath();
      for (const outset of outsets) this.#trace(surface, m, outset, !this.#along);
      context.fillStyle = color;
      context.fill('evenodd');
    };
    if (this.#isHairline) {
      context.beginPath();
      this.#trace(surface, m, 0, false);
      surface.strokeOnScreen(this.#color, 1 / surface.ratio);
    }
    if (this.#strokeWidth) fillBetween(this.#color, this.#outset, this.#outset - this.#strokeWidth);
    if (this.#fill) fillBetween(this.#fill, 0);
  }

  #trace(surface: Surface, matrix: Matrix, outset: number, onPixels: boolean): void {
    const box = grow(this.#outline, outset);
    const { minX, minY, maxX, maxY } = box;
    if (maxX < minX || maxY < minY) return;
    if (onPixels && !this.#isOval && !this.#corner) return traceBox(surface, box, matrix);
    const { context } = surface;
    surface.useMatrix(matrix);
    if (this.#isOval) {
      context.moveTo(maxX, 0);
      context.ellipse(0, 0, maxX, maxY, 0, 0, Math.PI * 2);
    } else {
      context.roundRect(...rectOf(box), this.#corner && Math.max(0, this.#corner + outset));
    }
  }
}
