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
import { TRICKY_MAPS, TRICKY_PICTURES } from '../support/tricky-maps.js';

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

  for (const [name, map] of Object.entries(TRICKY_MAPS)) {
    // At a zoom, sort offsets and positions count differently.
    it(`has ${name}`, async (test) => {
      const file = `${name.replace(/\W+/g, '-')}.json`;
      const folder = maps.folderWith({
        [file]: map,
        ...TRICKY_PICTURES,
      });
      const share = await compare(folder, file, { zoom: 4 });
      test.diagnostic(`${(share * 100).toFixed(2)}% of pixels match`);
      assert.ok(share >= 0.99, `${share}`);
    });
  }
});
