import type { Config, JsonObject } from '../../../core/index.js';
import { tileOfTemplate, tileTemplateId, useTile } from '../../tiles/model/index.js';
import type {
  TiledObjectFields,
  TiledTemplate,
  TiledTile,
  TiledTileInfo,
  TiledTileset,
} from '../format/index.js';
import { animatableOf } from './animation.js';
import { attachPieces, outlineOf, placePieces, type Piece } from './colliders.js';
import { Follower } from './follow.js';
import { plus, slantOf } from './geometry.js';
import type { Job, Steps } from './job.js';
import { stemOf } from './load-map.js';
import { definedOnly, joinComponents } from './made.js';
import { keepingMirrors } from './mirrors.js';
import { hasSystem, madeOfTemplate, storeTemplate, type Made, type MadeRecords } from './stored.js';
import { ImportedTileset, type KnownTile } from './tilesets.js';

/** Where the explorer lists the templates of classes and object templates. */
const FOLDER = 'Tiled';

/** The templates that a map's tiles, classes and object templates become. */
export class Templates {
  readonly #job: Job;
  readonly #follower: Follower;
  readonly #tilesets = new Map<TiledTileset, ImportedTileset>();
  readonly #ofFiles = new Map<TiledTemplate, string>();
  /** Those that this import has followed. */
  readonly #made = new Map<string, Made>();

  constructor(job: Job) {
    this.#job = job;
    this.#follower = new Follower(job.editor, null, job.notes);
  }

  /** Tiles that are more than a picture get their templates at once, so that painting finds them. */
  *addTileset(tiled: TiledTileset): Steps {
    if (tiled.isMissing) return;
    const tileset = new ImportedTileset(this.#job, tiled);
    this.#tilesets.set(tiled, tileset);
    const described = new Set<string>();
    for (const info of tiled.tiles.values()) {
      const tile = tileset.tile(info.id);
      const { className, properties, frames, objects } = info;
      if (!tile || !(className || properties.size || frames.length || objects.length)) continue;
      const id = this.ofTile(tile);
      this.#follow(id, ...this.#describeTile(tiled, info, tile));
      described.add(id);
      yield 0;
    }
    // These tiles have lost all that the last import gave them.
    for (const template of [...this.#job.editor.project.templates.children(null)]) {
      const isTile = tileOfTemplate(template)?.tileset === tileset.id;
      if (isTile && !described.has(template.id) && madeOfTemplate(template).size) {
        this.#follow(template.id, { components: {}, data: {} });
      }
    }
  }

  /** Undefined for one that is in no tileset. */
  tile({ tileset, id }: TiledTile): KnownTile | undefined {
    return this.#tilesets.get(tileset)?.tile(id);
  }

  /** A new template starts in `sortingLayer`, so that most of its instances need no override. */
  ofTile(tile: KnownTile, sortingLayer?: string): string {
    const { editor } = this.#job;
    const template = tileTemplateId(tile);
    if (editor.project.templates.has(template)) return template;
    useTile(editor, tile, { ...(sortingLayer && { sortingLayer }) });
    editor.rename({ template }, tile.name);
    return template;
  }

  /** With a tile, it is a variant of that tile's template. */
  ofClass(className: string, base?: string): string {
    const id = base ? `${base}/class:${className}` : `class:${className}`;
    if (!this.#made.has(id)) {
      const { components } = this.#job.properties.describe(
        { className, properties: new Map() },
        id,
      );
      const data = { folder: FOLDER, tiled: { class: className } };
      this.#follow(id, { name: className.trim() || 'Class', templateId: base, components, data });
    }
    return id;
  }

  /** `describe` is called once for each file. */
  ofFile(
    template: TiledTemplate,
    describe: (object: TiledObjectFields, name: string) => Made,
  ): string | undefined {
    const { path, object } = template;
    if (object && !this.#ofFiles.has(template)) {
      const name = stemOf(path);
      const made = describe(object, name);
      const { id } = this.#job.sources.claim({
        kind: 'template',
        name,
        path,
        definition: [object, made.templateId],
        // A variant can take another base, but no template can gain or lose one.
        fits: (known) => !(this.#follower.get(known) ?? made).templateId === !made.templateId,
      });
      this.#follow(id, { ...made, name, data: { ...made.data, folder: FOLDER } });
      this.#ofFiles.set(template, id);
    }
    return this.#ofFiles.get(template);
  }

