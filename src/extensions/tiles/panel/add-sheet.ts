import type { ActionContext, Editor, Panel } from '../../../classes.js';
import { decode, isClear, Pictures, type Picture } from '../files/pictures.js';
import { freeFolder } from '../model/edit-tilesets.js';
import {
  addTileset,
  cutTile,
  sheetGrid,
  tileKey,
  updateTileset,
  useTile,
  type Slicing,
  type TileInfo,
  type Tileset,
} from '../model/index.js';
import { cornerInSheet } from '../model/tileset.js';
import { stampOf } from '../tool/brush.js';
import { TilePainter } from '../tool/painter.js';
import { askSlicing, guessSlicing } from './slice-dialog.js';

const IMAGE = /\.(png|jpe?g|webp|gif|bmp|avif)$/i;

/** A file from this computer, or the path of one of the project's. */
type Sheet = File | string;

export function isBlankTile(picture: Picture, slicing: Slicing, x: number, y: number): boolean {
  const frames = [{ image: '', ...cornerInSheet(slicing, { x, y }) }];
  const { tileWidth: width, tileHeight: height } = slicing;
  return isClear(cutTile({ path: '', width, height, frames, colorKey: undefined }, () => picture));
}

/** For each row that has any, its frames up to the last that is not blank. */
function stripsOf(picture: Picture, slicing: Slicing): Record<string, TileInfo> {
  const { columns, rows } = sheetGrid(slicing, picture);
  const strips: Record<string, TileInfo> = {};
  for (let row = 0; row < rows; row++) {
    let length = columns;
    while (length && isBlankTile(picture, slicing, length - 1, row)) length--;
    const frames = Array.from({ length }, (_, column) => tileKey(column, row));
    if (length) strips[tileKey(0, row)] = { frames };
  }
  return strips;
}

function chooseFile(): Promise<File | undefined> {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept: 'image/*' });
  input.click();
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(input.files![0]);
  });
}

/** Offers the project's images, if it has any besides tiles' own files. */
export async function chooseSheet(
  panel: Panel,
  anchor: ActionContext['anchor'],
): Promise<Sheet | undefined> {
  const listed = await panel.editor.assets.list();
  const paths = listed.filter(
    (path) => IMAGE.test(path) && !/^tiles\/[^/]+\/\d+-\d+\.png$/.test(path),
  );
  if (!paths.length) return chooseFile();
  const choices = [
    ...paths.toSorted().map((path) => ({ value: path, label: path })),
    { value: '', label: panel.t('tiles.upload') },
  ];
  const path = await panel.pick(anchor, { label: panel.t('tiles.addSheet'), choices });
  return path === '' ? chooseFile() : path;
}

async function readSheet(editor: Editor, sheet: Sheet): Promise<Picture> {
  if (typeof sheet !== 'string') return decode(sheet, sheet.name);
  return decode(await editor.assets.read(sheet), sheet);
}

/** Its path, once it is among the project's files and ready to cut. */
async function storeSheet(editor: Editor, sheet: Sheet): Promise<string> {
  const path = typeof sheet === 'string' ? sheet : await editor.assets.upload(sheet);
  await editor.service(Pictures).load(path);
  return path;
}

/** Asks how to slice a sheet, and leaves the user ready to paint with it. */
export async function addSheet(panel: Panel, sheet: Sheet): Promise<void> {
  const { editor } = panel;
  const { project } = editor;
  const painter = editor.service(TilePainter);
  const picture = await readSheet(editor, sheet);
  const name = (typeof sheet === 'string' ? sheet : sheet.name).replace(/^.*\/|\.\w+$/g, '');
  const answer = await askSlicing(panel, picture, guessSlicing(name, picture), true);
  if (!answer) return;
  const image = await storeSheet(editor, sheet);
  const folder = freeFolder(project, answer.name, await editor.assets.list());
  if (editor.project !== project) return;

  const tiles = answer.strips ? stripsOf(picture, answer) : undefined;
  const tileset = editor.transact('add tileset', () => {
    const id = addTileset(editor, { ...answer, image, folder, tiles });
    // Characters are placed like any template, so theirs are made at once.
    for (const tile of Object.keys(tiles ?? {})) useTile(editor, { tileset: id, tile });
    return id;
  });
  const tile = { tileset, tile: Object.keys(tiles ?? {})[0] ?? tileKey(0, 0) };
  painter.choose(stampOf([{ x: 0, y: 0, tile }]));
}

/** Asks again how to slice a tileset's sheet, or another in its place. */
export async function sliceAgain(panel: Panel, tileset: Tileset, sheet: Sheet): Promise<void> {
  const { editor } = panel;
  const { id, name, tileWidth, tileHeight, margin, spacing, strips } = tileset;
  const picture = await readSheet(editor, sheet);
  const start = { name, tileWidth, tileHeight, margin, spacing, strips };
  const answer = await askSlicing(panel, picture, start, false);
  if (!answer) return;
  const image = await storeSheet(editor, sheet);
  updateTileset(editor, id, {
    ...answer,
    image,
    ...(strips && { tiles: stripsOf(picture, answer) }),
  });
}
