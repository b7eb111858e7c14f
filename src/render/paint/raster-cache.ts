import { rectOf, type Box } from '../box.js';
import type { DrawItem } from '../scene/draw-order.js';
import type { Brush } from './brush.js';
import { isOpaque } from './color.js';
import { createContext, spareContext } from './canvases.js';
import type { ScenePainter } from './scene-painter.js';
import type { Framing, Projection, Surface } from './surface.js';
import {
  canvasOf,
  hasShownDirt,
  takeShownDirt,
  BLOCK,
  RasterLevel,
  type Block,
} from './raster-level.js';

/** A box with more actors than this is painted in halves, down to `MIN_PART` pixels a side. */
const PART_LIMIT = 8000;
const MIN_PART = 32;
/** The work between two looks at the clock: about this many small sprites. */
const BATCH_COST = 1000;
/** Past this many damaged boxes in a frame, sorting them into blocks costs more than it saves. */
export const MAX_DAMAGES = 5000;

/** The painting of one dirty box, which may take several frames. */
interface Job {
  readonly block: Block;
  readonly box: Box;
  readonly framing: Framing;
  readonly items: readonly DrawItem[];
  next: number;
  brush?: Brush;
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

function levelFor(view: Projection): RasterLevel {
  const { x, y } = view;
  return new RasterLevel({ ...view, x: x - Math.floor(x), y: y - Math.floor(y) });
}

function framingOf({ left, top }: Block, { projection }: RasterLevel): Framing {
  const [x, y] = [projection.x - left, projection.y - top];
  return { ...projection, x, y, width: BLOCK, height: BLOCK };
}

/**
 * The picture as blocks fixed to the world, so that panning only moves them. Any part of a block is
 * painted unclipped on a scratch canvas with the block's origin and then copied, so that its pixels
 * never depend on which edits came before.
 */
export class RasterCache {
  #level: RasterLevel | undefined;
  /** The last finished level, shown stretched where the current one has gaps. */
  #fallback: RasterLevel | undefined;
  #shown: Block[] = [];
  #scratch: Surface | undefined;
  #job: Job | undefined;
  #damages = 0;
  #turns = 0;
  readonly #createSurface: (framing: Framing) => Surface;

  constructor(createSurface: (framing: Framing) => Surface) {
    this.#createSurface = createSurface;
  }

  /** Has the next painting ask for a new surface, and repaints all. */
  dropSurface(): void {
    this.#scratch?.release();
    this.#scratch = this.#job = undefined;
    this.invalidate();
  }

  /** Whether the blocks lie as `view` has the world: exactly, or to the nearest pixel. */
  matches(view: Projection, exact: boolean): boolean {
    const own = this.#level?.projection;
    if (own?.scale !== view.scale || own.ratio !== view.ratio) return false;
    return !exact || !((view.x - own.x) % 1 || (view.y - own.y) % 1);
  }

