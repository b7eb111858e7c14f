import { Editor } from '../../../src/core/index.js';
import {
  addLayer,
  addTerrain,
  addTileset,
  layoutMarks,
  TERRAIN_LAYOUTS,
  tilesModel,
  type TileLayer,
} from '../../../src/extensions/tiles/model/index.js';

export function editorWithTiles(project?) {
  const editor = new Editor(project);
  editor.use(tilesModel);
  return editor;
}

/** A project with one tileset of 16 pixels and one layer. */
export function level(options = {}) {
  const editor = editorWithTiles();
  const [sceneId] = editor.project.sceneIds;
  const sheet = { name: 'Ground', image: 'ground.png', tileWidth: 16, tileHeight: 16 };
  const tileset = addTileset(editor, { ...sheet, ...options });
  const layer = addLayer(editor, { sceneId, cellWidth: 16, cellHeight: 16 });
  const tile = (key = '0,0', flip = 0) => ({ tileset, tile: key, flip });
  const terrain = (layoutId: string) => {
    const marks = layoutMarks(TERRAIN_LAYOUTS.find(({ id }) => id === layoutId)!);
    return { tileset, terrain: addTerrain(editor, tileset, { name: layoutId, marks }) };
  };
  return { editor, sceneId, tileset, layer, tile, terrain };
}

/** The cells marked # in some rows of text. */
export function drawn(...rows: string[]) {
  return rows.flatMap((row, y) => [...row].flatMap((mark, x) => (mark === '#' ? { x, y } : [])));
}

/** Each cell as `x y key flip`, sorted. */
export function contents(layer: TileLayer) {
  return Array.from(
    layer.cells(),
    (it) => `${it.x} ${it.y} ${it.tile ?? it.template} ${it.flip}`,
  ).sort();
}
