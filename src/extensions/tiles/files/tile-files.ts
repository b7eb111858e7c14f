import { type Editor, type EditorEvent } from '../../../classes.js';
import { describeCause } from '../../../core/index.js';
import { cutTile, tileTemplateId, usedTiles, type TileSource } from '../model/index.js';
import { ownConfig } from '../model/stored.js';
import { canvasOf, decode, looksSame, Pictures, type Picture } from './pictures.js';

/** A tile's file as it should be. It is the same object while its source and sheets are. */
interface Cut {
  readonly key: string;
  readonly sheets: readonly Picture[];
  readonly pixels: ReturnType<typeof cutTile>;
}

/** How many stored files are compared with their sheets at a time. */
const AT_ONCE = 6;

/** `toBlob` would answer later, and the tile would show as missing until then. */
function encode({ pixels: { width, height, data } }: Cut): Blob {
  const canvas = canvasOf(width, height);
  canvas.getContext('2d')!.putImageData(new ImageData(data, width, height), 0, 0);
  const text = atob(canvas.toDataURL().split(',')[1]!);
  return new Blob([Uint8Array.from(text, (char) => char.charCodeAt(0))], { type: 'image/png' });
}

/** Writes a tile's file when it is first used, and again whenever it differs from its sheet. */
export class TileFiles {
  readonly #editor: Editor;
  readonly #pictures: Pictures;
  readonly #cuts = new Map<string, Cut>();
  /** Those that the file at their path is known to match. */
  #stored = new WeakSet<Cut>();
  /** The paths of files that are in the page only for the stroke under way. */
  readonly #previewed = new Set<string>();
  #checking = Promise.resolve();
  #isDue = false;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#pictures = editor.service(Pictures);
  }

  /** Returns a function that stops it. */
  start(): () => void {
    const stopEvents = this.#editor.subscribe((event) => this.#hear(event));
    const stopRefresh = this.#editor.assets.onRefresh(async () => {
      await this.#pictures.reload();
      await this.check();
    });
    void this.check();
    return () => {
      stopEvents();
      stopRefresh();
    };
  }

  /** Resolves once every used tile's file is as its sheet has it. */
  check(): Promise<void> {
    if (this.#isDue) return this.#checking;
    this.#isDue = true;
    return (this.#checking = this.#checking.then(async () => {
      this.#isDue = false;
      const waiting = this.#sources();
      const work = async (): Promise<void> => {
        while (waiting.length) await this.#verify(waiting.pop()!);
      };
      await Promise.all(Array.from({ length: AT_ONCE }, work));
    }));
  }

  #hear(event: EditorEvent): void {
    if (event.type === 'open') this.#cuts.clear();
    if (event.type === 'open') this.#previewed.clear();
    // The files may now come from somewhere else.
    if (event.type === 'assets' && !event.paths) this.#stored = new WeakSet();
    if (event.type === 'open' || event.type === 'assets' || event.type === 'status')
      void this.check();
    if (event.type !== 'change') return;
    const { change, origin } = event;
    const templates = change.records.get(null);
    if (!templates?.size && !change.settings && !this.#previewed.size) return;
    const isNew = (id: string): boolean => !!templates?.has(id) && !templates.get(id)!.before;
    if (origin === 'preview')
      return this.#sources(isNew).forEach((source) => this.#preview(source));
    if (origin === 'commit' || origin === 'edit') {
      for (const source of this.#sources(isNew)) void this.#write(source.path, this.#cut(source));
    }
    this.#editor.assets.held.set(Array.from(this.#previewed, (path) => [path, undefined]));
    this.#previewed.clear();
    void this.check();
  }

  /** Those that need cutting. A template that was given another image is left alone. */
  #sources(accepts = (_templateId: string): boolean => true): TileSource[] {
    const { project, readonly } = this.#editor;
    return (readonly ? [] : usedTiles(project)).flatMap((used) => {
      const id = tileTemplateId(used);
      const isShown = ownConfig(project.templates.get(id), 'Sprite')?.src === used.source.path;
      return accepts(id) && isShown && used.source.frames.length ? used.source : [];
    });
  }

  /** Undefined while a sheet is not there. */
  #cut(source: TileSource): Cut | undefined {
    const sheets = source.frames.flatMap(({ image }) => this.#pictures.get(image) ?? []);
    if (sheets.length < source.frames.length) return undefined;
    const key = JSON.stringify(source);
    const old = this.#cuts.get(source.path);
    if (old?.key === key && old.sheets.every((sheet, i) => sheet === sheets[i])) return old;
    const cut = { key, sheets, pixels: cutTile(source, (image) => this.#pictures.get(image)!) };
    this.#cuts.set(source.path, cut);
    return cut;
  }

  /** A stroke that is taken back leaves no file behind. */
  #preview(source: TileSource): void {
    const cut = this.#cut(source);
    if (!cut || this.#stored.has(cut)) return;
    this.#previewed.add(source.path);
    this.#editor.assets.held.set([[source.path, encode(cut)]]);
  }

  async #write(path: string, cut: Cut | undefined): Promise<void> {
    if (!cut || this.#stored.has(cut)) return;
    this.#stored.add(cut);
    this.#previewed.delete(path);
    await this.#editor.assets.write(path, encode(cut)).catch((error) => this.#tell(error));
  }

  async #verify(source: TileSource): Promise<void> {
    const { path, frames } = source;
    const { assets, project } = this.#editor;
    const isOutdated = (): boolean => this.#editor.project !== project || this.#previewed.has(path);
    try {
      for (const { image } of frames) await this.#pictures.load(image);
      const cut = isOutdated() ? undefined : this.#cut(source);
      if (!cut || this.#stored.has(cut)) return;
      const stored = await assets
        .read(path)
        .then((file) => decode(file, path))
        .catch(() => undefined);
      if (isOutdated()) return;
      if (stored && looksSame(cut.pixels, stored)) this.#stored.add(cut);
      else await this.#write(path, cut);
    } catch (error) {
      this.#tell(error);
    }
  }

  #tell(error: unknown): void {
    this.#editor.notify(describeCause(error), 'error');
  }
}
