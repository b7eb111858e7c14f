import type { Editor, NewRecord, NodeRecord } from '../../../core/index.js';
import type { Area, Tile, TileLayer } from './layer.js';
import { ownConfig } from './stored.js';
import { useTile } from './tile-templates.js';

/** One template for all layers' boxes, so that friction or the collision layer is set once. */
export const BOX_TEMPLATE = 'solid-tiles';

/**
 * Boxes that cover the solid cells. Each is as wide as it can be, so no floor has a joint, and
 * then as tall as the rows under it allow.
 */
export function solidAreas(layer: TileLayer): Area[] {
  const { index } = layer;
  const areas: Area[] = [];
  let above = new Map<string, { -readonly [Key in keyof Area]: number }>();
  for (const y of [...index.rows.keys()].sort((a, b) => a - b)) {
    const reached: typeof above = new Map();
    for (const [start, end] of index.solidRuns(y)) {
      let area = above.get(`${start} ${end}`);
      if (area && area.y + area.height === y) area.height++;
      else areas.push((area = { x: start, y, width: end - start, height: 1 }));
      reached.set(`${start} ${end}`, area);
    }
    above = reached;
  }
  return areas;
}

function extentOf(box: NodeRecord, template: NodeRecord | undefined): string {
  const { offsetX, offsetY } = ownConfig(box, 'Transform') ?? {};
  const { sizeX, sizeY } = ownConfig(box, 'Collider') ?? ownConfig(template, 'Collider') ?? {};
  return [offsetX, offsetY, sizeX, sizeY].join();
}

/** The boxes that a layer lacks, and the ids of those that it should not have. */
export function colliderEdits(layer: TileLayer): { added: NewRecord[]; removed: string[] } {
  const { cellWidth, cellHeight, collider } = layer.settings;
  const { project } = layer.editor;
  const template = project.templates.get(collider);
  const wanted = new Map<string, NewRecord>();
  for (const { x, y, width, height } of template ? solidAreas(layer) : []) {
    const Transform = {
      offsetX: (x + width / 2) * cellWidth,
      offsetY: (y + height / 2) * cellHeight,
    };
    const Collider = { sizeX: width * cellWidth, sizeY: height * cellHeight };
    const extent = [...Object.values(Transform), ...Object.values(Collider)].join();
    wanted.set(extent, {
      // Writers who work out the same box give it the same id.
      id: `${layer.id}:${extent}`,
      templateId: collider,
      parentId: layer.id,
      components: { Transform, Collider },
      data: { derived: 'tiles' },
    });
  }
  const removed = [...layer.index.boxes.values()]
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .filter((box) => box.templateId !== collider || !wanted.delete(extentOf(box, template)))
    .map(({ id }) => id);
  return { added: [...wanted.values()], removed };
}

/** Brings a layer's boxes in line with its tiles. The `tilesModel` extension calls it for you. */
export function rebuildColliders(layer: TileLayer): void {
  const { editor, scene } = layer;
  const { added, removed } = colliderEdits(layer);
  if (!added.length && !removed.length) return;
  editor.transact('rebuild colliders', () => {
    editor.delete(removed.map((actor) => ({ scene, actor })));
    // A box that was dragged out of the layer still has its id.
    const tree = editor.project.tree(scene);
    editor.addRecords(
      scene,
      added.map((box) => (tree.has(box.id!) ? { ...box, id: undefined } : box)),
    );
  });
}

function useBoxTemplate(editor: Editor): string {
  if (!editor.project.templates.has(BOX_TEMPLATE)) {
    const components = { Collider: { type: 'box' }, RigidBody: { type: 'static' } };
    editor.addRecords(null, [{ id: BOX_TEMPLATE, name: 'Solid tiles', components }]);
  }
  return BOX_TEMPLATE;
}

/** A solid layer keeps merged box colliders over its tiles. */
export function setSolid(layer: TileLayer, isSolid: boolean): void {
  const { editor } = layer;
  editor.transact('set solid', () => {
    layer.update({ collider: isSolid ? useBoxTemplate(editor) : undefined });
    rebuildColliders(layer);
  });
}

/** A passable tile, such as a flower, is left out of a solid layer's colliders. */
export function setPassable(editor: Editor, tile: Tile, isPassable: boolean): void {
  editor.transact('set passable', () => {
    const template = 'template' in tile ? tile.template : useTile(editor, tile);
    editor.setData({ template }, 'passable', isPassable || undefined);
  });
}
