import { defaultConfig } from '../components/field-values.js';
import { createId } from '../model/ids.js';
import type { JsonObject } from '../model/json.js';
import type { Project } from '../model/project.js';
import { dachaScripts } from '../scripts/dacha-scripts.js';
import { parseProject } from './parse-project.js';

/** These need code of the game's, or components that a small game seldom has. */
const LEFT_OUT = ['CharacterController', 'Interpolator', 'UIBridge', 'GameStatsMeter'];

function startingSystems(): JsonObject[] {
  return dachaScripts.systems
    .filter(({ name }) => !LEFT_OUT.includes(name))
    .map(({ name, fields = {} }) => ({
      name,
      options: {
        ...defaultConfig(fields),
        ...(name === 'Renderer' && { backgroundColor: '#20242c' }),
      },
    }));
}

/** Without a current camera, dacha gives the mouse's place in screen pixels. */
function currentCamera(): JsonObject {
  const components: JsonObject[] = [
    { name: 'Transform', config: { offsetX: 0, offsetY: 0, rotation: 0, scaleX: 1, scaleY: 1 } },
    { name: 'Camera', config: { zoom: 1, current: true } },
  ];
  return { id: createId(), name: 'Camera', components, children: [] };
}

/**
 * One scene, with the systems that a small game needs: input, behaviours, physics, animation, sound
 * and drawing. The scene is empty, unless `camera` asks for a current camera, as New project does.
 */
export function createProject({ camera = false }: { camera?: boolean } = {}): Project {
  const sceneId = createId();
  const file = {
    scenes: [{ id: sceneId, name: 'Scene', actors: camera ? [currentCamera()] : [] }],
    systems: startingSystems(),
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
