import { jsonEqual, type Config, type JsonObject, type Point } from '../../../core/index.js';
import { isTileLayer } from '../../tiles/model/index.js';
import type { TiledLayer, TiledTileLayer } from '../format/index.js';
import { paintedCells, placedCells, type CellHolder } from './cell-holders.js';
import { Cells } from './cells.js';
import { assignSortingLayers, type SortingLayer } from './drawing-order.js';
import { Follower } from './follow.js';
import { ORIGIN, plus, projectionOf, transformOf } from './geometry.js';
import type { MapIds } from './ids.js';
import { imageOfLayer } from './image-layer.js';
import type { Job, Steps } from './job.js';
import { allLayers } from './load-map.js';
import { BLENDINGS, lookInside, PLAIN_LOOK, viewFields, type Look } from './look.js';
import { definedOnly, joinComponents } from './made.js';
import { Objects } from './objects.js';
import {
  objectOf,
  type Made,
  type MadeRecords,
  type StoredCells,
  type StoredMap,
} from './stored.js';
import type { Templates } from './templates.js';

/** What a layer takes from the groups around it. */
interface Around {
  readonly parentId: string | undefined;
  readonly place: Point;
  readonly look: Look;
}

const nameOf = ({ name }: TiledLayer): string => name.trim() || 'Layer';

function draws(layer: TiledLayer): boolean {
  if (layer.kind !== 'objects') return layer.kind !== 'group';
  return layer.objects.some(({ shape }) => shape.kind === 'tile' || shape.kind === 'text');
}

/** What an export needs to give the layer back as it was. Defaults are left out. */
function layerData(layer: TiledLayer): JsonObject {
  const { kind, className, visible, locked, opacity, tint, parallax, blendMode } = layer;
  return definedOnly({
    layer: kind,
    class: className || undefined,
    visible: visible ? undefined : false,
    locked: locked || undefined,
    opacity: opacity === 1 ? undefined : opacity,
    tint,
    parallax: parallax.x === 1 && parallax.y === 1 ? undefined : { ...parallax },
    blendMode: blendMode === 'normal' ? undefined : blendMode,
    drawOrder: kind === 'objects' ? layer.drawOrder : undefined,
    repeatX: (kind === 'image' && layer.repeatX) || undefined,
    repeatY: (kind === 'image' && layer.repeatY) || undefined,
  });
}

/** The fields that a layer of placed tiles gives their Sprites. */
const placedView = (made: Made | undefined): Config | undefined =>
  objectOf(objectOf(made?.data.tiled)?.placed);

/** Makes a scene's actors follow the map's layers. */
export class Layers {
  readonly #job: Job;
  readonly #ids: MapIds;
  readonly #templates: Templates;
  readonly #before: StoredMap | undefined;
  readonly #follower: Follower;
  readonly #sorting: ReadonlyMap<string, SortingLayer>;
  readonly #made: MadeRecords = new Map();
  readonly #cells = new Map<string, Cells>();

  constructor(job: Job, ids: MapIds, templates: Templates, before: StoredMap | undefined) {
    this.#job = job;
    this.#ids = ids;
    this.#templates = templates;
    this.#before = before;
    this.#follower = new Follower(job.editor, job.sceneId, job.notes);
    const drawn = allLayers(job.loaded.map.layers)
      .filter(draws)
      .map((layer) => ({ id: ids.layers.get(layer)!, name: nameOf(layer) }));
    this.#sorting = assignSortingLayers(job.editor, drawn, before?.sorting);
  }

