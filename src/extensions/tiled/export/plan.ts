import { sortingLayers, type Point } from '../../../core/index.js';
import { isTileLayer } from '../../tiles/model/index.js';
import type { Size } from '../import/load-map.js';
import { drawingOrder, isPiece, type Actor } from './actors.js';
import { cellsOf, isLayerBox, layerOf, pictureMatrix, type Cells } from './cells.js';
import { formOf, outlineOfPieces, reportViews, type Form } from './forms.js';
import type { Job } from './job.js';
import { refusal } from './messages.js';
import { isNear } from './outlines.js';
import type { Picture } from './pictures.js';
import { isSameWash, NO_WASH, type Wash } from './sprites.js';
import type { TileLibrary } from './tile-library.js';
import { importedAs, kept } from './values.js';

/** With all their properties, more would not fit in a string. */
const MOST_OBJECTS = 200_000;

export interface PlannedObject extends Form {
  readonly actor: Actor;
}

interface LayerFields {
  readonly name: string;
  /** The actor that it is, or that it is part of. */
  readonly actor: Actor | undefined;
  /** The position of its sorting layer. */
  readonly rank: number;
  readonly wash: Wash;
  readonly visible: boolean;
}

/** A layer of the map, in the world's coordinates. */
export type PlannedLayer = LayerFields &
  (
    | ({ readonly kind: 'tiles' } & Cells)
    | { readonly kind: 'objects'; readonly objects: readonly PlannedObject[] }
    | { readonly kind: 'image'; readonly picture: Picture; readonly box: Point & Size }
  );

/** Of Tiled's layers, the kind that an import made this actor of. */
export const importedKind = ({ record }: Actor): unknown => importedAs(record).layer;

const isHidden = (actor: Actor | undefined): boolean =>
  !!actor && (importedAs(actor.record).visible === false || isHidden(actor.parent));

/** Decides which actors become layers, tiles and objects. */
export class Planner {
  readonly #layers: PlannedLayer[] = [];
  /** The actors that are to be objects, by the layer's actor that holds them. */
  readonly #homes = new Map<Actor | undefined, Actor[]>();
  /** Those that a tile already stands for. */
  readonly #covered = new Set<Actor>();
  /** Whether an actor's pieces are one shape. */
  readonly #traced = new Map<Actor, boolean>();

  constructor(
    readonly job: Job,
    readonly library: TileLibrary,
    readonly grid: Size,
    readonly keepsOffsets: boolean,
  ) {}

