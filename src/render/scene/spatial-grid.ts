import { isFiniteBox, overlaps, type Box } from '../box.js';

/** The grid keeps its bookkeeping on the entry, so that removing one needs no search. */
export interface GridEntry extends Box {
  cell: Cell | undefined;
  slot: number;
}

export interface Cell {
  readonly entries: GridEntry[];
  readonly cells: Map<number, Cell>;
  readonly key: number;
}

/** Cell coordinates wrap, which keeps keys small integers. Far entries may then share a cell. */
const WRAP = 0x7fff;

function keyOf(column: number, row: number): number {
  return ((column & WRAP) << 15) | (row & WRAP);
}

/**
 * Finds boxes by area, and adds, moves and removes one in constant time. Each box is filed by its
 * centre, in the finest of a series of grids whose cells are at least four times its size.
 */
export class SpatialGrid<Entry extends GridEntry> {
  readonly #grids = new Map<number, Map<number, Cell>>();

  /** Files the entry where its box is now, taking it from any other grid. A box that is not finite is left out. */
  place(entry: Entry): void {
    if (!isFiniteBox(entry)) return this.remove(entry);
    const width = entry.maxX - entry.minX;
    const height = entry.maxY - entry.minY;
    const size = Math.max(width, height) || 64;
    let side = 4;
    while (side < size * 4) side *= 4;
    let cells = this.#grids.get(side);
    if (!cells) this.#grids.set(side, (cells = new Map()));
    const key = keyOf(
      Math.floor((entry.minX + width / 2) / side),
      Math.floor((entry.minY + height / 2) / side),
    );
    if (entry.cell?.key === key && entry.cell.cells === cells) return;
    this.remove(entry);
    let cell = cells.get(key);
    if (!cell) cells.set(key, (cell = { entries: [], cells, key }));
    entry.cell = cell;
    entry.slot = cell.entries.push(entry) - 1;
  }

  remove(entry: Entry): void {
    const { cell, slot } = entry;
    if (!cell) return;
    entry.cell = undefined;
    const last = cell.entries.pop()!;
    if (last !== entry) (cell.entries[slot] = last).slot = slot;
    else if (!slot) cell.cells.delete(cell.key);
  }

  /** The entries that touch `box`, in no order. It stops soon after finding more than `limit`. */
  search(box: Box, limit = Infinity): Entry[] {
    const found: Entry[] = [];
    const scan = (cell: Cell | undefined): void => {
      if (!cell || found.length > limit) return;
      for (const entry of cell.entries) {
        if (overlaps(entry, box) && found.push(entry as Entry) > limit) return;
      }
    };
    for (const [side, cells] of this.#grids) {
      // An entry reaches at most an eighth of a cell past the one that holds its centre.
      const column = Math.floor(box.minX / side - 1 / 8);
      const row = Math.floor(box.minY / side - 1 / 8);
      const columns = Math.floor(box.maxX / side + 1 / 8) - column + 1;
      const rows = Math.floor(box.maxY / side + 1 / 8) - row + 1;
      if (columns * rows < cells.size && Math.max(columns, rows) < WRAP) {
        for (let y = 0; y < rows; y++) {
          for (let x = 0; x < columns; x++) scan(cells.get(keyOf(column + x, row + y)));
        }
      } else {
        cells.forEach(scan);
      }
    }
    return found;
  }
}
