import { grow, overlaps, union, type Box } from '../box.js';
import type { Projection } from './surface.js';

/** The side of a tile in device pixels. */
export const TILE = 256;
const WHOLE_TILE: Box = { minX: 0, minY: 0, maxX: TILE, maxY: TILE };
/** 32 MB. A view that needs more keeps as many as it shows. */
const MAX_TILES = 128;
/** A tile that is partly out of view is painted in strips this wide as they come in. */
const STRIP = 64;
/** Past this many separate dirty boxes in a tile, new ones merge. */
const MAX_DIRTY = 6;

export interface Tile {
  /** In the level's pixels. */
  readonly left: number;
  readonly top: number;
  /** Undefined while it shows only the background. */
  pixels: OffscreenCanvasRenderingContext2D | undefined;
  /** In the tile's pixels. */
  dirty: Box[];
  /** The part that is in view, in the tile's pixels. */
  shown: Box;
  /** Whether that part has been painted once. */
  isReady: boolean;
  /** When it was last worked on, so that tiles under constant edits take turns. */
  turn: number;
}

function release({ pixels }: Tile): void {
  if (pixels) pixels.canvas.width = 0;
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

/** The index of a dirty box that is in view, or -1. */
export function findShownDirt({ dirty, shown }: Tile): number {
  return findOverlap(dirty, shown);
}

/** Takes a dirty box, and leaves behind what is out of view. */
export function takeShownDirt(tile: Tile): Box {
  const { dirty, shown } = tile;
  const box = { ...dirty.splice(findShownDirt(tile), 1)[0]! };
  if (box.minX < shown.minX) dirty.push({ ...box, maxX: (box.minX = shown.minX) });
  if (box.maxX > shown.maxX) dirty.push({ ...box, minX: (box.maxX = shown.maxX) });
  if (box.minY < shown.minY) dirty.push({ ...box, maxY: (box.minY = shown.minY) });
  if (box.maxY > shown.maxY) dirty.push({ ...box, minY: (box.maxY = shown.maxY) });
  return box;
}

/** The tiles of the picture at one scale, with the world's origin at one fraction of a pixel. */
export class TileLevel {
  readonly tiles = new Map<string, Tile>();

  constructor(readonly projection: Projection) {}

  /** Where the level's pixel (0, 0) falls in a view, to the nearest pixel. */
  originIn(view: Projection): [number, number] {
    const { x, y, scale } = this.projection;
    const stretch = view.scale / scale;
    return [Math.round(view.x - x * stretch), Math.round(view.y - y * stretch)];
  }

  /** The tiles that cover a view at this scale. Those that have been out of view longest may go. */
  tilesIn(view: Projection, width: number, height: number): Tile[] {
    const [x, y] = this.originIn(view);
    const firstLeft = Math.floor(-x / TILE) * TILE;
    const firstTop = Math.floor(-y / TILE) * TILE;
    const shown: Tile[] = [];
    for (let down = firstTop + y; down < height; down += TILE) {
      for (let across = firstLeft + x; across < width; across += TILE) {
        const left = across - x;
        const top = down - y;
        const key = `${left} ${top}`;
        const tile = this.tiles.get(key) ?? {
          left,
          top,
          pixels: undefined,
          dirty: [WHOLE_TILE],
          shown: WHOLE_TILE,
          isReady: false,
          turn: 0,
        };
        tile.shown = {
          minX: Math.max(0, Math.floor(-across / STRIP) * STRIP),
          minY: Math.max(0, Math.floor(-down / STRIP) * STRIP),
          maxX: Math.min(TILE, Math.ceil((width - across) / STRIP) * STRIP),
          maxY: Math.min(TILE, Math.ceil((height - down) / STRIP) * STRIP),
        };
        this.tiles.delete(key);
        this.tiles.set(key, tile);
        shown.push(tile);
      }
    }
    for (const [key, tile] of this.tiles) {
      if (this.tiles.size <= Math.max(MAX_TILES, shown.length)) break;
      this.tiles.delete(key);
      release(tile);
    }
    return shown;
  }

  /** `margin` is in CSS pixels. */
  damage(box: Box, margin: number): void {
    const { x, y, scale, ratio } = this.projection;
    const minX = Math.floor(box.minX * scale + x - margin * ratio);
    const minY = Math.floor(box.minY * scale + y - margin * ratio);
    const maxX = Math.ceil(box.maxX * scale + x + margin * ratio);
    const maxY = Math.ceil(box.maxY * scale + y + margin * ratio);
    for (const { left, top, dirty } of this.tiles.values()) {
      if (!(minX < left + TILE && maxX > left && minY < top + TILE && maxY > top)) continue;
      addDirt(dirty, {
        minX: Math.max(0, minX - left),
        minY: Math.max(0, minY - top),
        maxX: Math.min(TILE, maxX - left),
        maxY: Math.min(TILE, maxY - top),
      });
    }
  }

  invalidate(): void {
    for (const tile of this.tiles.values()) tile.dirty = [WHOLE_TILE];
  }

  release(): void {
    this.tiles.forEach(release);
  }
}
