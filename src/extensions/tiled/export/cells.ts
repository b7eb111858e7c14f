import { dataOf, jsonEqual, type Matrix, type Point } from '../../../core/index.js';
import {
  FLIP_DIAGONAL,
  FLIP_X,
  FLIP_Y,
  tileOfTemplate,
  TileLayer,
} from '../../tiles/model/index.js';
import { ORIGIN, rotated, tidy } from '../import/geometry.js';
import type { Size } from '../import/load-map.js';
import { objectOf } from '../import/stored.js';
import { isPiece, type Actor } from './actors.js';
import type { Job } from './job.js';
import { isSameWash, NO_WASH, washOf, type Sprite, type Wash } from './sprites.js';
import type { MapTile, TileLibrary } from './tile-library.js';

export interface Cell extends Point {
  readonly tile: MapTile;
  readonly flip: number;
  readonly actor: Actor;
}

/** A tile layer on the map's grid. */
export interface Cells {
  /** In pixels, from the grid. */
  readonly offset: Point;
  readonly wash: Wash;
  readonly visible: boolean;
  readonly cells: readonly Cell[];
}

/** The fields of a Collider that a layer sets for its tiles. */
const FROM_LAYER = ['disabled', 'offsetY', 'point1Y', 'point2Y'];

const isWhole = (value: number): boolean => Math.abs(value - Math.round(value)) < 1e-4;

export const layerOf = ({ editor, sceneId }: Job, { record }: Actor): TileLayer =>
  new TileLayer(editor, sceneId, record.id);

export const isLayerBox = ({ record }: Actor): boolean => dataOf(record, 'derived') === 'tiles';

/** The matrix of a sprite's picture, with its own flips and turn. */
export function pictureMatrix([a, b, c, d, x, y]: Matrix, { mirror, turn }: Sprite): Matrix {
  const u = rotated({ x: mirror.x, y: 0 }, turn);
  const v = rotated({ x: 0, y: mirror.y }, turn);
  return [a * u.x + c * u.y, b * u.x + d * u.y, a * v.x + c * v.y, b * v.x + d * v.y, x, y];
}

/** The size of a layer's cells in the world. Undefined unless they are upright, whole pixels. */
export function cellSizeOf(job: Job, layer: Actor): Size | undefined {
  const { cellWidth, cellHeight } = layerOf(job, layer).settings;
  const [a, b, c, d] = layer.matrix;
  const [width, height] = [tidy(Math.abs(a * cellWidth)), tidy(Math.abs(d * cellHeight))];
  const isUpright = !tidy(b) && !tidy(c) && width > 0 && height > 0;
  return isUpright && Number.isInteger(width) && Number.isInteger(height)
    ? { width, height }
    : undefined;
}

/** Whether a tile has nothing but what its template and its layer give it. */
function isOnlyTile({ record, template, components, children, view }: Actor): boolean {
  if (!template || !children.every(isPiece)) return false;
  return record.components.every(({ name }) => {
    if (name === 'Transform' || name === view?.component) return true;
    const own = components.get(name)!;
    const given = objectOf(template.components.findLast((entry) => entry.name === name)?.config);
    const isGiven = (key: string): boolean =>
      (name === 'Collider' && FROM_LAYER.includes(key)) || jsonEqual(own[key], given![key]);
    return !!given && Object.keys(own).every(isGiven);
  });
}

/** How a picture lies, if that is one of Tiled's eight ways and it is whole pixels in size. */
function lieOf(actor: Actor, sprite: Sprite): (Size & { flip: number; foot: Point }) | undefined {
  const [a, b, c, d, x, y] = pictureMatrix(actor.matrix, sprite).map(tidy) as [...Matrix];
  const isDiagonal = !a && !d;
  const [width, height] = [Math.abs(a + b) * sprite.width, Math.abs(c + d) * sprite.height];
  if ((!isDiagonal && (b || c)) || ![width, height].every((side) => side > 0.5 && isWhole(side))) {
    return undefined;
  }
  const [across, down] = isDiagonal ? [height, width] : [width, height];
  return {
    width: Math.round(width),
    height: Math.round(height),
    flip: (isDiagonal ? FLIP_DIAGONAL : 0) | (a + c < 0 ? FLIP_X : 0) | (b + d < 0 ? FLIP_Y : 0),
    foot: { x: x - across / 2, y: y + down / 2 },
  };
}

/**
 * The tiles of a layer that Tiled would draw just where dacha does. Undefined for a layer whose
 * cells do not fit the map's. With `keepsOffset`, the layer's cell (0, 0) stays the map's.
 */
export async function cellsOf(
  job: Job,
  library: TileLibrary,
  layer: Actor,
  grid: Size,
  keepsOffset: boolean,
): Promise<Cells | undefined> {
  const size = cellSizeOf(job, layer);
  if (!size || size.width % grid.width || size.height % grid.height) return undefined;
  const [, , , , x, y] = layer.matrix;
  const within = (at: number, side: number): number =>
    tidy(keepsOffset ? at : at - Math.floor(tidy(at / side)) * side);
  const offset = { x: within(x, grid.width), y: within(y, grid.height) };
  const given = layerOf(job, layer).settings.sprite;
  const visible = !given?.disabled;
  const tiles = layer.children.filter(
    ({ view }) => view?.sprite && !view.config.disabled === visible,
  );
  const wash = tiles.every(({ view }) => isSameWash(view!.sprite!, washOf(given)))
    ? washOf(given)
    : NO_WASH;

  const cells = new Map<string, Cell>();
  for (const actor of tiles) {
    await job.pace.advance(0);
    const sprite = actor.view!.sprite!;
    const lie = isOnlyTile(actor) && lieOf(actor, sprite);
    if (!lie) continue;
    const found = tileOfTemplate(actor.template) && library.ownTile(actor, sprite, wash);
    const own = found?.width === lie.width && found.height === lie.height ? found : undefined;
    const shift = own?.offset ?? ORIGIN;
    const column = (lie.foot.x - shift.x - offset.x) / grid.width;
    const row = (lie.foot.y - shift.y - offset.y) / grid.height - 1;
    const place = { x: Math.round(column) + 0, y: Math.round(row) + 0 };
    const key = `${place.x} ${place.y}`;
    if (!isWhole(column) || !isWhole(row) || cells.has(key)) continue;
    const tile = own ?? library.cellTile(actor, sprite, wash, lie);
    if (tile) cells.set(key, { ...place, tile, flip: lie.flip, actor });
  }
  return { offset, wash, visible, cells: [...cells.values()] };
}
