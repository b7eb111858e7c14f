import type { Config, Point } from '../../../core/index.js';
import type {
  TiledAlignment,
  TiledMap,
  TiledObject,
  TiledObjectFields,
  TiledText,
  TiledTile,
} from '../format/index.js';
import type { Piece } from './colliders.js';
import { plus, tilePose, type Pose } from './geometry.js';
import type { Size } from './load-map.js';
import { textPlace } from './text-place.js';
import type { KnownTile } from './tilesets.js';

/** An object apart from its place, which is all that a template has. */
export interface Form {
  /** Of the actor, from the object's position. */
  readonly pose: Pose;
  readonly tile?: KnownTile;
  /** Of what it draws, before it is scaled. */
  readonly size?: Size;
  /** The fields in which its Sprite is not its tile's. */
  readonly sprite?: Config;
  readonly pieces: readonly Piece[];
}

/** Where in a tile object's box its position is, from 0 to 1 on each axis. */
function anchorOf(map: TiledMap, given: TiledAlignment): Point {
  const usual = map.orientation === 'isometric' ? 'bottom' : 'bottomleft';
  const alignment = given === 'unspecified' ? usual : given;
  return {
    x: alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? 1 : 0.5,
    y: alignment.startsWith('top') ? 0 : alignment.startsWith('bottom') ? 1 : 0.5,
  };
}

export function tileForm(
  map: TiledMap,
  object: TiledObjectFields,
  placed: TiledTile,
  tile: KnownTile,
): Form {
  const size = { width: object.width || tile.width, height: object.height || tile.height };
  const anchor = anchorOf(map, placed.tileset.objectAlignment);
  const pose = tilePose(map, placed, tile, size);
  const corner = { x: -anchor.x * size.width, y: (1 - anchor.y) * size.height };
  return { pose: { ...pose, ...plus(pose, corner) }, tile, size: tile, pieces: [] };
}

/**
 * An export folds a view's size and flips into its object's. They are taken out of the scale again,
 * which would otherwise stretch and turn the actor's collider too.
 */
export function withOwnSize(form: Form, { properties }: TiledObject): Form {
  const { tile, pose } = form;
  if (!tile) return form;
  const stated = (...keys: string[]): unknown[] =>
    keys.flatMap((key) =>
      ['Sprite', 'Mesh', 'Shape'].map((view) => properties.get(`${view}.${key}`)?.value),
    );
  const isLength = (value: unknown): value is number => typeof value === 'number' && value > 0;
  const width = stated('width', 'sizeX').find(isLength) ?? tile.width;
  const height = stated('height', 'sizeY').find(isLength) ?? tile.height;
  const [flipX, flipY] = [stated('flipX').includes(true), stated('flipY').includes(true)];
  const scaleX = (pose.scaleX * tile.width) / (flipX ? -width : width);
  const scaleY = (pose.scaleY * tile.height) / (flipY ? -height : height);
  const sprite = {
    ...(width !== tile.width && { width }),
    ...(height !== tile.height && { height }),
    ...(flipX && { flipX }),
    ...(flipY && { flipY }),
  };
  return { ...form, pose: { ...pose, scaleX, scaleY }, size: { width, height }, sprite };
}

export const upright = (point: Point): Pose => ({ ...point, rotation: 0, scaleX: 1, scaleY: 1 });

export function textForm(box: Size, text: TiledText): Form {
  const { centre, size } = textPlace(box, text);
  return { pose: upright(centre), size, pieces: [] };
}
