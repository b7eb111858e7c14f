import { allRecords } from '../../core/components/uses.js';
import type { Editor } from '../../core/editor/editor.js';
import { limits } from '../../core/limits.js';
import { Listeners } from '../../core/listeners.js';
import type { Change } from '../../core/model/change.js';
import type { Project } from '../../core/model/project.js';
import { configOf, type NodeRecord } from '../../core/model/record.js';
import { ProjectError } from '../../core/project-error.js';
import { createContext } from '../paint/offscreen.js';
import { BitmapCache } from './bitmap-cache.js';
import { readFont, type BitmapFont } from './bitmap-font.js';

const IMAGE_ENDING = /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i;

/** A file that is loading, until it has a value or has failed. */
export interface Asset<Value = unknown> {
  readonly id: number;
  /** Its kind and path. */
  readonly key: string;
  readonly path: string;
  readonly load: (path: string) => Promise<Value>;
  value?: Value | undefined;
  failed?: boolean;
}

async function fetchImage(url: string, crossOrigin: string | null): Promise<HTMLImageElement> {
  const image = new Image();
  image.crossOrigin = crossOrigin;
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = reject;
    image.src = url;
  });
  return image;
}

function isForeign(url: string): boolean {
  const { protocol, origin } = new URL(url, document.baseURI);
  return protocol.startsWith('http') && origin !== self.origin;
}

/** The record's own fields that could be a path. */
function textsIn(record: NodeRecord | undefined): string[] {
  return (record?.components ?? [])
    .flatMap((entry) => (entry.name === 'Transform' ? [] : Object.values(configOf(entry))))
    .filter((value) => typeof value === 'string');
}

/** An editor's images and fonts, each loaded once for all its viewports and thumbnails. */
export class AssetCache {
  readonly bitmaps = new BitmapCache();
  readonly #editor: Editor;
  readonly #assets = new Map<string, Asset>();
  /** The latest attempt for each asset on its way, which an earlier, slower one must not undo. */
  readonly #loading = new Map<Asset, Promise<void>>();
  readonly #listeners = new Listeners<Asset>();
  #project: Project;
  #nextId = 0;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#project = editor.project;
    editor.subscribe((event) => {
      this.#followProject();
      // Each keeps its old value until the new one is there, so that nothing flickers.
      if (event.type === 'assets') for (const asset of this.#assets.values()) this.#load(asset);
      if (event.type === 'change') this.#forgetUnused(event.change);
    });
  }

  get isLoading(): boolean {
    return this.#loading.size > 0;
  }

  /** The paths of images that draw but cannot be read back. */
  get opaquePaths(): string[] {
    return [...this.#assets.values()]
      .filter(({ value }) => value instanceof Image && !value.crossOrigin && isForeign(value.src))
      .map(({ path }) => path);
  }

  /** Waits for those that are loading now. */
  loaded(): Promise<unknown> {
    return Promise.all(this.#loading.values());
  }

  /** Tells of each asset that arrives or fails. */
  subscribe(listener: (asset: Asset) => void): () => void {
    return this.#listeners.add(listener);
  }

  image(path: string): Asset<HTMLImageElement> {
    return this.#get('image', path, this.#loadImage);
  }

  /** An image for a Sprite or Mesh. It fails where dacha's would, so that the two look alike. */
  texture(path: string): Asset<HTMLImageElement> {
    if (path.endsWith('.png') || !IMAGE_ENDING.test(path)) return this.image(path);
    return this.#get('refused', path, () =>
      Promise.reject(new ProjectError('render.notPng', { path })),
    );
  }

  font(path: string): Asset<BitmapFont> {
    return this.#get('font', path, this.#loadFont);
  }

  #get<Value>(kind: string, path: string, load: Asset<Value>['load']): Asset<Value> {
    this.#followProject();
    const key = kind + path;
    let asset = this.#assets.get(key);
    if (!asset) {
      this.#assets.set(key, (asset = { id: this.#nextId++, key, path, load }));
      this.#load(asset);
    }
    return asset as Asset<Value>;
  }

  /** The same path may name another file in another project. */
  #followProject(): void {
    if (this.#project === this.#editor.project) return;
    this.#project = this.#editor.project;
    this.#forget(() => true);
    this.bitmaps.clear();
  }

  /** A missing file stops being a problem when the last component that named it is mended. */
  #forgetUnused({ records }: Change): void {
    if ([...this.#assets.values()].every(({ value }) => value)) return;
    const dropped = new Set<string>();
    for (const edits of records.values()) {
      for (const { before, after } of edits.values()) {
        for (const value of textsIn(before))
          if (!textsIn(after).includes(value)) dropped.add(value);
      }
    }
    this.#forget(({ value, path }) => !value && dropped.has(path) && !this.#isNamed(path));
  }

  #isNamed(path: string): boolean {
    for (const [, record] of allRecords(this.#project))
      if (textsIn(record).includes(path)) return true;
    return false;
  }

  #forget(isUnused: (asset: Asset) => boolean): void {
    for (const asset of this.#assets.values()) {
      if (!isUnused(asset)) continue;
      this.#assets.delete(asset.key);
      if (asset.failed) this.#editor.report(`asset:${asset.path}`, undefined);
    }
  }

  #load(asset: Asset): void {
    const { key, path, load } = asset;
    const settle = (value: unknown, problem?: ProjectError): void => {
      if (this.#loading.get(asset) !== attempt) return;
      this.#loading.delete(asset);
      if (asset.value) this.bitmaps.clear();
      if (this.#assets.get(key) === asset && (problem || asset.failed)) {
        this.#editor.report(`asset:${path}`, problem && { message: problem });
      }
      asset.value = value;
      asset.failed = !!problem;
      this.#listeners.emit(asset);
    };
    const attempt = load(path).then(settle, (cause: unknown) => {
      const isNamed = cause instanceof ProjectError;
      settle(undefined, isNamed ? cause : new ProjectError('asset.missing', { path }, { cause }));
    });
    this.#loading.set(asset, attempt);
  }

  readonly #loadImage = async (path: string): Promise<HTMLImageElement> => {
    const url = await this.#editor.assets.url(path);
    // With CORS the picture can be exported. Without, the image still draws.
    const image = await (isForeign(url)
      ? fetchImage(url, 'anonymous').catch(() => fetchImage(url, null))
      : fetchImage(url, null));
    if (Math.max(image.width, image.height) > limits.imageSide) {
      const limit = limits.imageSide.toLocaleString('en');
      throw new ProjectError('render.tooLarge', { path, limit });
    }
    if (!image.width || !image.height) throw new ProjectError('asset.missing', { path });
    return image;
  };

  readonly #loadFont = async (path: string): Promise<BitmapFont> => {
    const response = await fetch(await this.#editor.assets.url(path));
    if (!response.ok) throw new ProjectError('asset.missing', { path });
    const folder = path.replace(/[^\\/]*$/, '');
    const font = await readFont(await response.text(), async (file) => {
      const pagePath = file.startsWith('data:') ? file : folder + file;
      const page = await this.#loadImage(pagePath);
      // Glyphs are read back, so a page that forbids it must fail now and not while drawing.
      const probe = createContext(1, 1);
      probe.drawImage(page, 0, 0);
      probe.getImageData(0, 0, 1, 1);
      return page;
    });
    if (!font) throw new ProjectError('render.notFont', { path });
    return font;
  };
}
