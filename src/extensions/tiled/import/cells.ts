import { modernConfig, type NodeRecord, type Point } from '../../../core/index.js';
import { tileOfGid, type TiledMap, type TiledTileLayer } from '../format/index.js';
import type { CellChange, CellHolder, CellKind } from './cell-holders.js';
import { putCell, readCells, writeCells, type CellRows } from './cell-text.js';
import { LIFT, sortingSigns, sortOffsets } from './drawing-order.js';
import type { Follower } from './follow.js';
import { boxOf, plus, projectionOf, tilePose } from './geometry.js';
import type { Job, Steps } from './job.js';
import type { StoredCells } from './stored.js';
import type { Templates } from './templates.js';

/** Cells that are written in one command. */
const BATCH = 1000;

/** Tiled draws the rows of any other map from the top, each from the left. */
function renderSigns({ orientation, renderOrder }: TiledMap): Point {
  const order = orientation === 'orthogonal' ? renderOrder : 'right-down';
  return { x: order.startsWith('left') ? -1 : 1, y: order.endsWith('up') ? -1 : 1 };
}

/** What the map has in one tile layer, and how that gets into the scene. */
export class Cells {
  readonly #job: Job;
  readonly #follower: Follower;
  readonly #rows: CellRows = new Map();
  readonly #kinds = new Map<string, CellKind>();

  /** It is empty until it has read a layer. Following it then removes the last import's tiles. */
  constructor(job: Job, follower: Follower) {
    this.#job = job;
    this.#follower = follower;
  }

  *read(layer: TiledTileLayer, templates: Templates, sortingLayer: string): Steps {
    const { loaded, notes } = this.#job;
    const { map } = loaded;
    const cell = { width: map.tileWidth, height: map.tileHeight };
    const contentOf = (gid: number): string | undefined => {
      const placed = tileOfGid(map.tilesets, gid);
      const tile = placed && templates.tile(placed);
      if (!tile) return placed?.tileset.isMissing ? '' : undefined;
      const { flip, isTurned120, tileset } = placed;
      const template = templates.ofTile(tile, sortingLayer);
      const turns = isTurned120 && map.orientation === 'hexagonal' ? 8 : 0;
      const content = `${flip + turns} ${template}`;
      const pose = tilePose(map, placed, tile, tileset.renderSize === 'grid' ? cell : tile);
      this.#kinds.set(content, { content, template, flip, pose, size: tile });
      return content;
    };
    const byGid = new Map<number, string | undefined>([[0, '']]);
    let count = 0;
    for (const { x, y, width, height, gids } of layer.chunks) {
      for (let row = 0; row < height; row++) {
        gids.subarray(row * width, (row + 1) * width).forEach((gid, column) => {
          if (!byGid.has(gid)) byGid.set(gid, contentOf(gid));
          const content = byGid.get(gid);
          if (content) putCell(this.#rows, x + column, y + row, content);
          else if (content === undefined) count++;
        });
        yield 0;
      }
    }
    if (count) notes.add('unknownTiles', { count, name: layer.name });
  }

  /** Writes the cells that the map has changed, unless they were changed here too. */
  *follow(holder: CellHolder, name: string, before: StoredCells | undefined): Steps<StoredCells> {
    const base: CellRows = before ? readCells(before) : new Map();
    let changes: CellChange[] = [];
    let count = 0;
    for (const [x, y, was, now] of this.#pairs(base)) {
      if (was !== now) {
        const actor = was && holder.actorAt(x, y);
        const isUntouched =
          holder.holds(x, y, was) && !(actor && this.#follower.hasAdditions(actor));
        if (isUntouched) changes.push({ x, y, kind: now ? this.#kinds.get(now) : undefined });
        else if (!holder.holds(x, y, now)) count++;
      }
      if (changes.length === BATCH) {
        holder.set(changes);
        changes = [];
      }
      yield now ? 1 : 0;
    }
    holder.set(changes);
    if (count) this.#job.notes.add('cellConflicts', { count, name });
    const needsOrder = before?.isLifted || !this.#isInOrder;
    const isLifted = needsOrder && (yield* this.#lift(holder));
    return { ...writeCells(this.#rows), isLifted };
  }

  *#pairs(base: CellRows): Generator<[x: number, y: number, was?: string, now?: string]> {
    for (const [y, cells] of this.#rows) {
      for (const [x, now] of cells) yield [x, y, base.get(y)?.get(x), now];
    }
    for (const [y, cells] of base) {
      for (const [x, was] of cells) if (!this.#rows.get(y)?.has(x)) yield [x, y, was];
    }
  }

  /** Whether dacha draws any arrangement of these tiles as Tiled does. */
  get #isInOrder(): boolean {
    const { editor, loaded } = this.#job;
    const { orientation, tileWidth, tileHeight } = loaded.map;
    const kinds = [...this.#kinds.values()];
    const staysInCell = ({ pose, size }: CellKind): boolean => {
      const { x, y, width, height } = boxOf(pose, size);
      return x >= 0 && x + width <= tileWidth && y >= -tileHeight && y + height <= 0;
    };
    if (orientation === 'orthogonal' && kinds.every(staysInCell)) return true;
    const [ours, theirs] = [sortingSigns(editor.project), renderSigns(loaded.map)];
    const centres = new Set(kinds.map(({ pose }) => `${pose.x} ${pose.y}`));
    return centres.size <= 1 && ours.x === theirs.x && ours.y === theirs.y;
  }

  /** Gives sort offsets to the tiles that need them, and returns whether any does. */
  *#lift(holder: CellHolder): Steps<boolean> {
    const { editor, loaded } = this.#job;
    const { map } = loaded;
    const { corner } = projectionOf(map);
    const tiles = [];
    for (const [y, cells] of this.#rows) {
      for (const [x, content] of cells) {
        const { pose, size } = this.#kinds.get(content)!;
        const at = corner(x, y);
        tiles.push({ x, y, at, content, box: boxOf({ ...pose, ...plus(at, pose) }, size) });
      }
      yield 0;
    }
    const signs = renderSigns(map);
    tiles.sort((a, b) => (a.at.y - b.at.y) * signs.y || (a.at.x - b.at.x) * signs.x);
    const cell = { x: map.tileWidth, y: map.tileHeight };
    const offsets = sortOffsets(
      tiles.map(({ box }) => box),
      cell,
      sortingSigns(editor.project),
    );
    let isLifted = false;
    for (const { x, y, content } of tiles) {
      const offset = offsets.next().value as number;
      if (holder.holds(x, y, content)) this.#setOffset(holder.actorAt(x, y)!, offset);
      isLifted ||= offset !== 0;
      yield 0;
    }
    return isLifted;
  }

  /** An offset that no import could have given was set here, and stays. */
  #setOffset({ id, components }: NodeRecord, offset: number): void {
    const sprite = components.find(({ name }) => name === 'Sprite')?.config ?? {};
    const now = Number(modernConfig('Sprite', sprite).sortOffsetY ?? 0);
    if (now % LIFT) return;
    const fields = (sortOffsetY: number): Record<string, number> =>
      sortOffsetY ? { sortOffsetY } : {};
    this.#follower.followComponent(id, 'Sprite', fields(now), fields(offset));
  }
}
