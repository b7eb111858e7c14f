import { boxOf, grow, intersection, overlaps, union, type Box } from '../box.js';
import { pixelsUnder, type Framing, type Projection } from './surface.js';

/** The side of a tile in device pixels. */
export const TILE = 256;
const WHOLE_TILE = boxOf(0, 0, TILE, TILE);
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
  pixels?: OffscreenCanvasRenderingContext2D | undefined;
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

export function hasShownDirt({ dirty, shown }: Tile): boolean {
  return findOverlap(dirty, shown) >= 0;
}

/** Takes a dirty box, and leaves behind what is out of view. */
export function takeShownDirt(tile: Tile): Box {
  const { dirty, shown } = tile;
  const box = { ...dirty.splice(findOverlap(dirty, shown), 1)[0]! };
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
  tilesIn(view: Framing): Tile[] {
    const { width, height } = view;
    const [x, y] = this.originIn(view);
    const shown: Tile[] = [];
    for (let top = Math.floor(-y / TILE) * TILE; top + y < height; top += TILE) {
      for (let left = Math.floor(-x / TILE) * TILE; left + x < width; left += TILE) {
        const key = `${left} ${top}`;
        const tile = this.tiles.get(key) ?? {
          left,
          top,
          dirty: [WHOLE_TILE],
          shown: WHOLE_TILE,
          isReady: false,
          turn: 0,
        };
        const strips = boxOf(
          Math.floor(-(left + x) / STRIP) * STRIP,
          Math.floor(-(top + y) / STRIP) * STRIP,
          Math.ceil((width - left - x) / STRIP) * STRIP,
          Math.ceil((height - top - y) / STRIP) * STRIP,
        );
        tile.shown = intersection(strips, WHOLE_TILE);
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
    const { minX, minY, maxX, maxY } = pixelsUnder(box, this.projection, margin);
    for (const { left, top, dirty } of this.tiles.values()) {
      if (!(minX < left + TILE && maxX > left && minY < top + TILE && maxY > top)) continue;
      const inTile = boxOf(minX - left, minY - top, maxX - left, maxY - top);
      addDirt(dirty, intersection(inTile, WHOLE_TILE));
    }
  }

  invalidate(): void {
    for (const tile of this.tiles.values()) tile.dirty = [WHOLE_TILE];
  }

  release(): void {
    this.tiles.forEach(release);
  }
}