  /** Chooses the blocks for a view. Unless `exact`, blocks that are off by under a pixel will do. */
  aim(view: Framing, exact: boolean): void {
    if (!this.matches(view, exact)) {
      const isFinished = !this.#fallback || this.#shown.every((block) => block.isReady);
      (isFinished ? this.#fallback : this.#level)?.release();
      if (isFinished) this.#fallback = this.#level;
      if (this.#scratch?.ratio !== view.ratio) {
        this.#scratch?.release();
        this.#scratch = undefined;
      }
      this.#level = levelFor(view);
    }
    this.#shown = this.#level!.blocksIn(view);
    const job = this.#job;
    if (job && !this.#shown.includes(job.block)) {
      job.block.dirty.push(job.box);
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

  /** Paints dirty blocks until the deadline. True when the view's blocks are all up to date. */
  refine(painter: ScenePainter, deadline: number): boolean {
    this.#damages = 0;
    let isFirst = true;
    while ((this.#job ??= this.#nextJob(painter))) {
      if (!isFirst && performance.now() > deadline) return false;
      isFirst = false;
      this.#advance(this.#job, painter, deadline);
    }
    this.#fallback?.release();
    this.#fallback = undefined;
    return true;
  }

  present(surface: Surface, background: string): void {
    const { context } = surface;
    const fallback = this.#shown.every((block) => block.isReady) ? undefined : this.#fallback;
    surface.clear(background);
    for (const level of [fallback, this.#level]) {
      if (!level) continue;
      const [x, y] = level.originIn(surface);
      const stretch = surface.scale / level.projection.scale;
      for (const block of level === fallback ? level.blocks.values() : this.#shown) {
        if (fallback && level !== fallback && !block.isReady) continue;
        const left = Math.round(x + block.left * stretch);
        const top = Math.round(y + block.top * stretch);
        const width = Math.round(x + (block.left + BLOCK) * stretch) - left;
        const height = Math.round(y + (block.top + BLOCK) * stretch) - top;
        if (!block.pixels && !fallback) continue;
        if (!isOpaque(background)) context.clearRect(left, top, width, height);
        if (block.pixels) context.drawImage(canvasOf(block, width), left, top, width, height);
        else context.fillRect(left, top, width, height);
      }
    }
  }

  /** Paints a whole view now and keeps nothing. It goes block by block, to give the same pixels. */
  paintUncached(surface: Surface, view: Framing, painter: ScenePainter): void {
    this.release();
    const level = levelFor(view);
    const [x, y] = level.originIn(view);
    surface.begin(view);
    surface.context.clearRect(...rectOf(surface.box));
    for (const block of level.blocksIn(view)) {
      const framing = framingOf(block, level);
      const scratch = (this.#scratch ??= this.#createSurface(framing));
      scratch.begin(framing);
      scratch.clear(painter.background);
      painter.paint(scratch, block.shown);
      surface.context.drawImage(scratch.element, x + block.left, y + block.top);
    }
    this.release();
  }

  /** Frees all pixels. */
  release(): void {
    for (const held of [this.#level, this.#fallback, this.#scratch]) held?.release();
    this.#level = this.#fallback = this.#scratch = this.#job = undefined;
    this.#shown = [];
  }

  #nextJob(painter: ScenePainter): Job | undefined {
    let block: Block | undefined;
    for (const other of this.#shown) {
      if (!(block && block.turn <= other.turn) && hasShownDirt(other)) block = other;
    }
    if (!block) return undefined;
    if (block.isReady) block.turn = ++this.#turns;
    const framing = framingOf(block, this.#level!);
    for (;;) {
      const box = takeShownDirt(block);
      const canSplit = Math.max(box.maxX - box.minX, box.maxY - box.minY) > MIN_PART;
      const items = painter.itemsIn(box, framing, canSplit ? PART_LIMIT : Infinity);
      if (items) return { block, box, framing, items, next: 0 };
      block.dirty.push(...halves(box));
    }
  }

  #advance(job: Job, painter: ScenePainter, deadline: number): void {
    const { background } = painter;
    const { block, box, items, framing } = job;
    if (items.length || block.pixels) {
      const scratch = (this.#scratch ??= this.#createSurface(framing));
      if (!job.brush) {
        scratch.begin(framing);
        scratch.clear(background, box);
        job.brush = painter.brushFor(scratch, box);
      }
      for (let cost = 0; job.next < items.length && cost < BATCH_COST;) {
        cost += job.brush.paint(items[job.next++]!);
        // Tinting a frame or running a host's code costs more than any area tells.
        if (job.next % 32 === 0 && performance.now() > deadline) break;
      }
      if (job.next < items.length) {
        // A canvas puts off painting until it is read, which would hide the cost from the clock.
        spareContext().drawImage(scratch.element, 0, 0);
        spareContext().clearRect(0, 0, 1, 1);
        return;
      }
      job.brush.finish();
      this.#copy(scratch, block, box, background);
    }
    block.isReady ||= !hasShownDirt(block);
    this.#job = undefined;
  }

  #copy(scratch: Surface, block: Block, box: Box, background: string): void {
    if (!block.pixels) {
      block.pixels = createContext(BLOCK, BLOCK);
      block.pixels.fillStyle = background;
      block.pixels.fillRect(0, 0, BLOCK, BLOCK);
    }
    const part = rectOf(box);
    if (!isOpaque(background)) block.pixels.clearRect(...part);
    block.pixels.drawImage(scratch.element, ...part, ...part);
    block.half = undefined;
  }
}
