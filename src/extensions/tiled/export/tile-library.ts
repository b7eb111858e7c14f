import type { NodeRecord, Point } from '../../../core/index.js';
import {
  sheetGrid,
  tileKey,
  tileOfTemplate,
  tilesetOf,
  tileSource,
  usedTiles,
  type Slicing,
  type TileRef,
  type Tileset,
} from '../../tiles/model/index.js';
import { ORIGIN } from '../import/geometry.js';
import type { Size } from '../import/load-map.js';
import type { Actor } from './actors.js';
import type { Job } from './job.js';
import { BLANK, cut, painted, type Picture } from './pictures.js';
import { isSameWash, NO_WASH, type Sprite, type Wash } from './sprites.js';
import { kept } from './values.js';

/** The most pixels that are painted for one tile. */
const MOST_PIXELS = 4096 * 4096;

/** A tileset of the map: a sheet, or else a collection of pictures. */
export interface MapTileset {
  readonly name: string;
  readonly sheet?: { readonly picture: Picture; readonly slicing: Slicing };
  /** The project's tileset that it is. */
  readonly source?: Tileset;
  /** By key, in the order of their ids. */
  readonly tiles: Map<string, MapTile>;
}

export interface MapTile extends Size {
  readonly tileset: MapTileset;
  readonly key: string;
  readonly id: number;
  readonly offset: Point;
  /** In a collection. */
  readonly picture?: Picture;
  /** Outside the project's tilesets, the template that gives it its class and properties. */
  readonly template?: NodeRecord | undefined;
}

function sheetTileset(name: string, sheet: MapTileset['sheet'] & {}, source?: Tileset): MapTileset {
  const tileset: MapTileset = { name, sheet, source, tiles: new Map() };
  const { tileWidth: width, tileHeight: height } = sheet.slicing;
  const { columns, rows } = sheetGrid(sheet.slicing, sheet.picture);
  const offset = source ? { x: source.offsetX, y: source.offsetY } : ORIGIN;
  for (let id = 0; id < columns * rows; id++) {
    const key = tileKey(id % columns, Math.floor(id / columns));
    tileset.tiles.set(key, { tileset, key, id, offset, width, height });
  }
  return tileset;
}

const imagesOf = ({ image, tiles }: Tileset): string[] =>
  [image, ...Array.from(tiles.values(), (tile) => tile.image)].flatMap((path) => path ?? []);

/** Finds the tile of the map that shows a sprite. */
export class TileLibrary {
  readonly #job: Job;
  /** The project's tiles, by the path of their own files. */
  readonly #tilesByPath: ReadonlyMap<string, TileRef>;
  readonly #tilesets = new Map<string, MapTileset>();
  readonly #strips = new Map<string, MapTileset>();
  readonly #sprites: MapTileset = { name: 'Sprites', tiles: new Map() };
  readonly #frames = new Map<Sprite, Picture>();

  constructor(job: Job) {
    this.#job = job;
    this.#tilesByPath = new Map(usedTiles(job.editor.project).map((it) => [it.source.path, it]));
  }

