import { rectOf, type Box } from '../box.js';
import { paintItem, type DrawItem } from '../scene/draw-order.js';
import { isOpaque } from './color.js';
import { createContext, spareContext } from './offscreen.js';
import type { ScenePainter } from './scene-painter.js';
import { Surface, type Framing, type Projection } from './surface.js';
import { hasShownDirt, takeShownDirt, TILE, TileLevel, type Tile } from './tile-level.js';

/** A box with more actors than this is painted in halves, down to `MIN_PART` pixels a side. */
const PART_LIMIT = 2500;
const MIN_PART = 32;
/** The work between two looks at the clock: about this many small sprites. */
const BATCH_COST = 1000;
/** Filling this many pixels costs about as much as drawing one small sprite. */
const PIXELS_PER_COST = 600;
/** Past this many damaged boxes in a frame, sorting them into tiles costs more than it saves. */
const MAX_DAMAGES = 5000;

/** The painting of one dirty box, which may take several frames. */
interface Job {
  readonly tile: Tile;
  readonly box: Box;
  readonly framing: Framing;
  readonly items: readonly DrawItem[];
  next: number;
}

function halves(box: Box): Box[] {
  const { minX, minY, maxX, maxY } = box;
  const x = (minX + maxX) >> 1;
  const y = (minY + maxY) >> 1;
  return maxX - minX > maxY - minY
    ? [
        { ...box, minX: x },
        { ...box, maxX: x },
      ]
    : [
        { ...box, minY: y },
        { ...box, maxY: y },
      ];
}

/**
 * The picture as tiles fixed to the world, so that panning only moves them. Any part of a tile is
 * painted unclipped on a scratch canvas with the tile's origin and then copied, so that its pixels
 * never depend on which edits came before.
 */
export class TileCache {
  #level: TileLevel | undefined;
  /** The last finished level, shown stretched where the current one has gaps. */
  #fallback: TileLevel | undefined;
  #shown: Tile[] = [];
  #scratch: Surface | undefined;
  #job: Job | undefined;
  #damages = 0;
  #turns = 0;

  /** Whether the tiles lie as `view` has the world: exactly, or to the nearest pixel. */
  matches(view: Projection, exact: boolean): boolean {
    const own = this.#level?.projection;
    if (own?.scale !== view.scale || own.ratio !== view.ratio) return false;
    return !exact || !((view.x - own.x) % 1 || (view.y - own.y) % 1);
  }

