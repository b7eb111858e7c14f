export type {
  MissingFile,
  ReadMapOptions,
  TiledChunk,
  TiledGroupLayer,
  TiledImageLayer,
  TiledLayer,
  TiledMap,
  TiledObjectLayer,
  TiledTileLayer,
} from './map.js';
export type {
  TiledObject,
  TiledObjectFields,
  TiledShape,
  TiledTemplate,
  TiledText,
} from './objects.js';
export type { Classed, TiledProperties, TiledProperty } from './properties.js';
export { readMap } from './read-map.js';
export { tileOfGid } from './tilesets.js';
export type {
  NumberedTileset,
  TiledAlignment,
  TiledImage,
  TiledTile,
  TiledTileInfo,
  TiledTileset,
  TiledWangColor,
  TiledWangSet,
} from './tilesets.js';
