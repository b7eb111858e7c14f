import {
  AssetRenames,
  AssetUses,
  describeCause,
  fontPages,
  type Editor,
} from '../../core/index.js';
import { folderOf, kindOf } from './kinds.js';

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** What the assets panel knows of one editor's files. It reads nothing until it is asked. */
export class Catalogue {
  readonly #editor: Editor;
  readonly #changed: () => void;
  readonly #urls = new Map<string, string | undefined>();
  #listed: readonly string[] = [];
  #pages = new Map<string, string>();
  #latestReading: Promise<void> | undefined;

  constructor(editor: Editor, changed: () => void) {
    this.#editor = editor;
    this.#changed = changed;
  }

  /** Call it when those files, or any, may have changed. */
  invalidate(paths?: readonly string[]): void {
    this.#latestReading = undefined;
    if (paths) for (const path of paths) this.#urls.delete(path);
    else this.#urls.clear();
    this.#changed();
  }

  /** The images, sounds and fonts that are listed or used, folder by folder. */
  get paths(): string[] {
    const editor = this.#editor;
    const renames = editor.service(AssetRenames);
    if (!this.#latestReading) this.#read();
    const all = [...this.#listed, ...editor.service(AssetUses).paths, ...this.#pages.keys()];
    return [...new Set(all)]
      .filter((path) => kindOf(path) && !renames.isSuperseded(path))
      .sort((a, b) => byName(folderOf(a), folderOf(b)) || byName(a, b));
  }

  /** The font that draws from this image. */
  fontOf(path: string): string | undefined {
    return this.#pages.get(path);
  }

  isUsed(path: string): boolean {
    const uses = this.#editor.service(AssetUses);
    const font = this.fontOf(path);
    return uses.has(path) || (font !== undefined && uses.has(font));
  }

  /** Undefined until it is known, and for a file that cannot be had. */
  urlOf(path: string): string | undefined {
    if (!this.#urls.has(path)) {
      this.#urls.set(path, undefined);
      const found = (url: string): void => {
        if (this.#urls.has(path)) this.#urls.set(path, url);
        this.#changed();
      };
      // Why it cannot be had is in the problems list.
      this.#editor.assets.url(path).then(found, () => {});
    }
    return this.#urls.get(path);
  }

  #read(): void {
    const editor = this.#editor;
    const { assets } = editor;
    const read = async (): Promise<void> => {
      const listed = await assets.list();
      const pages = await fontPages(assets, [...listed, ...editor.service(AssetUses).paths]);
      if (this.#latestReading !== reading) return;
      this.#listed = listed;
      this.#pages = pages;
      this.#changed();
    };
    const reading = read().catch((error: unknown) => editor.notify(describeCause(error), 'error'));
    this.#latestReading = reading;
  }
}
