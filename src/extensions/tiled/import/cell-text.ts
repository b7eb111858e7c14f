import type { StoredCells } from './stored.js';

/** By row and then by column, what is in each cell: its flips, a space, and its template's id. */
export type CellRows = Map<number, Map<number, string>>;

export function putCell(rows: CellRows, x: number, y: number, content: string): void {
  if (!rows.has(y)) rows.set(y, new Map());
  rows.get(y)!.set(x, content);
}

/** Runs such as `3,7:0,0,2`: the column and row of a cell, and places in the palette from there on. */
export function writeCells(rows: CellRows): Pick<StoredCells, 'palette' | 'runs'> {
  const palette = new Map<string, number>();
  const texts = Array.from(rows, ([y, cells]) => {
    let previous: number | undefined;
    const parts = Array.from(cells, ([x, content]) => {
      if (!palette.has(content)) palette.set(content, palette.size);
      const start = previous === x - 1 ? ',' : ` ${x},${y}:`;
      previous = x;
      return start + palette.get(content);
    });
    return parts.join('');
  });
  return { palette: [...palette.keys()], runs: texts.join('').trimStart() };
}

export function readCells({ palette, runs }: StoredCells): CellRows {
  const rows: CellRows = new Map();
  for (const [, x, y, places] of runs.matchAll(/(?:^| )(-?\d{1,15}),(-?\d{1,15}):([\d,]+)/g)) {
    places!.split(',').forEach((place, index) => {
      const content = palette[Number(place)];
      if (content) putCell(rows, Number(x) + index, Number(y), content);
    });
  }
  return rows;
}
