import type { AssetLibrary } from '../assets/asset-library.js';
import type { Message } from '../messages/format.js';
import { ProjectError } from '../project-error.js';

/** Leaves the browser's other connections to the images that are being drawn. */
const AT_ONCE = 3;
const TIMEOUT_MS = 15_000;

/** Only a plain answer counts: a server that refuses HEAD, redirects or lacks CORS says nothing. */
async function findFault(
  assets: AssetLibrary,
  path: string,
  isOffline: boolean,
): Promise<Message | undefined> {
  try {
    const url = await assets.url(path);
    if (isOffline || /^(data|blob):/i.test(url)) return undefined;
    const { ok, status, headers } = await fetch(url, {
      method: 'HEAD',
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // The server of a single-page app answers every unknown path with its page.
    const isPage = ok && headers.get('content-type')?.includes('html') && !/\.html?$/i.test(path);
    const isMissing = status === 404 || status === 410 || isPage;
    return isMissing ? { key: 'asset.missing', params: { path } } : undefined;
  } catch (error) {
    return error instanceof ProjectError ? error : undefined;
  }
}

/** Finds out once per path whether a file exists, without downloading it. */
export class AssetCheck {
  readonly #faults = new Map<string, Message | undefined>();
  readonly #pending = new Set<string>();
  readonly #waiting: string[] = [];
  readonly #assets: AssetLibrary;
  #answered: ((path: string) => void) | undefined;

  /** With `isOffline`, it finds only what needs no request. */
  constructor(
    assets: AssetLibrary,
    readonly isOffline: boolean,
    answered: (path: string) => void,
  ) {
    this.#assets = assets;
    this.#answered = answered;
  }

  get busy(): boolean {
    return this.#pending.size > 0;
  }

  faultOf(path: string): Message | undefined {
    return this.#faults.get(path);
  }

  /** Whether the file is known to be there. Asks when nothing is known yet. */
  isSound(path: string): boolean {
    if (this.#faults.has(path)) return !this.#faults.get(path);
    if (!this.#pending.has(path)) {
      this.#pending.add(path);
      this.#waiting.push(path);
      if (this.#pending.size <= AT_ONCE) void this.#work();
    }
    return false;
  }

  stop(): void {
    this.#waiting.length = 0;
    this.#answered = undefined;
  }

  async #work(): Promise<void> {
    for (let path = this.#waiting.pop(); path; path = this.#waiting.pop()) {
      this.#faults.set(path, await findFault(this.#assets, path, this.isOffline));
      this.#pending.delete(path);
      this.#answered?.(path);
    }
  }
}
