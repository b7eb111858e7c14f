import { objectsIn } from '../model/json.js';
import type { Project } from '../model/project.js';
import { ProjectError } from '../project-error.js';
import { causeText } from '../thrown.js';
import {
  assetKey,
  checkAssetPath,
  isInsideFolder,
  normalizeAssetPath,
  numberedPaths,
  safeFileName,
} from './asset-path.js';
import { HeldFiles } from './held-files.js';
import { copyOf, isSameFile } from './same-file.js';

export type CrossOrigin = 'anonymous' | 'use-credentials';

/** Where a project's files come from, when not simply from under a base URL. */
export interface AssetProvider {
  /**
   * The URL of a path, or undefined to look under the base URL. `refused` is a URL that it gave
   * before and the server has turned down, as it does when a signature has expired.
   */
  resolve?(path: string, refused?: string): string | undefined | Promise<string | undefined>;
  /** Called before assets are checked for changes, to drop whatever it remembers of them. */
  refresh?(): void | Promise<void>;
  /** The paths that pickers offer. */
  list?(): readonly string[] | Promise<readonly string[]>;
  /** Stores a file that the user chose under a path of its own choice, and returns that. */
  upload?(file: File): Promise<string>;
  /** Stores a file at a path, in place of any that is there. Without it, files stay in the page. */
  write?(path: string, file: Blob): Promise<unknown>;
  /** Moves a file to a path that is free. Without it, the file is written again and removed. */
  rename?(from: string, to: string): Promise<unknown>;
  remove?(path: string): Promise<unknown>;
  /** Consent to a URL outside the base that a project names. */
  allow?(url: string): boolean;
}

/** What servers answer to a signature that is wrong or has expired. */
const REFUSALS = [400, 401, 403];

/** The paths in the project's `assets` list, which dacha has from 0.19. */
export function listedAssets(project: Project): string[] {
  return objectsIn(project.settings.assets).flatMap(({ data }) => {
    const src = objectsIn([data ?? null])[0]?.src;
    return typeof src === 'string' ? src : [];
  });
}

