import type { Project } from '../model/project.js';
import { configOf } from '../model/record.js';
import { audioGroups, collisionLayers, sortingLayers } from '../model/settings.js';
import type { ProblemCheck } from './check.js';

type LayerKind = 'sortingLayer' | 'collisionLayer' | 'audioGroup';
type Names = Record<LayerKind, string[]>;

const namesBySettings = new WeakMap<object, Names>();

function knownNames(project: Project): Names {
  const names = namesBySettings.get(project.settings) ?? {
    // New components say "default", and files of dacha 0.12 say "", whatever layers there are.
    sortingLayer: ['', 'default', ...sortingLayers(project).map(({ name }) => name)],
    collisionLayer: ['', 'default', ...collisionLayers(project).map(({ id }) => id)],
    audioGroup: ['master', ...audioGroups(project).map(({ name }) => name)],
  };
  namesBySettings.set(project.settings, names);
  return names;
}

/** Layers and audio groups that the settings lack. dacha plays no sound of an unknown group. */
export const layerCheck: ProblemCheck = {
  id: 'layers',

  dependsOn: ({ project }) => knownNames(project),

  record({ editor, record, report }) {
    const check = (kind: LayerKind, layer: unknown): void => {
      if (typeof layer !== 'string' || knownNames(editor.project)[kind].includes(layer)) return;
      const message = { key: `problem.${kind}`, params: { layer } };
      report({ kind: 'layer', severity: 'error', message });
    };
    for (const entry of record.components) {
      const { sortingLayer, layer, group } = configOf(entry);
      const fields = editor.components.get(entry.name)?.fields;
      if (fields?.sortingLayer) check('sortingLayer', sortingLayer);
      if (entry.name === 'Collider') check('collisionLayer', layer);
      if (entry.name === 'AudioSource') check('audioGroup', group);
    }
  },
};
