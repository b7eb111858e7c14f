import { html, svg } from 'lit';
import type { Point } from '../../../classes.js';
import type { Picture } from '../files/pictures.js';
import { sheetGrid, type Slicing } from '../model/index.js';
import { cornerInSheet } from '../model/tileset.js';
import { pictureCanvas } from './controls.js';

export const boxPath = (x: number, y: number, width: number, height: number): string =>
  `M${x} ${y}h${width}v${height}h${-width}z`;

export function tilePath(slicing: Slicing, place: Point): string {
  const { x, y } = cornerInSheet(slicing, place);
  return boxPath(x, y, slicing.tileWidth, slicing.tileHeight);
}

/** A strip for each column and row, which is far less to draw than a box for each tile. */
function gridPath(slicing: Slicing, picture: Picture): string {
  const { tileWidth, tileHeight, margin, spacing } = slicing;
  const { columns, rows } = sheetGrid(slicing, picture);
  if (!columns || !rows) return '';
  const end = cornerInSheet(slicing, { x: columns, y: rows });
  const [width, height] = [end.x - spacing - margin, end.y - spacing - margin];
  const at = (i: number): Point => cornerInSheet(slicing, { x: i, y: i });
  return [
    ...Array.from({ length: columns }, (_, i) => boxPath(at(i).x, margin, tileWidth, height)),
    ...Array.from({ length: rows }, (_, i) => boxPath(margin, at(i).y, width, tileHeight)),
  ].join('');
}

/** A sheet with the lines that it is cut along. `marks` is SVG in the sheet's pixels. */
export function sheetView(picture: Picture, slicing: Slicing, marks?: unknown): unknown {
  return html`${pictureCanvas(picture)}
    <svg viewBox="0 0 ${picture.width} ${picture.height}" aria-hidden="true">
      ${svg`<path class="grid" d=${gridPath(slicing, picture)} />`}${marks}
    </svg>`;
}
