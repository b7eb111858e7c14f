// Strokes on one solid tile layer, with all panels on the page.
import { Editor, serializeProject } from 'scene-elements/core';
import * as tiles from 'scene-elements/tiles/core';
import { frame, medianFrame } from './clock.js';
import { editor, library, open, viewport } from './ours.js';

const ROUNDS = 25;
const CELL = 16;
const CAMERA = { x: 16 * CELL, y: 10 * CELL, zoom: 2.5 };
const [tileset, terrain] = ['cave', 'rock'];
const painter = editor.service(
  class {
    static serviceKey = 'scene-elements/TilePainter';
  },
);

function point(type, x, y, button = 0) {
  const { left, top, width, height } = viewport.getBoundingClientRect();
  const event = new PointerEvent(type, {
    clientX: left + width / 2 + ((x + 0.5) * CELL - CAMERA.x) * CAMERA.zoom,
    clientY: top + height / 2 + ((y + 0.5) * CELL - CAMERA.y) * CAMERA.zoom,
    button,
    isPrimary: true,
    pointerType: 'mouse',
    bubbles: true,
  });
  viewport.shadowRoot.querySelector('.konvajs-content').parentElement.dispatchEvent(event);
}

/** Each frame goes `step` cells further along a row, and then along the rows below. */
async function stroke(name, row, { step = 1, button = 0 } = {}) {
  const { revision } = editor;
  const cellAt = (round) => [(round * step) % 30, row + Math.floor((round * step) / 30) * step];
  point('pointerdown', ...cellAt(0), button);
  await frame();
  const time = await medianFrame(ROUNDS, (round) => point('pointermove', ...cellAt(round + 1)));
  point('pointerup', ...cellAt(ROUNDS), button);
  if (editor.revision === revision) throw new Error(`The benchmark did not paint for ${name}`);
  await viewport.drawComplete;
  return time;
}

function stamp(side) {
  const cells = tiles.cellsOfArea({ x: 0, y: 0, width: side, height: side });
  const tile = { tileset, tile: side > 1 ? '8,0' : '9,0' };
  painter.choose({ width: side, height: side, tiles: cells.map((cell) => ({ ...cell, tile })) });
}

export async function tileOpen(size) {
  const maker = new Editor();
  maker.use(tiles.tilesModel);
  const image = 'demo/tiles/assets/cave.png';
  tiles.addTileset(maker, { id: tileset, name: 'Cave', image, tileWidth: CELL, tileHeight: CELL });
  const marks = tiles.layoutMarks(tiles.TERRAIN_LAYOUTS.find(({ id }) => id === 'blob-47'));
  tiles.addTerrain(maker, tileset, { id: terrain, name: 'Rock', marks });
  const layer = tiles.addLayer(maker, { sceneId: maker.scope, cellWidth: CELL, cellHeight: CELL });
  tiles.setSolid(layer, true);
  const width = Math.round(Math.sqrt(size));
  const tile = { tileset, tile: '7,0' };
  const edits = Array.from({ length: size }, (_, i) => ({
    x: i % width,
    y: Math.floor(i / width),
    tile,
  }));
  layer.set(edits);

  viewport.parentElement.append(document.createElement('tile-panel'));
  viewport.parentElement.lastElementChild.style =
    'position: fixed; inset: 0 0 0 auto; width: 280px';
  // The tiles' files are not on the server, so they stay in the page.
  await open(serializeProject(maker.project), CAMERA);
  editor.view.set({ tool: 'tiles' });
  await editor.assets.refresh();
  await editor.service(library.Problems).settled();
  await viewport.drawComplete;
}

export function tileBrush() {
  stamp(1);
  return stroke('tileBrush', 2);
}

export function tileStamp() {
  stamp(6);
  return stroke('tileStamp', 2, { step: 6 });
}

export function tileTerrain() {
  painter.choose({ tileset, terrain });
  return stroke('tileTerrain', 8);
}

export const tileErase = () => stroke('tileErase', 8, { button: 2 });
