import type { AssetLibrary } from '../../core/assets/asset-library.js';
import { assetKey } from '../../core/assets/asset-path.js';
import { allRecords } from '../../core/components/uses.js';
import type { ProjectHost } from '../../core/extensions/project-host.js';
import { Listeners } from '../../core/listeners.js';
import type { Change } from '../../core/model/change.js';
import type { Project } from '../../core/model/project.js';
import { configOf, type NodeRecord } from '../../core/model/record.js';
import { ProjectError } from '../../core/project-error.js';
import { platform } from '../platform.js';
import { BitmapCache } from './bitmap-cache.js';
import type { BitmapFont } from './bitmap-font.js';
import { fontLoader } from './load-font.js';

const IMAGE_ENDING = /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i;

/** A file that is loading, until it has a value or has failed. */
export interface Asset<Value = unknown> {
  readonly id: number;
  /** Its kind and path. */
  readonly key: string;
  readonly path: string;
  /** Gives the same value again while the file has not changed. */
  readonly load: () => Promise<Value>;
  value?: Value | undefined;
  failed?: boolean;
  /** Why it failed. */
  failure?: string;
}

type Loader<Value> = (assets: AssetLibrary, path: string) => Asset<Value>['load'];

interface Outcome {
  readonly value?: unknown;
  readonly problem?: ProjectError;
}

async function outcomeOf({ load, path }: Asset): Promise<Outcome> {
  try {
    return { value: await load() };
  } catch (cause) {
    if (cause instanceof ProjectError) return { problem: cause };
    return { problem: new ProjectError('asset.unreadable', { path }, { cause }) };
  }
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
  readonly #host: ProjectHost;
  readonly #assets = new Map<string, Asset>();
  /** The latest attempt for each asset on its way, which an earlier, slower one must not undo. */
  readonly #loading = new Map<Asset, Promise<void>>();
  readonly #listeners = new Listeners<Asset>();
  #project: Project;
  /** Those that a template named before it was deleted. */
  readonly #orphans = new WeakSet<Asset>();
  #nextId = 0;

  constructor(host: ProjectHost) {
    this.#host = host;
    this.#project = host.project;
    host.subscribe((event) => {
      this.#followProject();
      if (event.type === 'assets') this.#reload(event.paths);
      if (event.type === 'change') this.#forgetUnused(event.change);
    });
    host.assets.onRefresh(() =>
      Promise.all(Array.from(this.#assets.values(), (asset) => this.#recheck(asset))),
    );
  }

  get isLoading(): boolean {
    return this.#loading.size > 0;
  }

  /** The paths of images that draw but cannot be read back. */
  get opaquePaths(): string[] {
    return [...this.#assets.values()]
      .filter(({ value }) => value instanceof Image && platform.isOpaque(value))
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
    return this.#get('image', path, platform.imageLoader);
  }

  /** The image as viewports show it now. Asking for it loads nothing. */
  shownImage(path: string): HTMLImageElement | undefined {
    this.#followProject();
    return this.#assets.get(`image${path}`)?.value as HTMLImageElement | undefined;
  }

  /** The shown image, or else one loaded for this use alone. Rejects with a `ProjectError`. */
  async borrowImage(path: string): Promise<HTMLImageElement> {
    return this.shownImage(path) ?? platform.imageLoader(this.#host.assets, path)();
  }

  /** An image for a Sprite or Mesh. It fails where dacha's would, so that the two look alike. */
  texture(path: string): Asset<HTMLImageElement> {
    if (path.endsWith('.png') || !IMAGE_ENDING.test(path)) return this.image(path);
    return this.#get(
      'refused',
      path,
      () => () => Promise.reject(new ProjectError('render.notPng', { path })),
    );
  }

  font(path: string): Asset<BitmapFont> {
    return this.#get('font', path, fontLoader);
  }

  #get<Value>(kind: string, path: string, loader: Loader<Value>): Asset<Value> {
    this.#followProject();
    const key = kind + path;
    let asset = this.#assets.get(key);
    if (!asset) {
      const load = loader(this.#host.assets, path);
      this.#assets.set(key, (asset = { id: this.#nextId++, key, path, load }));
      this.#load(asset);
    }
    return asset as Asset<Value>;
  }

  /** A font may draw from any of the files, so it is checked whichever changed. */
  #reload(paths: readonly string[] | undefined): void {
    const keys = paths && new Set(paths.map(assetKey));
    for (const asset of this.#assets.values()) {
      if (!keys || keys.has(assetKey(asset.path))) this.#load(asset);
      else if (keys.size && asset.key.startsWith('font')) void this.#recheck(asset);
    }
  }

  /** The same path may name another file in another project. */
  #followProject(): void {
    if (this.#project === this.#host.project) return;
    this.#project = this.#host.project;
    this.#forget(() => true);
    this.bitmaps.clear();
  }

  /** A missing file stops being a problem when the last component that named it is mended. */
  #forgetUnused({ records }: Change): void {
    for (const { before, after } of records.get(null)?.values() ?? []) {
      for (const text of after ? [] : textsIn(before)) {
        const asset = this.#assets.get(`image${text}`);
        if (asset) this.#orphans.add(asset);
      }
    }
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
      if (asset.failed) this.#host.report(`asset:${asset.path}`, undefined);
    }
  }

  /** It keeps its old value until the new one is there, so that nothing flickers. */
  #load(asset: Asset): void {
    const attempt = outcomeOf(asset).then((outcome) => {
      if (this.#loading.get(asset) !== attempt) return;
      this.#loading.delete(asset);
      this.#settle(asset, outcome);
    });
    this.#loading.set(asset, attempt);
  }

  /** Nobody waits for it or hears of it, unless the file turns out to have changed. */
  async #recheck(asset: Asset): Promise<void> {
    await this.#loading.get(asset);
    const { value, failure } = asset;
    const outcome = await outcomeOf(asset);
    const isOvertaken = this.#loading.has(asset) || asset.value !== value;
    const isSame = outcome.value === value && outcome.problem?.message === failure;
    if (!isOvertaken && !isSame) this.#settle(asset, outcome);
  }

  #settle(asset: Asset, { value, problem }: Outcome): void {
    if (asset.value && asset.value !== value) this.bitmaps.clear();
    // A file that goes after its last use has gone is no problem.
    if (problem && this.#orphans.delete(asset) && !this.#isNamed(asset.path)) {
      this.#forget((other) => other === asset);
    }
    if (this.#assets.get(asset.key) === asset && (problem || asset.failed)) {
      this.#host.report(`asset:${asset.path}`, problem && { message: problem });
    }
    asset.value = value;
    asset.failed = !!problem;
    asset.failure = problem?.message;
    this.#listeners.emit(asset);
  }
}
