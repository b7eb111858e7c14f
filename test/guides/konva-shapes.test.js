import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import sirv from 'sirv';
import { gameFolder, useBrowser } from '../support/pages.js';

const files = sirv(
  gameFolder({
    'index.html': '<script src="konva.js"></script>',
    'konva.js': readFileSync('node_modules/konva/konva.min.js'),
    'scene-elements.min.js': readFileSync('dist/scene-elements.min.js'),
  }),
);
const open = useBrowser();

/** Runs in the page. By picture: how many pixels it covers, and its worst difference from Konva's. */
async function compareWithKonva() {
  const { shapes } = await import('./scene-elements.min.js');
  const { Konva } = window;
  const box = { x: 15, y: 15, width: 30, height: 20, fill: 'teal' };
  const stroke = { stroke: '#f80', strokeWidth: 5 };
  const shadow = { ...box, shadowOffset: { x: 6, y: 6 }, shadowBlur: 4 };
  const stops = [0, 'red', 1, 'blue'];
  const points = [5, 5, 50, 10, 20, 40, 55, 55];
  const tile = new Konva.Circle({ radius: 4, fill: 'navy' }).toCanvas();

  const pictures = {
    rounded: ({ Rect }) => new Rect({ ...box, ...stroke, cornerRadius: [2, 4, 6, 8] }),
    turned: ({ Rect }) => new Rect({ ...box, rotation: 20, skewX: 0.2, offset: { x: 3, y: 3 } }),
    faded: ({ Rect }) => new Rect({ ...box, ...stroke, opacity: 0.5 }),
    dashed: ({ Circle }) => new Circle({ x: 30, y: 30, radius: 20, ...stroke, dash: [6, 3] }),
    curved: ({ Line }) => new Line({ points, ...stroke, tension: 0.5, closed: true }),
    bezier: ({ Line }) => new Line({ points, ...stroke, bezier: true, lineCap: 'round' }),
    plainShadow: ({ Rect }) => new Rect(shadow),
    namedShadow: ({ Rect }) => new Rect({ ...shadow, shadowColor: 'tomato', shadowOpacity: 0.4 }),
    alphaShadow: ({ Rect }) => new Rect({ ...shadow, shadowColor: '#00f8', shadowOpacity: 0.5 }),
    pattern: ({ Rect }) => new Rect({ ...box, fill: null, fillPatternImage: tile }),
    linear: ({ Rect }) =>
      new Rect({
        ...box,
        fill: null,
        fillLinearGradientEndPoint: { x: 30, y: 0 },
        fillLinearGradientColorStops: stops,
      }),
    radial: ({ Circle }) =>
      new Circle({
        x: 30,
        y: 30,
        radius: 20,
        fillRadialGradientEndRadius: 20,
        fillRadialGradientColorStops: stops,
      }),
    custom: ({ Shape }) =>
      new Shape({
        ...box,
        sceneFunc(context, shape) {
          context.beginPath();
          context.ellipse(15, 10, 15, 10, 0, 0, 7);
          context.fillStrokeShape(shape);
        },
      }),
    subclass: ({ Shape }) =>
      new (class extends Shape {
        _sceneFunc(context) {
          context.fillRect(0, 0, 9, 9);
        }
      })(box),
    clipped: ({ Group, Rect }) =>
      new Group({ clip: { x: 0, y: 0, width: 25, height: 25 } }).add(new Rect(box)),
    isolated: ({ Group, Rect }) =>
      new Group({ isolated: true, opacity: 0.5 }).add(new Rect(box), new Rect({ ...box, x: 25 })),
    cloned: ({ Group, Rect }) => new Group({ draggable: true }).add(new Rect(box)).clone(),
    filtered: ({ Rect }) => new Rect({ ...box, filters: ['invert(1)'] }).cache(),
    rearranged({ Group, Rect }) {
      const group = new Group().add(new Rect({ ...box, name: 'a' }), new Rect({ ...box, x: 25 }));
      group.findOne('.a').fill('red').moveToTop();
      return group.add(new Rect(box).destroy().x(0));
    },
    mixed: ({ Group }) =>
      new Group({ opacity: 0.8 }).add(
        new Konva.Text({ text: 'Hi', fontSize: 30, textDecoration: 'underline', ...stroke }),
        new Konva.Star({ ...shadow, numPoints: 5, innerRadius: 5, outerRadius: 12 }),
      ),
  };

  function pixels(node) {
    const canvas = node.toCanvas({ x: 0, y: 0, width: 64, height: 64 });
    const context = new OffscreenCanvas(64, 64).getContext('2d');
    context.fillStyle = '#fff';
    context.fillRect(0, 0, 64, 64);
    context.drawImage(canvas, 0, 0);
    return [...context.getImageData(0, 0, 64, 64).data];
  }
  return Object.entries(pictures).map(([name, make]) => {
    const [ours, theirs] = [shapes, Konva].map((classes) => pixels(make(classes)));
    const worst = Math.max(...ours.map((level, index) => Math.abs(level - theirs[index])));
    return { name, covered: theirs.filter((level) => level < 255).length, worst };
  });
}

describe("the bundle's Konva shapes", () => {
  it("draw as Konva's own do, and hold nodes of the page's Konva", () =>
    open(files, '/', async (page) => {
      const results = await page.evaluate(compareWithKonva);
      // A shadow's alpha may round the other way.
      const wrong = results.filter(({ covered, worst }) => covered < 100 || worst > 1);
      assert.deepEqual(wrong, []);
    }));
});
