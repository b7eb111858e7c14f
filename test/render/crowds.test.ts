import { expect } from '@open-wc/testing';
import { serializeProject } from '../../src/core/index.js';
import { enginePixels } from './engine.js';
import { randomFrom, randomPlace, randomView } from './random-scene.js';
import {
  agreement,
  ASSETS,
  at,
  editorOf,
  mount,
  nextFrame,
  node,
  pixelsOf,
  projectOf,
  show,
  square,
  target,
  unmountAll,
} from './rig.js';

afterEach(unmountAll);

const FAR = { width: 400, height: 300, camera: { x: 0, y: 0, zoom: 0.2 } };

/** Random sprites, with a shape for every `shapes` of them. */
function crowd(count: number, shapes = Infinity, background = '#102030') {
  const random = randomFrom(7);
  const templates = Array.from({ length: 24 }, (_, i) => {
    const view = randomView(random, 'Sprite', ASSETS);
    const plain = { fit: 'stretch', blending: 'normal', sortingLayer: 'default' };
    return node(`t${i}`, { ...at(), Sprite: { ...view, ...plain } });
  });
  const actors = Array.from({ length: count }, (_, i) => {
    const place = randomPlace(random, 2000);
    if ((i + 1) % shapes) return node(`a${i}`, place, [], `t${i % 24}`);
    const Shape = { ...randomView(random, 'Shape'), sortingLayer: 'default' };
    return node(`a${i}`, { ...place, Shape });
  });
  return projectOf(actors, templates, undefined, background);
}

describe('a crowd of sprites, seen from afar', () => {
  it('is drawn as dacha draws it', async () => {
    const project = crowd(4100);
    const { scene, pixels } = mount(editorOf(project), FAR);
    const ours = await pixels();
    expect(scene.isSpriteCrowd).to.equal(true);
    const theirs = await enginePixels(project, FAR.camera, FAR.width, FAR.height);
    expect(agreement(ours, theirs, 16)).to.be.at.least(0.97);
  });

  for (const background of ['#102030', 'transparent']) {
    it(`equals a fresh picture after edits among shapes, on ${background}`, async () => {
      const random = randomFrom(1);
      const { editor, pixels } = mount(editorOf(crowd(4100, 20, background)), FAR);
      await pixels();
      for (let round = 0; round < 40; round++) {
        const { Transform } = randomPlace(random, 700);
        editor.setConfig(target(`a${round * 10 + 9}`), 'Transform', Transform);
        if (round % 4 === 0) await nextFrame();
      }
      const fresh = mount(editorOf(serializeProject(editor.project)), FAR);
      expect(agreement(await pixels(), await fresh.pixels())).to.equal(1);
    });
  }

  it('keeps a shape between the sprites under and over it', async () => {
    const layer = (sortingLayer: string) => ({ sortingLayer });
    const Shape = { type: 'rectangle', sizeX: 60, sizeY: 60, fill: '#00ff00', ...layer('default') };
    const actors = [
      node('under', { ...at(), ...square('#ff0000', 100, layer('back')) }),
      node('between', { ...at(), Shape }),
      node('over', { ...at(), ...square('#0000ff', 20, layer('front')) }),
      ...Array.from({ length: 4000 }, (_, i) => node(`a${i}`, { ...at(9000), ...square('#fff') })),
    ];
    const { colorAt } = await show(actors, [], FAR);
    expect([40, 20, 0].map((x) => colorAt(x, 0))).to.eql(['#ff0000', '#00ff00', '#0000ff']);
  });

  it('equals its export when deleting makes it too few to be a crowd', async () => {
    const { editor, scene, renderer, pixels } = mount(editorOf(crowd(4001)), FAR);
    await pixels();
    editor.delete(target('a0'));
    const fresh = mount(editorOf(serializeProject(editor.project)), FAR);
    expect(agreement(await pixels(), await fresh.pixels())).to.equal(1);
    expect(scene.isSpriteCrowd).to.equal(false);
    editor.undo();
    const exported = pixelsOf(await createImageBitmap(await renderer.toBlob()));
    expect(agreement(await pixels(), exported)).to.be.at.least(0.999);
  });
});

describe('a template with very many instances', () => {
  it('shows its edit in view at once, and answers for the others before they have followed', async () => {
    const actors = Array.from({ length: 32_000 }, (_, i) => node(`a${i}`, at(i * 150), [], 't'));
    const { editor, renderer, scene, geometry, colorAt } = await show(actors, [
      node('t', square('#ff0000')),
    ]);
    editor.setField({ template: 't' }, 'Sprite', 'width', 60);
    renderer.draw();
    expect([scene.isBehind, colorAt(25, 0)]).to.eql([true, '#ff0000']);
    expect(geometry.actorsAt({ x: 150 * 9 + 25, y: 0 })).to.eql(['a9']);

    // This one's middle is out of view.
    editor.setField({ template: 't' }, 'Sprite', 'width', 140);
    await renderer.drawComplete;
    expect([scene.isBehind, colorAt(90, 0)]).to.eql([false, '#ff0000']);
  });
});

describe('a large sharp canvas that is slow to fill', () => {
  it('is coarse only while the camera moves', async () => {
    const paint = () => {
      for (const end = performance.now() + 6; performance.now() < end;);
    };
    const options = { width: 1100, height: 1000, ratio: 2, overlays: { paint } };
    const actors = [node('a', { ...at(0, 0, 30), ...square('#ff0000', 300) })];
    const { editor, renderer, canvas, pixels } = await show(actors, [], options);
    renderer.camera = { x: 40, y: 0, zoom: 1 };
    renderer.draw();
    expect([canvas.width, canvas.clientWidth]).to.eql([1100, 1100]);
    const [red] = canvas.getContext('2d')!.getImageData(510, 500, 1, 1).data;
    expect(red).to.equal(255);

    while (canvas.width === 1100) await nextFrame();
    const fresh = mount(editor, { ...options, camera: renderer.camera });
    expect(agreement(await pixels(), await fresh.pixels())).to.equal(1);
  });
});
