import type { Point } from '../../../core/index.js';
import type { Classed } from './properties.js';
import type { TiledTile } from './tilesets.js';

export interface TiledText {
  readonly text: string;
  readonly fontFamily: string;
  readonly pixelSize: number;
  readonly color: string;
  readonly wrap: boolean;
  readonly bold: boolean;
  readonly italic: boolean;
  readonly underline: boolean;
  readonly strikeout: boolean;
  readonly horizontalAlign: 'left' | 'center' | 'right' | 'justify';
  readonly verticalAlign: 'top' | 'center' | 'bottom';
}

export type TiledShape =
  | { readonly kind: 'rectangle' | 'ellipse' | 'capsule' | 'point' }
  /** The points are measured from the object's position. */
  | { readonly kind: 'polygon' | 'polyline'; readonly points: readonly Point[] }
  | ({ readonly kind: 'text' } & TiledText)
  /** Not a gid, because a template numbers its tiles apart from the map. */
  | ({ readonly kind: 'tile' } & TiledTile);

/** What an object can take from a template. */
export interface TiledObjectFields extends Classed {
  readonly name: string;
  /** A tile object whose file gives no size has 0, which means the tile's own. */
  readonly width: number;
  readonly height: number;
  /** Degrees clockwise, about the object's position. */
  readonly rotation: number;
  readonly opacity: number;
  readonly visible: boolean;
  readonly shape: TiledShape;
}

/** An object template. All its instances in a map hold the same one. */
export interface TiledTemplate {
  readonly path: string;
  /** Undefined when the file is missing. */
  readonly object: TiledObjectFields | undefined;
}

/** An object as Tiled shows it: with its template's fields and properties under its own. */
export interface TiledObject extends TiledObjectFields {
  /** 0 in files from before objects had ids. */
  readonly id: number;
  readonly x: number;
  readonly y: number;
  readonly template: TiledTemplate | undefined;
  /** Only what the object itself states. For an instance, these are its overrides. */
  readonly own: Partial<TiledObjectFields> & Pick<Classed, 'properties'>;
}
