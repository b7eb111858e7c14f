import type { Point } from '../../../core/index.js';
import { cutTile, type Pixels } from '../../tiles/model/index.js';
import type { Pace } from '../format/pace.js';
import { safeName } from '../format/paths.js';
import { stemOf, type Size } from '../import/load-map.js';
import type { Wash } from './sprites.js';
import { kept } from './values.js';

/** How an export gets at pictures, which differs between a page and Node. */
export interface PictureCodec {
  /** The file at a path among the assets. It rejects if there is none. */
  read(path: string): Promise<Uint8Array>;
  decode(file: Uint8Array): Promise<Pixels>;
  /** Gives a PNG file. */
  encode(pixels: Pixels): Promise<Uint8Array>;
}

/** A picture that the map may come to name. Its pixels are made only if it does. */
export interface Picture extends Size {
  /** The same for pictures that are alike. */
  readonly key: string;
  /** What to call its file. */
  readonly name: string;
  /** A file that is exactly this picture. */
  readonly file?: Uint8Array;
  pixels(): Pixels;
}

/** What dacha draws for a Sprite with no image. */
export const BLANK: Picture = {
  key: '',
  name: 'blank',
  width: 1,
  height: 1,
  pixels: () => ({ width: 1, height: 1, data: new Uint8Array(4).fill(255) }),
};

/** A part of a picture, with a colour cut out of it. */
export function cut(whole: Picture, box: Point & Size, colorKey?: string): Picture {
  const { x, y, width, height } = box;
  if (!x && !y && width === whole.width && height === whole.height && !colorKey) return whole;
  const source = { path: '', width, height, colorKey, frames: [{ image: '', x, y }] };
  return {
    key: [whole.key, x, y, width, height, colorKey].join('|'),
    name: whole.name,
    width,
    height,
    pixels: () => cutTile(source, () => whole.pixels()),
  };
}

/** A picture at another size and in other colours. With `repeat` it is a pattern, and not stretched. */
export function painted(from: Picture, size: Size, wash: Wash, repeat?: Point): Picture {
  const { width, height } = size;
  const texel = (at: number, length: number, texels: number, start: number | undefined): number =>
    start === undefined
      ? Math.floor(((at + 0.5) * texels) / length)
      : ((Math.floor(at + 0.5 - start) % texels) + texels) % texels;
  const pixels = (): Pixels => {
    const source = from.pixels().data;
    const tint = [1, 3, 5].map((at) => parseInt(wash.tint.slice(at, at + 2), 16) / 255);
    const factors = [...tint, wash.opacity];
    const data = new Uint8ClampedArray(width * height * 4);
    for (let y = 0, to = 0; y < height; y++) {
      const row = texel(y, height, from.height, repeat?.y) * from.width;
      for (let x = 0; x < width; x++) {
        const at = (row + texel(x, width, from.width, repeat?.x)) * 4;
        for (let part = 0; part < 4; part++) data[to++] = source[at + part]! * factors[part]!;
      }
    }
    return { width, height, data };
  };
  const key = [from.key, width, height, wash.tint, wash.opacity, repeat?.x, repeat?.y].join('|');
  return { key, name: from.name, width, height, pixels };
}

const isPng = (file: Uint8Array): boolean => String.fromCharCode(...file.subarray(1, 4)) === 'PNG';

/** The images that an export reads, and the files that it writes for them. */
export class Pictures {
  readonly #codec: PictureCodec;
  readonly #folder: string;
  readonly #loaded = new Map<string, Picture | undefined>();
  readonly #paths = new Map<string, string>();
  /** By path in lower case, since most disks tell no cases apart. */
  readonly #written = new Map<string, { path: string; picture: Picture }>();

  constructor(codec: PictureCodec, folder: string) {
    this.#codec = codec;
    this.#folder = folder;
  }

  async load(path: string): Promise<void> {
    if (!this.#loaded.has(path))
      this.#loaded.set(path, await this.#read(path).catch(() => undefined));
  }

  /** Undefined for an image that has not been loaded, or could not be. */
  get(path: string): Picture | undefined {
    return this.#loaded.get(path);
  }

  /** The path from the map to a picture's file, which is then among the `files`. */
  pathOf(picture: Picture): string {
    return kept(this.#paths, picture.key, () => {
      const stem = `${this.#folder}/${safeName(picture.name) || 'image'}`;
      let path = `${stem}.png`;
      for (let count = 2; this.#written.has(path.toLowerCase()); count++)
        path = `${stem}-${count}.png`;
      this.#written.set(path.toLowerCase(), { path, picture });
      return path;
    });
  }

  async files(pace: Pace): Promise<Map<string, Uint8Array>> {
    const files = new Map<string, Uint8Array>();
    for (const { path, picture } of this.#written.values()) {
      files.set(path, picture.file ?? (await this.#codec.encode(picture.pixels())));
      await pace.advance(0);
    }
    return files;
  }

  async #read(path: string): Promise<Picture> {
    const file = await this.#codec.read(path);
    const pixels = await this.#codec.decode(file);
    const { width, height } = pixels;
    const name = path.startsWith('data:') ? '' : stemOf(path);
    return { key: path, name, width, height, pixels: () => pixels, ...(isPng(file) && { file }) };
  }
}
