import type { Editor } from '../../../classes.js';
import {
  addLayer,
  isTileLayer,
  layersOf,
  tilesetOf,
  tilesetsOf,
  type Area,
  type TileLayer,
  type Tileset,
} from '../model/index.js';
import type { Grid } from '../model/tile-shape.js';
import { isStamp, type Brush } from './brush.js';

export type PaintMode = 'brush' | 'rectangle' | 'line' | 'fill' | 'erase' | 'pick' | 'select';

/** What the Tiles tool and its panel share. None of it is saved. */
export interface PaintState {
  readonly mode: PaintMode;
  readonly brush: Brush | undefined;
  /** Whether each cell takes one of the stamp's tiles at random. */
  readonly random: boolean;
  /** The id of the layer that was last chosen. */
  readonly layerId: string | undefined;
  /** The id of the tileset that the palette shows, or null for the templates. */
  readonly tilesetId: string | null | undefined;
  /** The cells that the `select` mode holds. */
  readonly area: Area | undefined;
  /** Whether the palette marks the brush's terrain. */
  readonly marking: boolean;
  /** The ids of layers that are drawn faintly while painting. */
  readonly dimmed: ReadonlySet<string>;
  readonly dimsOthers: boolean;
}

const START: PaintState = {
  mode: 'brush',
  brush: undefined,
  random: false,
  layerId: undefined,
  tilesetId: undefined,
  area: undefined,
  marking: false,
  dimmed: new Set(),
  dimsOthers: false,
};

const PAINTING: readonly PaintMode[] = ['brush', 'rectangle', 'line', 'fill'];

/** The state of one editor's Tiles tool: `editor.service(TilePainter)`. */
export class TilePainter {
  static readonly serviceKey = 'scene-elements/TilePainter';
  /** @internal Changes after each stroke, so that painting a mix again gives another. */
  seed = 0;
  readonly #editor: Editor;
  #state = START;
  #paintingMode: PaintMode = 'brush';

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.subscribe((event) => {
      if (event.type === 'open') this.#state = START;
      if (event.type !== 'view') return;
      if (event.keys.includes('sceneId')) this.set({ area: undefined });
      if (event.keys.includes('selection')) this.#followSelection();
    });
  }

  get state(): PaintState {
    return this.#state;
  }

  /** The layer that strokes go to: the chosen one, or else the scene's front one. */
  get layer(): TileLayer | undefined {
    const { scope } = this.#editor;
    const layers = scope ? layersOf(this.#editor, scope) : [];
    return layers.find(({ id }) => id === this.#state.layerId) ?? layers.at(-1);
  }

  /** The tileset in the palette: the chosen one, or else the layer's. Undefined for the templates. */
  get tileset(): Tileset | undefined {
    const { project } = this.#editor;
    const { tilesetId } = this.#state;
    if (tilesetId === null) return undefined;
    const ofLayer = (): Tileset | undefined => {
      const [cell] = this.layer?.cells() ?? [];
      return tilesetOf(project, cell?.tileset);
    };
    return tilesetOf(project, tilesetId) ?? ofLayer() ?? tilesetsOf(project)[0];
  }

  /** The brush, unless what it paints has left the project. */
  get brush(): Brush | undefined {
    const { project } = this.#editor;
    const { brush } = this.#state;
    const exists = isStamp(brush)
      ? brush.tiles.every(({ tile }) =>
          'template' in tile
            ? project.templates.has(tile.template)
            : tilesetOf(project, tile.tileset),
        )
      : brush && tilesetOf(project, brush.tileset)?.terrains.has(brush.terrain);
    return exists ? brush : undefined;
  }

  /** @internal The grid that a new layer would have. */
  get newGrid(): Grid {
    const { tileset } = this;
    const { gridStep } = this.#editor.view.state;
    if (tileset?.image && !tileset.strips) {
      return { cellWidth: tileset.tileWidth, cellHeight: tileset.tileHeight };
    }
    const { cellWidth = gridStep, cellHeight = gridStep } = this.layer?.settings ?? {};
    return { cellWidth, cellHeight };
  }

  set(values: Partial<PaintState>): void {
    const old = this.#state;
    const next = { ...old, ...values };
    const keepsArea = next.mode === 'select' && next.layerId === old.layerId;
    this.#state = { ...next, area: keepsArea ? next.area : undefined };
    if (PAINTING.includes(next.mode)) this.#paintingMode = next.mode;
    this.#editor.view.touch();
  }

  /** Takes up a brush, shows its tileset, and goes back to a mode that paints. */
  choose(brush: Brush | undefined): void {
    if (!brush) return;
    const first = isStamp(brush) ? brush.tiles[0]?.tile : brush;
    const tilesetId = first && 'tileset' in first ? first.tileset : null;
    const marking = this.#state.marking && !isStamp(brush);
    this.set({ brush, tilesetId, marking, mode: this.#paintingMode });
  }

  /** @internal Adds a layer to the open scene, and makes it the active one. */
  addLayer(): TileLayer {
    const layer = addLayer(this.#editor, { sceneId: this.#editor.scope!, ...this.newGrid });
    this.set({ layerId: layer.id });
    return layer;
  }

  /** Selecting a layer, or one of its tiles, makes it the active one. */
  #followSelection(): void {
    const { project, selection } = this.#editor;
    const target = selection.targets.at(-1);
    if (!target || !('actor' in target)) return;
    const tree = project.tree(target.scene);
    const record = tree.get(target.actor);
    const layer = [record, tree.get(record?.parentId)].find(isTileLayer);
    if (layer) this.set({ layerId: layer.id });
  }
}

/** Whether a layer, or an actor that it is in, has been locked or hidden. */
export function isMarked({ editor, scene, id }: TileLayer, mark: 'locked' | 'hidden'): boolean {
  const marked = editor.view.state[mark].idsIn(scene);
  const tree = editor.project.tree(scene);
  for (let at = tree.get(id); at; at = tree.get(at.parentId)) if (marked.has(at.id)) return true;
  return false;
}

/** Tells the user why not, if the layer cannot be painted on. */
export function mayPaint(layer: TileLayer): boolean {
  const mark = (['locked', 'hidden'] as const).find((each) => isMarked(layer, each));
  if (mark) layer.editor.notify({ key: `tiles.${mark}`, params: { name: layer.name } });
  return !mark;
}