  *follow(): Steps<Pick<StoredMap, 'sorting' | 'made' | 'cells'>> {
    const base: MadeRecords = this.#before?.made ?? new Map();
    const around = { parentId: undefined, place: ORIGIN, look: PLAIN_LOOK };
    yield* this.#plan(this.#job.loaded.map.layers, around);
    yield* this.#follower.follow(base, this.#made);

    const cells = new Map<string, StoredCells>();
    for (const id of new Set([...this.#cells.keys(), ...(this.#before?.cells.keys() ?? [])])) {
      const stored = yield* this.#followCells(id, base.get(id));
      if (stored && this.#cells.has(id)) cells.set(id, stored);
    }
    const kept = this.#follower.removeGone(base, this.#made);
    const sorting = Array.from(this.#sorting, ([layer, { id }]) => [layer, id] as const);
    return { sorting, made: new Map([...this.#made, ...kept]), cells };
  }

  *#plan(layers: readonly TiledLayer[], around: Around): Steps {
    const { loaded, notes, properties } = this.#job;
    const { origin } = projectionOf(loaded.map);
    for (const layer of layers) {
      const id = this.#ids.layers.get(layer)!;
      const name = nameOf(layer);
      if (layer.parallax.x !== 1 || layer.parallax.y !== 1) notes.add('parallax', { name });
      if (!BLENDINGS.has(layer.blendMode)) notes.add('blending', { name, mode: layer.blendMode });
      const look = lookInside(around.look, layer);
      const place = plus(around.place, layer.offset);
      const sortingLayer = this.#sorting.get(id)?.name ?? 'default';
      const view = { ...viewFields(look), sortingLayer };
      const described = properties.describe(layer, name);
      const isOnGrid = layer.kind === 'tiles' || layer.kind === 'objects';
      const Transform = transformOf(plus(layer.offset, isOnGrid ? origin : ORIGIN));
      const image =
        layer.kind === 'image' ? imageOfLayer(this.#job, layer, place, view) : undefined;
      const { placed, tileLayer } =
        layer.kind === 'tiles' ? this.#tileData(id, layer, look, view) : {};
      this.#made.set(id, {
        name,
        parentId: around.parentId,
        templateId: image?.templateId,
        components: joinComponents({ Transform }, image?.components ?? {}, described.components),
        data: definedOnly({
          tileLayer,
          tiled: definedOnly({ ...layerData(layer), placed }),
          properties: described.properties,
        }),
      });

      if (layer.kind === 'group') yield* this.#plan(layer.layers, { parentId: id, place, look });
      if (layer.kind === 'objects') {
        const objects = new Objects(this.#job, this.#templates, this.#ids.objects);
        for (const entry of yield* objects.ofLayer(layer, id, look, sortingLayer)) {
          this.#made.set(...entry);
        }
      }
      if (layer.kind === 'tiles') {
        this.#cells.set(id, new Cells(this.#job, this.#follower));
        yield* this.#cells.get(id)!.read(layer, this.#templates, sortingLayer);
      }
    }
  }

  #tileData(
    id: string,
    layer: TiledTileLayer,
    look: Look,
    view: Config,
  ): { placed?: Config; tileLayer?: JsonObject } {
    const { map } = this.#job.loaded;
    if (!this.#ids.painted.has(layer)) {
      if (map.orientation === 'orthogonal')
        this.#job.notes.add('scaledTiles', { name: nameOf(layer) });
      return { placed: view };
    }
    const sprite = viewFields(look);
    const tileLayer = definedOnly({
      cellWidth: map.tileWidth,
      cellHeight: map.tileHeight,
      sortingLayer: this.#sorting.get(id)!.id,
      sprite: Object.keys(sprite).length ? sprite : undefined,
    });
    return { tileLayer };
  }

  /** Also for a layer that has left the map, whose tiles then go. */
  *#followCells(id: string, base: Made | undefined): Steps<StoredCells | undefined> {
    const record = this.#follower.get(id);
    const before = this.#before?.cells.get(id);
    if (!record) return before;
    const [was, now] = [placedView(base), placedView(this.#made.get(id))];
    if (was && now && !jsonEqual(was, now)) {
      for (const tile of [...this.#job.editor.project.tree(this.#job.sceneId).children(id)]) {
        if (tile.id.startsWith(`${id}:`))
          this.#follower.followComponent(tile.id, 'Sprite', was, now);
        yield 0;
      }
    }
    const holder: CellHolder = isTileLayer(record)
      ? paintedCells(this.#job, id)
      : placedCells(this.#job, id, now ?? {}, this.#follower);
    const cells = this.#cells.get(id) ?? new Cells(this.#job, this.#follower);
    return yield* cells.follow(holder, record.name, before);
  }
}
