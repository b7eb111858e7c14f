import { expect } from '@open-wc/testing';
import { serializeProject, type Editor } from '../../src/core/index.js';
import {
  randomColor,
  randomFrom,
  randomPlace,
  randomProject,
  randomView,
  VIEW_KINDS,
  type Random,
} from './random-scene.js';
import {
  agreement,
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

const actorIds = (editor: Editor) => [...editor.project.tree('scene').values()].map(({ id }) => id);

function randomEdit(editor: Editor, random: Random) {
  const { pick, int } = random;
  const actor = target(pick(actorIds(editor)));
  const templateId = pick(['t0', 't1', 't2']);
  const kind = pick(VIEW_KINDS);
  const view = () => ({ ...randomView(random, kind), sortingLayer: pick(['back', 'front']) });
  pick([
    () => editor.setConfig(actor, 'Transform', randomPlace(random, 200).Transform),
    () => editor.setConfig(actor, kind, view()),
    () => editor.setConfig({ template: templateId }, kind, view()),
    () =>
      editor.addComponent(
        target(editor.createActor({ sceneId: 'scene', x: int(-99, 99) })),
        pick(['Collider', 'EditorMarker', 'Camera']),
      ),
    () =>
      editor.placeInstance({ templateId, sceneId: 'scene', x: int(-200, 200), y: int(-200, 200) }),
    () => editor.moveActor(actor, null),
    () => editor.duplicate(actor),
    () => editor.delete(actor),
    () => editor.setOption('systems', 'Renderer', 'backgroundColor', randomColor(random)),
    () => editor.setOption('globalOptions', 'sorting', 'order', pick(['topLeft', 'bottomRight'])),
    () => editor.undo(),
  ])();
}

describe('cached pixels', () => {
  for (const seed of [1, 2, 3]) {
    it(`equal a fresh picture after random edits, cameras and overlays (seed ${seed})`, async () => {
      const random = randomFrom(seed);
      const { int, number, pick, chance } = random;
      const editor = editorOf(randomProject(random, 130));
      editor.components.define({ ...editor.components.get('EditorMarker')!, addable: true });
      const size = { width: 420, height: 300, ratio: pick([1, 1.5, 2]) };
      const { renderer, scene, pixels } = mount(editor, size);
      for (let round = 0; round < 14; round++) {
        for (let step = int(1, 4); step > 0; step--) {
          randomEdit(editor, random);
          if (chance(0.5)) await nextFrame();
        }
        const { x, y, zoom } = renderer.camera;
        if (chance(0.3)) renderer.camera = { x: x + int(-200, 200) / zoom, y, zoom };
        else if (chance(0.4))
          renderer.camera = {
            x: number(-99, 99),
            y: number(-99, 99),
            zoom: pick([0.1, 1, number(0.3, 3)]),
          };
        const some = (share: number) => new Set(actorIds(editor).filter(() => chance(share)));
        if (chance(0.2)) scene.hidden = some(0.05);
        if (chance(0.4))
          renderer.overlays = {
            colliders: true,
            markers: true,
            cameras: chance(0.8),
            selection: some(pick([0.1, 0.9, 0.9])),
          };
        const cached = await pixels();

        const { camera, overlays } = renderer;
        const fresh = mount(editorOf(serializeProject(editor.project)), {
          ...size,
          camera,
          overlays,
        });
        fresh.scene.hidden = scene.hidden;
        expect(agreement(cached, await fresh.pixels()), `round ${round}`).to.equal(1);
        fresh.unmount();
      }
    });
  }

  it('equal a picture painted with no cache, in a scene too dense to paint at once', async () => {
    const templates = ['#f00', '#0f0', '#00f'].map((color, i) =>
      node(`t${i}`, square(color, 30, { opacity: 0.5 })),
    );
    const actors = Array.from({ length: 14_000 }, (_, i) =>
      // The last 4,000 are all in one place, where halving the area never helps.
      node(
        `a${i}`,
        i < 10_000 ? at((i % 100) * 20, Math.floor(i / 100) * 20) : at(),
        [],
        `t${i % 3}`,
      ),
    );
    const camera = { x: 1000, y: 1000, zoom: 0.1 };
    const { editor, renderer, pixels } = await show(actors, templates, {
      width: 300,
      height: 300,
      camera,
    });
    editor.setField({ template: 't1' }, 'Sprite', 'width', 50);
    await nextFrame();
    editor.setWorldPosition(target('a5050'), { x: -200, y: -200 });
    const cached = await pixels();
    expect(agreement(cached, pixelsOf(await createImageBitmap(await renderer.toBlob())))).to.equal(
      1,
    );
  });

  it('are moved, not repainted, by a pan', async () => {
    const { renderer, colorAt } = await show([
      node('a', { ...at(), ...square('#f00', 20, { src: 'white.png' }) }),
    ]);
    const { drawImage } = CanvasRenderingContext2D.prototype;
    let sprites = 0;
    CanvasRenderingContext2D.prototype.drawImage = function (...args) {
      if (args[0] instanceof ImageBitmap) sprites++;
      drawImage.apply(this, args);
    };
    try {
      renderer.camera = { x: 30, y: -20, zoom: 1 };
      await renderer.drawComplete;
      expect(sprites).to.equal(0);
      expect(colorAt(0, 0)).to.equal('#ff0000');
      renderer.camera = { x: 30, y: -20, zoom: 2 };
      await renderer.drawComplete;
      expect(sprites).to.be.above(0);
    } finally {
      CanvasRenderingContext2D.prototype.drawImage = drawImage;
    }
  });
});

describe('tiles laid edge to edge', () => {
  const kinds = {
    'stretched sprites': (turn: number) => ({
      ...square('#fff', 24, { src: 'white.png', flipX: turn === 1 }),
    }),
    'repeated sprites': () => square('#fff', 24, { src: 'white.png', fit: 'repeat' }),
    'plain sprites': () => square('#fff', 24),
    rectangles: () => ({ Shape: { type: 'rectangle', sizeX: 24, sizeY: 24, fill: '#fff' } }),
  };
  for (const [kind, view] of Object.entries(kinds)) {
    it(`leave no seam between ${kind} at fractional zoom`, async () => {
      const actors = Array.from({ length: 900 }, (_, i) =>
        node(`a${i}`, {
          ...at((i % 30) * 24, Math.floor(i / 30) * 24, ((i % 7) % 4) * 90),
          ...view(i % 3),
        }),
      );
      const { renderer, pixels } = mount(editorOf(projectOf(actors)), { width: 60, height: 60 });
      for (const zoom of [0.0973, 0.3125, 0.73, 1.0625, 1.37, 3.3]) {
        renderer.camera = { x: 348.5, y: 347.7, zoom };
        const darkest = (await pixels()).data.reduce((a, b) => Math.min(a, b));
        expect(darkest, `zoom ${zoom}`).to.equal(255);
      }
    });
  }
});
