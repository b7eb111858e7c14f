import type { Point } from '../../../core/index.js';
import type { TiledObject } from './objects.js';
import type { Classed } from './properties.js';

export interface TiledImage {
  /** From the map's folder. Empty for an image that is embedded. */
  readonly path: string;
  /** The file of an embedded image. */
  readonly bytes: Uint8Array | undefined;
  /** As the file states them. Old files do not, and the image may have changed since. */
  readonly width: number | undefined;
  readonly height: number | undefined;
  /** The `#rrggbb` that is to be transparent. */
  readonly colorKey: string | undefined;
}

/** What a tileset says about one of its tiles. */
export interface TiledTileInfo extends Classed {
  readonly id: number;
  readonly probability: number;
  /** In a collection of images. */
  readonly image: TiledImage | undefined;
  /** The part of that image, where it is not the whole. */
  readonly crop: (Point & { readonly width: number; readonly height: number }) | undefined;
  /** Empty for a still tile. Durations are in milliseconds. */
  readonly frames: readonly { readonly id: number; readonly duration: number }[];
  /** Collision shapes, measured from the tile's top left. */
  readonly objects: readonly TiledObject[];
}

export interface TiledWangColor extends Classed {
  readonly name: string;
  readonly color: string;
  readonly probability: number;
}

/** The terrains and the two lists of colours of files before Tiled 1.5 are given in this form too. */
export interface TiledWangSet extends Classed {
  readonly name: string;
  readonly type: 'corner' | 'edge' | 'mixed';
  readonly colors: readonly TiledWangColor[];
  /** By tile id: eight numbers clockwise from the top edge, each 0 or a colour counted from 1. */
  readonly tiles: ReadonlyMap<number, readonly number[]>;
}

export const ALIGNMENTS = [
  'unspecified',
  'topleft',
  'top',
  'topright',
  'left',
  'center',
  'right',
  'bottomleft',
  'bottom',
  'bottomright',
] as const;

export type TiledAlignment = (typeof ALIGNMENTS)[number];

/** A map and its templates hold the same one for the same file. */
export interface TiledTileset extends Classed {
  /** Undefined for one that is embedded. */
  readonly path: string | undefined;
  /** Its file was not found. It is then named after the file, and has no size and no tiles. */
  readonly isMissing: boolean;
  readonly name: string;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly margin: number;
  readonly spacing: number;
  /** As the file states them. In old files they follow from the image alone. */
  readonly columns: number | undefined;
  readonly tileCount: number | undefined;
  /** Undefined for a collection of images. */
  readonly image: TiledImage | undefined;
  readonly offset: Point;
  readonly objectAlignment: TiledAlignment;
  /** With `grid`, tiles of layers are drawn at the size of the map's cells. */
  readonly renderSize: 'tile' | 'grid';
  readonly fillMode: 'stretch' | 'preserve-aspect-fit';
  /** The grid that its collision shapes are drawn on. */
  readonly grid: {
    readonly orientation: 'orthogonal' | 'isometric';
    readonly width: number;
    readonly height: number;
  };
  /** By id. A sheet lists only the tiles that it says something about. */
  readonly tiles: ReadonlyMap<number, TiledTileInfo>;
  readonly wangSets: readonly TiledWangSet[];
}

/** A tile as it is placed. */
export interface TiledTile {
  readonly tileset: TiledTileset;
  readonly id: number;
  /** The top three bits of a gid, which is a `Flip`. On a hexagonal map, 1 turns by 60°. */
  readonly flip: number;
  /** The fourth bit, which only hexagonal maps use. */
  readonly isTurned120: boolean;
}

/** A tileset with the gid of its first tile in one map. */
export interface NumberedTileset {
  readonly firstGid: number;
  readonly tileset: TiledTileset;
}

export const ID_BITS = 0x0fffffff;
const TURN_120_BIT = 0x10000000;
export const FLIP_SHIFT = 29;

/** Undefined for an empty cell. `tilesets` are in the order of their first gids. */
export function tileOfGid(
  tilesets: readonly NumberedTileset[],
  gid: number,
): TiledTile | undefined {
  const number = gid & ID_BITS;
  const found = tilesets.findLast(({ firstGid }) => firstGid <= number);
  return (
    found && {
      tileset: found.tileset,
      id: number - found.firstGid,
      flip: gid >>> FLIP_SHIFT,
      isTurned120: (gid & TURN_120_BIT) !== 0,
    }
  );
}
