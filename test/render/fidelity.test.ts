import { expect } from '@open-wc/testing';
import { describeReal, realText, realUrl } from '../support/real-projects.js';
import { enginePixels } from './engine.js';
import { randomFrom, randomProject } from './random-scene.js';
import { agreement, ASSETS, editorOf, mount, pixelsOf, unmountAll } from './rig.js';

afterEach(unmountAll);

describe('beside the dacha engine', () => {
  const cameras = [
    { x: 0, y: 0, zoom: 1 },
    { x: 13, y: -7, zoom: 2 },
    { x: -20.3, y: 11.7, zoom: 1.37 },
    { x: 5, y: 9, zoom: 0.75 },
  ];
  // With shapes and distance-field text in one scene, the engine at times draws stray triangles.
  const mixes = {
    'sprites, meshes, shapes and plain text': (seed: number) =>
      JSON.parse(
        JSON.stringify(randomProject(randomFrom(seed), 40, ASSETS)).replaceAll('msdf', 'plain'),
      ),
    'sprites, meshes and both kinds of text': (seed: number) =>
      randomProject(randomFrom(seed), 40, ASSETS, ['Sprite', 'Mesh', 'BitmapText']),
  };
  for (const [mix, make] of Object.entries(mixes)) {
    cameras.forEach((camera, seed) => {
      it(`draws random ${mix} alike at zoom ${camera.zoom}`, async () => {
        const project = make(seed);
        const ours = await mount(editorOf(project), { width: 640, height: 480, camera }).pixels();
        const theirs = await enginePixels(project, camera, 640, 480);
        expect(agreement(ours, theirs, 16)).to.be.at.least(0.97);
      });
    });
  }
});

describeReal('beside frames of a real game', () => {
  for (const name of ['launch-pad.png', 'surface.png', 'tunnel.png']) {
    it(`matches ${name}`, async () => {
      const frames = JSON.parse(await realText('gmtk-jam-2026', 'frames/frames.json'));
      const { scene, camera } = frames.find(({ file }) => file === name);
      const editor = editorOf(await realText('gmtk-jam-2026'), realUrl('gmtk-jam-2026', 'assets/'));
      editor.showScene(scene);
      const ours = await mount(editor, { width: 1280, height: 720, camera }).pixels();
      const response = await fetch(realUrl('gmtk-jam-2026', `frames/${name}`));
      const frame = pixelsOf(await createImageBitmap(await response.blob()));
      expect(agreement(ours, frame, 16)).to.be.at.least(0.99);
    });
  }
});
