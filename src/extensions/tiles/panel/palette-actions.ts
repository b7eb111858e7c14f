import { render } from 'lit';
import { ImagePlus, Pencil, Plus } from 'lucide';
import type { Action, ActionContext } from '../../../classes.js';
import { Pictures } from '../files/pictures.js';
import {
  addTerrain,
  layoutMarks,
  removeTerrain,
  removeTileset,
  renameTerrain,
  setPassable,
  sheetGrid,
  TERRAIN_LAYOUTS,
  tileTemplateId,
  useTile,
  type TerrainLayout,
  type TerrainRef,
  type Tile,
} from '../model/index.js';
import { isPassable } from '../model/tile-shape.js';
import { isStamp } from '../tool/brush.js';
import { painterOf, tileAction } from '../tool/paint-actions.js';
import { addSheet, chooseSheet, sliceAgain } from './add-sheet.js';
import { askFields, field, PANEL_TAG, panelOf } from './controls.js';
import { placesIn } from './sheet-palette.js';

const within = [PANEL_TAG];
const COLORS = ['#ff8a3d', '#3dc8ff', '#e05cff', '#7ddf3d', '#ffe03d'];

const hasSheet = (context: ActionContext): boolean => !!painterOf(context).tileset?.image;

function chosenTiles(context: ActionContext): Tile[] {
  const { brush } = painterOf(context);
  return isStamp(brush) ? brush.tiles.map(({ tile }) => tile) : [];
}

/** The brush, if it is a terrain of the tileset in the palette. */
function chosenTerrain(context: ActionContext): TerrainRef | undefined {
  const { brush, tileset } = painterOf(context);
  return !isStamp(brush) && brush?.tileset === tileset?.id ? brush : undefined;
}

const arePassable = (context: ActionContext): boolean =>
  chosenTiles(context).every((tile) =>
    isPassable(context.editor.project, 'template' in tile ? tile.template : tileTemplateId(tile)),
  );

/** A standard set starts at the top left of the chosen tiles. The largest that fits is offered first. */
async function newTerrain(context: ActionContext): Promise<void> {
  const { editor, anchor } = context;
  const [panel, painter] = [panelOf(context), painterOf(context)];
  const tileset = painter.tileset!;
  const picture = await editor.service(Pictures).load(tileset.image!);
  const { columns, rows } = picture ? sheetGrid(tileset, picture) : { columns: 0, rows: 0 };
  const places = placesIn(painter.brush, tileset);
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const at = places.length ? { x: Math.min(...xs), y: Math.min(...ys) } : { x: 0, y: 0 };
  const rank = ({ rows: { length, 0: first } }: TerrainLayout): number =>
    first!.length === Math.max(...xs) - at.x + 1 && length === Math.max(...ys) - at.y + 1
      ? 1000
      : length * first!.length;
  const layouts = TERRAIN_LAYOUTS.filter(
    (layout) => at.x + layout.rows[0]!.length <= columns && at.y + layout.rows.length <= rows,
  ).sort((a, b) => rank(b) - rank(a));
  const layout = await panel.pick<TerrainLayout | null>(anchor, {
    label: panel.t('tiles.newTerrain'),
    choices: [
      ...layouts.map((value) => ({
        value,
        label: panel.t(`tiles.layout.${value.id}`),
        detail: `${value.rows[0]!.length} × ${value.rows.length}`,
      })),
      { value: null, label: panel.t('tiles.byHand') },
    ],
  });
  if (layout === undefined) return;
  const count = tileset.terrains.size;
  const name = panel.t('tiles.terrainName', { number: count + 1 });
  const grounds = [{ name, color: COLORS[count % COLORS.length]! }];
  const terrain = addTerrain(editor, tileset.id, {
    name,
    grounds,
    marks: layout ? layoutMarks(layout, at) : [],
  });
  painter.choose({ tileset: tileset.id, terrain });
  painter.set({ marking: !layout });
}

async function askTerrainName(context: ActionContext): Promise<void> {
  const panel = panelOf(context);
  const { tileset, terrain } = chosenTerrain(context)!;
  let { name } = painterOf(context).tileset!.terrains.get(terrain)!;
  const body = document.createElement('div');
  render(
    field(panel.t('tiles.name'), name, (text) => (name = text)),
    body,
  );
  if (await askFields(panel, panel.t('tiles.terrain'), body, panel.t('tiles.apply'))) {
    renameTerrain(context.editor, tileset, terrain, name);
  }
}

export const paletteActions: readonly Action[] = [
  tileAction('addSheet', {
    icon: ImagePlus,
    places: ['tileset-bar'],
    within,
    async run(context) {
      const sheet = await chooseSheet(panelOf(context), context.anchor);
      if (sheet) await addSheet(panelOf(context), sheet);
    },
  }),
  tileAction('openTemplate', {
    places: ['tile-menu', 'tileset-menu'],
    enabled: (context) => chosenTiles(context).length === 1,
    run(context) {
      const { editor } = context;
      const tile = chosenTiles(context)[0]!;
      editor.openTemplate('template' in tile ? tile.template : useTile(editor, tile));
      editor.view.set({ tool: 'pointer' });
    },
  }),
  tileAction('passable', {
    places: ['tile-menu', 'tileset-menu'],
    enabled: (context) => chosenTiles(context).length > 0,
    checked: (context) => chosenTiles(context).length > 0 && arePassable(context),
    run(context) {
      const { editor } = context;
      const isOn = !arePassable(context);
      editor.transact('set passable', () => {
        for (const tile of chosenTiles(context)) setPassable(editor, tile, isOn);
      });
    },
  }),
  tileAction('markTerrain', {
    icon: Pencil,
    places: ['terrain-bar'],
    when: (context) => !!chosenTerrain(context),
    checked: (context) => painterOf(context).state.marking,
    run: (context) => painterOf(context).set({ marking: !painterOf(context).state.marking }),
  }),
  tileAction('newTerrain', {
    icon: Plus,
    places: ['terrain-bar', 'tile-menu'],
    within,
    when: hasSheet,
    run: newTerrain,
  }),
  tileAction('renameTerrain', {
    places: ['tile-menu', 'tileset-menu'],
    within,
    when: (context) => !!chosenTerrain(context),
    run: askTerrainName,
  }),
  tileAction('removeTerrain', {
    places: ['tile-menu', 'tileset-menu'],
    when: (context) => !!chosenTerrain(context),
    run(context) {
      const { tileset, terrain } = chosenTerrain(context)!;
      removeTerrain(context.editor, tileset, terrain);
      painterOf(context).set({ marking: false });
    },
  }),
  tileAction('editSheet', {
    places: ['tileset-menu'],
    within,
    when: hasSheet,
    run(context) {
      const tileset = painterOf(context).tileset!;
      return sliceAgain(panelOf(context), tileset, tileset.image!);
    },
  }),
  tileAction('replaceSheet', {
    places: ['tileset-menu'],
    within,
    when: hasSheet,
    async run(context) {
      const tileset = painterOf(context).tileset!;
      const sheet = await chooseSheet(panelOf(context), context.anchor);
      if (sheet) await sliceAgain(panelOf(context), tileset, sheet);
    },
  }),
  tileAction('removeSheet', {
    places: ['tileset-menu'],
    danger: true,
    when: (context) => !!painterOf(context).tileset,
    run: (context) => removeTileset(context.editor, painterOf(context).tileset!.id),
  }),
];
