import {
  BitmapText,
  Camera,
  CameraSystem,
  Engine,
  Mesh,
  Renderer,
  Shape,
  Sprite,
  Transform,
} from 'dacha';
import { at, nextFrame, node, pixelsOf, type projectOf } from './rig.js';

/** The project as the dacha engine draws it. */
export async function enginePixels(
  project: ReturnType<typeof projectOf>,
  { x, y, zoom }: { x: number; y: number; zoom: number },
  width: number,
  height: number,
) {
  const container = document.body.appendChild(document.createElement('div'));
  container.id = 'game';
  Object.assign(container.style, { width: `${width}px`, height: `${height}px` });
  const config = structuredClone(project);
  config.scenes[0].actors.push(node('camera', { ...at(x, y), Camera: { zoom, current: true } }));
  const engine = new Engine({
    config,
    systems: [CameraSystem, Renderer],
    components: [Transform, Camera, Sprite, Mesh, Shape, BitmapText],
  });
  // It warns of each glyph that a font lacks, and the scenes lack some on purpose.
  const { warn } = console;
  console.warn = () => {};
  await engine.play();
  // It sorts by the positions of the frame before. Its canvas can be read only in a frame it drew.
  for (let frame = 0; frame < 3; frame++) await nextFrame();
  const pixels = pixelsOf(container.querySelector('canvas')!);
  engine.stop();
  console.warn = warn;
  container.remove();
  return pixels;
}
