// Imports maps with the command line, has the real dacha draw them, and compares with Tiled's picture.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import sirv from 'sirv';
import { realEnginesPlugin } from '../../scripts/real-engines.js';
import { cli } from '../support/cli.js';
import { useBrowser } from '../support/pages.js';
import * as maps from '../support/small-maps.js';
import { convertMap, rasterize, withoutTiled } from '../support/tiled-programs.js';

const { flipped, group, imageLayer, mapOf, objectLayer, picture, sheet, tileLayer } = maps;

const EXAMPLES = resolve(process.env.REAL_PROJECTS ?? '.', '../tiled');
const engine = await realEnginesPlugin().serve({ path: '/real-engines/0.18.js' });
const skip = withoutTiled || (!engine && 'The engines are absent');
const BACKGROUND = [0x10, 0x80, 0x40];
/** Of 255, in any channel. Blending rounds differently in the two. */
const TOLERANCE = 4;

/** Runs in the page, and gives the picture as base64. */
async function drawInDacha({ width, height }, zoom, background) {
  const dacha = await import('/dacha.js');
  const config = await (await fetch('/data.json')).json();
  const { options } = config.systems.find(({ name }) => name === 'Renderer');
  options.backgroundColor = background;
  config.systems = config.systems.filter(({ name }) => /Camera|Renderer/.test(name));
  const node = Object.assign(document.createElement('div'), { id: options.windowNodeId });
  node.style.cssText = `width: ${width}px; height: ${height}px`;
  document.body.append(node);
  const place = { offsetX: width / zoom / 2, offsetY: height / zoom / 2 };
  const components = [
    { name: 'Transform', config: { ...place, rotation: 0, scaleX: 1, scaleY: 1 } },
    { name: 'Camera', config: { zoom, current: true } },
  ];
  config.scenes[0].actors.push({ id: 'camera', name: 'Camera', components, children: [] });
  const game = new dacha.Engine({
    config,
    systems: [dacha.CameraSystem, dacha.Renderer],
    components: Object.values(dacha).filter((value) => value?.componentName),
  });
  await game.play();
  // It sorts by the positions of the frame before. Its canvas can be read only in a frame it drew.
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const url = node.querySelector('canvas').toDataURL();
  game.stop();
  return url.split(',')[1];
}

function shareThatMatches(wanted, drawn) {
  let same = 0;
  for (let at = 0; at < wanted.data.length; at += 4) {
    const alpha = wanted.data[at + 3] / 255;
    const matches = (behind, i) =>
      Math.abs(wanted.data[at + i] * alpha + behind * (1 - alpha) - drawn.data[at + i]) <=
      TOLERANCE;
    if (BACKGROUND.every(matches)) same++;
  }
  return same / (wanted.width * wanted.height);
}

