import type { AssetLibrary } from '../../core/index.js';

const FILE = /^[^\n]+\.(png|mp3|wav|ogg|fnt|xml)$/i;

/** Text under these keys is the user's own, however much it looks like a path. */
const NOT_PATHS = ['id', 'name', 'text'];

const isPath = (key: string, value: unknown): value is string =>
  typeof value === 'string' && FILE.test(value) && !NOT_PATHS.includes(key);

/** dacha looks for files beside the page, so one run gets their URLs in place of their paths. */
export class AssetUrls {
  readonly #assets: AssetLibrary;
  readonly #paths = new Map<string, string>();
  readonly #made: string[] = [];

  constructor(assets: AssetLibrary) {
    this.#assets = assets;
  }

  /** Parses a project's text. A file that the host does not allow, or does not have, becomes none. */
  async parse(text: string): Promise<unknown> {
    const urls = new Map<string, string>();
    JSON.parse(text, (key, value: unknown) => {
      if (isPath(key, value)) urls.set(value, '');
    });
    await Promise.all(
      [...urls.keys()].map(async (path) => {
        const url = await this.#urlOf(path).catch(() => '');
        urls.set(path, url);
        if (url) this.#paths.set(url, path);
      }),
    );
    return JSON.parse(text, (key, value: unknown) =>
      isPath(key, value) ? urls.get(value) : value,
    );
  }

  /** The path that a URL stands for. Any other text is returned as it is. */
  pathOf(text: string): string {
    return this.#paths.get(text) ?? text;
  }

  release(): void {
    for (const url of this.#made.splice(0)) URL.revokeObjectURL(url);
  }

  async #urlOf(path: string): Promise<string> {
    let url = await this.#assets.url(path);
    if (!/\.png$/i.test(path)) return url;
    // dacha asks for images without CORS, and WebGL refuses those of another origin.
    if (new URL(url, document.baseURI).origin !== origin) {
      this.#made.push((url = URL.createObjectURL(await this.#assets.read(path))));
    }
    // It loads only a URL that ends so.
    return url.endsWith('.png') || !path.endsWith('.png') ? url : `${url}#.png`;
  }
}
