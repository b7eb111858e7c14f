import { dataOf, type Editor, type NodeRecord, type Project } from '../../../core/index.js';
import { tileSource, type TileSource } from './cut.js';
import { refusal } from './messages.js';
import { objectOf, ownConfig, textOf } from './stored.js';
import { tilesetOf, type Tileset } from './tileset.js';

/** A tile of a tileset, whether or not it has a template yet. */
export interface TileRef {
  readonly tileset: string;
  readonly tile: string;
}

/** The id is made from the tile, so that writers who first use it apart still share one template. */
export function tileTemplateId({ tileset, tile }: TileRef): string {
  return `${tileset}:${tile}`;
}

/** The tile that a template was made for. A copy or a variant of that template has none. */
export function tileOfTemplate(template: NodeRecord | undefined): TileRef | undefined {
  const data = objectOf(dataOf(template, 'tile'));
  const [tileset, tile] = [textOf(data?.tileset), textOf(data?.key)];
  const isIts = tileset && tile && tileTemplateId({ tileset, tile }) === template!.id;
  return isIts ? { tileset, tile } : undefined;
}

export function requireTileset(project: Project, id: string): Tileset {
  const tileset = tilesetOf(project, id);
  if (!tileset) throw refusal('tiles.noTileset', { id });
  return tileset;
}

/** The tiles that have a template, and so need a file. */
export function usedTiles(project: Project): (TileRef & { readonly source: TileSource })[] {
  return [...project.templates.values()].flatMap((template) => {
    const ref = tileOfTemplate(template);
    const tileset = tilesetOf(project, ref?.tileset);
    const source = tileset && tileSource(tileset, ref!.tile);
    return source ? { ...ref!, source } : [];
  });
}

/**
 * What a tile's template holds of its tileset. It repeats the size and offset, so that a layer
 * pasted into a project without the tileset still knows its cells.
 */
function madeFrom(tileset: Tileset, key: string): { sprite: object; data: object } {
  const source = tileSource(tileset, key);
  if (!source) throw refusal('tiles.noTile', { name: tileset.name, tile: key });
  const { path, width, height, frames } = source;
  const { id, offsetX, offsetY } = tileset;
  return {
    sprite: { src: path, width, height, slice: frames.length || 1 },
    data: { tileset: id, key, width, height, offsetX, offsetY },
  };
}

/**
 * The id of a tile's template, which is made on first use because dacha loads every template's
 * image at start. A new one's Sprite takes the fields in `sprite`.
 */
export function useTile(editor: Editor, ref: TileRef, sprite: object = {}): string {
  const id = tileTemplateId(ref);
  if (editor.project.templates.has(id)) return id;
  const tileset = requireTileset(editor.project, ref.tileset);
  const made = madeFrom(tileset, ref.tile);
  editor.addRecords(null, [
    {
      id,
      name: `${tileset.name} ${ref.tile}`,
      components: { Sprite: { ...made.sprite, ...sprite } },
      data: { tile: made.data, folder: tileset.name },
    },
  ]);
  return id;
}

/** Passes on to a tileset's templates what an edit changed, and leaves the rest as users made it. */
export function followTileset(editor: Editor, before: Tileset, after: Tileset): void {
  const { project } = editor;
  for (const ref of usedTiles(project)) {
    if (ref.tileset !== after.id || !tileSource(before, ref.tile)) continue;
    const template = tileTemplateId(ref);
    const [old, made] = [madeFrom(before, ref.tile), madeFrom(after, ref.tile)];
    const changed = (part: 'sprite' | 'data'): [string, unknown][] =>
      Object.entries(made[part]).filter(([key, value]) => Reflect.get(old[part], key) !== value);
    if (changed('data').length && editor.usages(template).length) {
      throw refusal('tiles.inUse', { name: before.name });
    }
    for (const [key, value] of changed('data')) editor.setData({ template }, ['tile', key], value);
    if (!ownConfig(project.templates.get(template), 'Sprite')) continue;
    for (const [key, value] of changed('sprite'))
      editor.setField({ template }, 'Sprite', key, value);
  }
}