  /** Those that have been asked for. */
  get tilesets(): MapTileset[] {
    const all = [...this.#tilesets.values(), ...this.#strips.values(), this.#sprites];
    return all.filter(({ tiles }) => tiles.size);
  }

  /** Reads the images that the actors need. A tile is taken from its sheet, where that is there. */
  async load(actors: readonly Actor[]): Promise<void> {
    const { editor, pictures, report } = this.#job;
    const sources = new Set(actors.map(({ view }) => view?.sprite?.src ?? ''));
    const seen = new Set<Tileset>();
    sources.delete('');
    for (const src of sources) {
      const tileset = tilesetOf(editor.project, this.#tilesByPath.get(src)?.tileset);
      for (const image of tileset && !seen.has(tileset) ? imagesOf(tileset) : []) {
        await pictures.load(image);
        if (!pictures.get(image)) report.add('image', image);
      }
      if (tileset) seen.add(tileset);
      if (this.#firstFrame(this.#tilesByPath.get(src))) continue;
      await pictures.load(src);
      if (!pictures.get(src)) report.add('image', src);
    }
  }

  /** The picture that a sprite shows at first, as it is in its file. */
  frameOf(sprite: Sprite): Picture {
    return kept(this.#frames, sprite, () => {
      const tile = this.#firstFrame(this.#tilesByPath.get(sprite.src));
      const strip = tile?.picture ?? this.#job.pictures.get(sprite.src) ?? BLANK;
      const length = (tile?.count ?? 1) * strip.width;
      const width = Math.max(1, Math.round(length / sprite.slices));
      return cut(strip, { ...ORIGIN, width, height: strip.height });
    });
  }

  /** The tile of a project's tileset that shows a sprite as it is, but for the layer's `wash`. */
  ownTile({ template }: Actor, sprite: Sprite, wash: Wash): MapTile | undefined {
    const known = this.#tilesByPath.get(sprite.src);
    if (!known || !this.#isPlain(sprite, wash)) return undefined;
    // Two tiles of a collection may have one file.
    const own = tileOfTemplate(template);
    const { project } = this.#job.editor;
    const source = own && tilesetOf(project, own.tileset);
    const ref = source && tileSource(source, own.tile)?.path === sprite.src ? own : known;
    const tileset = kept(this.#tilesets, ref.tileset, () =>
      this.#convert(tilesetOf(project, ref.tileset)!),
    );
    const tile = tileset.tiles.get(ref.tile);
    return tile?.width === this.frameOf(sprite).width ? tile : undefined;
  }

  /** For an object, which may be of any size. A strip keeps its other frames, for a game to play. */
  objectTile(actor: Actor, sprite: Sprite, wash: Wash): MapTile {
    const own = this.ownTile(actor, sprite, wash);
    if (own) return own;
    const frame = this.frameOf(sprite);
    const picture = this.#job.pictures.get(sprite.src);
    const isStrip = picture && sprite.slices > 1 && frame.width * sprite.slices === picture.width;
    if (isStrip && this.#isPlain(sprite, wash)) {
      const slicing = { tileWidth: frame.width, tileHeight: frame.height, margin: 0, spacing: 0 };
      const make = (): MapTileset => sheetTileset(picture.name, { picture, slicing });
      return kept(this.#strips, frame.key, make).tiles.get(tileKey(0, 0))!;
    }
    return this.#add(this.#paint(actor, sprite, wash));
  }

  /** For a cell, whose tile must have its true size and stands for its template too. */
  cellTile(actor: Actor, sprite: Sprite, wash: Wash, size: Size): MapTile | undefined {
    const picture = this.#paint(actor, sprite, wash);
    const isResized = picture.width !== size.width || picture.height !== size.height;
    if (size.width * size.height > MOST_PIXELS) return undefined;
    return this.#add(isResized ? painted(picture, size, NO_WASH) : picture, actor.template);
  }

  #repeats(sprite: Sprite): boolean {
    const { repeat, width, height } = sprite;
    const frame = this.frameOf(sprite);
    if (!repeat || frame === BLANK) return false;
    return (
      !!(repeat.x % width || repeat.y % height) || width !== frame.width || height !== frame.height
    );
  }

  #isPlain(sprite: Sprite, wash: Wash): boolean {
    return isSameWash(sprite, wash) && !this.#repeats(sprite);
  }

  /** `wash` is the layer's, which is either the sprite's own or none. */
  #paint({ name }: Actor, sprite: Sprite, wash: Wash): Picture {
    const { report } = this.#job;
    const frame = this.frameOf(sprite);
    if (this.#isPlain(sprite, wash)) return frame;
    const own = isSameWash(sprite, wash) ? NO_WASH : sprite;
    const [width, height] = [sprite.width, sprite.height].map((side) =>
      Math.max(1, Math.round(side)),
    );
    const isLarge = this.#repeats(sprite) && width! * height! > MOST_PIXELS;
    report.add(isLarge ? 'large' : 'painted', name);
    return this.#repeats(sprite) && !isLarge
      ? painted(frame, { width: width!, height: height! }, own, sprite.repeat)
      : painted(frame, frame, own);
  }

  #add(picture: Picture, template?: NodeRecord): MapTile {
    const tileset = this.#sprites;
    const { width, height } = picture;
    const key = `${picture.key}\n${template?.id}`;
    return kept(tileset.tiles, key, () => ({
      ...{ tileset, key, picture, template, width, height },
      id: tileset.tiles.size,
      offset: ORIGIN,
    }));
  }

  /** A tile's first frame, cut from its sheet, and how many frames it has. */
  #firstFrame(ref: TileRef | undefined): { picture: Picture; count: number } | undefined {
    const tileset = tilesetOf(this.#job.editor.project, ref?.tileset);
    const source = tileset && tileSource(tileset, ref!.tile);
    const [first] = source?.frames ?? [];
    const sheet = first && this.#job.pictures.get(first.image);
    if (!sheet) return undefined;
    return {
      picture: cut(sheet, { ...source!, ...first }, source!.colorKey),
      count: source!.frames.length,
    };
  }

  /** A colour key is cut out, since few engines know it. */
  #convert(source: Tileset): MapTileset {
    const { pictures } = this.#job;
    const { name, colorKey } = source;
    const whole = pictures.get(source.image ?? '');
    if (whole) {
      const picture = cut(whole, { ...ORIGIN, width: whole.width, height: whole.height }, colorKey);
      const tileset = sheetTileset(name, { picture, slicing: source }, source);
      // Such a tile shows something else than the sheet has in its place.
      for (const [key, { image }] of source.tiles) if (image) tileset.tiles.delete(key);
      return tileset;
    }
    const tileset: MapTileset = { name, source, tiles: new Map() };
    const offset = { x: source.offsetX, y: source.offsetY };
    for (const [key, info] of source.tiles) {
      const { x = 0, y = 0, width = source.tileWidth, height = source.tileHeight } = info;
      const file = pictures.get(info.image ?? '');
      if (!file) continue;
      const isCut = colorKey || info.frames || info.x !== undefined || info.y !== undefined;
      const picture = isCut ? cut(file, { x, y, width, height }, colorKey) : file;
      const id = tileset.tiles.size;
      tileset.tiles.set(key, {
        tileset,
        key,
        id,
        offset,
        picture,
        width: picture.width,
        height: picture.height,
      });
    }
    return tileset;
  }
}
