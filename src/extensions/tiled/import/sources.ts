import { normalizeAssetPath, type Editor } from '../../../core/index.js';
import type { TiledImage } from '../format/index.js';
import { safeName } from '../format/paths.js';
import { baseName, stemOf, type LoadedMap } from './load-map.js';
import { mapOf, sourcePath, sourcesOf, type Source, type StoredMap } from './stored.js';

/** A 32-bit FNV-1a hash. Projects store these, so the arithmetic must never change. */
function hashOf(bytes: Uint8Array): string {
  let hash = 0x811c9dc5;
  for (const byte of bytes) hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** The same for equal parts of maps, from whichever folder they are reached. */
export function printOf(definition: unknown): string {
  const text = JSON.stringify(definition, (key, value) => {
    if (key === 'path' && typeof value === 'string') return baseName(value);
    if (key === 'tileset') return value.name;
    return value instanceof Map ? [...value] : value instanceof Uint8Array ? undefined : value;
  });
  return hashOf(new TextEncoder().encode(text));
}

/** A name for each image's copy, which differs from the others in more than case. */
function fileNames(images: readonly TiledImage[]): Map<TiledImage, string> {
  const taken = new Set<string>();
  const byFile = new Map<unknown, string>();
  const nameOf = ({ path }: TiledImage): string => {
    const stem = safeName(stemOf(path)) || 'image';
    const ending = /\.\w+$/.exec(path)?.[0].toLowerCase() ?? '.png';
    let name = stem + ending;
    for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${stem}-${count}${ending}`;
    taken.add(name.toLowerCase());
    return name;
  };
  return new Map(
    images.map((image) => {
      const file = image.bytes ?? image.path;
      if (!byFile.has(file)) byFile.set(file, nameOf(image));
      return [image, byFile.get(file)!];
    }),
  );
}

/** Something that a map brings and others may share. */
export interface Claim {
  readonly kind: 'tileset' | 'template' | 'image';
  readonly name: string;
  /** From the map's folder. Undefined for what is embedded. */
  readonly path: string | undefined;
  readonly definition: unknown;
  readonly images?: readonly TiledImage[];
  /** Whether what the project has under an id could be updated to this. */
  fits?(id: string): boolean;
}

export interface Claimed {
  readonly id: string;
  /** The project has not had this definition under that id. */
  readonly isChanged: boolean;
  /** Where each image is among the assets. */
  readonly paths: ReadonlyMap<TiledImage, string>;
}

/**
 * Decides which of the project's tilesets, templates and images a map's are. A name alone is no
 * proof, since updating the wrong one would change other scenes.
 */
export class Sources {
  /** The ids of this map's, by what it calls them. */
  readonly used = new Map<string, string>();
  /** The pictures to store among the assets. `isKnown` ones have been stored before. */
  readonly files = new Map<string, { readonly bytes: Uint8Array; readonly isKnown: boolean }>();
  readonly #editor: Editor;
  readonly #loaded: LoadedMap;
  readonly #previous: ReadonlyMap<string, string> | undefined;
  readonly #stored: Map<string, Source>;
  /** The ids that other scenes use. */
  readonly #shared: Set<string>;

  constructor(editor: Editor, loaded: LoadedMap, sceneId: string, before: StoredMap | undefined) {
    const { project } = editor;
    this.#editor = editor;
    this.#loaded = loaded;
    this.#previous = before?.sources;
    this.#stored = sourcesOf(project);
    const others = project.sceneIds.filter((id) => id !== sceneId);
    this.#shared = new Set(
      others.flatMap((id) => [...(mapOf(project, id)?.sources.values() ?? [])]),
    );
  }

  claim({ kind, name, path, definition, images = [], fits = () => true }: Claim): Claimed {
    const { origin, pictures } = this.#loaded;
    const names = fileNames(images);
    const found = [...names].flatMap(([image, file]) => {
      const bytes = pictures.get(image)?.bytes;
      return bytes ? [{ file, bytes, print: hashOf(bytes) }] : [];
    });
    const source: Source = {
      name,
      print: printOf([kind, definition]),
      pictures: Object.fromEntries(found.map(({ file, print }) => [file, print])),
      isExternal: path !== undefined,
      origin: origin && path && normalizeAssetPath(`${origin}/../${path}`),
    };
    let key = `${kind}:${name}`;
    for (let count = 2; this.used.has(key); count++) key = `${kind}:${name}:${count}`;
    const id = this.#find(key, source, fits) ?? this.#newId(source);
    this.used.set(key, id);

    const old = this.#stored.get(id);
    const pathOf = (file: string): string => `tiled/${id}/${file}`;
    for (const { file, bytes, print } of found) {
      this.files.set(pathOf(file), { bytes, isKnown: old?.pictures[file] === print });
    }
    const stored = { ...source, pictures: { ...old?.pictures, ...source.pictures } };
    this.#stored.set(id, stored);
    for (const [member, value] of Object.entries(stored)) {
      if (value !== undefined) this.#editor.setData('project', sourcePath(id, member), value);
    }
    const paths = new Map(Array.from(names, ([image, file]) => [image, pathOf(file)]));
    return { id, isChanged: old?.print !== source.print, paths };
  }

  #find(key: string, source: Source, fits: (id: string) => boolean): string | undefined {
    const taken = new Set(this.used.values());
    const pictures = Object.entries(source.pictures);
    const hasPictures = (other: Source): boolean =>
      pictures.every(([file, print]) => (other.pictures[file] ?? print) === print);
    const isEqual = (other: Source): boolean => other.print === source.print && hasPictures(other);
    const areBothPlaced = (other: Source): boolean => !!source.origin && !!other.origin;
    const mayBeItsFile = (other: Source): boolean =>
      source.isExternal &&
      other.isExternal &&
      (!areBothPlaced(other) || other.origin === source.origin);
    const sharesPicture = (other: Source): boolean =>
      pictures.some(([file]) => Object.hasOwn(other.pictures, file)) && hasPictures(other);

    const candidates = [...this.#stored].filter(
      ([id, other]) => other.name === source.name && !taken.has(id) && fits(id),
    );
    const tests: ((other: Source, id: string) => boolean)[] = [
      (other, id) =>
        id === this.#previous?.get(key) &&
        (!this.#shared.has(id) || isEqual(other) || mayBeItsFile(other)),
      isEqual,
      (other) => mayBeItsFile(other) && (areBothPlaced(other) || sharesPicture(other)),
    ];
    return tests.flatMap((test) => candidates.filter(([id, other]) => test(other, id)))[0]?.[0];
  }

  /** It names a folder too. The hash keeps that clear of files that the project knows nothing of. */
  #newId({ name, print, pictures }: Source): string {
    const stem = `${safeName(name).toLowerCase() || 'tiled'}-${printOf([print, pictures]).slice(0, 6)}`;
    let id = stem;
    for (let count = 2; this.#stored.has(id); count++) id = `${stem}-${count}`;
    return id;
  }
}
