// The dacha engine with its camera and renderer systems only.
import {
  Camera,
  CameraSystem,
  Engine,
  Mesh,
  Renderer,
  Shape,
  Sprite,
  Transform,
  WorldSystem,
} from 'dacha';

const COMPONENTS = [Transform, Camera, Sprite, Mesh, Shape];
let wanted;

class Pan extends WorldSystem {
  static systemName = 'Pan';

  onSceneEnter(scene) {
    this.camera = scene.findChildById('camera');
  }

  update() {
    const { position } = this.camera.getComponent(Transform).local;
    position.x = wanted.x;
    position.y = wanted.y;
    this.camera.getComponent(Camera).zoom = wanted.zoom;
  }
}

/** Takes out a real game's own code, which is not here to run, and gives it a camera to move. */
export function prepare(text, isReal) {
  if (!isReal) return text;
  const project = JSON.parse(text);
  const names = ['Transform', 'Sprite', 'Mesh', 'Shape'];
  const strip = (node) => {
    node.components = node.components.filter(({ name }) => names.includes(name));
    for (const { config } of node.components) delete config.material;
    node.children.forEach(strip);
  };
  project.templates.forEach(strip);
  for (const { actors } of project.scenes) {
    actors.forEach(strip);
    const components = [{ name: 'Camera', config: { zoom: 1, current: true } }];
    actors.push({ id: 'camera', name: 'Camera', components, children: [] });
  }
  const options = { windowNodeId: 'game', backgroundColor: '#000' };
  project.systems = ['CameraSystem', 'Renderer'].map((name) => ({ name, options }));
  return JSON.stringify(project, null, 2);
}

export async function open(text, camera) {
  wanted = camera;
  const config = JSON.parse(text);
  config.systems.unshift({ name: 'Pan', options: {} });
  await new Engine({
    config,
    systems: [Pan, CameraSystem, Renderer],
    components: COMPONENTS,
  }).play();
  return { canvas: document.querySelector('#game canvas'), look: (to) => (wanted = to) };
}
