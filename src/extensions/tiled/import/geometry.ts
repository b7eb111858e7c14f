import type { Config, Point } from '../../../core/index.js';
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y } from '../../tiles/model/index.js';
import type { TiledMap, TiledTile } from '../format/index.js';
import type { Size } from './load-map.js';
import type { KnownTile } from './tilesets.js';

// Where Tiled draws things, in pixels from the map's top left.

export interface Pose extends Point {
  readonly rotation: number;
  readonly scaleX: number;
  readonly scaleY: number;
}

export interface Box extends Point, Size {}

export const ORIGIN: Point = { x: 0, y: 0 };

/** Drops the noise of sines and cosines, and turns -0 into 0. */
export const tidy = (value: number): number => Math.round(value * 1e6) / 1e6 + 0;

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });

export function rotated({ x, y }: Point, degrees: number): Point {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

export function transformOf(pose: Point & Partial<Pose>): Config {
  const { x, y, rotation = 0, scaleX = 1, scaleY = 1 } = pose;
  return { offsetX: tidy(x), offsetY: tidy(y), rotation: tidy(rotation), scaleX, scaleY };
}

/** The upright box around a picture in a pose. */
export function boxOf(pose: Pose, size: Size): Box {
  const [across, down] = [size.width * pose.scaleX, size.height * pose.scaleY];
  const [u, v] = [
    rotated({ x: across, y: 0 }, pose.rotation),
    rotated({ x: 0, y: down }, pose.rotation),
  ];
  const width = tidy(Math.abs(u.x) + Math.abs(v.x));
  const height = tidy(Math.abs(u.y) + Math.abs(v.y));
  return { x: pose.x - width / 2, y: pose.y - height / 2, width, height };
}

/** On an isometric grid, objects are measured along its axes, with a cell's height for each cell. */
export function slantOf({ width, height }: Size): (point: Point) => Point {
  return ({ x, y }) => ({ x: ((x - y) * width) / height / 2, y: (x + y) / 2 });
}

/** A staggered map is a hexagonal one whose straight sides have no length. */
function staggeredCorner(map: TiledMap): (column: number, row: number) => Point {
  const side = map.orientation === 'hexagonal' ? map.hexSideLength : 0;
  const [width, height] = [map.tileWidth & ~1, map.tileHeight & ~1];
  const step = (length: number): number => Math.trunc((length - side) / 2) + side;
  const isShifted = (index: number): boolean => !(index & 1) === (map.staggerIndex === 'even');
  return map.staggerAxis === 'x'
    ? (x, y) => ({ x: x * step(width), y: (y + (isShifted(x) ? 1.5 : 1)) * height })
    : (x, y) => ({ x: (x + (isShifted(y) ? 0.5 : 0)) * width, y: y * step(height) + height });
}

export interface Projection {
  /** Where the map's own coordinates start. On an isometric map, that is its top corner. */
  readonly origin: Point;
  /** The bottom left corner of a cell, from the origin. */
  corner(column: number, row: number): Point;
  /** Only on an isometric map. */
  readonly slant: ((point: Point) => Point) | undefined;
}

export function projectionOf(map: TiledMap): Projection {
  const { orientation, tileWidth: width, tileHeight: height } = map;
  if (orientation === 'isometric') {
    return {
      origin: { x: Math.trunc((map.height * width) / 2), y: 0 },
      corner: (x, y) => ({ x: ((x - y - 1) * width) / 2, y: ((x + y) * height) / 2 + height }),
      slant: slantOf({ width, height }),
    };
  }
  const corner: Projection['corner'] =
    orientation === 'orthogonal'
      ? (x, y) => ({ x: x * width, y: (y + 1) * height })
      : staggeredCorner(map);
  return { origin: ORIGIN, corner, slant: undefined };
}

/** A tile's pose when it fills a box of `size`, from that box's bottom left corner. */
export function tilePose(map: TiledMap, placed: TiledTile, tile: KnownTile, size: Size): Pose {
  const { flip, isTurned120, tileset } = placed;
  let [across, down] = [size.width / tile.width, size.height / tile.height];
  if (tileset.fillMode === 'preserve-aspect-fit') across = down = Math.min(across, down);
  const x = size.width / 2 + tile.offset.x * across;
  const y = tile.offset.y * down - size.height / 2;
  const [signX, signY] = [flip & FLIP_X ? -1 : 1, flip & FLIP_Y ? -1 : 1];
  const isDiagonal = flip & FLIP_DIAGONAL;
  if (map.orientation === 'hexagonal' || !isDiagonal) {
    const isTurned = isTurned120 && map.orientation === 'hexagonal';
    const rotation = (isDiagonal ? 60 : 0) + (isTurned ? 120 : 0);
    return { x, y, rotation, scaleX: across * signX, scaleY: down * signY };
  }
  // With its sides swapped, it still stands on the same corner.
  const shift = (size.height - size.width) / 2;
  return {
    x: x + shift,
    y: y + shift,
    rotation: 90,
    scaleX: across * signY,
    scaleY: -down * signX,
  };
}
