import { dataOf, limits, type Point } from '../../../core/index.js';
import {
  addTerrain,
  addTileset,
  removeTerrain,
  sheetGrid,
  tileKey,
  tilesetOf,
  type NewTileset,
  type TileInfo,
  type TileRef,
} from '../../tiles/model/index.js';
import type { TiledImage, TiledTileInfo, TiledTileset, TiledWangSet } from '../format/index.js';
import type { Job } from './job.js';
import { imagesOf, stemOf, type Size } from './load-map.js';
import { printOf, type Claimed } from './sources.js';
import { sourcePath, textsOf } from './stored.js';

/** A tile of the project, with its size. */
export interface KnownTile extends TileRef, Size {
  readonly name: string;
  readonly offset: Point;
}

/** The real size, or else the one that the map states. */
export function sizeOfImage({ loaded }: Job, image: TiledImage): Size | undefined {
  const { width, height } = loaded.pictures.get(image) ?? image;
  return width && height ? { width, height } : undefined;
}

/** One of the map's tilesets, which making this adds to the project or updates there. */
export class ImportedTileset {
  readonly id: string;
  readonly #job: Job;
  readonly #tiled: TiledTileset;
  readonly #name: string;
  readonly #grid: { columns: number; rows: number } | undefined;
  /** Of a collection, by the tile's id. */
  readonly #pictures = new Map<number, { readonly key: string; readonly info: TileInfo & Size }>();

