import type { Config, Editor, Matrix, NewRecord, NodeRecord, Point } from '../../../core/index.js';
import { cellIndex, type CellIndex } from './cell-index.js';
import { flipPose, isMirror, type Flip } from './flip.js';
import { fieldsFromLayer, settingsOf, sortingName, type LayerSettings } from './layer-settings.js';
import { refusal } from './messages.js';
import { paintedId } from './painted-ids.js';
import { ownConfig } from './stored.js';
import { anchorOf, type Grid, type TileShape } from './tile-shape.js';
import { tileOfTemplate, useTile, type TileRef } from './tile-templates.js';

/** What to put in a cell: a tile of a tileset, or any template. */
export type Tile = (TileRef | { readonly template: string }) & { readonly flip?: Flip };

/** `x` and `y` are a column and a row. No `tile` empties the cell. */
export interface CellEdit extends Point {
  readonly tile?: Tile | undefined;
}

/** What is in a cell. It can be painted elsewhere as it is. */
export interface Cell extends Point, Partial<TileRef> {
  readonly actor: string;
  readonly template: string;
  readonly flip: Flip;
}

/** A rectangle of cells. */
export interface Area extends Point {
  readonly width: number;
  readonly height: number;
}

function checkCell({ x, y }: Point): void {
  if (!Number.isSafeInteger(x) || !Number.isSafeInteger(y))
    throw refusal('tiles.badCell', { x, y });
}

function transformAt({ x, y }: Point, flip: Flip, shape: TileShape, grid: Grid): Config {
  const anchor = anchorOf(shape, flip, grid);
  return {
    offsetX: x * grid.cellWidth + anchor.x,
    offsetY: y * grid.cellHeight + anchor.y,
    ...flipPose(shape, flip),
  };
}

/**
 * A group actor whose children are instances on a grid. Cell (0, 0) has its top left corner at the
 * actor's origin, and the grid has no end. This is only a handle: all is read from the project.
 */
export class TileLayer {
  constructor(
    readonly editor: Editor,
    readonly scene: string,
    readonly id: string,
  ) {}

  get target(): { scene: string; actor: string } {
    return { scene: this.scene, actor: this.id };
  }

  /** False once the actor is gone, or is no layer. The other members then throw. */
  get exists(): boolean {
    return settingsOf(this.editor.project.get(this.target)) !== undefined;
  }

  get settings(): LayerSettings {
    const settings = settingsOf(this.editor.project.get(this.target));
    if (!settings) throw refusal('tiles.noLayer', { id: this.id });
    return settings;
  }

  get name(): string {
    return this.editor.project.get(this.target)?.name || this.id;
  }

  get isSolid(): boolean {
    return !!this.editor.project.templates.get(this.settings.collider);
  }

  /** How many cells are filled. */
  get size(): number {
    return this.index.size;
  }

  /** The smallest area that holds every tile. It reads them all. */
  get bounds(): Area | undefined {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [y, { cells }] of this.index.rows) {
      [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
      for (const x of cells.keys()) {
        left = Math.min(left, x);
        right = Math.max(right, x);
      }
    }
    if (left > right) return undefined;
    return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
  }

  /** From columns and rows to the world. */
  get matrix(): Matrix {
    const { cellWidth, cellHeight } = this.settings;
    const [a, b, c, d, x, y] = this.editor.worldMatrix(this.target);
    return [a * cellWidth, b * cellWidth, c * cellHeight, d * cellHeight, x, y];
  }

  /** @internal */
  get index(): CellIndex {
    return cellIndex(this.editor.project, this.scene, this.id, this.settings);
  }

  get(x: number, y: number): Cell | undefined {
    const { index } = this;
    const record = index.stack(x, y).at(-1);
    return record && this.#cellOf(record, index);
  }

  /** The filled cells, in no particular order. Do not edit the layer while you loop. */
  *cells(area?: Area): Generator<Cell> {
    const { index } = this;
    for (const [y, { cells }] of index.rows) {
      if (area && (y < area.y || y >= area.y + area.height)) continue;
      for (const x of cells.keys()) {
        if (area && (x < area.x || x >= area.x + area.width)) continue;
        yield this.#cellOf(index.stack(x, y).at(-1)!, index);
      }
    }
  }

