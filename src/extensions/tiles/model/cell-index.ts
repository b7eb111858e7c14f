import { dataOf, type NodeRecord, type Point, type Project } from '../../../core/index.js';
import { flipBetween, type Flip } from './flip.js';
import { numberOf, ownConfig } from './stored.js';
import { anchorOf, poseOf, shapeOf, type Grid, type TileShape } from './tile-shape.js';

/** A row's solid cells from `start` up to but not including `end`. */
export type Run = readonly [start: number, end: number];

interface Row {
  /** By column. A merge or a paste can leave several in one cell. */
  readonly cells: Map<number, NodeRecord | NodeRecord[]>;
  runs: readonly Run[] | undefined;
}

/** Whether a layer's child is one of its merged colliders. */
export function isLayerBox(record: NodeRecord): boolean {
  return dataOf(record, 'derived') === 'tiles';
}

const stackOf = (held: NodeRecord | NodeRecord[] | undefined): NodeRecord[] =>
  held === undefined ? [] : Array.isArray(held) ? held : [held];

/**
 * Where a layer's tiles are. Nothing is stored about cells: an instance is in the cell nearest to its
 * position, so the index stays right whatever edits the records.
 */
export class CellIndex {
  readonly rows = new Map<number, Row>();
  readonly boxes = new Map<string, NodeRecord>();
  size = 0;
  /** Tiles that lie under another in their cell. */
  buried = 0;
  readonly #project: Project;
  /** As they were when the cells were worked out, and how many cells use each. */
  readonly #shapes = new Map<string, { shape: TileShape; uses: number }>();

  constructor(
    project: Project,
    readonly grid: Grid,
    children: Iterable<NodeRecord>,
  ) {
    this.#project = project;
    for (const child of children) this.add(child);
  }

  /** False once a template has changed in a way that moves its cells or alters their collision. */
  get fitsTemplates(): boolean {
    return [...this.#shapes].every(([id, { shape }]) => {
      const now = shapeOf(this.#project, id, this.grid);
      return (Object.keys(now) as (keyof TileShape)[]).every((key) => now[key] === shape[key]);
    });
  }

  shape(templateId: string): TileShape {
    return this.#shapes.get(templateId)?.shape ?? shapeOf(this.#project, templateId, this.grid);
  }

  /** The last is on top. */
  stack(x: number, y: number): readonly NodeRecord[] {
    return stackOf(this.rows.get(y)?.cells.get(x));
  }

  locate(record: NodeRecord): Point & { readonly flip: Flip } {
    const { grid } = this;
    const shape = this.shape(record.templateId!);
    const transform = ownConfig(record, 'Transform');
    const flip = transform ? flipBetween(shape, poseOf(transform)) : 0;
    const anchor = anchorOf(shape, flip, grid);
    // Adding 0 turns -0 into 0.
    return {
      x: Math.round((numberOf(transform?.offsetX) - anchor.x) / grid.cellWidth) + 0,
      y: Math.round((numberOf(transform?.offsetY) - anchor.y) / grid.cellHeight) + 0,
      flip,
    };
  }

  add(record: NodeRecord): void {
    const { id, templateId } = record;
    if (isLayerBox(record)) return void this.boxes.set(id, record);
    if (templateId === undefined) return;
    const known = this.#shapes.get(templateId);
    if (known) known.uses++;
    else this.#shapes.set(templateId, { shape: this.shape(templateId), uses: 1 });
    const { x, y } = this.locate(record);
    const isLater = (a: NodeRecord, b: NodeRecord): boolean =>
      a.order === b.order ? a.id > b.id : a.order > b.order;
    this.#put(
      x,
      y,
      [...this.stack(x, y), record].sort((a, b) => (isLater(a, b) ? 1 : -1)),
    );
  }

  remove(record: NodeRecord): void {
    const { id, templateId } = record;
    if (isLayerBox(record)) return void this.boxes.delete(id);
    if (templateId === undefined) return;
    const { x, y } = this.locate(record);
    this.#put(
      x,
      y,
      this.stack(x, y).filter((other) => other.id !== id),
    );
    if (!--this.#shapes.get(templateId)!.uses) this.#shapes.delete(templateId);
  }

  /** From left to right. Only rows that have changed are looked at again. */
  solidRuns(y: number): readonly Run[] {
    const row = this.rows.get(y);
    if (!row || row.runs) return row?.runs ?? [];
    const isSolid = (x: number): boolean =>
      this.stack(x, y).some(({ templateId }) => this.shape(templateId!).collision !== 'apart');
    const runs: [number, number][] = [];
    for (const x of [...row.cells.keys()].filter(isSolid).sort((a, b) => a - b)) {
      const last = runs.at(-1);
      if (last?.[1] === x) last[1]++;
      else runs.push([x, x + 1]);
    }
    return (row.runs = runs);
  }

  #put(x: number, y: number, stack: NodeRecord[]): void {
    let row = this.rows.get(y);
    if (!row) this.rows.set(y, (row = { cells: new Map(), runs: undefined }));
    const before = stackOf(row.cells.get(x)).length;
    this.size += Math.sign(stack.length) - Math.sign(before);
    this.buried += Math.max(0, stack.length - 1) - Math.max(0, before - 1);
    row.runs = undefined;
    if (stack.length) row.cells.set(x, stack.length > 1 ? stack : stack[0]!);
    else row.cells.delete(x);
    if (!row.cells.size) this.rows.delete(y);
  }
}

/** The indexes of one scene's layers, each made when it is first needed. */
class SceneIndexes {
  readonly #indexes = new Map<string, CellIndex>();
  /** Those that have been compared with the templates since one last changed. */
  readonly #checked = new Set<CellIndex>();

  constructor(
    readonly project: Project,
    readonly sceneId: string,
  ) {
    project.templates.watch(() => this.#checked.clear());
    project.tree(sceneId).watch((before, after) => {
      if (before) this.#indexes.get(before.parentId!)?.remove(before);
      if (after) this.#indexes.get(after.parentId!)?.add(after);
      else if (before) this.#indexes.delete(before.id);
    });
  }

  of(layerId: string, { cellWidth, cellHeight }: Grid): CellIndex {
    let index = this.#indexes.get(layerId);
    const fitsGrid = index?.grid.cellWidth === cellWidth && index.grid.cellHeight === cellHeight;
    if (!index || !fitsGrid || !(this.#checked.has(index) || index.fitsTemplates)) {
      const children = this.project.tree(this.sceneId).children(layerId);
      index = new CellIndex(this.project, { cellWidth, cellHeight }, children);
      this.#indexes.set(layerId, index);
    }
    this.#checked.add(index);
    return index;
  }
}

const byTree = new WeakMap<object, SceneIndexes>();

export function cellIndex(
  project: Project,
  sceneId: string,
  layerId: string,
  grid: Grid,
): CellIndex {
  const tree = project.tree(sceneId);
  if (!byTree.has(tree)) byTree.set(tree, new SceneIndexes(project, sceneId));
  return byTree.get(tree)!.of(layerId, grid);
}
