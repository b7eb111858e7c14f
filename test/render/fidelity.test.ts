import { expect } from '@open-wc/testing';
import { describeReal, realText, realUrl } from '../support/real-projects.js';
import { enginePixels } from './engine.js';
import { randomFrom, randomProject } from './random-scene.js';
import { agreement, ASSETS, editorOf, mount, pixelsOf, unmountAll } from './rig.js';
import { spriteInteriors, wrongShare, type Interior } from './sprite-interiors.js';

afterEach(unmountAll);

/** The ids of the sprites of which more than a share of `tolerance` differs from the engine's. */
function wrongSprites(
  interiors: Interior[],
  ours: ImageData,
  theirs: ImageData,
  { tolerance = 0.001, reach = 0 } = {},
) {
  return interiors
    .filter((it) => wrongShare(it, ours, theirs, reach) > tolerance)
    .map(({ id }) => id);
}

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

  // Zoomed out, each renderer skips texels of its own.
  cameras
    .filter(({ zoom }) => zoom >= 1)
    .forEach((camera, seed) => {
      it(`draws the inside of every random sprite alike at zoom ${camera.zoom}`, async () => {
        const project = randomProject(randomFrom(seed), 40, ASSETS, ['Sprite', 'Mesh']);
        const view = mount(editorOf(project), { width: 640, height: 480, camera });
        const theirs = await enginePixels(project, camera, 640, 480);
        const interiors = spriteInteriors(view.editor.project, 'scene', camera, theirs);
        expect(interiors.length).to.be.above(10);
        expect(
          wrongSprites(interiors, await view.pixels(), theirs, { tolerance: 0.03, reach: 1 }),
        ).to.deep.equal([]);
      });
    });
});

describeReal('beside frames of a real game', () => {
  for (const name of ['launch-pad.png', 'surface.png', 'tunnel.png']) {
    it(`matches ${name}`, async () => {
      const frames = JSON.parse(await realText('gmtk-jam-2026', 'frames/frames.json'));
      const { scene, camera } = frames.find(({ file }) => file === name);
      const editor = editorOf(await realText('gmtk-jam-2026'), realUrl('gmtk-jam-2026', 'assets/'));
      editor.showScene(scene);
      const view = mount(editor, { width: 1280, height: 720, camera });
      const ours = await view.pixels();
      const response = await fetch(realUrl('gmtk-jam-2026', `frames/${name}`));
      const frame = pixelsOf(await createImageBitmap(await response.blob()));
      expect(agreement(ours, frame, 16)).to.be.at.least(0.99);
      const interiors = spriteInteriors(editor.project, scene, camera, frame);
      expect(wrongSprites(interiors, ours, frame)).to.deep.equal([]);

      // Without the smallest sprite that shows, the frame still passes as a whole, but not by sprites.
      const isOnTop = ({ id, offsets }: Interior) => {
        const pixel = offsets[offsets.length >> 1] / 4;
        const x = camera.x + ((pixel % 1280) + 0.5 - 640) / camera.zoom;
        const y = camera.y + (Math.floor(pixel / 1280) + 0.5 - 360) / camera.zoom;
        return view.geometry.actorsAt({ x, y }, { slack: 0 })[0] === id;
      };
      const { id } = interiors.sort((a, b) => a.offsets.length - b.offsets.length).find(isOnTop)!;
      view.scene.hidden = new Set([id]);
      const lacking = await view.pixels();
      expect(agreement(lacking, frame, 16)).to.be.at.least(0.99);
      expect(wrongSprites(interiors, lacking, frame)).to.include(id);
    });
  }
});
