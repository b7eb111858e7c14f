// Imports maps, has the real dacha draw them, and compares with Tiled's picture.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, it } from 'node:test';
import { PNG } from 'pngjs';
import { serializeProject } from 'scene-elements/core';
import { loadMapFile, writeAssets } from 'scene-elements/node';
import { importMap } from 'scene-elements/tiled/core';
import sirv from 'sirv';
import { realEnginesPlugin } from '../../scripts/real-engines.js';
import { editorWith } from '../support/importing.js';
import { useBrowser } from '../support/pages.js';
import * as maps from '../support/small-maps.js';
import { convertMap, rasterize, withoutTiled } from '../support/tiled-programs.js';
import {
  repeatingImages,
  scaledToGrid,
  TRICKY_MAPS,
  TRICKY_PICTURES,
} from '../support/tricky-maps.js';

const EXAMPLES = resolve(process.env.REAL_PROJECTS ?? '.', '../tiled');
const engine = await realEnginesPlugin().serve({ path: '/real-engines/0.18.js' });
const skip = withoutTiled || (!engine && 'The engines are absent');
const BACKGROUND = [0x10, 0x80, 0x40];
/** Of 255, in any channel. Blending rounds differently in the two. */
const TOLERANCE = 4;

/** Runs in the page, and gives the picture as base64. */
async function drawInDacha(text, { width, height }, zoom, background) {
  const dacha = await import('/dacha.js');
  const config = JSON.parse(text);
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
  const { actors } = config.scenes.find(({ id }) => id === config.startSceneId);
  actors.push({ id: 'camera', name: 'Camera', components, children: [] });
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
  node.remove();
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

/** Tiled's examples, each with a copy that its rasterizer draws as a game would. */
function* examples() {
  if (!existsSync(EXAMPLES)) return;
  const folder = maps.folderWith();
  cpSync(EXAMPLES, folder, { recursive: true });
  for (const name of [
    'hexagonal-mini.tmx',
    'isometric_grass_and_water.tmx',
    'orthogonal-outside.tmx',
    'perspective_walls.tmx',
    'sticker-knight/sandbox.tmx',
  ]) {
    const [map, shown] = [join(folder, name), join(folder, name.replace('.tmx', '-plain.tmx'))];
    // Its rasterizer reads no object templates, so Tiled itself first writes them out.
    convertMap('tmx', map, shown, ['--detach-templates']);
    // Tiled outlines the objects that are only shapes, and a game does not.
    const text = readFileSync(shown, 'utf8');
    writeFileSync(shown, text.replace(/<object (?![^>]*\b(gid|visible)=)/g, '$&visible="0" '));
    yield { name, map, shown, zoom: 1 };
  }
}

function* trickyMaps() {
  const all = {
    ...Object.fromEntries(Object.entries(TRICKY_MAPS).map(([name, map]) => [name, { map }])),
    'images that repeat': repeatingImages(),
    'tiles that are stretched to the grid': scaledToGrid('stretch'),
    'tiles that are fitted to the grid': scaledToGrid('preserve-aspect-fit'),
  };
  for (const [name, { map, shown = map }] of Object.entries(all)) {
    const folder = maps.folderWith({ 'map.json': map, 'shown.json': shown, ...TRICKY_PICTURES });
    // At a zoom, sort offsets and positions count differently.
    yield { name, map: join(folder, 'map.json'), shown: join(folder, 'shown.json'), zoom: 4 };
  }
}

describe('an imported map, drawn by dacha', { skip }, () => {
  const visit = useBrowser();
  // dacha loads a path from beside the page. One page draws all, as a new one takes seconds.
  const site = maps.folderWith({
    'index.html': '<!doctype html><body style="margin: 0">',
    'dacha.js': engine || '',
  });

  async function compare(page, { map, shown, zoom }) {
    const editor = editorWith();
    await importMap(editor, await loadMapFile(map));
    await writeAssets(editor, site);
    const wanted = rasterize(shown, join(site, 'tiled.png'), ['--scale', `${zoom}`]);
    const size = { width: wanted.width, height: wanted.height };
    const [text, background] = [serializeProject(editor.project), `rgb(${BACKGROUND.join()})`];
    const drawn = await page.evaluate(drawInDacha, text, size, zoom, background);
    return shareThatMatches(wanted, PNG.sync.read(Buffer.from(drawn, 'base64')));
  }

  it('looks as it does in Tiled', (suite) =>
    visit(sirv(site, { dev: true }), '/', async (page) => {
      for (const each of [...examples(), ...trickyMaps()]) {
        await suite.test(each.name, async (test) => {
          const share = await compare(page, each);
          test.diagnostic(`${(share * 100).toFixed(2)}% of pixels match`);
          assert.ok(share >= 0.99, `${share}`);
        });
      }
    }));
});