  /** Fills and empties cells, as one step. A cell that already holds its tile keeps its actor. */
  set(edits: Iterable<CellEdit>): void {
    const { editor, scene, settings } = this;
    editor.transact('paint', () => {
      const wanted = this.#resolve(edits);
      const { index } = this;
      const removed: { scene: string; actor: string }[] = [];
      const added: [Point, string, Flip][] = [];
      for (const [cell, templateId, flip] of wanted) {
        const stack = index.stack(cell.x, cell.y);
        const kept = stack.findLast(
          (record) => record.templateId === templateId && index.locate(record).flip === flip,
        );
        for (const { id } of stack) if (id !== kept?.id) removed.push({ scene, actor: id });
        if (templateId !== undefined && !kept) added.push([cell, templateId, flip]);
      }
      if (added.length) editor.addRecords(scene, this.#newRecords(added, index, settings));
      if (removed.length) editor.delete(removed);
    });
  }

  /** Moves tiles by columns and rows, over what is there. They keep their ids and overrides. */
  move(cells: Iterable<Point>, by: Point): void {
    checkCell(by);
    if (!by.x && !by.y) return;
    const { editor, scene, index } = this;
    const moved = new Set([...cells].flatMap(({ x, y }) => index.stack(x, y)));
    const covered = [...moved].flatMap((record) => {
      const { x, y } = index.locate(record);
      return index.stack(x + by.x, y + by.y).filter((other) => !moved.has(other));
    });
    editor.transact('move tiles', () => {
      editor.delete(covered.map(({ id }) => ({ scene, actor: id })));
      for (const record of moved) {
        const { x, y, flip } = index.locate(record);
        this.#place(record, { x: x + by.x, y: y + by.y }, flip);
      }
    });
  }

  /** Changes some settings. Tiles keep their columns and rows when the grid changes. */
  update(changes: Partial<LayerSettings>): void {
    const { editor } = this;
    const isRegrid = 'cellWidth' in changes || 'cellHeight' in changes;
    checkGrid({ ...this.settings, ...changes });
    editor.transact('edit layer', () => {
      const { index } = this;
      const tiles = [...(isRegrid ? index.rows : [])].flatMap(([y, { cells }]) =>
        [...cells.keys()].flatMap((x) => index.stack(x, y)),
      );
      const places = tiles.map((record) => index.locate(record));
      for (const [key, value] of Object.entries(changes)) {
        editor.setData(this.target, ['tileLayer', key], value);
      }
      tiles.forEach((record, i) => this.#place(record, places[i]!, places[i]!.flip));
    });
  }

  #cellOf(record: NodeRecord, index: CellIndex): Cell {
    const template = record.templateId!;
    const ref = tileOfTemplate(this.editor.project.templates.get(template));
    return { ...index.locate(record), actor: record.id, template, ...ref };
  }

  /** The last edit of each cell, with its template, which is made if need be. */
  #resolve(edits: Iterable<CellEdit>): Iterable<[Point, string | undefined, Flip]> {
    const { editor } = this;
    // A new template starts in this layer's sorting layer, so that most tiles need no override.
    const sortingLayer = sortingName(editor.project, this.settings);
    const wanted = new Map<string, [Point, string | undefined, Flip]>();
    for (const edit of edits) {
      const { x, y, tile } = edit;
      checkCell(edit);
      const templateId =
        tile && ('template' in tile ? tile.template : useTile(editor, tile, { sortingLayer }));
      wanted.set(`${x} ${y}`, [edit, templateId, (tile?.flip ?? 0) & 7]);
    }
    return wanted.values();
  }

  *#newRecords(
    added: readonly [Point, string, Flip][],
    index: CellIndex,
    settings: LayerSettings,
  ): Generator<NewRecord> {
    const { project } = this.editor;
    const overrides = new Map<string, Record<string, Config>>();
    for (const [cell, templateId, flip] of added) {
      const shape = index.shape(templateId);
      const kind = `${isMirror(flip)} ${templateId}`;
      if (!overrides.has(kind)) {
        const template = project.templates.get(templateId);
        const differing = Object.entries(
          fieldsFromLayer(project, settings, templateId, shape, isMirror(flip)),
        ).filter(([name, fields]) =>
          Object.entries(fields).some(([key, value]) => ownConfig(template, name)![key] !== value),
        );
        overrides.set(kind, Object.fromEntries(differing));
      }
      const Transform = transformAt(cell, flip, shape, settings);
      yield {
        id: paintedId(cell),
        templateId,
        parentId: this.id,
        components: { Transform, ...overrides.get(kind) },
      };
    }
  }

  #place(record: NodeRecord, cell: Point, flip: Flip): void {
    const { index } = this;
    const { offsetX, offsetY } = transformAt(
      cell,
      flip,
      index.shape(record.templateId!),
      index.grid,
    );
    const target = { scene: this.scene, actor: record.id };
    this.editor.setField(target, 'Transform', 'offsetX', offsetX);
    this.editor.setField(target, 'Transform', 'offsetY', offsetY);
  }
}

export function checkGrid(grid: Grid): void {
  for (const name of ['cellWidth', 'cellHeight'] as const) {
    if (!(grid[name] > 0 && grid[name] < Infinity)) throw refusal('tiles.badSize', { name });
  }
}
