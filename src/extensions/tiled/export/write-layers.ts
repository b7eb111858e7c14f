import { type JsonObject, type Point } from '../../../core/index.js';
import { ORIGIN, plus, tidy } from '../import/geometry.js';
import { definedOnly } from '../import/made.js';
import { objectOf } from '../import/stored.js';
import type { Actor } from './actors.js';
import type { Cell } from './cells.js';
import { WHITE } from './colors.js';
import type { Extent } from './extent.js';
import type { Job } from './job.js';
import { inFrame, outlineJson } from './outlines.js';
import { importedKind, type PlannedLayer, type PlannedObject } from './plan.js';
import type { Properties } from './properties.js';
import type { MapTile } from './tile-library.js';
import { importedAs, kept, numberOr, textOr } from './values.js';
import { animationOf, type TilesetWriter } from './write-tilesets.js';

/** Cells along the side of a chunk, as Tiled has it. */
const CHUNK = 16;

/** By actor. Objects that came from Tiled keep their ids, since a game's code may know them. */
export function numberObjects(layers: readonly PlannedLayer[]): Map<string, number> {
  const records = layers
    .flatMap((layer) => (layer.kind === 'objects' ? layer.objects.map(({ actor }) => actor) : []))
    .sort((a, b) => a.index - b.index)
    .map(({ record }) => record);
  const ids = new Map<string, number>();
  const taken = new Set<number>();
  let last = 0;
  for (const record of records) {
    const id = numberOr(importedAs(record).id, 0);
    if (id <= 0 || id !== (id | 0) || taken.has(id)) continue;
    ids.set(record.id, id);
    taken.add(id);
    last = Math.max(last, id);
  }
  for (const { id } of records) kept(ids, id, () => ++last);
  return ids;
}

/** The groups that an import made around an actor, from the outermost. */
function groupsAround(actor: Actor | undefined): Actor[] {
  const outer = actor?.parent;
  return outer ? [...groupsAround(outer), ...(importedKind(outer) === 'group' ? [outer] : [])] : [];
}

const offsetBy = ({ x, y }: Point): JsonObject =>
  x || y ? { offsetx: tidy(x), offsety: tidy(y) } : {};

/** Writes the map's layers, and numbers them. */
export class LayerWriter {
  nextId = 1;
  readonly #names = new Set<string>();
  /** The actors whose properties some layer has already. */
  readonly #described = new Set<Actor>();

  constructor(
    readonly job: Job,
    readonly extent: Extent,
    readonly properties: Properties,
    readonly tilesets: TilesetWriter,
  ) {}

