import { ProjectError, type Editor } from '../../../classes.js';
import type { Pixels } from '../model/index.js';
import { tileStrings } from '../strings.js';

/** A decoded image, to draw and to cut. */
export interface Picture extends Pixels {
  readonly canvas: HTMLCanvasElement;
}

export function canvasOf(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement('canvas'), { width, height });
}

/** Rejects with a `ProjectError` that names `path`. */
export async function decode(file: Blob, path: string): Promise<Picture> {
  try {
    const bitmap = await createImageBitmap(file);
    const { width, height } = bitmap;
    const canvas = canvasOf(width, height);
    const context = canvas.getContext('2d')!;
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    return { canvas, width, height, data: context.getImageData(0, 0, width, height).data };
  } catch (cause) {
    throw new ProjectError('tiles.unreadable', { path }, { strings: tileStrings, cause });
  }
}

/** Whether two pictures look the same. A canvas rounds the colours of faint pixels. */
export function looksSame(a: Pixels, b: Pixels): boolean {
  if (a.width !== b.width || a.height !== b.height) return false;
  return a.data.every((byte, at) => {
    const weight = at % 4 === 3 ? 1 : a.data[at | 3]! / 255;
    return byte === b.data[at] || (weight < 1 && Math.abs(byte - b.data[at]!) * weight <= 1);
  });
}

export function isClear({ data }: Pixels): boolean {
  return data.every((byte, at) => at % 4 < 3 || !byte);
}

interface Entry {
  picture?: Picture;
  error?: unknown;
  loading: Promise<void>;
}

/** An editor's sheets. A picture stays the same object until its file looks different. */
export class Pictures {
  readonly #editor: Editor;
  readonly #entries = new Map<string, Entry>();

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.subscribe((event) => {
      if (event.type === 'open') this.#entries.clear();
      if (event.type === 'assets') void this.reload(event.paths);
    });
  }

  /** Undefined while it is loading, and if it cannot be read. */
  get(path: string): Picture | undefined {
    return this.#entry(path).picture;
  }

  errorOf(path: string): unknown {
    return this.#entry(path).error;
  }

  /** Waits for the latest attempt to read it. */
  async load(path: string): Promise<Picture | undefined> {
    const entry = this.#entry(path);
    for (let awaited; awaited !== entry.loading;) await (awaited = entry.loading);
    return entry.picture;
  }

  /** Reads some files again, by default all. */
  async reload(paths: readonly string[] = [...this.#entries.keys()]): Promise<void> {
    const entries = [...this.#entries].filter(([path]) => paths.includes(path));
    for (const [path, entry] of entries) {
      entry.loading = entry.loading.then(() => this.#read(path, entry));
    }
    await Promise.all(entries.map(([, { loading }]) => loading));
  }

  #entry(path: string): Entry {
    let entry = this.#entries.get(path);
    if (!entry) {
      this.#entries.set(path, (entry = { loading: Promise.resolve() }));
      entry.loading = this.#read(path, entry);
    }
    return entry;
  }

  async #read(path: string, entry: Entry): Promise<void> {
    try {
      const picture = await decode(await this.#editor.assets.read(path), path);
      if (entry.picture && looksSame(picture, entry.picture)) return;
      Object.assign(entry, { picture, error: undefined });
    } catch (error) {
      Object.assign(entry, { picture: undefined, error });
    }
    this.#editor.view.touch();
  }
}
