import { objectsIn } from '../model/json.js';
import type { Project } from '../model/project.js';
import { ProjectError } from '../project-error.js';

/** Where a project's files come from, when not simply from under a base URL. */
export interface AssetProvider {
  /** The URL of a path, or undefined to look under the base URL. */
  resolve?(path: string): string | undefined | Promise<string | undefined>;
  /** The paths that pickers offer. */
  list?(): readonly string[] | Promise<readonly string[]>;
  /** Stores a file that the user chose, and returns its path. */
  upload?(file: File): Promise<string>;
  /** Consent to a URL outside the base that a project names. */
  allow?(url: string): boolean;
}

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
  crossOrigin: 'anonymous' | 'use-credentials' | undefined;
  #base: string | undefined;
  #provider: AssetProvider = {};
  #folder: AssetProvider | undefined;
  readonly #changed: () => void;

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

  get canUpload(): boolean {
    return !!this.#source.upload;
  }

  /** Rejects with a `ProjectError` when the path is not allowed or has nowhere to come from. */
  async url(stored: string): Promise<string> {
    if (/^data:image\//i.test(stored)) return stored;
    const path = normalizeAssetPath(stored);
    if (URL_START.test(stored) || /^\.\.(\/|$)/.test(path)) return this.#outside(stored);

    const provided = await this.#source.resolve?.(path);
    if (provided !== undefined) return provided;
    if (this.#folder || !this.#base) throw new ProjectError('asset.missing', { path });
    return folderUrl(this.#base) + path.split('/').map(encodeURIComponent).join('/');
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