describe('an imported map, drawn by dacha', { skip }, () => {
  const visit = useBrowser();

  /** `shown` is the map for Tiled to draw. */
  async function compare(folder, map, { shown = map, zoom = 1 } = {}) {
    const { status, stderr } = cli(folder, 'import', map, 'game/data.json');
    assert.equal(status, 0, stderr);
    const wanted = rasterize(join(folder, shown), join(folder, 'tiled.png'), [
      '--scale',
      `${zoom}`,
    ]);
    // dacha loads a path from beside the page.
    maps.writeFiles(join(folder, 'game/assets'), {
      'index.html': '<!doctype html><body style="margin: 0">',
      'dacha.js': engine,
      'data.json': readFileSync(join(folder, 'game/data.json')),
    });
    let drawn;
    await visit(sirv(join(folder, 'game/assets')), '/', async (page) => {
      const size = { width: wanted.width, height: wanted.height };
      const background = `rgb(${BACKGROUND.join()})`;
      drawn = Buffer.from(await page.evaluate(drawInDacha, size, zoom, background), 'base64');
    });
    return shareThatMatches(wanted, PNG.sync.read(drawn));
  }

  const examples = [
    'hexagonal-mini.tmx',
    'isometric_grass_and_water.tmx',
    'orthogonal-outside.tmx',
    'perspective_walls.tmx',
    'sticker-knight/sandbox.tmx',
  ];
  for (const map of examples) {
    it(`looks like Tiled's ${map}`, { skip: !existsSync(EXAMPLES) }, async (test) => {
      const folder = maps.folderWith();
      cpSync(EXAMPLES, folder, { recursive: true });
      const shown = map.replace('.tmx', '-plain.tmx');
      // Its rasterizer reads no object templates, so Tiled itself first writes them out.
      convertMap('tmx', join(folder, map), join(folder, shown), ['--detach-templates']);
      const text = readFileSync(join(folder, shown), 'utf8');
      // Tiled outlines the objects that are only shapes, and a game does not.
      const plain = text.replace(/<object (?![^>]*\b(gid|visible)=)/g, '$&visible="0" ');
      writeFileSync(join(folder, shown), plain);
      const share = await compare(folder, map, { shown });
      test.diagnostic(`${(share * 100).toFixed(2)}% of pixels match`);
      assert.ok(share >= 0.99, `${share}`);
    });
  }

  const filled = (gidAt, size = 8) =>
    Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => gidAt(x, y)));
  const everyFlip = (count, first = 1) =>
    filled((x, y) => flipped(first + ((x + y * 3) % count), (x + y) % 8));
  const plainTiles = (count) => filled((x, y) => 1 + ((x * 5 + y * 3) % count));
  const tall = {
    image: 'tall.png',
    imagewidth: 76,
    imageheight: 84,
    tilewidth: 20,
    tileheight: 36,
  };
  const tallSheet = (more) =>
    sheet({ ...tall, margin: 3, spacing: 5, transparentcolor: '#ff00ff', ...more });
  const collection = (more) => ({
    firstgid: 1,
    name: 'things',
    tilewidth: 48,
    tileheight: 40,
    tiles: [
      { id: 0, image: 'tree.png', imagewidth: 24, imageheight: 40 },
      { id: 1, image: 'log.png', imagewidth: 48, imageheight: 12 },
      { id: 2, image: 'ground.png', imagewidth: 64, imageheight: 64 },
    ],
    ...more,
  });
  const scattered = (gids) =>
    Array.from({ length: 12 }, (_, i) => ({
      id: i + 1,
      gid: flipped(gids[i % gids.length], (i % 4) * 2),
      x: 24 + ((i * 28) % 88),
      y: 40 + ((i * 36) % 72),
      width: [24, 48, 96][i % 3],
      height: [40, 24, 32][i % 3],
      rotation: [0, 0, 90, 180, 0][i % 5],
    }));
  const staggered = (orientation, staggeraxis, staggerindex) =>
    mapOf([tileLayer(1, 'Ground', everyFlip(6))], {
      ...{ orientation, staggeraxis, staggerindex, hexsidelength: 6 },
      tilesets: [tallSheet()],
    });

  const cases = {
    'eight flips of large, keyed tiles with a margin and an offset': mapOf(
      [tileLayer(1, 'Ground', everyFlip(6))],
      { tilesets: [tallSheet({ tileoffset: { x: -3, y: 5 } })] },
    ),
    'a collection that is drawn from the bottom right': mapOf(
      [tileLayer(1, 'Ground', plainTiles(3))],
      {
        renderorder: 'left-up',
        tilesets: [collection()],
      },
    ),
    'groups, image layers and an animated tile': mapOf(
      [
        imageLayer(1, 'Sky', 'ground.png', { offsetx: 30 }),
        group(
          2,
          'Near',
          [
            tileLayer(3, 'Ground', [[1, 2, 3, 4]], { offsetx: 7, tintcolor: '#ff8040' }),
            imageLayer(4, 'Tree', 'tree.png', { offsety: 9, transparentcolor: '#ff00ff' }),
            tileLayer(5, 'Hidden', plainTiles(9), { visible: false }),
          ],
          { offsetx: 5, offsety: 3, opacity: 0.6, tintcolor: '#80ffff' },
        ),
        group(6, 'Nearer', [objectLayer(7, 'Things', scattered([1]).slice(0, 2), { offsetx: 4 })], {
          offsety: 20,
        }),
      ],
      {
        tilesets: [
          sheet({
            tiles: [{ id: 1, animation: [9, 4].map((tileid) => ({ tileid, duration: 500 })) }],
          }),
        ],
      },
    ),
    'objects from the top down': mapOf([objectLayer(1, 'Things', scattered([1, 2, 3]))], {
      tilesets: [collection({ tileoffset: { x: 4, y: -2 } })],
    }),
    'centred objects in their own order': mapOf(
      [objectLayer(1, 'Things', scattered([1, 2, 3]), { draworder: 'index' })],
      { tilesets: [collection({ objectalignment: 'center' })] },
    ),
    'isometric tiles and objects': mapOf(
      [
        tileLayer(1, 'Ground', plainTiles(2)),
        objectLayer(2, 'Things', scattered([1, 2]).slice(0, 5)),
      ],
      { orientation: 'isometric', tilewidth: 32, tilesets: [collection()] },
    ),
    'staggered rows': staggered('staggered', 'y', 'even'),
    'staggered columns': staggered('staggered', 'x', 'odd'),
    'hexagonal columns': staggered('hexagonal', 'x', 'even'),
  };
  for (const [name, map] of Object.entries(cases)) {
    // At a zoom, sort offsets and positions count differently.
    it(`has ${name}`, async (test) => {
      const file = `${name.replace(/\W+/g, '-')}.json`;
      const folder = maps.folderWith({
        [file]: map,
        'ground.png': picture(64, 64),
        'tall.png': picture(76, 84, 1),
        'tree.png': picture(24, 40, 2),
        'log.png': picture(48, 12, 3),
      });
      const share = await compare(folder, file, { zoom: 4 });
      test.diagnostic(`${(share * 100).toFixed(2)}% of pixels match`);
      assert.ok(share >= 0.99, `${share}`);
    });
  }
});
