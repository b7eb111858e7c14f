import type { AssetLibrary } from '../assets/asset-library.js';
import { assetKey } from '../assets/asset-path.js';
import type { Editor } from '../editor/editor.js';
import type { Message } from '../messages/format.js';
import { jsonEqual, type Json } from '../model/json.js';
import { ProjectError } from '../project-error.js';

/** With a path after it, the key under which the renderer reports a file that did not load. */
export const ASSET_REPORT = 'asset:';

/** Leaves the browser's other connections to the images that are being drawn. */
const AT_ONCE = 3;
const TIMEOUT_MS = 15_000;

/** Only a plain answer counts: a server that redirects or lacks CORS says nothing. */
async function findFault(
  assets: AssetLibrary,
  path: string,
  isOffline: boolean,
): Promise<Message | undefined> {
  try {
    const url = await assets.url(path);
    if (isOffline || /^(data|blob):/i.test(url)) return undefined;
    // A signature may be good for GET alone, so it asks for one byte in place of a HEAD.
    const init: RequestInit = {
      headers: { range: 'bytes=0-0' },
      cache: 'no-store',
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    };
    const { response } = await assets.fetch(path, init, url);
    await response.body?.cancel();
    return undefined;
  } catch (error) {
    if (!(error instanceof ProjectError) || error.key === 'asset.unreadable') return undefined;
    // With no folder to look in, as in a script, nobody can tell whether a file is there.
    const hasSource = assets.base ?? assets.folder ?? assets.provider.resolve;
    return hasSource || error.key !== 'asset.missing' ? error : undefined;
  }
}

type Answer = Message | undefined;

/** Finds out once per path whether a file exists, without downloading it. */
export class AssetFiles {
  readonly #editor: Editor;
  #answers = new Map<string, Answer | Promise<void>>();
  /** Requests wait in these lines, one behind another. */
  #lines: Promise<void>[] = [];
  #resets = 0;
  /** A viewer's reader can mend nothing, so it sends no request for files that it does not draw. */
  #isOffline: boolean;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#isOffline = editor.readonly;
    editor.subscribe((event) => {
      const { type } = event;
      if (type === 'assets' && event.paths) return this.#forget(event.paths);
      const mayAskNow = type === 'status' && this.#isOffline && !editor.readonly;
      if (type === 'open' || type === 'assets' || mayAskNow) this.#reset();
    });
    editor.assets.onRefresh(() => this.#recheck());
  }

  /** Differs whenever an earlier answer may no longer hold. */
  get version(): Json {
    const reported = [...this.#editor.reports.keys()].filter((key) => key.startsWith(ASSET_REPORT));
    return [this.#resets, reported];
  }

  /** What is wrong with the file, or a promise that settles once that is known. */
  faultOf(path: string): Answer | Promise<void> {
    if (/^data:image\//i.test(path)) return undefined;
    const reported = this.#editor.reports.get(ASSET_REPORT + path);
    if (reported) return reported.message;
    if (!this.#answers.has(path)) this.#answers.set(path, this.#ask(path));
    return this.#answers.get(path);
  }

  #ask(path: string): Promise<void> {
    const answers = this.#answers;
    const line = answers.size % AT_ONCE;
    const ask = async (): Promise<void> => {
      if (answers !== this.#answers) return;
      answers.set(path, await findFault(this.#editor.assets, path, this.#isOffline));
    };
    return (this.#lines[line] = Promise.resolve(this.#lines[line]).then(ask));
  }

  /** Asks about each path again, and disturbs the list only if an answer has changed. */
  async #recheck(): Promise<void> {
    const { assets } = this.#editor;
    const answers = this.#answers;
    const waiting = [...answers];
    const work = async (): Promise<void> => {
      for (let next; answers === this.#answers && (next = waiting.pop());) {
        const [path, before] = next;
        if (before instanceof Promise) continue;
        const after = await findFault(assets, path, this.#isOffline);
        const isSame = before?.key === after?.key && jsonEqual(before?.params, after?.params);
        if (!isSame && answers === this.#answers) assets.touch();
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }

  #forget(paths: readonly string[]): void {
    const keys = new Set(paths.map(assetKey));
    const stale = [...this.#answers.keys()].filter((path) => keys.has(assetKey(path)));
    if (!stale.length) return;
    // Answers that are on their way go to the old map, so those are asked for again too.
    const settled = [...this.#answers].filter(([, answer]) => !(answer instanceof Promise));
    this.#reset();
    this.#answers = new Map(settled.filter(([path]) => !stale.includes(path)));
  }

  #reset(): void {
    this.#answers = new Map();
    this.#lines = [];
    this.#isOffline = this.#editor.readonly;
    this.#resets++;
  }
}
