import { fetchFile, readText, type FetchedFile } from '../shared/files/read-text.js';

/** What an element needs for asking its server. */
interface Fetcher {
  /** Undefined where the project did not come from `src`. */
  url(): string | undefined;
  credentials(): RequestCredentials;
  /** Hears that the page's project is now this text. */
  adopted(text: string): void;
}

const TIMEOUT_MS = 15_000;

/** The version of the page's project that the server was last known to hold. */
export class ServerCopy {
  /** Sent with each save, so that the server can tell whether someone else has saved since. */
  etag: string | undefined;
  readonly #fetcher: Fetcher;

  constructor(fetcher: Fetcher) {
    this.#fetcher = fetcher;
  }

  /** What the server holds now. Without a `src`, the answer that refused a save must hold it. */
  async latest(refusal?: Response): Promise<FetchedFile | undefined> {
    const url = this.#fetcher.url();
    if (url) {
      const credentials = this.#fetcher.credentials();
      return fetchFile(url, { credentials, signal: AbortSignal.timeout(TIMEOUT_MS) });
    }
    const etag = refusal?.headers.get('etag') ?? undefined;
    return refusal && { text: await readText(await refusal.blob()), etag };
  }

  /** The open project holds all of this version, or the user has chosen to replace it. */
  adopt({ text, etag }: FetchedFile): void {
    this.etag = etag;
    this.#fetcher.adopted(text);
  }
}