  /** From back to front. `actors` are depth first. */
  async plan(actors: readonly Actor[]): Promise<PlannedLayer[]> {
    for (const actor of actors) {
      await this.#place(actor);
      await this.job.pace.advance(1);
    }
    this.#checkCount();
    let behind = -1;
    for (const [home, members] of this.#homes) {
      behind = this.#layers.find(({ actor }) => home && actor === home)?.rank ?? behind;
      const layers = await this.#objectLayers(home, members, home ? behind : Infinity);
      if (home) behind = layers.at(-1)?.rank ?? behind;
      this.#layers.push(...layers);
    }
    const place = ({ actor }: PlannedLayer): number => actor?.index ?? actors.length;
    const layers = this.#layers.sort((a, b) =>
      a.rank === b.rank ? place(a) - place(b) : a.rank - b.rank,
    );
    this.#reportOrder(layers);
    return layers;
  }

  #checkCount(): void {
    const objects = [...this.#homes.values()].reduce((sum, { length }) => sum + length, 0);
    if (objects <= MOST_OBJECTS) return;
    const [count, limit] = [objects.toLocaleString('en'), MOST_OBJECTS.toLocaleString('en')];
    throw refusal('tiled.export.tooMany', { count, limit });
  }

  async #place(actor: Actor): Promise<void> {
    const { parent } = actor;
    reportViews(this.job, actor);
    if (this.#covered.has(actor)) return;
    if (parent && isPiece(actor) && (parent.view || this.#isTraced(parent))) return;
    const isTiles = isTileLayer(actor.record);
    const isLayer = isTiles || importedKind(actor) !== undefined;
    if (isLayer) this.#homes.set(actor, []);
    if (isTiles) await this.#addTiles(actor);
    if (isLayer && (!actor.view || (importedKind(actor) === 'image' && this.#addImage(actor))))
      return;
    let home: Actor | undefined = actor;
    while (home && !this.#homes.has(home)) home = home.parent;
    kept(this.#homes, home, () => []).push(actor);
  }

  #isTraced(actor: Actor): boolean {
    return kept(this.#traced, actor, () => !!outlineOfPieces(actor));
  }

  async #addTiles(actor: Actor): Promise<void> {
    const { job } = this;
    const { name } = actor;
    const cells = await cellsOf(job, this.library, actor, this.grid, this.keepsOffsets);
    if (!cells) return job.report.add('grid', name);
    for (const cell of cells.cells) this.#covered.add(cell.actor);
    for (const child of actor.children) {
      const isOdd = child.template && !this.#covered.has(child) && !isLayerBox(child);
      if (isOdd) job.report.add('cell', child.template.name || child.name);
    }
    const { sortingLayer } = layerOf(job, actor).settings;
    const named = sortingLayers(job.editor.project).findIndex(
      ({ id, name }) => (id ?? name) === sortingLayer,
    );
    const rank = named >= 0 ? named : (cells.cells[0]?.actor.view!.rank ?? -1);
    this.#layers.push({ kind: 'tiles', name, actor, rank, ...cells });
  }

  /** False if it has since been turned or scaled, which only an object can be. */
  #addImage(actor: Actor): boolean {
    const { name, view } = actor;
    const sprite = view?.sprite;
    if (!sprite) return false;
    const { width, height, repeat } = sprite;
    const [a, b, c, d, x, y] = pictureMatrix(actor.matrix, sprite);
    const picture = this.library.frameOf(sprite);
    const fits = repeat
      ? !repeat.x && !repeat.y
      : width === picture.width && height === picture.height;
    if (!fits || !isNear({ x: a, y: b }, { x: 1, y: 0 }) || !isNear({ x: c, y: d }, { x: 0, y: 1 }))
      return false;
    const box = { x: x - width / 2, y: y - height / 2, width, height };
    const visible = !view.config.disabled;
    this.#layers.push({
      kind: 'image',
      name,
      actor,
      rank: view.rank,
      wash: sprite,
      visible,
      picture,
      box,
    });
    return true;
  }

  /** One for each sorting layer. What draws nothing joins the last of an imported layer, or has its own. */
  async #objectLayers(
    home: Actor | undefined,
    members: readonly Actor[],
    behind: number,
  ): Promise<PlannedLayer[]> {
    const { project } = this.job.editor;
    const isImported = !!home && importedKind(home) === 'objects';
    const last = members.reduce(
      (most, { view }) => Math.max(most, view?.rank ?? -Infinity),
      -Infinity,
    );
    const unseen = isImported && last > -Infinity ? last : behind;
    const byRank = new Map<number, Actor[]>(isImported ? [[unseen, []]] : []);
    for (const actor of members) kept(byRank, actor.view?.rank ?? unseen, () => []).push(actor);

    const names = sortingLayers(project).map(({ name }) => name);
    const nameOf = (rank: number): string => {
      if (!home) return rank === Infinity ? 'Objects' : (names[rank] ?? 'Unsorted');
      return this.#layers.some(({ actor }) => actor === home) ? `${home.name} objects` : home.name;
    };
    const layers: PlannedLayer[] = [];
    for (const [rank, actors] of [...byRank].sort(([a], [b]) => a - b)) {
      const views = actors.flatMap(({ view }) => view ?? []);
      const first = views[0]?.sprite;
      const isShared = first && views.every(({ sprite }) => sprite && isSameWash(sprite, first));
      const wash = isShared ? first : NO_WASH;
      const visible = !isHidden(home) || views.some(({ config }) => !config.disabled);
      const objects: PlannedObject[] = [];
      for (const actor of actors.sort(drawingOrder(project))) {
        objects.push({ actor, ...formOf(this.job, this.library, actor, wash) });
        await this.job.pace.advance(0);
      }
      layers.push({
        kind: 'objects',
        name: nameOf(rank),
        actor: home,
        rank,
        wash,
        visible,
        objects,
      });
    }
    return layers;
  }

  #reportOrder(layers: readonly PlannedLayer[]): void {
    const draws = (layer: PlannedLayer): boolean =>
      layer.kind === 'objects'
        ? layer.objects.some(({ actor }) => actor.view)
        : layer.kind === 'image' || layer.cells.length > 0;
    layers.filter(draws).forEach((layer, index, drawn) => {
      const isShared = [drawn[index - 1], drawn[index + 1]].some((it) => it?.rank === layer.rank);
      if (isShared) this.job.report.add('order', layer.name);
    });
  }
}
