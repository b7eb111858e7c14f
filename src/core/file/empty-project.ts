import { createId } from '../model/ids.js';
import type { Project } from '../model/project.js';
import { parseProject } from './parse-project.js';

/** One empty scene, with the systems and the layer that dacha needs to draw it. */
export function createProject(): Project {
  const sceneId = createId();
  const file = {
    scenes: [{ id: sceneId, name: 'Scene', actors: [] }],
    systems: [
      { name: 'CameraSystem', options: { windowNodeId: 'root' } },
      { name: 'Renderer', options: { windowNodeId: 'root', backgroundColor: '#20242c' } },
    ],
    templates: [],
    // dacha 0.19 needs the list, and earlier versions ignore it.
    assets: [],
    globalOptions: [
      {
        name: 'sorting',
        options: { order: 'bottomRight', layers: [{ id: createId(), name: 'default' }] },
      },
    ],
    startSceneId: sceneId,
  };
  return parseProject(JSON.stringify(file, null, 2));
}
