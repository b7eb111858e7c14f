import { objectsIn } from '../model/json.js';
import type { Project } from '../model/project.js';
import { ProjectError } from '../project-error.js';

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
  /** Stores a file that the user chose, and returns its path. */
  upload?(file: File): Promise<string>;
  /** Consent to a URL outside the base that a project names. */
  allow?(url: string): boolean;
}

/** What servers answer to a signature that is wrong or has expired. */
const REFUSALS = [400, 401, 403];

const URL_START = /^([a-z][a-z\d+.-]*:|[\\/]{2})/i;

/**
 * One spelling per file: forward slashes, and no empty, `.` or resolvable `..` segments. A URL stays
 * as it is.
 */
export function normalizeAssetPath(path: string): string {
  if (URL_START.test(path)) return path;
  const segments: string[] = [];
  for (const segment of path.split(/[\\/]/)) {
    if (segment === '..' && (segments.at(-1) ?? '..') !== '..') segments.pop();
    else if (segment && segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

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

/** Turns the paths in a project into URLs, and refuses those that the host has not agreed to. */
export class AssetLibrary {
  #crossOrigin: CrossOrigin | undefined;
  #base: string | undefined;
  #provider: AssetProvider = {};
  #folder: AssetProvider | undefined;
  readonly #changed: () => void;
  readonly #rechecks = new Set<() => Promise<unknown>>();

  constructor(changed: () => void = () => {}) {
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

  get canUpload(): boolean {
    return !!this.#source.upload;
  }

  /** Rejects with a `ProjectError` when the path is not allowed or has nowhere to come from. */
  async url(stored: string, refused?: string): Promise<string> {
    if (/^data:image\//i.test(stored)) return stored;
    const path = normalizeAssetPath(stored);
    if (URL_START.test(stored) || /^\.\.(\/|$)/.test(path)) return this.#outside(stored);

    const provided = await this.#source.resolve?.(path, refused);
    if (provided !== undefined) return provided;
    if (this.#folder || !this.#base) throw new ProjectError('asset.missing', { path });
    return folderUrl(this.#base) + path.split('/').map(encodeURIComponent).join('/');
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
      await this.#source.refresh?.();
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

  /** Tells the editor's subscribers that files have changed. */
  touch(): void {
    this.#changed();
  }

  async list(): Promise<readonly string[]> {
    return (await this.#source.list?.()) ?? [];
  }

  async upload(file: File): Promise<string> {
    const path = await this.#source.upload?.(file);
    if (path === undefined) throw new ProjectError('asset.noUpload');
    this.#changed();
    return path;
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
