import type { Matrix, Point, ToolContext } from '../../../classes.js';
import type { Area } from '../model/index.js';
import { areaBetween } from '../model/shapes.js';
import type { Grid } from '../model/tile-shape.js';
import { TilePainter } from './painter.js';

/** The active layer's grid, or the one that a first stroke would make, as the view shows it. */
export class CellSpace {
  readonly grid: Grid;
  /** From columns and rows to the world. */
  readonly matrix: Matrix;
  readonly #context: ToolContext;

  constructor(context: ToolContext) {
    const painter = context.editor.service(TilePainter);
    const { layer } = painter;
    this.#context = context;
    this.grid = layer?.settings ?? painter.newGrid;
    this.matrix = layer?.matrix ?? [this.grid.cellWidth, 0, 0, this.grid.cellHeight, 0, 0];
  }

  /** The cells that the view shows. */
  get visible(): Area {
    const { camera, viewSize } = this.#context;
    const corners = [-0.5, 0.5].flatMap((across) =>
      [-0.5, 0.5].map((down) =>
        this.cellAt({
          x: camera.x + (across * viewSize.x) / camera.zoom,
          y: camera.y + (down * viewSize.y) / camera.zoom,
        }),
      ),
    );
    const corner = (pick: (...values: number[]) => number): Point => ({
      x: pick(...corners.map(({ x }) => x)),
      y: pick(...corners.map(({ y }) => y)),
    });
    return areaBetween(corner(Math.min), corner(Math.max));
  }

  /** A layer with a scale of 0 has only its first cell. */
  cellAt(point: Point): Point {
    const [a, b, c, d, left, top] = this.matrix;
    const [x, y, area] = [point.x - left, point.y - top, a * d - b * c];
    if (!area) return { x: 0, y: 0 };
    return { x: Math.floor((d * x - c * y) / area) + 0, y: Math.floor((a * y - b * x) / area) + 0 };
  }
}