  /** What the map gives a template for a component, with what it gives the template's bases. */
  fieldsOf(id: string | undefined, component: string): Config | undefined {
    const made = id === undefined ? undefined : this.#made.get(id);
    const [own, inherited] = [
      made?.components[component],
      made && this.fieldsOf(made.templateId, component),
    ];
    return (own || inherited) && { ...inherited, ...own };
  }

  #follow(id: string, made: Made, children: MadeRecords = new Map()): void {
    const { editor } = this.#job;
    const base = madeOfTemplate(editor.project.templates.get(id));
    const next = new Map([[id, made], ...children]);
    keepingMirrors(editor, id, [base.get(id), made], () => [...this.#follower.follow(base, next)]);
    storeTemplate(editor, id, new Map([...next, ...this.#follower.removeGone(base, next)]));
    this.#made.set(id, made);
  }

  #describeTile(tiled: TiledTileset, info: TiledTileInfo, tile: KnownTile): [Made, MadeRecords] {
    const { properties } = this.#job;
    const own = properties.describe(info, tile.name, info.objects.length > 0);
    const shapes = info.objects.map((object) => properties.describe(object, tile.name));
    const pieces = info.objects.flatMap((object, index) =>
      this.#piecesOf(tiled, object, tile).map((piece) => ({
        ...piece,
        components: joinComponents(
          piece.components,
          { RigidBody: { type: 'static' } },
          shapes[index]!.components,
        ),
      })),
    );
    const { components, children } = attachPieces(tileTemplateId(tile), pieces, own.components);
    // The viewport would otherwise show an icon for each side of each slope.
    for (const [id, child] of children) {
      children.set(id, { ...child, data: { ...child.data, derived: 'tiled' } });
    }
    const all: JsonObject = Object.assign({}, ...shapes.map((it) => it.properties), own.properties);
    const data = definedOnly({
      tiled: info.className ? { class: info.className } : undefined,
      properties: Object.keys(all).length ? all : undefined,
      // A solid layer must not cover its children's colliders with a box.
      passable: children.size ? true : undefined,
    });
    const animated = this.#animation(tiled, info, tile);
    return [{ components: joinComponents(animated, components), data }, children];
  }

  #piecesOf({ grid }: TiledTileset, object: TiledTileInfo['objects'][0], tile: KnownTile): Piece[] {
    const { notes } = this.#job;
    const slant = grid.orientation === 'isometric' ? slantOf(grid) : undefined;
    // An isometric grid's one cell lies at the foot of the tile.
    const start = slant
      ? plus(slant(object), { x: grid.width / 2, y: tile.height - grid.height })
      : object;
    const outline = outlineOf(this.#job, object, slant, tile.name);
    if (!outline.pieces.length) notes.add('noArea', { name: tile.name });
    const place = plus(start, { x: -tile.width / 2, y: -tile.height / 2 });
    return placePieces(outline, place, object.rotation);
  }

  #animation(
    tiled: TiledTileset,
    info: TiledTileInfo,
    { name }: KnownTile,
  ): Record<string, Config> {
    const { editor, notes } = this.#job;
    const { frames } = this.#tilesets.get(tiled)!.strip(info);
    if (!frames.length) return {};
    const { config, step, isRounded } = animatableOf(frames);
    if (isRounded) notes.add('timing', { name, step });
    if (!hasSystem(editor.project, 'Animator')) notes.add('animator');
    return { Animatable: config };
  }
}