  /** Chooses the tiles for a view. Unless `exact`, tiles that are off by under a pixel will do. */
  aim(view: Framing, exact: boolean): void {
    if (!this.matches(view, exact)) {
      const isFinished = !this.#fallback || this.#shown.every((tile) => tile.isReady);
      (isFinished ? this.#fallback : this.#level)?.release();
      if (isFinished) this.#fallback = this.#level;
      const { x, y } = view;
      this.#level = new TileLevel({ ...view, x: x - Math.floor(x), y: y - Math.floor(y) });
    }
    this.#shown = this.#level!.tilesIn(view);
    const job = this.#job;
    if (job && !this.#shown.includes(job.tile)) {
      job.tile.dirty.push(job.box);
      this.#job = undefined;
    }
  }

  damage(box: Box, margin: number): void {
    if (++this.#damages < MAX_DAMAGES) this.#level?.damage(box, margin);
    else if (this.#damages === MAX_DAMAGES) this.invalidate();
  }

  invalidate(): void {
    this.#damages = MAX_DAMAGES;
    this.#level?.invalidate();
  }

  /** Paints dirty tiles until the deadline. True when the view's tiles are all up to date. */
  refine(painter: ScenePainter, deadline: number): boolean {
    this.#damages = 0;
    let isFirst = true;
    while ((this.#job ??= this.#nextJob(painter))) {
      if (!isFirst && performance.now() > deadline) return false;
      isFirst = false;
      this.#advance(this.#job, painter.background, deadline);
    }
    this.#fallback?.release();
    this.#fallback = undefined;
    return true;
  }

  present(surface: Surface, background: string): void {
    const { context } = surface;
    const fallback = this.#shown.every((tile) => tile.isReady) ? undefined : this.#fallback;
    surface.clear(background);
    for (const level of [fallback, this.#level]) {
      if (!level) continue;
      const [x, y] = level.originIn(surface);
      const stretch = surface.scale / level.projection.scale;
      for (const tile of level === fallback ? level.tiles.values() : this.#shown) {
        if (fallback && level !== fallback && !tile.isReady) continue;
        const left = Math.round(x + tile.left * stretch);
        const top = Math.round(y + tile.top * stretch);
        const width = Math.round(x + (tile.left + TILE) * stretch) - left;
        const height = Math.round(y + (tile.top + TILE) * stretch) - top;
        if (!tile.pixels && !fallback) continue;
        if (!isOpaque(background)) context.clearRect(left, top, width, height);
        if (tile.pixels) context.drawImage(tile.pixels.canvas, left, top, width, height);
        else context.fillRect(left, top, width, height);
      }
    }
  }

  /** Frees all pixels. */
  release(): void {
    for (const held of [this.#level, this.#fallback, this.#scratch]) held?.release();
    this.#level = this.#fallback = this.#scratch = this.#job = undefined;
    this.#shown = [];
  }

  #nextJob(painter: ScenePainter): Job | undefined {
    let tile: Tile | undefined;
    for (const other of this.#shown) {
      if (!(tile && tile.turn <= other.turn) && hasShownDirt(other)) tile = other;
    }
    if (!tile) return undefined;
    if (tile.isReady) tile.turn = ++this.#turns;
    const level = this.#level!.projection;
    const [x, y] = [level.x - tile.left, level.y - tile.top];
    const framing = { ...level, x, y, width: TILE, height: TILE };
    for (;;) {
      const box = takeShownDirt(tile);
      const canSplit = Math.max(box.maxX - box.minX, box.maxY - box.minY) > MIN_PART;
      const items = painter.itemsIn(box, framing, canSplit ? PART_LIMIT : Infinity);
      if (items) return { tile, box, framing, items, next: 0 };
      tile.dirty.push(...halves(box));
    }
  }

  #advance(job: Job, background: string, deadline: number): void {
    const { tile, box, items, framing } = job;
    if (items.length || tile.pixels) {
      const scratch = (this.#scratch ??= Surface.create(framing));
      if (!job.next) {
        scratch.begin(framing);
        scratch.clear(background, box);
      }
      const { scale } = framing;
      for (let cost = 0; job.next < items.length && cost < BATCH_COST;) {
        const item = items[job.next++]!;
        const { minX, minY, maxX, maxY } = item.helper;
        const area = Math.min(TILE, (maxX - minX) * scale) * Math.min(TILE, (maxY - minY) * scale);
        cost += 1 + (area / PIXELS_PER_COST || 0);
        paintItem(scratch, item);
        // Tinting a frame or running a host's code costs more than any area tells.
        if (job.next % 32 === 0 && performance.now() > deadline) break;
      }
      if (job.next < items.length) {
        // A canvas puts off painting until it is read, which would hide the cost from the clock.
        spareContext().drawImage(scratch.element, 0, 0);
        spareContext().clearRect(0, 0, 1, 1);
        return;
      }
      this.#copy(scratch, tile, box, background);
    }
    tile.isReady ||= !hasShownDirt(tile);
    this.#job = undefined;
  }

  #copy(scratch: Surface, tile: Tile, box: Box, background: string): void {
    if (!tile.pixels) {
      tile.pixels = createContext(TILE, TILE);
      tile.pixels.fillStyle = background;
      tile.pixels.fillRect(0, 0, TILE, TILE);
    }
    const part = rectOf(box);
    if (!isOpaque(background)) tile.pixels.clearRect(...part);
    tile.pixels.drawImage(scratch.element, ...part, ...part);
  }
}
