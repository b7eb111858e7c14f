import { expect } from '@open-wc/testing';
import { colliderBox } from '../../src/render/paint/collider.js';
import { describeEngines, startInEngine } from '../support/real-engine.js';
import { enginePixels } from './engine.js';
import {
  agreement,
  ASSETS,
  at,
  editorOf,
  mount,
  node,
  projectOf,
  show,
  square,
  target,
  unmountAll,
} from './rig.js';

afterEach(unmountAll);

describe('a value that the engine takes', () => {
  const camera = { x: 0, y: 0, zoom: 1 };
  const image = (more: object) => square('#fff', 0, { src: `${ASSETS}glass.png`, ...more });
  const cases = {
    'a named colour': square('tomato', 90),
    'hex with no #': square('0x3366ff', 90),
    'a negative size': image({ width: -96, height: -64 }),
    'a negative size of a pattern': image({ width: -90, height: -70, fit: 'repeat' }),
  };
  for (const [name, { Sprite }] of Object.entries(cases)) {
    it(`is drawn as the engine does: ${name}`, async () => {
      const defaults = {
        slice: 1,
        fit: 'stretch',
        opacity: 1,
        blending: 'normal',
        sortCenter: [0, 0],
      };
      const project = projectOf([node('a', { ...at(), Sprite: { ...defaults, ...Sprite } })]);
      const ours = await mount(editorOf(project), { width: 100, height: 100, camera }).pixels();
      expect(agreement(ours, await enginePixels(project, camera, 100, 100), 16)).to.be.above(0.99);
    });
  }
});

describe('a collider’s overlay', () => {
  it('is a circle at the larger scale, even where its actor is out of view', async () => {
    const Collider = { type: 'circle', radius: 50, debugColor: '#ff0000' };
    const options = { overlays: { colliders: true }, camera: { x: 0, y: 150, zoom: 8 } };
    const { colorAt } = await show([node('a', { ...at(0, 0, 0, 3, 1), Collider })], [], options);
    expect(colorAt(0, 150)).to.match(/^#[4-f].0000$/);
  });
});

describeEngines('a collider’s bounds', () => {
  const shapes = [
    { type: 'box', sizeX: 10, sizeY: 4 },
    { type: 'circle', radius: 5 },
    { type: 'capsule', radius: 2, height: 8 },
    { type: 'segment', point1X: -5, point1Y: 1, point2X: 3, point2Y: 4 },
  ];
  for (const shape of shapes) {
    it(`are the engine’s for a stretched and mirrored ${shape.type}`, async () => {
      const Collider = { ...shape, offsetX: 7, offsetY: 3 };
      const child = node('a', { ...at(4, 5, 90, -3, 1), Collider });
      const file = {
        ...projectOf([node('parent', at(10, 20, 0, 2, 0.5), [child])]),
        systems: [{ name: 'PhysicsSystem', options: {} }],
      };
      const box = colliderBox(Collider, editorOf(file).worldMatrix(target('a')));
      const play = ({ dacha, scene }) => {
        const physics = scene.parent.systemApi.get(dacha.PhysicsAPI);
        const touches = ([x, y, width, height]) => {
          const probe = { type: 'box', center: { x, y }, size: { x: width, y: height } };
          return physics.overlapShape({ shape: probe }).length > 0;
        };
        // Thin bars along the four sides, so far outside the box.
        const bars = (gap: number) => [
          [box.minX - gap, 0, 0.01, 999],
          [box.maxX + gap, 0, 0.01, 999],
          [0, box.minY - gap, 999, 0.01],
          [0, box.maxY + gap, 999, 0.01],
        ];
        expect(bars(-0.1).map(touches)).to.eql([true, true, true, true]);
        expect(bars(0.1).map(touches)).to.eql([false, false, false, false]);
      };
      await startInEngine(JSON.stringify(file), { play });
    });
  }
});
