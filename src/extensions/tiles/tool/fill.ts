import type { Point } from '../../../classes.js';
import { floodCells, tilesetOf, type Area, type Cell, type TileLayer } from '../model/index.js';
import { isInArea } from '../model/shapes.js';

/** Equal for cells that a fill takes as one region: one tile, or all of a terrain's ground. */
function kindOf({ editor }: TileLayer, cell: Cell): string {
  for (const { id, marks, grounds } of tilesetOf(editor.project, cell.tileset)?.terrains.values() ??
    []) {
    const own = marks.get(cell.tile!);
    if (own) return grounds.length > 1 ? `${id} ${own.join()}` : id;
  }
  return cell.template;
}

/**
 * The cells that a fill from `start` covers. A layer has no end, so empty space reaches as far as
 * its tiles do, or from outside them as far as the view. With `most`, a larger region gives none.
 */
export function regionAt(layer: TileLayer, start: Point, view: Area, most = Infinity): Point[] {
  const first = layer.get(start.x, start.y);
  const bounds = first ? undefined : layer.bounds;
  const limit = bounds && isInArea(start, bounds) ? bounds : view;
  const kind = first && kindOf(layer, first);
  let count = 0;
  const region = floodCells(start, (at) => {
    const cell = count > most ? undefined : layer.get(at.x, at.y);
    const isIn =
      count <= most &&
      (first ? cell && kindOf(layer, cell) === kind : !cell && isInArea(at, limit));
    if (isIn) count++;
    return !!isIn;
  });
  return count > most ? [] : region;
}
