import { html, nothing, svg } from 'lit';
import type { Panel, Point } from '../../../classes.js';
import type { Picture } from '../files/pictures.js';
import { cellsOfArea, sheetGrid, tileKey, type Tileset } from '../model/index.js';
import { areaBetween } from '../model/shapes.js';
import { placeOfKey } from '../model/tileset.js';
import { isStamp, stampOf, type Brush } from '../tool/brush.js';
import { TilePainter } from '../tool/painter.js';
import { isBlankTile } from './add-sheet.js';
import { dragMarks, terrainMarks, type PaletteDrag, type Spot } from './marking.js';
import { sheetView, tilePath } from './sheet-view.js';

const ARROWS = new Map([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);
/** A wide sheet scrolls, so that its tiles stay at least this many CSS pixels wide. */
const MIN_TILE = 16;
const MAX_TILE = 56;
const ZOOM_STEP = 1.25;

const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

/** The columns and rows in the sheet of a stamp's tiles. */
export function placesIn(brush: Brush | undefined, tileset: Tileset): Point[] {
  return (isStamp(brush) ? brush.tiles : []).flatMap(({ tile }) =>
    'tileset' in tile && tile.tileset === tileset.id ? (placeOfKey(tile.tile) ?? []) : [],
  );
}

/** A tileset in its sheet's layout, where tiles are chosen and terrains marked. */
export class SheetPalette {
  readonly #panel: Panel;
  #zoom = 1;
  #drag: PaletteDrag | undefined;
  /** The corners of what was last chosen, which the arrow keys move. */
  #from: Point = { x: 0, y: 0 };
  #to = this.#from;

  constructor(panel: Panel) {
    this.#panel = panel;
  }

  get #painter(): TilePainter {
    return this.#panel.editor.service(TilePainter);
  }

  zoomBy(steps: number): void {
    this.#zoom = clamp(this.#zoom * ZOOM_STEP ** steps, 0.25, 8);
    this.#panel.requestUpdate();
  }

  render(tileset: Tileset, picture: Picture): unknown {
    const panel = this.#panel;
    const { brush, state } = this.#painter;
    const isOwnTerrain = brush && !isStamp(brush) && brush.tileset === tileset.id;
    const terrain = isOwnTerrain ? tileset.terrains.get(brush.terrain) : undefined;
    const chosen = terrain
      ? [...terrain.marks.keys()].flatMap((key) => placeOfKey(key) ?? [])
      : placesIn(brush, tileset);
    const marks =
      terrain && state.marking
        ? terrainMarks(tileset, terrain)
        : svg`<path class=${terrain ? 'chosen terrain' : 'chosen'} d=${chosen.map((place) => tilePath(tileset, place)).join('')} />`;
    const across = picture.width / tileset.tileWidth;
    const width = `calc(${this.#zoom} * clamp(${across * MIN_TILE}px, 100%, ${across * MAX_TILE}px))`;
    const end = (how: 'commit' | 'cancel'): void => {
      this.#drag?.end(how);
      this.#drag = undefined;
    };
    return html`<div
        class="sheet"
        part="sheet"
        role="application"
        tabindex="0"
        aria-label=${panel.t('tiles.palette')}
        aria-description=${panel.t('tiles.paletteHelp')}
        .style=${`width:${width}`}
        @pointerdown=${(event: PointerEvent) => panel.attempt(() => this.#press(event, tileset, picture))}
        @pointermove=${(event: PointerEvent) => panel.attempt(() => this.#drag?.move(spotAt(event, tileset, picture)))}
        @pointerup=${() => end('commit')}
        @lostpointercapture=${() => end('cancel')}
        @contextmenu=${(event: MouseEvent) => this.#openMenu(event)}
        @keydown=${(event: KeyboardEvent) => this.#step(event, tileset, picture)}
        @wheel=${{ handleEvent: (event: WheelEvent) => this.#wheel(event), passive: false }}
      >
        ${sheetView(picture, tileset, marks)}
      </div>
      ${terrain && state.marking ? html`<p class="muted help">${panel.t('tiles.markHelp')}</p>` : nothing}`;
  }

  #press(event: PointerEvent, tileset: Tileset, picture: Picture): void {
    const { brush, state } = this.#painter;
    const start = spotAt(event, tileset, picture);
    const isRight = event.button === 2;
    const chosen = placesIn(brush, tileset);
    const isChosen = chosen.some(({ x, y }) => x === start.x && y === start.y);
    if (event.button === 1) return;
    if (event.isTrusted) (event.currentTarget as Element).setPointerCapture(event.pointerId);
    if (state.marking && brush && !isStamp(brush)) {
      this.#drag = dragMarks(this.#panel.editor, brush, start, isRight);
    } else if (isRight) {
      if (!isChosen) this.#choose(tileset, picture, [start]);
    } else if ((event.ctrlKey || event.metaKey) && isChosen) {
      this.#choose(
        tileset,
        picture,
        chosen.filter(({ x, y }) => x !== start.x || y !== start.y),
      );
    } else {
      const kept = event.ctrlKey || event.metaKey ? chosen : [];
      if (!event.shiftKey) this.#from = start;
      const reach = (to: Point): void => {
        this.#to = to;
        this.#choose(tileset, picture, [...kept, ...cellsOfArea(areaBetween(this.#from, to))]);
      };
      const move = (to: Point): void => {
        if (to.x !== this.#to.x || to.y !== this.#to.y) reach(to);
      };
      this.#drag = { move, end: () => {} };
      reach(start);
    }
  }

  #step(event: KeyboardEvent, tileset: Tileset, picture: Picture): void {
    const by = ARROWS.get(event.key);
    if (!by) return;
    event.preventDefault();
    const { columns, rows } = sheetGrid(tileset, picture);
    const [x, y] = [
      clamp(this.#to.x + by.x, 0, columns - 1),
      clamp(this.#to.y + by.y, 0, rows - 1),
    ];
    this.#to = { x, y };
    if (!event.shiftKey) this.#from = this.#to;
    this.#choose(tileset, picture, cellsOfArea(areaBetween(this.#from, this.#to)));
    this.#panel.editor.notify(
      { key: 'tiles.chosen', params: { x: x + 1, y: y + 1 } },
      'announcement',
    );
  }

  /** A stamp leaves out blank tiles, which would need files and paint nothing. */
  #choose(tileset: Tileset, picture: Picture, places: readonly Point[]): void {
    const keys = new Set(places.map(({ x, y }) => tileKey(tileset.strips ? 0 : x, y)));
    const all = Array.from(keys, (tile) => ({
      ...placeOfKey(tile)!,
      tile: { tileset: tileset.id, tile },
    }));
    const drawn = all.filter(({ x, y }) => !isBlankTile(picture, tileset, x, y));
    this.#painter.choose(stampOf(drawn.length ? drawn : all.slice(0, 1)));
  }

  #openMenu(event: MouseEvent): void {
    event.preventDefault();
    if (this.#painter.state.marking) return;
    const at = { x: event.clientX, y: event.clientY };
    this.#panel.openActionMenu('tile-menu', at, this.#panel.t('tiles.palette'));
  }

  #wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoomBy(clamp(-event.deltaY / 50, -1, 1));
  }
}

function spotAt(event: MouseEvent, tileset: Tileset, picture: Picture): Spot {
  const { left, top, width } = (event.currentTarget as Element).getBoundingClientRect();
  const { columns, rows } = sheetGrid(tileset, picture);
  const along = (offset: number, size: number, count: number): [number, number] => {
    const pixel = (offset * picture.width) / width - tileset.margin;
    const index = clamp(Math.floor(pixel / (size + tileset.spacing)), 0, count - 1);
    const within = (pixel - index * (size + tileset.spacing)) / size;
    return [index, clamp(Math.floor(within * 3), 0, 2) - 1];
  };
  const [x, partX] = along(event.clientX - left, tileset.tileWidth, columns);
  const [y, partY] = along(event.clientY - top, tileset.tileHeight, rows);
  return { x, y, part: { x: partX, y: partY } };
}
