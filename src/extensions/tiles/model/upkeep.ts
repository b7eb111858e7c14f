import {
  dataOf,
  type Change,
  type ChangeOrigin,
  type Config,
  type Editor,
  type NodeRecord,
  type RecordEdit,
  type Upkeep,
} from '../../../core/index.js';
import { isLayerBox } from './cell-index.js';
import { rebuildColliders } from './colliders.js';
import { isMirror } from './flip.js';
import { fieldsFromLayer, settingsOf, type LayerSettings } from './layer-settings.js';
import { TileLayer } from './layer.js';
import { layersOf } from './layers.js';
import { wasPaintedAt } from './painted-ids.js';
import { ownConfig } from './stored.js';

/** Gives tiles the fields that their layer decides, and frees those that it decided `before`. */
function conform(layer: TileLayer, tiles: readonly NodeRecord[], before = layer.settings): void {
  const { editor, scene, settings, index } = layer;
  const { project } = editor;
  const byKind = new Map<string, [component: string, field: string, value: unknown][]>();
  const wantedFor = (templateId: string, isMirrored: boolean): [string, string, unknown][] => {
    const from = (each: LayerSettings): Record<string, Config> =>
      fieldsFromLayer(project, each, templateId, index.shape(templateId), isMirrored);
    const [old, now] = [from(before), from(settings)];
    const template = project.templates.get(templateId);
    return Object.keys({ ...old, ...now }).flatMap((name) =>
      Object.keys({ ...old[name], ...now[name] }).map((field): [string, string, unknown] => [
        name,
        field,
        now[name]?.[field] ?? ownConfig(template, name)![field],
      ]),
    );
  };
  for (const tile of tiles) {
    const { id, templateId } = tile;
    if (templateId === undefined || isLayerBox(tile)) continue;
    const isMirrored = isMirror(index.locate(tile).flip);
    const kind = `${isMirrored} ${templateId}`;
    if (!byKind.has(kind)) byKind.set(kind, wantedFor(templateId, isMirrored));
    for (const [component, field, value] of byKind.get(kind)!) {
      const inherited = ownConfig(project.templates.get(templateId), component)!;
      const built = (ownConfig(tile, component) ?? inherited)[field];
      if (built === value || (built === undefined && value === false)) continue;
      const target = { scene, actor: id };
      const isLinked = tile.components.some(({ name, own }) => name === component && own);
      if (isLinked && value === inherited[field]) {
        editor.revert({ kind: 'field', target, component, field });
      } else if (value !== undefined) {
        editor.setField(target, component, field, value);
      }
    }
  }
}

/** Whether an edit of a template can alter what layers decide for its tiles, or their colliders. */
function concernsLayers({ before, after }: RecordEdit): boolean {
  if (!before) return false;
  const facts = (template: NodeRecord | undefined): unknown[] => [
    !template,
    ownConfig(template, 'Collider'),
    ownConfig(template, 'RigidBody'),
    ownConfig(template, 'Sprite')?.sortingLayer,
    dataOf(template, 'passable'),
  ];
  const [old, now] = [facts(before), facts(after)];
  return old.some((fact, i) => fact !== now[i]);
}

/** Of the tiles that several writers painted on one cell, all of them keep the top one. */
function dropOverpainted({ editor, scene, index }: TileLayer, tiles: readonly NodeRecord[]): void {
  const painted = tiles.filter((tile) => tile.templateId !== undefined && !isLayerBox(tile));
  const buried = painted.flatMap((tile) => {
    const cell = index.locate(tile);
    const rivals = index.stack(cell.x, cell.y).filter(({ id }) => wasPaintedAt(id, cell));
    return rivals.slice(0, -1);
  });
  if (buried.length) editor.delete([...new Set(buried)].map(({ id }) => ({ scene, actor: id })));
}

function keepScene(
  editor: Editor,
  scene: string,
  edits: ReadonlyMap<string, RecordEdit> = new Map(),
  templateIds: readonly string[],
  origin: ChangeOrigin,
): void {
  const tree = editor.project.tree(scene);
  /** By the id of each parent whose children changed, the tiles to conform. */
  const touched = new Map<string | null, NodeRecord[]>();
  const touch = (parentId: string | null, tile?: NodeRecord): void => {
    if (!touched.has(parentId)) touched.set(parentId, []);
    if (tile) touched.get(parentId)!.push(tile);
  };
  const resettled = new Map<string, LayerSettings>();
  for (const [id, { before, after }] of edits) {
    if (before) touch(before.parentId);
    const hasEntered =
      before?.parentId !== after?.parentId || before?.templateId !== after?.templateId;
    if (after) touch(after.parentId, hasEntered ? after : undefined);
    const isResettled = before && dataOf(before, 'tileLayer') !== dataOf(after, 'tileLayer');
    if (isResettled && settingsOf(after))
      resettled.set(id, settingsOf(before) ?? settingsOf(after)!);
  }
  for (const templateId of templateIds) {
    for (const id of tree.followers(templateId)) touch(tree.get(id)!.parentId, tree.get(id));
  }
  if (templateIds.length) for (const { id } of layersOf(editor, scene)) touch(id);
  for (const id of resettled.keys()) touched.set(id, [...tree.children(id)]);

  for (const [id, tiles] of touched) {
    if (!settingsOf(tree.get(id))) continue;
    const layer = new TileLayer(editor, scene, id!);
    if (tiles.length) conform(layer, tiles, resettled.get(id!));
    if (origin === 'remote' && layer.index.buried) dropOverpainted(layer, tiles);
    rebuildColliders(layer);
  }
}

/** Keeps layers' colliders and their tiles' sorting layers right, whatever made the edit. */
export const layerUpkeep: Upkeep = {
  id: 'tile-layers',
  run(editor: Editor, { records }: Change, origin: ChangeOrigin) {
    const { project } = editor;
    const templateIds = [...(records.get(null) ?? [])]
      .filter(([, edit]) => concernsLayers(edit))
      .map(([id]) => id);
    for (const scene of templateIds.length ? project.sceneIds : [...records.keys()]) {
      if (scene !== null && project.scenes.has(scene)) {
        keepScene(editor, scene, records.get(scene), templateIds, origin);
      }
    }
  },
};
