import type { Editor, ProblemCheck, Target } from '../../../core/index.js';
import { colliderEdits, rebuildColliders } from './colliders.js';
import { isTileLayer } from './layer-settings.js';
import { TileLayer } from './layer.js';
import type { modelStrings } from './messages.js';

function layersAt(editor: Editor, targets: Iterable<Target>): TileLayer[] {
  return [...targets].flatMap((at) =>
    'actor' in at ? new TileLayer(editor, at.scene, at.actor) : [],
  );
}

function keepTop(layer: TileLayer): void {
  const { index } = layer;
  const stacked = [...layer.cells()].filter(({ x, y }) => index.stack(x, y).length > 1);
  layer.set(stacked.map((tile) => ({ x: tile.x, y: tile.y, tile })));
}

/** Finds what a merge or another tool has left in a layer. */
export const layerCheck: ProblemCheck = {
  id: 'tile-layers',

  record({ editor, scope, record, report }) {
    if (scope === null || !isTileLayer(record)) return;
    const layer = new TileLayer(editor, scope, record.id);
    const { added, removed } = colliderEdits(layer);
    const tell = (
      key: keyof typeof modelStrings,
      label: keyof typeof modelStrings,
      mend: (layer: TileLayer) => void,
    ): void =>
      report({
        kind: 'tiles',
        message: { key, params: { name: layer.name } },
        fixes: [{ label, run: (_, { targets }) => layersAt(editor, targets).forEach(mend) }],
      });
    if (layer.index.buried) tell('tiles.stacked', 'tiles.keepTop', keepTop);
    if (added.length || removed.length)
      tell('tiles.staleColliders', 'tiles.rebuild', rebuildColliders);
  },

  *affected({ records }, { project }) {
    for (const [scene, edits] of records) {
      if (scene === null) continue;
      const parents = new Set<string | null | undefined>();
      for (const { before, after } of edits.values())
        parents.add(before?.parentId).add(after?.parentId);
      for (const actor of parents) {
        if (isTileLayer(project.tree(scene).get(actor))) yield { scene, actor: actor! };
      }
    }
  },
};
