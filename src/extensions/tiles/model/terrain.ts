import type { Point } from '../../../core/index.js';
import { flipPoint } from './flip.js';
import type { Cell, CellEdit, TileLayer } from './layer.js';
import { chooseFor } from './random.js';
import { tilesetsOf, type Marks, type Terrain, type Tileset } from './tileset.js';

/** What to paint with. `ground` counts from 1, which is the default. */
export interface TerrainRef {
  readonly tileset: string;
  readonly terrain: string;
  readonly ground?: number;
}

/** The way to each of a tile's marks. Edges are at even positions, and corners at odd ones. */
export const SIDES: readonly Point[] = [
  { x: 0, y: -1 },
  { x: 1, y: -1 },
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0, y: 1 },
  { x: -1, y: 1 },
  { x: -1, y: 0 },
  { x: -1, y: -1 },
];

const NO_MARKS: Marks = SIDES.map(() => 0);
const keyOf = ({ x, y }: Point): string => `${x} ${y}`;
const step = (from: Point, by: Point): Point => ({ x: from.x + by.x, y: from.y + by.y });

/** The ways to the other cells that touch a mark: one for an edge, and three for a corner. */
const SHARERS = SIDES.map((way, side) =>
  side % 2 ? [SIDES[side - 1]!, way, SIDES[(side + 1) % 8]!] : [way],
);

/** Chooses a terrain's tiles for one edit of a layer. */
class TerrainPlan {
  readonly #layer: TileLayer;
  readonly #tileset: Tileset;
  readonly #terrain: Terrain;
  /** Whether any tile is marked on an edge, and on a corner. */
  readonly #uses: readonly [edges: boolean, corners: boolean];
  readonly #cells: ReadonlyMap<string, Point>;
  /** 0 erases. */
  readonly #ground: number;
  readonly #matches = new Map<string, { tiles: string[]; isExact: boolean }>();

  constructor(
    layer: TileLayer,
    tileset: Tileset,
    terrain: Terrain,
    cells: Point[],
    ground: number,
  ) {
    const all = [...terrain.marks.values()];
    const uses = (parity: number): boolean =>
      all.some((marks) => marks.some((mark, side) => mark > 0 && side % 2 === parity));
    this.#layer = layer;
    this.#tileset = tileset;
    this.#terrain = terrain;
    this.#uses = [uses(0), uses(1)];
    this.#cells = new Map(cells.map((cell) => [keyOf(cell), cell]));
    this.#ground = ground;
  }

