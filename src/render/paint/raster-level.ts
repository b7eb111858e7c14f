import { boxOf, grow, intersection, overlaps, union, type Box } from '../box.js';
import { createContext } from './canvases.js';
import { pixelsUnder, type Framing, type Projection } from './surface.js';

/** The side of a block in device pixels. */
export const BLOCK = 256;
const WHOLE_BLOCK = boxOf(0, 0, BLOCK, BLOCK);
/** 32 MB. A view that needs more keeps as many as it shows. */
const MAX_BLOCKS = 128;
/** A block that is partly out of view is painted in strips this wide as they come in. */
const STRIP = 64;
/** Past this many separate dirty boxes in a block, new ones merge. */
const MAX_DIRTY = 6;

export interface Block {
  /** In the level's pixels. */
  readonly left: number;
  readonly top: number;
  /** Undefined while it shows only the background. */
  pixels?: OffscreenCanvasRenderingContext2D | undefined;
  /** The same at half the size, once that has been asked for. */
  half?: OffscreenCanvas | undefined;
  /** In the block's pixels. */
  dirty: Box[];
  /** The part that is in view, in the block's pixels. */
  shown: Box;
  /** Whether that part has been painted once. */
  isReady: boolean;
  /** When it was last worked on, so that blocks under constant edits take turns. */
  turn: number;
}

function release({ pixels, half }: Block): void {
  for (const canvas of [pixels?.canvas, half]) if (canvas) canvas.width = 0;
}

/** A painted block's canvas, to draw so many pixels wide. Copying is much quicker than shrinking. */
export function canvasOf(block: Block, width: number): OffscreenCanvas {
  const { canvas } = block.pixels!;
  if (width !== BLOCK / 2) return canvas;
  if (!block.half) {
    const context = createContext(width, width);
    context.imageSmoothingEnabled = false;
    context.drawImage(canvas, 0, 0, width, width);
    block.half = context.canvas;
  }
  return block.half;
}

/** The index of a box that shares pixels with `area`, or -1. */
function findOverlap(boxes: readonly Box[], area: Box): number {
  const inside = grow(area, -0.5);
  return boxes.findLastIndex((box) => overlaps(box, inside));
}

/** Merges it with all that it overlaps, so that no pixel is painted twice. */
function addDirt(dirty: Box[], box: Box): void {
  const index = dirty.length < MAX_DIRTY ? findOverlap(dirty, box) : dirty.length - 1;
  if (index < 0) dirty.push(box);
  else addDirt(dirty, union(dirty.splice(index, 1)[0], box)!);
}

export function hasShownDirt({ dirty, shown }: Block): boolean {
  return findOverlap(dirty, shown) >= 0;
}

/** Takes a dirty box, and leaves behind what is out of view. */
export function takeShownDirt(block: Block): Box {
  const { dirty, shown } = block;
  const box = { ...dirty.splice(findOverlap(dirty, shown), 1)[0]! };
  if (box.minX < shown.minX) dirty.push({ ...box, maxX: (box.minX = shown.minX) });
  if (box.maxX > shown.maxX) dirty.push({ ...box, minX: (box.maxX = shown.maxX) });
  if (box.minY < shown.minY) dirty.push({ ...box, maxY: (box.minY = shown.minY) });
  if (box.maxY > shown.maxY) dirty.push({ ...box, minY: (box.maxY = shown.maxY) });
  return box;
}

/** The blocks of the picture at one scale, with the world's origin at one fraction of a pixel. */
export class RasterLevel {
  readonly blocks = new Map<string, Block>();

  constructor(readonly projection: Projection) {}

  /** Where the level's pixel (0, 0) falls in a view, to the nearest pixel. */
  originIn(view: Projection): [number, number] {
    const { x, y, scale } = this.projection;
    const stretch = view.scale / scale;
    return [Math.round(view.x - x * stretch), Math.round(view.y - y * stretch)];
  }

  /** The blocks that cover a view at this scale. Those that have been out of view longest may go. */
  blocksIn(view: Framing): Block[] {
    const { width, height } = view;
    const [x, y] = this.originIn(view);
    const shown: Block[] = [];
    for (let top = Math.floor(-y / BLOCK) * BLOCK; top + y < height; top += BLOCK) {
      for (let left = Math.floor(-x / BLOCK) * BLOCK; left + x < width; left += BLOCK) {
        const key = `${left} ${top}`;
        const block = this.blocks.get(key) ?? {
          left,
          top,
          dirty: [WHOLE_BLOCK],
          shown: WHOLE_BLOCK,
          isReady: false,
          turn: 0,
        };
        const strips = boxOf(
          Math.floor(-(left + x) / STRIP) * STRIP,
          Math.floor(-(top + y) / STRIP) * STRIP,
          Math.ceil((width - left - x) / STRIP) * STRIP,
          Math.ceil((height - top - y) / STRIP) * STRIP,
        );
        block.shown = intersection(strips, WHOLE_BLOCK);
        this.blocks.delete(key);
        this.blocks.set(key, block);
        shown.push(block);
      }
    }
    for (const [key, block] of this.blocks) {
      if (this.blocks.size <= Math.max(MAX_BLOCKS, shown.length)) break;
      this.blocks.delete(key);
      release(block);
    }
    return shown;
  }

  /** `margin` is in CSS pixels. */
  damage(box: Box, margin: number): void {
    const { minX, minY, maxX, maxY } = pixelsUnder(box, this.projection, margin);
    for (const { left, top, dirty } of this.blocks.values()) {
      if (!(minX < left + BLOCK && maxX > left && minY < top + BLOCK && maxY > top)) continue;
      const inBlock = boxOf(minX - left, minY - top, maxX - left, maxY - top);
      addDirt(dirty, intersection(inBlock, WHOLE_BLOCK));
    }
  }

  invalidate(): void {
    for (const block of this.blocks.values()) block.dirty = [WHOLE_BLOCK];
  }

  release(): void {
    this.blocks.forEach(release);
  }
}
