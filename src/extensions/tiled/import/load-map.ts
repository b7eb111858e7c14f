import { limits } from '../../../core/index.js';
import {
  readMap,
  type ReadMapOptions,
  type TiledImage,
  type TiledLayer,
  type TiledMap,
  type TiledTileset,
} from '../format/index.js';
import { refusal } from './messages.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Picture extends Size {
  readonly bytes: Uint8Array;
  readonly isPng: boolean;
}

export interface LoadMapOptions extends ReadMapOptions {
  /** The map's file name. Without its ending, it names the scene. */
  readonly name: string;
  /** The map's path from the project, which tells maps and tilesets of one name apart. */
  readonly origin?: string;
  /** Decodes an image to give its size, and rejects if it cannot. */
  readonly measure: (bytes: Uint8Array) => Promise<Size>;
}

/** A file that a map names, by its path from the map's folder. */
export interface WantedFile {
  readonly kind: 'tileset' | 'template' | 'image';
  readonly path: string;
}

/** A map with its tilesets, templates and images. */
export interface LoadedMap {
  readonly name: string;
  readonly origin: string | undefined;
  readonly map: TiledMap;
  readonly pictures: ReadonlyMap<TiledImage, Picture>;
  /** An image that cannot be decoded counts as missing. */
  readonly missing: readonly WantedFile[];
}

export const baseName = (path: string): string => path.replace(/^.*\//, '');
export const stemOf = (path: string): string => baseName(path).replace(/(?<=.)\.[^.]*$/, '');

/** From back to front, each group before what it holds. */
export function allLayers(layers: readonly TiledLayer[]): TiledLayer[] {
  return layers.flatMap((layer) =>
    layer.kind === 'group' ? [layer, ...allLayers(layer.layers)] : layer,
  );
}

/** The map's own, and those that only its templates use. */
export function allTilesets(map: TiledMap): Set<TiledTileset> {
  const tilesets = new Set(map.tilesets.map(({ tileset }) => tileset));
  for (const layer of allLayers(map.layers)) {
    for (const { template } of layer.kind === 'objects' ? layer.objects : []) {
      const shape = template?.object?.shape;
      if (shape?.kind === 'tile') tilesets.add(shape.tileset);
    }
  }
  return tilesets;
}

export function imagesOf({ image, tiles }: TiledTileset): TiledImage[] {
  return image ? [image] : [...tiles.values()].flatMap((tile) => tile.image ?? []);
}

export function allImages(map: TiledMap): TiledImage[] {
  return [
    ...[...allTilesets(map)].flatMap(imagesOf),
    ...allLayers(map.layers).flatMap((layer) => (layer.kind === 'image' && layer.image) || []),
  ];
}

export function countOf(map: TiledMap): { tiles: number; objects: number } {
  let [tiles, objects] = [0, 0];
  for (const layer of allLayers(map.layers)) {
    if (layer.kind === 'objects') objects += layer.objects.length;
    for (const { gids } of layer.kind === 'tiles' ? layer.chunks : []) {
      for (const gid of gids) if (gid) tiles++;
    }
  }
  return { tiles, objects };
}

/** What a PNG's header says, so that an enormous one is refused before it is decoded. */
function sizeOfPng(bytes: Uint8Array): Size | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const isPng = bytes.length >= 24 && view.getUint32(0) === 0x89504e47;
  return isPng ? { width: view.getUint32(16), height: view.getUint32(20) } : undefined;
}

async function readPicture(
  { path, bytes: embedded }: TiledImage,
  { readFile, measure }: LoadMapOptions,
): Promise<Picture | undefined> {
  const checkSize = (size: Size | undefined): void => {
    if (size && Math.max(size.width, size.height) > limits.imageSide) {
      throw refusal('largeImage', { path, limit: limits.imageSide.toLocaleString('en') });
    }
  };
  const bytes = embedded ?? (await readFile?.(path));
  if (!bytes) return undefined;
  const header = sizeOfPng(bytes);
  checkSize(header);
  const size = await measure(bytes).catch(() => undefined);
  checkSize(size);
  return size && { width: size.width, height: size.height, bytes, isPng: !!header };
}

/** Reads a map and all that it names. It rejects with a `ProjectError` for a damaged one. */
export async function loadMap(
  source: Uint8Array | string,
  options: LoadMapOptions,
): Promise<LoadedMap> {
  const map = await readMap(source, options);
  const byFile = new Map<string | Uint8Array, Picture | undefined>();
  const pictures = new Map<TiledImage, Picture>();
  const missing: WantedFile[] = [...map.missing];
  for (const image of allImages(map)) {
    options.signal?.throwIfAborted();
    const file = image.bytes ?? image.path;
    if (!byFile.has(file)) {
      byFile.set(file, await readPicture(image, options));
      if (!byFile.get(file)) missing.push({ kind: 'image', path: image.path });
    }
    const picture = byFile.get(file);
    if (picture) pictures.set(image, picture);
  }
  return { name: stemOf(options.name), origin: options.origin, map, pictures, missing };
}
