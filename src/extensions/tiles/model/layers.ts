import {
  createId,
  sortingLayers,
  type Editor,
  type JsonObject,
  type NodeRecord,
  type Project,
} from '../../../core/index.js';
import { isTileLayer, sortingIndex } from './layer-settings.js';
import { checkGrid, TileLayer } from './layer.js';
import type { Grid } from './tile-shape.js';

export interface NewLayer extends Grid {
  readonly sceneId: string;
  /** By default a new one. */
  readonly id?: string;
  readonly name?: string;
  readonly parentId?: string | null;
  /** Where cell (0, 0) starts, in the parent's space. */
  readonly x?: number;
  readonly y?: number;
  /**
   * The name of its sorting layer, by default its own name. One that the project lacks is added
   * just behind "default", so that actors are drawn over the tiles.
   */
  readonly sortingLayer?: string;
  readonly sprite?: JsonObject;
}

const idsByTree = new WeakMap<object, Set<string>>();

/** A scene is searched once, and then followed. */
function layerIds(project: Project, sceneId: string): ReadonlySet<string> {
  const tree = project.tree(sceneId);
  const known = idsByTree.get(tree);
  if (known) return known;
  const ids = new Set<string>();
  const note = (before: NodeRecord | undefined, after: NodeRecord | undefined): void => {
    if (isTileLayer(after)) ids.add(after!.id);
    else if (before) ids.delete(before.id);
  };
  for (const record of tree.values()) note(undefined, record);
  tree.watch(note);
  idsByTree.set(tree, ids);
  return ids;
}

/** A scene's tile layers, from back to front. */
export function layersOf(editor: Editor, sceneId: string): TileLayer[] {
  const { project } = editor;
  const rank = (layer: TileLayer): number => sortingIndex(project, layer.settings);
  const order = (layer: TileLayer): string => `${project.get(layer.target)!.order} ${layer.id}`;
  return Array.from(layerIds(project, sceneId), (id) => new TileLayer(editor, sceneId, id)).sort(
    (a, b) => rank(a) - rank(b) || (order(a) < order(b) ? -1 : 1),
  );
}

/** The id of the sorting layer with this name, which is added if need be. */
function useSortingLayer(editor: Editor, name: string): string {
  const layers = sortingLayers(editor.project);
  const known = layers.find((layer) => layer.name === name);
  if (known) return known.id ?? name;
  const id = createId();
  const actors = layers.findIndex((layer) => layer.name === 'default');
  editor.setSortingLayers(layers.toSpliced(Math.max(0, actors), 0, { id, name }));
  return id;
}

function freeName(editor: Editor, sceneId: string): string {
  const taken = new Set(layersOf(editor, sceneId).map(({ name }) => name));
  let name = 'Tiles';
  for (let count = 2; taken.has(name); count++) name = `Tiles ${count}`;
  return name;
}

export function addLayer(editor: Editor, options: NewLayer): TileLayer {
  const { sceneId, id, parentId, cellWidth, cellHeight, sprite, x = 0, y = 0 } = options;
  checkGrid(options);
  const name = options.name ?? freeName(editor, sceneId);
  return editor.transact('add layer', () => {
    const sortingLayer = useSortingLayer(editor, options.sortingLayer ?? name);
    const [made] = editor.addRecords(sceneId, [
      {
        id,
        name,
        parentId,
        components: { Transform: { offsetX: x, offsetY: y } },
        data: { tileLayer: { cellWidth, cellHeight, sortingLayer, sprite } },
      },
    ]);
    return new TileLayer(editor, sceneId, made!);
  });
}

/** Renames its sorting layer too, where that has the same name and the new one is free. */
export function renameLayer(layer: TileLayer, name: string): void {
  const { editor } = layer;
  const layers = sortingLayers(editor.project);
  const at = sortingIndex(editor.project, layer.settings);
  const own = layers[at];
  const follows = own?.id && own.name === layer.name && !layers.some((each) => each.name === name);
  editor.transact('rename', () => {
    editor.rename(layer.target, name);
    if (follows) editor.setSortingLayers(layers.with(at, { ...own, name }));
  });
}

/** What is drawn, from back to front: tile layers, and by name the sorting layers that have none. */
export function drawingOrder(editor: Editor, sceneId: string): (TileLayer | string)[] {
  const layers = layersOf(editor, sceneId);
  const within = (at: number): TileLayer[] =>
    layers.filter(({ settings }) => sortingIndex(editor.project, settings) === at);
  const sorted = sortingLayers(editor.project).flatMap(({ name }, at): (TileLayer | string)[] =>
    within(at).length ? within(at) : [name],
  );
  return [...within(-1), ...sorted];
}

/** Takes a layer one place forward in `drawingOrder`, or back with -1. */
export function reorderLayer(layer: TileLayer, step: 1 | -1): void {
  const { editor } = layer;
  const { project } = editor;
  const order = drawingOrder(editor, layer.scene);
  const next = order[order.findIndex((each) => (each as TileLayer).id === layer.id) + step];
  if (next === undefined) return;
  const at = sortingIndex(project, layer.settings);
  editor.transact('reorder layer', () => {
    if (typeof next !== 'string' && sortingIndex(project, next.settings) === at) {
      // In one sorting layer, the later actor's tile is on top.
      const [back, front] = step > 0 ? [layer, next] : [next, layer];
      editor.moveActor(front.target, project.get(back.target)!.parentId, back.id);
    } else if (at < 0) {
      layer.update({ sortingLayer: useSortingLayer(editor, layer.name) });
    } else if (at + step >= 0) {
      const layers = sortingLayers(project);
      editor.setSortingLayers(layers.toSpliced(at, 1).toSpliced(at + step, 0, layers[at]!));
    }
  });
}
