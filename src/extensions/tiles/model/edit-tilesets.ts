import { createId, type Editor, type Project } from '../../../core/index.js';
import { refusal } from './messages.js';
import { ownConfig, textOf } from './stored.js';
import { followTileset, requireTileset } from './tile-templates.js';
import {
  fileName,
  tilesetOf,
  tilesetsOf,
  type Ground,
  type Marks,
  type TileInfo,
  type Tileset,
} from './tileset.js';

/** What can be set on a tileset. Undefined puts a member back to its default. */
export type TilesetOptions = {
  readonly [Key in Exclude<keyof Tileset, 'id' | 'tiles' | 'terrains'>]?: Tileset[Key] | undefined;
} & { readonly tiles?: Readonly<Record<string, TileInfo>> | undefined };

export interface NewTileset extends TilesetOptions {
  /** By default a new one. A tileset that has this id already is updated. */
  readonly id?: string;
  readonly name: string;
  readonly tileWidth: number;
  readonly tileHeight: number;
}

export interface NewTerrain {
  /** By default a new one. A terrain that has this id already is replaced. */
  readonly id?: string;
  readonly name: string;
  /** By default one, named as the terrain is. */
  readonly grounds?: readonly Ground[];
  /** By the tile's key. */
  readonly marks?: Iterable<readonly [tile: string, marks: Marks]>;
}

const LEAST_PIXELS = { tileWidth: 1, tileHeight: 1, margin: 0, spacing: 0 };

/** A folder that no tileset, template or one of the `paths` is using, so that no file is replaced. */
export function freeFolder(project: Project, name: string, paths: readonly string[] = []): string {
  const used = [
    ...paths,
    ...tilesetsOf(project).map(({ folder }) => `${folder}/`),
    ...Array.from(
      project.templates.values(),
      (each) => textOf(ownConfig(each, 'Sprite')?.src) ?? '',
    ),
  ];
  // Some file systems do not tell upper case from lower.
  const taken = new Set(used.map((path) => path.toLowerCase().replace(/\/[^/]*$/, '')));
  const stem = `tiles/${fileName(name).toLowerCase() || 'tiles'}`;
  let folder = stem;
  for (let count = 2; taken.has(folder); count++) folder = `${stem}-${count}`;
  return folder;
}

function store(editor: Editor, id: string, options: TilesetOptions): void {
  for (const [name, least] of Object.entries(LEAST_PIXELS)) {
    const value = options[name as keyof typeof LEAST_PIXELS];
    if (value === undefined && (!least || !(name in options))) continue;
    if (!Number.isInteger(value) || value! < least)
      throw refusal('tiles.badPixels', { name, least });
  }
  for (const [key, value] of Object.entries(options)) {
    editor.setData('project', ['tilesets', id, key], value || undefined);
  }
}

/** Returns its id. No template or file is made until a tile is used. */
export function addTileset(editor: Editor, { id = createId(), ...options }: NewTileset): string {
  editor.transact('add tileset', () => {
    if (tilesetOf(editor.project, id)) return updateTileset(editor, id, options);
    store(editor, id, {
      ...options,
      folder: options.folder ?? freeFolder(editor.project, options.name),
    });
  });
  return id;
}

/** Changing the size or offset of tiles that have been painted is refused. */
export function updateTileset(editor: Editor, id: string, options: TilesetOptions): void {
  editor.transact('edit tileset', () => {
    const before = requireTileset(editor.project, id);
    store(editor, id, options);
    followTileset(editor, before, requireTileset(editor.project, id));
  });
}

/** Its tiles stay where they are painted, as ordinary templates with their files. */
export function removeTileset(editor: Editor, id: string): void {
  editor.transact('remove tileset', () => editor.setData('project', ['tilesets', id], undefined));
}

/** Returns its id. */
export function addTerrain(editor: Editor, tilesetId: string, terrain: NewTerrain): string {
  const { id = createId(), name, grounds = [{ name, color: '#ff8a3d' }], marks = [] } = terrain;
  requireTileset(editor.project, tilesetId);
  const stored = Object.fromEntries(Array.from(marks, ([tile, each]) => [tile, each.join()]));
  editor.transact('add terrain', () =>
    editor.setData('project', ['tilesets', tilesetId, 'terrains', id], {
      name,
      grounds,
      marks: stored,
    }),
  );
  return id;
}

export function renameTerrain(editor: Editor, tilesetId: string, id: string, name: string): void {
  editor.setData('project', ['tilesets', tilesetId, 'terrains', id, 'name'], name);
}

export function removeTerrain(editor: Editor, tilesetId: string, id: string): void {
  editor.setData('project', ['tilesets', tilesetId, 'terrains', id], undefined);
}

/** Undefined takes the tile out of the terrain. */
export function markTile(
  editor: Editor,
  tilesetId: string,
  terrainId: string,
  tile: string,
  marks: Marks | undefined,
): void {
  requireTileset(editor.project, tilesetId);
  editor.setData(
    'project',
    ['tilesets', tilesetId, 'terrains', terrainId, 'marks', tile],
    marks?.join(),
  );
}