  constructor(job: Job, tiled: TiledTileset) {
    const { editor, sources } = job;
    const { path, image, tileWidth, tileHeight, offset } = tiled;
    this.#job = job;
    this.#tiled = tiled;
    this.#name = tiled.name.trim() || stemOf(path ?? '') || 'Tileset';
    const claimed = sources.claim({
      kind: 'tileset',
      name: this.#name,
      path,
      definition: tiled,
      images: imagesOf(tiled),
      // Tiles that have been placed cannot change their size or offset.
      fits(id) {
        const old = tilesetOf(editor.project, id);
        if (!old) return true;
        const hasSize = image
          ? old.image && old.tileWidth === tileWidth && old.tileHeight === tileHeight
          : !old.image;
        return !!hasSize && old.offsetX === offset.x && old.offsetY === offset.y;
      },
    });
    this.id = claimed.id;
    const size = image && sizeOfImage(job, image);
    this.#grid = size && sheetGrid(tiled, size);
    for (const tile of image ? [] : tiled.tiles.values()) this.#addPicture(tile, claimed);

    const isNew = !tilesetOf(editor.project, this.id);
    if (isNew || claimed.isChanged) addTileset(editor, this.#options(claimed));
    this.#followTerrains(isNew);
    const described = job.properties.dataOf(tiled, this.#name);
    for (const key of ['class', 'properties']) {
      editor.setData('project', sourcePath(this.id, key), described[key]);
    }
  }

  /** Undefined for an id that names no tile. */
  tile(id: number): KnownTile | undefined {
    const { tileWidth, tileHeight, offset } = this.#tiled;
    const { columns = 0, rows = 0 } = this.#grid ?? {};
    const picture = this.#pictures.get(id);
    if (!picture && id >= columns * rows) return undefined;
    const key = picture?.key ?? tileKey(id % columns, Math.floor(id / columns));
    const { width = tileWidth, height = tileHeight } = picture?.info ?? {};
    const file = stemOf(this.#tiled.tiles.get(id)?.image?.path ?? '');
    const name = file || `${this.#name} ${key}`;
    return { tileset: this.id, tile: key, name, width, height, offset };
  }

  /** The frames that can be shown, each with its slice, and the keys of the strip's slices. */
  strip({ id, frames }: TiledTileInfo): {
    keys: string[];
    frames: { slice: number; duration: number }[];
  } {
    const own = this.tile(id);
    const keys: string[] = [];
    const shown = frames.flatMap(({ id: frame, duration }) => {
      const tile = this.tile(frame);
      if (!tile || tile.width !== own?.width || tile.height !== own.height) return [];
      const hasRoom = (keys.length + 1) * tile.width <= limits.imageSide;
      if (hasRoom && !keys.includes(tile.tile)) keys.push(tile.tile);
      const slice = keys.indexOf(tile.tile);
      return slice < 0 ? [] : { slice, duration };
    });
    if (own && shown.length < frames.length) this.#job.notes.add('frames', { name: own.name });
    return { keys, frames: shown };
  }

  #addPicture({ id, image, crop }: TiledTileInfo, { paths }: Claimed): void {
    const whole = image && sizeOfImage(this.#job, image);
    if (!whole) return;
    const width = Math.min(whole.width, crop?.width ?? Infinity);
    const height = Math.min(whole.height, crop?.height ?? Infinity);
    // A corner makes the tile a cut, which is always a PNG.
    const isCut = crop ?? this.#job.loaded.pictures.get(image)?.isPng === false;
    const corner = isCut && { x: crop?.x ?? 0, y: crop?.y ?? 0 };
    // A picture that was resized is another tile, so that those painted here stay as they are.
    const old = tilesetOf(this.#job.editor.project, this.id)?.tiles.get(String(id));
    const isResized = old && (old.width !== width || old.height !== height);
    const key = isResized ? `${id}-${width}x${height}` : String(id);
    this.#pictures.set(id, { key, info: { image: paths.get(image), ...corner, width, height } });
  }

  #options({ paths }: Claimed): NewTileset {
    const { image, tileWidth, tileHeight, margin, spacing, offset } = this.#tiled;
    const old = tilesetOf(this.#job.editor.project, this.id);
    // Pictures that have left a collection may have been painted here.
    const tiles = new Map(image ? [] : old?.tiles);
    for (const info of this.#tiled.tiles.values()) {
      const key = this.tile(info.id)?.tile;
      const { keys } = this.strip(info);
      const own = {
        ...this.#pictures.get(info.id)?.info,
        ...(keys.length && { frames: keys }),
        ...(info.probability !== 1 && { weight: info.probability }),
      };
      if (key && Object.keys(own).length) tiles.set(key, own);
    }
    return {
      id: this.id,
      name: old?.name ?? this.#name,
      folder: `tiles/${this.id}`,
      image: image && paths.get(image),
      colorKey: image?.colorKey,
      tileWidth: Math.max(1, tileWidth),
      tileHeight: Math.max(1, tileHeight),
      margin,
      spacing,
      offsetX: offset.x,
      offsetY: offset.y,
      tiles: tiles.size ? Object.fromEntries(tiles) : undefined,
    };
  }

  /** A Wang set that has not changed is left alone, with any marks that were made here. */
  #followTerrains(isNew: boolean): void {
    const { editor } = this.#job;
    const path = sourcePath(this.id, 'terrains');
    const before = isNew ? {} : textsOf(dataOf(editor.project, path));
    const prints: Record<string, string> = {};
    for (const set of this.#tiled.wangSets) {
      let id = `wang:${set.name}`;
      for (let count = 2; id in prints; count++) id = `wang:${set.name}:${count}`;
      const marks = [...set.tiles].flatMap(([tile, each]) => {
        const key = this.tile(tile)?.tile;
        return key ? [[key, each] as const] : [];
      });
      const grounds = set.colors.map(({ name, color }) => ({ name, color }));
      prints[id] = printOf([grounds, marks]);
      if (prints[id] !== before[id])
        addTerrain(editor, this.id, { id, name: set.name, grounds, marks });
      if (saysMore(set)) this.#job.notes.add('terrain', { name: set.name });
    }
    for (const id of Object.keys(before)) if (!(id in prints)) removeTerrain(editor, this.id, id);
    editor.setData('project', path, this.#tiled.wangSets.length ? prints : undefined);
  }
}

/** Whether a Wang set has something that a terrain has no place for. */
function saysMore(set: TiledWangSet): boolean {
  return (
    set.colors.some(({ probability }) => probability !== 1) ||
    [set, ...set.colors].some(({ className, properties }) => className || properties.size)
  );
}