/** With a final slash, and no query or fragment. */
function folderUrl(base: string): string {
  return new URL(base).href.replace(/\/?([?#].*)?$/, '/');
}

/**
 * A project's files. It turns paths into URLs, refuses those that the host has not agreed to, and
 * stores files in the user's folder, with the host, or else in the page.
 */
export class AssetLibrary {
  readonly held = new HeldFiles((paths) => this.#changed(paths));
  #crossOrigin: CrossOrigin | undefined;
  #base: string | undefined;
  #provider: AssetProvider = {};
  #folder: AssetProvider | undefined;
  readonly #changed: (paths?: readonly string[]) => void;
  readonly #rechecks = new Set<() => Promise<unknown>>();
  /** The held files that came by `write`, and so are meant to replace what is stored. */
  readonly #written = new WeakSet<Blob>();
  #latestTurn: Promise<unknown> = Promise.resolve();

  /** `changed` hears which paths have changed, or nothing when any may have. */
  constructor(changed: (paths?: readonly string[]) => void = () => {}) {
    this.#changed = changed;
  }

  /** The absolute URL of the assets folder. */
  get base(): string | undefined {
    return this.#base;
  }

  set base(url: string | undefined) {
    if (url === this.#base) return;
    this.#base = url;
    this.#changed();
  }

  /** The host's hooks. */
  get provider(): AssetProvider {
    return this.#provider;
  }

  set provider(provider: AssetProvider) {
    this.#provider = provider;
    this.#changed();
  }

  /** A folder that the user opened. While set, it stands in for the base and the host's hooks. */
  get folder(): AssetProvider | undefined {
    return this.#folder;
  }

  set folder(folder: AssetProvider | undefined) {
    if (folder === this.#folder) return;
    this.#folder = folder;
    this.#changed();
  }

  /** As on `<img>`. With `use-credentials`, requests to other origins carry their cookies. */
  get crossOrigin(): CrossOrigin | undefined {
    return this.#crossOrigin;
  }

  set crossOrigin(mode: CrossOrigin | undefined) {
    if (mode === this.#crossOrigin) return;
    this.#crossOrigin = mode;
    this.#changed();
  }

  /** `crossOrigin` as `fetch` takes it. */
  get credentials(): 'include' | 'same-origin' {
    return this.#crossOrigin === 'use-credentials' ? 'include' : 'same-origin';
  }

  /** Whether a file that is written goes anywhere but the page. */
  get canStore(): boolean {
    return !!this.#source.write;
  }

  /** Whether a file that the user chose does. */
  get canUpload(): boolean {
    return this.canStore || !!this.#source.upload;
  }

  /** Rejects with a `ProjectError` when the path is not allowed or has nowhere to come from. */
  async url(stored: string, refused?: string): Promise<string> {
    if (/^data:image\//i.test(stored)) return stored;
    const path = normalizeAssetPath(stored);
    if (!isInsideFolder(stored)) return this.#outside(stored);

    return this.held.url(path) ?? this.#storedUrl(path, refused);
  }

  /**
   * Requests a file, from `url` if the path has been resolved already. A URL that the server refuses
   * is resolved once more. Rejects with a `ProjectError` that gives the server's status.
   */
  async fetch(
    path: string,
    init: RequestInit = {},
    url?: string,
  ): Promise<{ response: Response; url: string }> {
    const request = (from: string): Promise<Response | undefined> =>
      fetch(from, { ...init, credentials: this.credentials }).catch(() => undefined);
    url ??= await this.url(path);
    let response = await request(url);
    if (response && REFUSALS.includes(response.status)) {
      const renewed = await this.url(path, url);
      if (renewed !== url) response = await request((url = renewed));
    }
    if (!response || response.type === 'opaqueredirect') {
      throw new ProjectError('asset.unreadable', { path });
    }
    const { ok, status, headers } = response;
    // The server of a single-page app answers every unknown path with its page.
    const isPage = ok && headers.get('content-type')?.includes('html') && !/\.html?$/i.test(path);
    if (ok && !isPage) return { response, url };
    void response.body?.cancel();
    const isMissing = isPage || status === 404 || status === 410;
    if (isMissing) throw new ProjectError('asset.missing', { path });
    throw new ProjectError('asset.http', { path, status });
  }

  /** Looks for files that have changed, come or gone. Resolves once what is shown has followed. */
  async refresh(): Promise<void> {
    try {
      await this.#inTurn(async () => this.#source.refresh?.());
    } catch (error) {
      // The files that it already knows of can still be checked.
      console.error(error);
    }
    await Promise.all([...this.#rechecks].map((recheck) => recheck()));
  }

  /** Has `refresh` call and await `recheck`. Returns a function that ends that. */
  onRefresh(recheck: () => Promise<unknown>): () => void {
    this.#rechecks.add(recheck);
    return () => void this.#rechecks.delete(recheck);
  }

  /** Tells the editor's subscribers that these files have changed, or that any may have. */
  touch(paths?: readonly string[]): void {
    this.#changed(paths);
  }

  async list(): Promise<readonly string[]> {
    // One that is stored while the list is on its way must not be missed.
    const held = [...this.held.files.keys()];
    const stored = (await this.#source.list?.()) ?? [];
    return [...new Set([...stored, ...held])];
  }

  /** A file's content. Rejects with a `ProjectError`. */
  async read(path: string): Promise<Blob> {
    return this.held.get(path) ?? (await this.fetch(path, { cache: 'no-cache' })).response.blob();
  }

  /** Whether a file has this path, in any case of letters, since most disks tell none apart. */
  async has(path: string): Promise<boolean> {
    const key = assetKey(path).toLowerCase();
    const listed = await this.list();
    if (listed.some((other) => assetKey(other).toLowerCase() === key)) return true;
    return !this.#source.list && !!(await this.#readStored(path));
  }

  /**
   * Stores a file at a path, in place of any that is there. It can be used at once, without waiting.
   * If storing fails, the promise rejects and the file stays in the page until the next save.
   */
  async write(path: string, file: Blob): Promise<void> {
    const key = checkAssetPath(path);
    const source = this.#source;
    this.#written.add(file);
    this.held.set([[key, file]]);
    if (source.write) await this.#inTurn(() => this.#store(source, key, file));
  }

  /**
   * Stores a file that the user chose, and returns its path. It replaces no other: a name that is
   * taken gets a number, unless that file is the same. With no `folder`, that goes for any folder.
   */
  async upload(file: File, folder?: string): Promise<string> {
    const source = this.#source;
    if (source.upload && !(folder && source.write)) {
      const path = await source.upload(file);
      this.#changed([path]);
      return path;
    }
    const name = safeFileName(file.name);
    const wanted = checkAssetPath(folder ? `${folder}/${name}` : name);
    const copy = await copyOf(file);
    return this.#inTurn(async () => {
      await source.refresh?.();
      const isSameAs = async (path: string): Promise<boolean> => {
        const other = await this.read(path).catch(() => undefined);
        return !!other && isSameFile(other, copy);
      };
      for (const path of folder === undefined ? await this.list() : []) {
        if (path.endsWith(`/${name}`) && (await isSameAs(path))) return path;
      }
      const paths = numberedPaths(wanted);
      let path = paths.next().value;
      for (; await this.has(path); path = paths.next().value) {
        if (await isSameAs(path)) return path;
      }
      if (source.write) {
        await source.write(path, copy);
        this.#changed([path]);
      } else {
        this.held.set([[path, copy]]);
      }
      return path;
    });
  }

  /** Whether `remove` and `rename` can take this file away. */
  canRemove(path: string): boolean {
    return !!this.held.get(path) || !!this.#source.remove;
  }

  /** Deletes a file for good. The project is not changed. */
  async remove(path: string): Promise<void> {
    const key = checkAssetPath(path);
    if (!this.canRemove(key)) throw new ProjectError('asset.cannotRemove', { path });
    const source = this.#source;
    await this.#inTurn(async () => {
      if (!this.held.get(key) || (await this.#readStored(key))) await source.remove?.(key);
      this.held.set([[key, undefined]]);
      this.#changed([key]);
    });
  }

  /** Moves a file to a path that is free. The project is not changed. */
  async rename(from: string, to: string): Promise<void> {
    const [oldPath, newPath] = [checkAssetPath(from), checkAssetPath(to)];
    const source = this.#source;
    await this.#inTurn(async () => source.refresh?.());
    if (await this.has(newPath)) throw new ProjectError('asset.taken', { path: to });
    if (source.rename && !this.held.get(oldPath)) {
      await this.#inTurn(() => source.rename!(oldPath, newPath));
      return this.#changed([oldPath, newPath]);
    }
    if (!this.canRemove(oldPath)) throw new ProjectError('asset.cannotRemove', { path: from });
    await this.write(newPath, await copyOf(await this.read(oldPath)));
    await this.remove(oldPath);
  }

  /**
   * Stores the files that are held in the page, where that is possible now. One that came with a
   * project, as from a zip, never replaces a different file, and stays held.
   */
  async storeHeld(): Promise<void> {
    const source = this.#source;
    if (!source.write) return;
    await this.#inTurn(async () => {
      for (const [path, file] of this.held.files) {
        const stored = this.#written.has(file) ? undefined : await this.#readStored(path);
        if (!stored) await this.#store(source, checkAssetPath(path), file);
        else if (await isSameFile(stored, file)) this.#release(path, file);
      }
    });
  }

  /** Changes to files take turns, so that an older one never lands last. */
  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#latestTurn.then(task);
    this.#latestTurn = result.catch(() => {});
    return result;
  }

  async #store(source: AssetProvider, path: string, file: Blob): Promise<void> {
    try {
      await source.write!(path, file);
    } catch (error) {
      const cause = causeText(error);
      throw new ProjectError('asset.notStored', { path, cause }, { cause: error });
    }
    this.#release(path, file);
  }

  /** A newer file may have taken the path meanwhile. */
  #release(path: string, file: Blob): void {
    if (this.held.get(path) === file) this.held.set([[path, undefined]]);
  }

  async #storedUrl(path: string, refused?: string): Promise<string> {
    const provided = await this.#source.resolve?.(path, refused);
    if (provided !== undefined) return provided;
    if (this.#folder || !this.#base) throw new ProjectError('asset.missing', { path });
    return folderUrl(this.#base) + path.split('/').map(encodeURIComponent).join('/');
  }

  /** What is stored under any held file. Undefined when there is none, or no way to tell. */
  async #readStored(path: string): Promise<Blob | undefined> {
    try {
      const url = await this.#storedUrl(path);
      return await (await this.fetch(path, { cache: 'no-cache' }, url)).response.blob();
    } catch (error) {
      const isUnknown = !(error instanceof ProjectError) || error.key !== 'asset.missing';
      // Taking a failure for a free path could replace a stored file.
      if (isUnknown && this.canStore) throw error;
      return undefined;
    }
  }

  get #source(): AssetProvider {
    return this.#folder ?? this.#provider;
  }

  #outside(stored: string): string {
    const base = this.#base && folderUrl(this.#base);
    if (URL.canParse(stored, base)) {
      const { href } = new URL(stored, base);
      // A server may decode an escaped slash and so climb out of the folder.
      const isUnderBase =
        base && href.startsWith(base) && !/%2f|%5c/i.test(href.slice(base.length));
      if (isUnderBase || this.#provider.allow?.(href)) return href;
    }
    throw new ProjectError('asset.blocked', { path: stored });
  }
}
