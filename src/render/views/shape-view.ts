import type { Config } from '../../core/model/record.js';
import { numberOr, type Matrix, type Point } from '../../core/resolve/matrix.js';
import { boxAround, grow, union, type Box } from '../box.js';
import { cssColor } from '../paint/color.js';
import { traceBox, type Surface } from '../paint/surface.js';
import { View } from './view.js';

/** The ends of a line or a segment collider. */
export function segmentOf(config: Config): [Point, Point] {
  return [
    { x: numberOr(config.point1X, -5), y: numberOr(config.point1Y, 0) },
    { x: numberOr(config.point2X, 5), y: numberOr(config.point2Y, 0) },
  ];
}

export function sizeOr(value: unknown, fallback: number): number {
  return Math.abs(numberOr(value, fallback));
}

/** What all Shape types have in common. */
abstract class StrokedView extends View {
  protected readonly color: string;
  protected readonly isHairline: boolean;
  protected readonly strokeWidth: number;
  /** How far the middle of the stroke lies outside the outline. */
  protected readonly shift: number;

  constructor(config: Config) {
    super(config);
    this.color = cssColor(config.strokeColor);
    this.isHairline = !!config.pixelLine;
    this.strokeWidth = this.isHairline ? 0 : Math.max(0, numberOr(config.strokeWidth, 0));
    this.shift = (0.5 - numberOr(config.strokeAlignment, 0.5)) * this.strokeWidth;
  }
}

class LineView extends StrokedView {
  readonly box: Box;
  readonly #from: Point;
  readonly #to: Point;

  constructor(config: Config) {
    super(config);
    const [from, to] = segmentOf(config);
    const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
    const normalX = (from.y - to.y) / length;
    const normalY = (to.x - from.x) / length;
    const shifted = ({ x, y }: Point): Point => ({
      x: x + normalX * this.shift,
      y: y + normalY * this.shift,
    });
    const half = this.strokeWidth / 2;
    const end = ({ x, y }: Point): Box =>
      boxAround(x, y, Math.abs(normalX) * half, Math.abs(normalY) * half);
    this.#from = shifted(from);
    this.#to = shifted(to);
    this.box = union(end(this.#from), end(this.#to))!;
  }

  override contains(point: Point, slack: number): boolean {
    const { x, y } = this.#from;
    const dx = this.#to.x - x;
    const dy = this.#to.y - y;
    const distance = Math.abs((point.x - x) * dy - (point.y - y) * dx) / (Math.hypot(dx, dy) || 1);
    return super.contains(point, slack) && distance <= Math.max(slack, this.strokeWidth / 2);
  }

  paint(surface: Surface, matrix: Matrix): void {
    const { context } = surface;
    surface.useMatrix(matrix);
    context.beginPath();
    context.moveTo(this.#from.x, this.#from.y);
    context.lineTo(this.#to.x, this.#to.y);
    if (this.isHairline) return surface.strokeOnScreen(this.color, 1 / surface.ratio);
    if (!this.strokeWidth) return;
    context.strokeStyle = this.color;
    context.lineWidth = this.strokeWidth;
    context.stroke();
  }
}

/** A rectangle, with or without round corners, a circle or an ellipse. */
class AreaView extends StrokedView {
  readonly box: Box;
  readonly #outline: Box;
  readonly #isOval: boolean;
  readonly #corner: number;
  readonly #fill: string;

  constructor(config: Config) {
    super(config);
    const { type } = config;
    const half = (radius: unknown, size: unknown): number =>
      this.#isOval ? sizeOr(type === 'circle' ? config.radius : radius, 5) : sizeOr(size, 10) / 2;
    this.#isOval = type === 'circle' || type === 'ellipse';
    const halfWidth = half(config.radiusX, config.sizeX);
    const halfHeight = half(config.radiusY, config.sizeY);
    this.#outline = boxAround(0, 0, halfWidth, halfHeight);
    this.#corner =
      type === 'roundRectangle' ? Math.min(sizeOr(config.radius, 2), halfWidth, halfHeight) : 0;
    this.#fill = config.fill === '' || config.fill === null ? '' : cssColor(config.fill);
    this.box = grow(this.#outline, Math.max(0, this.shift + this.strokeWidth / 2));
  }

  override contains(point: Point, slack: number): boolean {
    if (!this.#isOval) return super.contains(point, slack);
    const { maxX, maxY } = this.box;
    return Math.hypot(point.x / Math.max(maxX, slack), point.y / Math.max(maxY, slack)) <= 1;
  }

  /** The engine strokes first and fills over it. */
  paint(surface: Surface, matrix: Matrix): void {
    const { context } = surface;
    if (this.isHairline) {
      context.beginPath();
      this.#trace(surface, matrix, 0, false);
      surface.strokeOnScreen(this.color, 1 / surface.ratio);
    } else if (this.strokeWidth) {
      context.beginPath();
      this.#trace(surface, matrix, this.shift + this.strokeWidth / 2);
      this.#trace(surface, matrix, this.shift - this.strokeWidth / 2);
      context.fillStyle = this.color;
      context.fill('evenodd');
    }
    if (!this.#fill) return;
    context.beginPath();
    this.#trace(surface, matrix, 0);
    context.fillStyle = this.#fill;
    context.fill();
  }

  #trace(surface: Surface, matrix: Matrix, outset: number, onPixels = true): void {
    const box = grow(this.#outline, outset);
    const { maxX, maxY } = box;
    if (maxX < 0 || maxY < 0) return;
    if (onPixels && !this.#isOval && !this.#corner) return traceBox(surface, box, matrix);
    const { context } = surface;
    surface.useMatrix(matrix);
    if (this.#isOval) {
      context.moveTo(maxX, 0);
      context.ellipse(0, 0, maxX, maxY, 0, 0, Math.PI * 2);
    } else {
      const corner = this.#corner && Math.max(0, this.#corner + outset);
      context.roundRect(-maxX, -maxY, maxX * 2, maxY * 2, corner);
    }
  }
}

export function shapeView(config: Config): View {
  return config.type === 'line' ? new LineView(config) : new AreaView(config);
}