  edits(): CellEdit[] {
    const around = new Map(this.#ground ? this.#cells : []);
    for (const cell of this.#cells.values()) {
      for (const next of SIDES.map((way) => step(cell, way))) {
        if (!this.#cells.has(keyOf(next))) around.set(keyOf(next), next);
      }
    }
    // Where there is one ground and edges, a cell is in or out, and each tile shows its neighbours.
    // Otherwise grounds meet inside tiles, so painting a cell spreads half way into those around.
    const isByCell = this.#uses[0] && this.#terrain.grounds.length < 2;
    return [...around.values()].flatMap(
      (at) => (isByCell ? this.#join(at) : this.#spread(at)) ?? [],
    );
  }

  #join(at: Point): CellEdit | undefined {
    const isIn = (cell: Point): boolean =>
      this.#cells.has(keyOf(cell))
        ? this.#ground > 0
        : !!this.#marksOf(this.#layer.get(cell.x, cell.y));
    if (!isIn(at)) return undefined;
    const neighbours = new Set(SIDES.filter((way) => isIn(step(at, way))));
    const wanted = SHARERS.map((ways) => Number(ways.every((way) => neighbours.has(way))));
    const weights = SIDES.map((_, side) => (side % 2 ? 1 : 8));
    return this.#choose(at, this.#match(wanted, weights).tiles);
  }

  #spread(at: Point): CellEdit | undefined {
    const isPainted = this.#cells.has(keyOf(at));
    const cell = this.#layer.get(at.x, at.y);
    const old = this.#marksOf(cell);
    if (!isPainted && !old && (cell || !this.#ground)) return undefined;
    const isSet = SHARERS.map(
      (ways, side) =>
        this.#uses[side % 2]! &&
        (isPainted || ways.some((way) => this.#cells.has(keyOf(step(at, way))))),
    );
    if (!isSet.includes(true)) return undefined;
    const wanted = (old ?? NO_MARKS).map((mark, side) => (isSet[side] ? this.#ground : mark));
    if (!wanted.some(Boolean)) return { ...at };
    const { tiles, isExact } = this.#match(
      wanted,
      isSet.map((set) => (set ? 8 : 1)),
    );
    // A set with no tiles that border on nothing is left with a square edge there.
    const bordersOnNothing = !isPainted && (!old || !this.#ground);
    return isExact || !bordersOnNothing ? this.#choose(at, tiles) : undefined;
  }

  /** As the cell shows them, flipped. Undefined where its tile is not of this terrain. */
  #marksOf(cell: Cell | undefined): Marks | undefined {
    const marks =
      cell?.tileset === this.#tileset.id ? this.#terrain.marks.get(cell.tile!) : undefined;
    if (!marks || !cell!.flip) return marks;
    const shown = [...marks];
    SIDES.forEach((way, side) => {
      const { x, y } = flipPoint(way, cell!.flip);
      shown[SIDES.findIndex((other) => other.x === x && other.y === y)] = marks[side]!;
    });
    return shown;
  }

  /** The tiles that miss the least, since a set need not have a tile for every case. */
  #match(wanted: Marks, weights: readonly number[]): { tiles: string[]; isExact: boolean } {
    const key = `${wanted.join()} ${weights.join()}`;
    if (!this.#matches.has(key)) {
      // A ground that runs on past its end looks worse than a border inside it looks odd.
      const missOf = (mark: number, side: number): number =>
        mark === wanted[side] || !this.#uses[side % 2]
          ? 0
          : weights[side]! * (wanted[side] ? 1 : 1.1);
      const scored = Array.from(this.#terrain.marks, ([tile, marks]) => ({
        tile,
        miss: marks.reduce((sum, mark, side) => sum + missOf(mark, side), 0),
      }));
      const least = Math.min(...scored.map(({ miss }) => miss));
      const tiles = scored.filter(({ miss }) => miss === least).map(({ tile }) => tile);
      this.#matches.set(key, { tiles, isExact: least === 0 });
    }
    return this.#matches.get(key)!;
  }

  /** A tile that fits already stays. */
  #choose(at: Point, tiles: readonly string[]): CellEdit | undefined {
    const { id: tileset, tiles: infos } = this.#tileset;
    const cell = this.#layer.get(at.x, at.y);
    if (cell?.tileset === tileset && !cell.flip && tiles.includes(cell.tile!)) return undefined;
    const tile = chooseFor(at, tiles, (key) => infos.get(key)?.weight ?? 1);
    return tile === undefined ? undefined : { x: at.x, y: at.y, tile: { tileset, tile } };
  }
}

/** The edits that paint cells with a terrain and mend those around. Give them to `layer.set`. */
export function terrainEdits(
  layer: TileLayer,
  ref: TerrainRef,
  cells: Iterable<Point>,
): CellEdit[] {
  const tileset = tilesetsOf(layer.editor.project).find(({ id }) => id === ref.tileset);
  const terrain = tileset?.terrains.get(ref.terrain);
  return terrain
    ? new TerrainPlan(layer, tileset!, terrain, [...cells], ref.ground ?? 1).edits()
    : [];
}

/** The edits that empty cells, and mend the terrains that they were part of. */
export function eraseEdits(layer: TileLayer, cells: Iterable<Point>): CellEdit[] {
  const erased = [...cells].flatMap(({ x, y }) => layer.get(x, y) ?? []);
  const mended = tilesetsOf(layer.editor.project).flatMap((tileset) =>
    [...tileset.terrains.values()].flatMap((terrain) => {
      const own = erased.filter(
        (cell) => cell.tileset === tileset.id && terrain.marks.has(cell.tile!),
      );
      return own.length ? new TerrainPlan(layer, tileset, terrain, own, 0).edits() : [];
    }),
  );
  return [...mended, ...erased.map(({ x, y }) => ({ x, y }))];
}
