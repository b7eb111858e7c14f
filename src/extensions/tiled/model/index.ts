// The entry `scene-elements/tiled/core`. It needs no DOM.
export { exportMap, type ExportedMap, type ExportMapOptions } from '../export/export-map.js';
export type { ExportNote } from '../export/messages.js';
export type { PictureCodec } from '../export/pictures.js';
export {
  importMap,
  mapScenes,
  type ImportedMap,
  type ImportMapOptions,
  type MapScene,
} from '../import/import-map.js';
export {
  loadMap,
  type LoadedMap,
  type LoadMapOptions,
  type WantedFile,
} from '../import/load-map.js';
export type { ImportNote } from '../import/messages.js';
