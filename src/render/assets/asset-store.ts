import { allRecords } from '../../core/components/uses.js';
import type { Editor } from '../../core/editor/editor.js';
import { limits } from '../../core/limits.js';
import { Listeners } from '../../core/listeners.js';
import type { Change } from '../../core/model/change.js';
import type { Project } from '../../core/model/project.js';
import { configOf, type NodeRecord } from '../../core/model/record.js';
import { ProjectError } from '../../core/project-error.js';
import { BitmapCache } from './bitmap-cache.js';
import { readFont, type BitmapFont } from './bitmap-font.js';

const IMAGE_ENDING = /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i;

/** A file that is loading, until it has a value or has failed. */
export interface Asset<Value = unknown> {
  readonly id: number;
  readonly path: string;
  value: Value | undefined;
  failed: boolean;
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
  const texts: string[] = [];
  for (const entry of record?.components ?? []) {
    if (entry.name === 'Transform') continue;
    for (const value of Object.values(configOf(entry)))
      if (typeof value === 'string') texts.push(value);
  }
  return texts;
}

/** An editor's images and fonts, each loaded once for all its viewports and thumbnails. */
export class AssetStore {
  readonly bitmaps = new BitmapCache();
  readonly #editor: Editor;
  readonly #images = new Map<string, Asset<HTMLImageElement>>();
  readonly #refused = new Map<string, Asset<HTMLImageElement>>();
  readonly #fonts = new Map<string, Asset<BitmapFont>>();
  /** The latest attempt for each asset on its way, which an earlier, slower one must not undo. */
  readonly #loading = new Map<Asset, Promise<void>>();
  /** Those that are loading or have failed. */
  readonly #lacking = new Set<Asset>();
  readonly #listeners = new Listeners<Asset>();
  #project: Project;
  #nextId = 0;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#project = editor.project;
    editor.subscribe((event) => {
      this.#followProject();
      if (event.type === 'assets') this.#reload();
      if (event.type === 'change') this.#forgetUnused(event.change);
    });
  }

  get isLoading(): boolean {
    return this.#loading.size > 0;
  }

  /** The paths of images that draw but cannot be read back. */
  get opaquePaths(): string[] {
    return [...this.#images.values()]
      .filter(({ value }) => value && !value.crossOrigin && isForeign(value.src))
      .map(({ path }) => path);
  }

  async loaded(): Promise<void> {
    while (this.isLoading) await Promise.all(this.#loading.values());
  }

  /** Tells of each asset that arrives or fails. */
  subscribe(listener: (asset: Asset) => void): () => void {
    return this.#listeners.add(listener);
  }

  image(path: string): Asset<HTMLImageElement> {
    this.#followProject();
    return this.#images.get(path) ?? this.#add(this.#images, path, this.#loadImage);
  }

  /** An image for a Sprite or Mesh. It fails where dacha's would, so that the two look alike. */
  texture(path: string): Asset<HTMLImageElement> {
    if (path.endsWith('.png') || !IMAGE_ENDING.test(path)) return this.image(path);
    this.#followProject();
    const refuse = (): Promise<never> =>
      Promise.reject(new ProjectError('render.notPng', { path }));
    return this.#refused.get(path) ?? this.#add(this.#refused, path, refuse);
  }

  font(path: string): Asset<BitmapFont> {
    this.#followProject();
    return this.#fonts.get(path) ?? this.#add(this.#fonts, path, this.#loadFont);
  }

  #add<Value>(
    assets: Map<string, Asset<Value>>,
    path: string,
    load: (path: string) => Promise<Value>,
  ): Asset<Value> {
    const asset: Asset<Value> = { id: this.#nextId++, path, value: undefined, failed: false };
    assets.set(path, asset);
    this.#load(asset, load);
    return asset;
  }

  /** The same path may name another file in another project. */
  #followProject(): void {
    if (this.#project === this.#editor.project) return;
    this.#project = this.#editor.project;
    for (const assets of [this.#images, this.#refused, this.#fonts]) {
      for (const asset of assets.values()) this.#forget(asset);
    }
  }

  /** A missing file stops being a problem when the last component that named it is mended. */
  #forgetUnused({ records }: Change): void {
    if (!this.#lacking.size) return;
    const dropped = new Set<string>();
    for (const edits of records.values()) {
      for (const { before, after } of edits.values()) {
        for (const value of textsIn(before))
          if (!textsIn(after).includes(value)) dropped.add(value);
      }
    }
    for (const asset of this.#lacking) {
      if (dropped.has(asset.path) && !this.#isNamed(asset.path)) this.#forget(asset);
    }
  }

  #isNamed(path: string): boolean {
    for (const [, record] of allRecords(this.#project))
      if (textsIn(record).includes(path)) return true;
    return false;
  }

  #forget(asset: Asset): void {
    this.#images.delete(asset.path);
    this.#refused.delete(asset.path);
    this.#fonts.delete(asset.path);
    this.#lacking.delete(asset);
    this.bitmaps.forget(asset.id);
    if (asset.failed) this.#editor.report(`asset:${asset.path}`, undefined);
  }

  /** Each keeps its old value until the new one is there, so that nothing flickers. */
  #reload(): void {
    for (const image of this.#images.values()) this.#load(image, this.#loadImage);
    for (const font of this.#fonts.values()) this.#load(font, this.#loadFont);
  }

  #load<Value>(asset: Asset<Value>, load: (path: string) => Promise<Value>): void {
    const { path } = asset;
    const settle = (value: Value | undefined, problem?: ProjectError): void => {
      if (this.#loading.get(asset) !== attempt) return;
      this.#loading.delete(asset);
      if (asset.value) this.bitmaps.forget(asset.id);
      if (this.#lacking.has(asset))
        this.#editor.report(`asset:${path}`, problem && { message: problem });
      if (!problem) this.#lacking.delete(asset);
      asset.value = value;
      asset.failed = !!problem;
      this.#listeners.emit(asset);
    };
    const attempt = load(path).then(settle, (cause: unknown) => {
      const isNamed = cause instanceof ProjectError;
      settle(undefined, isNamed ? cause : new ProjectError('asset.missing', { path }, { cause }));
    });
    this.#loading.set(asset, attempt);
    this.#lacking.add(asset);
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
      const probe = new OffscreenCanvas(1, 1).getContext('2d')!;
      probe.drawImage(page, 0, 0);
      probe.getImageData(0, 0, 1, 1);
      return page;
    });
    if (!font) throw new ProjectError('render.notFont', { path });
    return font;
  };
}
