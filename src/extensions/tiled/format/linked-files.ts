import type { Entry } from './entry.js';
import type { MissingFile, ReadMapOptions } from './map.js';
import { within } from './messages.js';
import type { TiledTemplate } from './objects.js';
import { parseFile } from './parse-file.js';
import { PLAIN_OBJECT, readOwnFields, type ObjectContext } from './read-object.js';
import { missingTileset, readTileset } from './read-tileset.js';
import type { NumberedTileset, TiledTileset } from './tilesets.js';

async function once<Value>(
  known: Map<string, Value>,
  path: string,
  read: () => Promise<Value>,
): Promise<Value> {
  if (!known.has(path)) known.set(path, await read());
  return known.get(path)!;
}

/** The tilesets and templates of one map. Each file is read once, so await one call before the next. */
export class LinkedFiles {
  readonly missing: MissingFile[] = [];
  readonly #options: ReadMapOptions;
  readonly #tilesets = new Map<string, TiledTileset>();
  readonly #templates = new Map<string, TiledTemplate>();
  readonly #shapeTemplates = new Map<string, TiledTemplate>();

  /** A collision shape's template is read without its tileset, which may be the one being read. */
  readonly #shapes: ObjectContext = {
    tilesets: undefined,
    template: (path) => once(this.#shapeTemplates, path, () => this.#readTemplate(path, false)),
  };

  constructor(options: ReadMapOptions) {
    this.#options = options;
  }

  /** `entry` is a tileset in a map or a template: either all of it, or the path to it. */
  async tileset(entry: Entry): Promise<NumberedTileset> {
    const firstGid = entry.positive('firstgid');
    const path = entry.path('source');
    const tileset = path
      ? await once(this.#tilesets, path, () => this.#readTileset(path))
      : await readTileset(entry, undefined, this.#shapes);
    return { firstGid, tileset };
  }

  template(path: string): Promise<TiledTemplate> {
    return once(this.#templates, path, () => this.#readTemplate(path, true));
  }

  async #readTileset(path: string): Promise<TiledTileset> {
    const read = (entry: Entry): Promise<TiledTileset> => readTileset(entry, path, this.#shapes);
    return (await this.#read({ kind: 'tileset', path }, read)) ?? missingTileset(path);
  }

  async #readTemplate(path: string, withTileset: boolean): Promise<TiledTemplate> {
    const object = await this.#read({ kind: 'template', path }, async (entry) => {
      const tilesets =
        withTileset && entry.has('tileset')
          ? [await this.tileset(entry.child('tileset', 'the tileset'))]
          : undefined;
      return { ...PLAIN_OBJECT, ...readOwnFields(entry.child('object', 'the object'), tilesets) };
    });
    return { path, object };
  }

  async #read<Result>(
    file: MissingFile,
    read: (entry: Entry) => Promise<Result>,
  ): Promise<Result | undefined> {
    const { kind, path } = file;
    const bytes = await this.#options.readFile?.(path);
    this.#options.signal?.throwIfAborted();
    if (bytes)
      return within('tiled.read.inFile', { path }, () => read(parseFile(bytes, kind, path)));
    if (!this.missing.some((it) => it.path === path)) this.missing.push(file);
    return undefined;
  }
}
