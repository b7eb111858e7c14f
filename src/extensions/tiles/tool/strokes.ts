import type { Feedback, Point, Press, ToolContext, ToolPointer } from '../../../classes.js';
import {
  cellsOfArea,
  cellsOfLine,
  eraseEdits,
  tileOfTemplate,
  type Area,
  type CellEdit,
  type TileLayer,
} from '../model/index.js';
import { areaBetween } from '../model/shapes.js';
import { brushEdits, isStamp, patternEdits, type Brush } from './brush.js';
import { CellSpace } from './cell-space.js';
import { regionAt } from './fill.js';
import { TilePainter, type PaintMode } from './painter.js';
import { MAX_PREVIEW, showPreview } from './previews.js';

/** Paints with a brush, or erases without one, in each of the ways that the modes have. */
export class Stroke {
  readonly #context: ToolContext;
  readonly #painter: TilePainter;
  readonly #space: CellSpace;
  readonly #brush: Brush | undefined;
  /** Defined for a random mix. */
  readonly #seed: number | undefined;
  /** The cells that one touch of the brush covers. */
  readonly #size: Point;
  readonly #templatesBefore: number;

  constructor(context: ToolContext, brush: Brush | undefined) {
    const painter = context.editor.service(TilePainter);
    this.#context = context;
    this.#painter = painter;
    this.#space = new CellSpace(context);
    this.#brush = brush;
    this.#seed = painter.state.random ? painter.seed : undefined;
    const isWhole = isStamp(brush) && !painter.state.random;
    this.#size = isWhole ? { x: brush.width, y: brush.height } : { x: 1, y: 1 };
    this.#templatesBefore = context.editor.project.templates.childCount(null);
  }

  hover(pointer: ToolPointer, mode: PaintMode): Feedback {
    const cell = this.#space.cellAt(pointer);
    const { layer } = this.#painter;
    const erases = !this.#brush;
    if (mode === 'fill' && layer) {
      const region = regionAt(layer, cell, this.#space.visible, MAX_PREVIEW);
      const outline = areaBetween(cell, cell);
      return showPreview(this.#context, { edits: this.#edits(region, cell), outline, erases });
    }
    const outline = this.#footprint(cell);
    const edits = erases ? [] : this.#edits(cellsOfArea(outline), outline);
    return showPreview(this.#context, { edits, outline, erases });
  }

  press(pointer: ToolPointer, mode: PaintMode): Press {
    const start = this.#space.cellAt(pointer);
    if (!this.#painter.layer) this.#extend(() => this.#painter.addLayer());
    if (mode === 'fill') return this.#fill(start);
    if (mode === 'line') return this.#line(start);
    return mode === 'rectangle' || pointer.shift ? this.#rectangle(start) : this.#freehand(start);
  }

  #freehand(start: Point): Press {
    const painted = new Set<string>();
    let last = start;
    const reach = (cell: Point): Area => {
      // A quick hand skips cells between two events.
      const areas = this.#footprints(start, cellsOfLine(last, cell), painted);
      if (areas.length) this.#paint(areas.flatMap(cellsOfArea), this.#footprint(start));
      last = cell;
      return this.#footprints(start, [cell])[0]!;
    };
    const finish = (): void => this.#finish();
    reach(start);
    return {
      click: finish,
      drop: finish,
      move: (pointer) =>
        showPreview(this.#context, {
          outline: reach(this.#space.cellAt(pointer)),
          erases: !this.#brush,
        }),
    };
  }

  #rectangle(start: Point): Press {
    return this.#shape(start, (end) => {
      const area = areaBetween(start, end);
      return { areas: [area], origin: area, outline: area };
    });
  }

  #line(start: Point): Press {
    return this.#shape(start, (end) => ({
      areas: this.#footprints(start, cellsOfLine(start, end)),
      origin: this.#footprint(start),
      outline: areaBetween(start, end),
    }));
  }

  #fill(start: Point): Press {
    const fill = (): void => {
      this.#paint(regionAt(this.#painter.layer!, start, this.#space.visible), start);
      this.#finish();
    };
    return { click: fill, drop: fill };
  }

  /** Previews a shape as it is dragged, and paints it on release. */
  #shape(
    start: Point,
    shapeTo: (end: Point) => { areas: Area[]; origin: Point; outline: Area },
  ): Press {
    let shown: { key: string; feedback: Feedback } | undefined;
    const paint = (areas: Area[], origin: Point): void => {
      this.#paint(areas.flatMap(cellsOfArea), origin);
      this.#finish();
    };
    return {
      click: () => paint([this.#footprint(start)], this.#footprint(start)),
      move: (pointer) => {
        const end = this.#space.cellAt(pointer);
        const key = `${end.x} ${end.y}`;
        if (shown?.key === key) return shown.feedback;
        const { areas, origin, outline } = shapeTo(end);
        const count = areas.reduce((sum, { width, height }) => sum + width * height, 0);
        const edits = count > MAX_PREVIEW ? [] : this.#edits(areas.flatMap(cellsOfArea), origin);
        const preview = { edits, outline, isMeasured: true, erases: !this.#brush };
        return (shown = { key, feedback: showPreview(this.#context, preview) }).feedback;
      },
      drop: (pointer) => {
        const { areas, origin } = shapeTo(this.#space.cellAt(pointer));
        paint(areas, origin);
      },
    };
  }

  /** A stamp is held by its middle. */
  #footprint({ x, y }: Point): Area {
    const { x: width, y: height } = this.#size;
    return { x: x - Math.floor(width / 2), y: y - Math.floor(height / 2), width, height };
  }

  /** Whole stamps under some cells, side by side with the one at `start`, and none twice. */
  #footprints(start: Point, cells: readonly Point[], seen = new Set<string>()): Area[] {
    const first = this.#footprint(start);
    return cells.flatMap((cell) => {
      const x = first.x + Math.floor((cell.x - first.x) / first.width) * first.width;
      const y = first.y + Math.floor((cell.y - first.y) / first.height) * first.height;
      const isNew = !seen.has(`${x} ${y}`);
      seen.add(`${x} ${y}`);
      return isNew ? { ...first, x, y } : [];
    });
  }

  #edits(cells: readonly Point[], origin: Point): CellEdit[] {
    const { layer } = this.#painter;
    const brush = this.#brush;
    if (!layer) return isStamp(brush) ? patternEdits(brush, cells, origin) : [];
    return brush ? brushEdits(layer, brush, cells, origin, this.#seed) : eraseEdits(layer, cells);
  }

  #paint(cells: readonly Point[], origin: Point): void {
    this.#extend((layer) => layer?.set(this.#edits(cells, origin)));
  }

  /** A terrain passes through tiles that it then paints over, and those need no template. */
  #finish(): void {
    const { editor } = this.#context;
    const made = editor.project.templates.children(null).slice(this.#templatesBefore);
    const unused = made.filter(
      (template) => tileOfTemplate(template) && !editor.usages(template.id).length,
    );
    if (unused.length)
      this.#extend(() => editor.delete(unused.map(({ id }) => ({ template: id }))));
    this.#painter.seed++;
  }

  #extend(edit: (layer: TileLayer | undefined) => unknown): void {
    this.#context.gesture(this.#brush ? 'paint' : 'erase').extend(() => edit(this.#painter.layer));
  }
}
