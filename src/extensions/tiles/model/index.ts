// The entry `scene-elements/tiles/core`. It needs no DOM.
import type { Extension } from '../../../core/index.js';
import { layerCheck } from './check.js';
import { modelStrings } from './messages.js';
import { layerUpkeep } from './upkeep.js';

/** Keeps layers right through every edit, and lists what is wrong with them. `tiles` includes it. */
export const tilesModel: Extension = {
  upkeep: [layerUpkeep],
  checks: [layerCheck],
  strings: modelStrings,
};

export { rebuildColliders, setPassable, setSolid, solidAreas } from './colliders.js';
export { cutTile, tileSource, type Pixels, type TileSource } from './cut.js';
export {
  addTerrain,
  addTileset,
  markTile,
  removeTerrain,
  removeTileset,
  renameTerrain,
  updateTileset,
  type NewTerrain,
  type NewTileset,
  type TilesetOptions,
} from './edit-tilesets.js';
export { combineFlips, FLIP_DIAGONAL, FLIP_X, FLIP_Y, TURN, type Flip } from './flip.js';
export { isTileLayer, type LayerSettings } from './layer-settings.js';
export { TileLayer, type Area, type Cell, type CellEdit, type Tile } from './layer.js';
export {
  addLayer,
  drawingOrder,
  layersOf,
  renameLayer,
  reorderLayer,
  type NewLayer,
} from './layers.js';
export { cellsOfArea, cellsOfLine, floodCells } from './shapes.js';
export { layoutMarks, TERRAIN_LAYOUTS, type TerrainLayout } from './terrain-layouts.js';
export { eraseEdits, terrainEdits, type TerrainRef } from './terrain.js';
export {
  tileOfTemplate,
  tileTemplateId,
  usedTiles,
  useTile,
  type TileRef,
} from './tile-templates.js';
export {
  sheetGrid,
  tileKey,
  tilesetOf,
  tilesetsOf,
  type Ground,
  type Marks,
  type Slicing,
  type Terrain,
  type TileInfo,
  type Tileset,
} from './tileset.js';
