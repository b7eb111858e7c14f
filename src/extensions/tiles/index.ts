// The entry `scene-elements/tiles`.
import { Grid2x2 } from 'lucide';
import { Actions, type Editor, type Extension } from '../../classes.js';
import { TileFiles } from './files/tile-files.js';
import { isTileLayer, tilesModel } from './model/index.js';
import { PANEL_TAG } from './panel/controls.js';
import { layerActions } from './panel/layer-list.js';
import { paletteActions } from './panel/palette-actions.js';
import { TilePanel } from './panel/tile-panel.js';
import { tileStrings } from './strings.js';
import { paintActions, paintHints } from './tool/paint-actions.js';
import { TilePainter } from './tool/painter.js';
import { isPainting, tileTool } from './tool/tile-tool.js';

/** The panel comes with the tool, in front of those that share its dock. */
function showPanelWithTool(editor: Editor): () => void {
  return editor.subscribe((event) => {
    if (event.type !== 'view' || !event.keys.includes('tool') || !isPainting(editor)) return;
    // The layout must hear of the tool first.
    queueMicrotask(() => editor.service(Actions).run('panel.tiles'));
  });
}

/** Tilesets, tile layers and terrains, with the tool and the panel that paint them. */
export const tiles: Extension = {
  ...tilesModel,
  strings: { ...tilesModel.strings, ...tileStrings },
  tools: [tileTool],
  actions: [...paintActions, ...paletteActions, ...layerActions],
  hints: paintHints,
  groups: [{ id: 'tile-layer', label: 'tiles.layer', icon: Grid2x2, matches: isTileLayer }],
  panels: [
    { id: 'tiles', label: 'tiles.title', dock: 'end', element: PANEL_TAG, when: isPainting },
  ],

  setup(editor) {
    if (!customElements.get(PANEL_TAG)) customElements.define(PANEL_TAG, TilePanel);
    // It follows the selection from now on.
    editor.service(TilePainter);
    const stops = [editor.service(TileFiles).start(), showPanelWithTool(editor)];
    return () => stops.forEach((stop) => stop());
  },
};

export { TilePanel } from './panel/tile-panel.js';
export type { Brush, Stamp } from './tool/brush.js';
export { TilePainter, type PaintMode, type PaintState } from './tool/painter.js';
