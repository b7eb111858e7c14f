import type { Box } from '../box.js';
import { paintItem, type DrawItem } from '../scene/draw-order.js';
import { isOpaque } from './color.js';
import type { Marks } from './marks.js';
import type { ScenePainter } from './scene-painter.js';
import { Surface, type Projection } from './surface.js';
import { findShownDirt, takeShownDirt, TILE, TileLevel, type Tile } from './tile-level.js';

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
  readonly projection: Projection;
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
  #probe: OffscreenCanvasRenderingContext2D | undefined;
  #job: Job | undefined;
  #damages = 0;
  #turns = 0;

  /** Whether the tiles lie exactly as `view` has the world, and not just to the nearest pixel. */
  matches(view: Projection): boolean {
    const own = this.#level?.projection;
    return (
      own?.scale === view.scale &&
      own.ratio === view.ratio &&
      !((view.x - own.x) % 1) &&
      !((view.y - own.y) % 1)
    );
  }

  /** Chooses the tiles for a view. Unless `exact`, tiles that are off by under a pixel will do. */
  aim(view: Projection, width: number, height: number, exact: boolean): void {
    const own = this.#level?.projection;
    if (exact ? !this.matches(view) : own?.scale !== view.scale || own.ratio !== view.ratio) {
      const isFinished = !this.#fallback || this.#shown.every((tile) => tile.isReady);
      (isFinished ? this.#fallback : this.#level)?.release();
      if (isFinished) this.#fallback = this.#level;
      const { x, y } = view;
      this.#level = new TileLevel({ ...view, x: x - Math.floor(x), y: y - Math.floor(y) });
      this.#job = undefined;
    }
    this.#shown = this.#level!.tilesIn(view, width, height);
    if (this.#job && !this.#shown.includes(this.#job.tile)) this.#abandonJob();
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
  refine(painter: ScenePainter, marks: Marks | undefined, deadline: number): boolean {
    this.#damages = 0;
    let isFirst = true;
    while ((this.#job ??= this.#nextJob(painter, marks))) {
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
        else if (background) context.fillRect(left, top, width, height);
      }
    }
  }

  /** Frees all pixels. */
  release(): void {
    for (const held of [this.#level, this.#fallback, this.#scratch]) held?.release();
    this.#level = this.#fallback = this.#scratch = this.#probe = this.#job = undefined;
    this.#shown = [];
  }

  #abandonJob(): void {
    this.#job!.tile.dirty.push(this.#job!.box);
    this.#job = undefined;
  }

  #nextJob(painter: ScenePainter, marks: Marks | undefined): Job | undefined {
    let tile: Tile | undefined;
    for (const other of this.#shown) {
      if (!(tile && tile.turn <= other.turn) && findShownDirt(other) >= 0) tile = other;
    }
    if (!tile) return undefined;
    if (tile.isReady) tile.turn = ++this.#turns;
    const level = this.#level!.projection;
    const projection = { ...level, x: level.x - tile.left, y: level.y - tile.top };
    for (;;) {
      const box = takeShownDirt(tile);
      const canSplit = Math.max(box.maxX - box.minX, box.maxY - box.minY) > MIN_PART;
      const items = painter.itemsIn(box, projection, marks, canSplit ? PART_LIMIT : Infinity);
      if (items) return { tile, box, projection, items, next: 0 };
      tile.dirty.push(...halves(box));
    }
  }

  #advance(job: Job, background: string, deadline: number): void {
    const { tile, box, items, projection } = job;
    if (items.length || tile.pixels) {
      const scratch = (this.#scratch ??= Surface.create(TILE, TILE));
      if (!job.next) {
        scratch.begin(projection);
        scratch.clear(background, box);
      }
      const { scale } = projection;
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
        this.#probe ??= new OffscreenCanvas(1, 1).getContext('2d')!;
        this.#probe.drawImage(scratch.element, 0, 0);
        this.#probe.clearRect(0, 0, 1, 1);
        return;
      }
      this.#copy(scratch, tile, box, background);
    }
    tile.isReady ||= findShownDirt(tile) < 0;
    this.#job = undefined;
  }

  #copy(scratch: Surface, tile: Tile, { minX, minY, maxX, maxY }: Box, background: string): void {
    if (!tile.pixels) {
      tile.pixels = new OffscreenCanvas(TILE, TILE).getContext('2d')!;
      tile.pixels.fillStyle = background || '#0000';
      tile.pixels.fillRect(0, 0, TILE, TILE);
    }
    const part = [minX, minY, maxX - minX, maxY - minY] as const;
    if (!isOpaque(background)) tile.pixels.clearRect(...part);
    tile.pixels.drawImage(scratch.element, ...part, ...part);
  }
}