  /** Layers that follow each other in one of the map's groups are put back in it. */
  async write(layers: readonly PlannedLayer[]): Promise<JsonObject[]> {
    const top: JsonObject[] = [];
    const open: { group: Actor; layers: JsonObject[] }[] = [];
    for (const layer of layers) {
      const groups = groupsAround(layer.actor);
      const shared = groups.findIndex((group, depth) => group !== open[depth]?.group);
      open.length = shared < 0 ? groups.length : shared;
      for (const group of groups.slice(open.length)) {
        const inside: JsonObject[] = [];
        const fields = this.#common(group.name, group);
        (open.at(-1)?.layers ?? top).push({ type: 'group', ...fields, layers: inside });
        open.push({ group, layers: inside });
      }
      (open.at(-1)?.layers ?? top).push(await this.#layer(layer));
    }
    return top;
  }

  /** Engines look layers up by name, so no two have the same. */
  #common(wanted: string, actor: Actor | undefined): JsonObject {
    let name = wanted;
    for (let count = 2; this.#names.has(name); count++) name = `${wanted} ${count}`;
    this.#names.add(name);
    const imported = importedAs(actor?.record);
    const parallax = objectOf(imported.parallax);
    const isFirst = actor && !this.#described.has(actor);
    if (actor) this.#described.add(actor);
    const components = [...(actor?.components ?? [])].filter(
      ([each]) => each !== actor?.view?.component,
    );
    return definedOnly({
      id: this.nextId++,
      name,
      class: textOr(imported.class) || undefined,
      ...{ x: 0, y: 0, opacity: 1, visible: true },
      locked: imported.locked === true || undefined,
      parallaxx: parallax && numberOr(parallax.x, 1),
      parallaxy: parallax && numberOr(parallax.y, 1),
      properties: isFirst ? this.properties.of(actor.record, components) : undefined,
    });
  }

  async #layer(layer: PlannedLayer): Promise<JsonObject> {
    const { name, actor, wash, visible } = layer;
    const fields = {
      ...this.#common(name, actor),
      opacity: wash.opacity,
      visible,
      ...(wash.tint !== WHITE && { tintcolor: wash.tint }),
    };
    const { origin } = this.properties;
    if (layer.kind === 'tiles') {
      for (const { actor, tile } of layer.cells) this.#checkAnimation(actor, tile);
      await this.job.pace.advance(layer.cells.length);
      return {
        type: 'tilelayer',
        ...fields,
        ...offsetBy(layer.offset),
        ...this.#cells(layer.cells),
      };
    }
    if (layer.kind === 'image') return { type: 'imagelayer', ...fields, ...this.#image(layer) };
    const offset =
      actor && importedKind(actor) === 'objects'
        ? { x: actor.matrix[4], y: actor.matrix[5] }
        : ORIGIN;
    const by = { x: origin.x - offset.x, y: origin.y - offset.y };
    const objects: JsonObject[] = [];
    for (const object of layer.objects) {
      objects.push(this.#object(object, by, visible));
      await this.job.pace.advance(1);
    }
    return { type: 'objectgroup', ...fields, ...offsetBy(offset), draworder: 'index', objects };
  }

  #image({ picture, box, actor }: PlannedLayer & { kind: 'image' }): JsonObject {
    const { repeatX, repeatY } = importedAs(actor?.record);
    const repeatx = repeatX === true || box.width > picture.width;
    const repeaty = repeatY === true || box.height > picture.height;
    // Any copy of a repeating image could be the first, so take the one that starts on the map.
    const first = (at: number, side: number): number => ((at % side) + side) % side;
    const { x, y } = plus(box, this.properties.origin);
    return {
      ...offsetBy({
        x: repeatx ? first(x, picture.width) : x,
        y: repeaty ? first(y, picture.height) : y,
      }),
      image: this.job.pictures.pathOf(picture),
      imagewidth: picture.width,
      imageheight: picture.height,
      repeatx,
      repeaty,
    };
  }

  #cells(cells: readonly Cell[]): JsonObject {
    const { width, height, infinite, origin } = this.extent;
    const empty = (count: number): number[] => new Array<number>(count).fill(0);
    if (!infinite) {
      const data = empty(width * height);
      for (const { x, y, tile, flip } of cells) {
        data[(y + origin.y) * width + x + origin.x] = this.tilesets.gidOf(tile, flip);
      }
      return { width, height, data };
    }
    const byPlace = new Map<
      string,
      { x: number; y: number; width: number; height: number; data: number[] }
    >();
    for (const cell of cells) {
      const [x, y] = [Math.floor(cell.x / CHUNK) * CHUNK, Math.floor(cell.y / CHUNK) * CHUNK];
      const { data } = kept(byPlace, `${x} ${y}`, () => ({
        x,
        y,
        width: CHUNK,
        height: CHUNK,
        data: empty(CHUNK ** 2),
      }));
      data[(cell.y - y) * CHUNK + cell.x - x] = this.tilesets.gidOf(cell.tile, cell.flip);
    }
    const chunks = [...byPlace.values()].sort((a, b) => a.y - b.y || a.x - b.x);
    const span = (axis: 'x' | 'y'): [start: number, length: number] => {
      const starts = chunks.map((chunk) => chunk[axis]).sort((a, b) => a - b);
      return starts.length ? [starts[0]!, starts.at(-1)! + CHUNK - starts[0]!] : [0, 0];
    };
    const [[startx, across], [starty, down]] = [span('x'), span('y')];
    return { startx, starty, width: across, height: down, chunks };
  }

  #object(
    { actor, outline, tile, flip, text }: PlannedObject,
    by: Point,
    isLayerVisible: boolean,
  ): JsonObject {
    const { record, template, components, view, parent } = actor;
    const { objectIds } = this.properties;
    const imported = importedAs(record);
    const parentId = objectIds.get(parent?.record.id ?? '');
    const foot = tile && inFrame(outline, { x: 0, y: outline.height });
    // An import gave a name to each object that had none.
    const isUnnamed =
      imported.name === '' && (actor.name === template?.name || /^\w+ \d+$/.test(actor.name));
    this.#checkAnimation(actor, tile);
    return definedOnly({
      id: objectIds.get(record.id),
      name: isUnnamed ? '' : actor.name,
      type: this.job.classes.get(template?.id ?? '') ?? textOr(imported.class),
      gid: tile && this.tilesets.gidOf(tile, flip!),
      ...outlineJson({ ...outline, ...foot }, by),
      text,
      visible: view && isLayerVisible ? !view.config.disabled : imported.visible !== false,
      properties: this.properties.of(record, components, {
        parent: parentId ? { type: 'object', value: parentId } : undefined,
      }),
    });
  }

  #checkAnimation({ components, template, name }: Actor, tile: MapTile | undefined): void {
    const config = components.get('Animatable');
    if (config && !(tile && animationOf(tile, config)))
      this.job.report.add('animation', template?.name || name);
  }
}
