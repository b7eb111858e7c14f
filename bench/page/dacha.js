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
import { nearestTo, strideOf } from './movers.js';

const COMPONENTS = [Transform, Camera, Sprite, Mesh, Shape];
let wanted;
let roots;
let movers = [];
let steps = 0;

class Drive extends WorldSystem {
  static systemName = 'Drive';

  onSceneEnter(scene) {
    this.camera = scene.findChildById('camera');
    roots = scene.children.filter(({ templateId }) => templateId);
  }

  update() {
    const { position } = this.camera.getComponent(Transform).local;
    position.x = wanted.x;
    position.y = wanted.y;
    this.camera.getComponent(Camera).zoom = wanted.zoom;
    steps++;
    movers.forEach((mover, index) => {
      const { x, y } = strideOf(index, steps);
      mover.x += x;
      mover.y += y;
    });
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

function play() {
  const places = roots.map((actor) => actor.getComponent(Transform).local.position);
  movers = nearestTo(wanted, places);
  if (!movers.length) throw new Error('The benchmark did not find actors to move');
}

export async function open(text, camera) {
  wanted = camera;
  const config = JSON.parse(text);
  config.systems.unshift({ name: 'Drive', options: {} });
  await new Engine({
    config,
    systems: [Drive, CameraSystem, Renderer],
    components: COMPONENTS,
  }).play();
  return { canvas: document.querySelector('#game canvas'), look: (to) => (wanted = to), play };
}
