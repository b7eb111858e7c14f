import type { Point } from '../../../core/index.js';
import type { TiledObject } from './objects.js';
import type { PaceOptions } from './pace.js';
import type { Classed } from './properties.js';
import type { NumberedTileset, TiledImage } from './tilesets.js';

/** None of these includes what the layer's groups add. */
interface LayerFields extends Classed {
  /** 0 in files from before layers had ids. */
  readonly id: number;
  readonly name: string;
  readonly visible: boolean;
  readonly locked: boolean;
  readonly opacity: number;
  readonly tint: string | undefined;
  /** In pixels. */
  readonly offset: Point;
  readonly parallax: Point;
  /** `normal`, or a blend mode such as `multiply`. */
  readonly blendMode: string;
}

/** A rectangle of cells. */
export interface TiledChunk {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** Row by row, with their flip bits, for `tileOfGid`. 0 is an empty cell. */
  readonly gids: Uint32Array;
}

export interface TiledTileLayer extends LayerFields {
  readonly kind: 'tiles';
  /** A layer of a finite map is one chunk. */
  readonly chunks: readonly TiledChunk[];
}

export interface TiledObjectLayer extends LayerFields {
  readonly kind: 'objects';
  readonly color: string | undefined;
  /** `topdown` draws by `y`, and `index` in the order of the list. */
  readonly drawOrder: 'topdown' | 'index';
  readonly objects: readonly TiledObject[];
}

export interface TiledImageLayer extends LayerFields {
  readonly kind: 'image';
  readonly image: TiledImage | undefined;
  readonly repeatX: boolean;
  readonly repeatY: boolean;
}

export interface TiledGroupLayer extends LayerFields {
  readonly kind: 'group';
  readonly layers: readonly TiledLayer[];
}

export type TiledLayer = TiledTileLayer | TiledObjectLayer | TiledImageLayer | TiledGroupLayer;

/** A file that the map names and that could not be found. */
export interface MissingFile {
  readonly kind: 'tileset' | 'template';
  readonly path: string;
}

/**
 * A map of any version of Tiled, from TMX or JSON, with every default filled in.
 *
 * Colours are `#rrggbb` or `#rrggbbaa`, as in CSS. Paths use `/`, and lead from the map's folder
 * whichever file stated them, so they may start with `../`. An absolute path stays absolute.
 */
export interface TiledMap extends Classed {
  readonly orientation: 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal';
  readonly renderOrder: 'right-down' | 'right-up' | 'left-down' | 'left-up';
  /** In cells. They do not bound an infinite map. */
  readonly width: number;
  readonly height: number;
  readonly infinite: boolean;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly hexSideLength: number;
  readonly staggerAxis: 'x' | 'y';
  readonly staggerIndex: 'odd' | 'even';
  readonly parallaxOrigin: Point;
  readonly backgroundColor: string | undefined;
  /** In the order of their first gids. A tileset that only templates use is not among them. */
  readonly tilesets: readonly NumberedTileset[];
  /** From back to front. */
  readonly layers: readonly TiledLayer[];
  readonly missing: readonly MissingFile[];
}

export interface ReadMapOptions extends PaceOptions {
  /** Reads a tileset or a template by its path from the map's folder. Undefined means that it is missing. */
  readonly readFile?: (path: string) => Promise<Uint8Array | undefined>;
}
