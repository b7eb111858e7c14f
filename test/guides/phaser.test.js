// Follows the guide with real input. With PICTURES=docs/guides/phaser, it takes the guide's pictures.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, it } from 'node:test';
import { unzipSync } from 'fflate';
import { PNG } from 'pngjs';
import sirv from 'sirv';
import { bundlePage } from '../../scripts/bundle-page.js';
import { guideFolder, shownEditor, useBrowser } from '../support/pages.js';

const folder = guideFolder('phaser');
const files = sirv(folder, { dev: true });
const open = useBrowser();
const art = (name) => resolve('docs/guides/phaser', `${name}.png`);

/** Left, top, right and bottom, in cells from the middle of the viewport. */
const PLATFORMS = [
  [-8, 2, 7, 4],
  [-7, -3, -4, -2],
  [2, -2, 5, -1],
];
const HERO = [-6, 0];
const COINS = [
  [-3, 1],
  [-6, -4],
  [3, -3],
  [4, -3],
];

const picture = (element, name) =>
  process.env.PICTURES && element.screenshot({ path: join(process.env.PICTURES, `${name}.png`) });

async function paintLevel(page, host) {
  const { mouse, keyboard } = page;
  const viewport = await host.$('pierce/scene-viewport');
  const named = (name, role = 'button') =>
    page.locator(`::-p-aria([name="${name}"][role="${role}"])`);
  const spot = async ([column, row]) => {
    const { x, y, zoom } = await viewport.evaluate(
      async (it) => (await it.drawComplete, it.camera),
    );
    const box = await viewport.boundingBox();
    return [
      box.x + box.width / 2 + (column * 16 + 8 - x) * zoom,
      box.y + box.height / 2 + (row * 16 + 8 - y) * zoom,
    ];
  };

  await mouse.click(...(await spot([5, 5])));
  await keyboard.type('++');
  await named('Tiles').click();
  const [chooser] = await Promise.all([
    page.waitForFileChooser(),
    page.locator('::-p-text(Add a sheet…)').click(),
  ]);
  await chooser.accept([art('meadow')]);
  await named('Add').click();
  await page.locator('::-p-aria(New terrain…)').click();
  await page.locator('::-p-text(9 tiles: a box)').click();
  await keyboard.down('Shift');
  for (const [left, top, right, bottom] of PLATFORMS) {
    await mouse.move(...(await spot([left, top])));
    await mouse.down();
    await mouse.move(...(await spot([right, bottom])), { steps: 4 });
    await mouse.up();
  }
  await keyboard.up('Shift');
  await page.locator('::-p-aria(Solid: keep merged colliders)').click();

  await named('Templates', 'tab').click();
  const list = await (await host.$('pierce/template-explorer')).boundingBox();
  const drop = { x: list.x + list.width / 2, y: list.y + list.height - 40 };
  const data = { items: [], files: [art('hero'), art('coin')], dragOperationsMask: 1 };
  const session = await page.createCDPSession();
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, ...drop, data });
  }
  await named('coin', 'treeitem').wait();
  await named('Template').click();
  for (const [name, cells] of Object.entries({ hero: [HERO], coin: COINS })) {
    await (await named('Template', 'combobox').waitHandle()).type(name);
    for (const cell of cells) await mouse.click(...(await spot(cell)));
  }
}

async function exportLevel(page) {
  const session = await page.browser().target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', {
    behavior: 'allow',
    browserContextId: page.browserContext().id,
    downloadPath: folder,
    eventsEnabled: true,
  });
  const saved = new Promise((done) =>
    session.on('Browser.downloadProgress', ({ state }) => state === 'completed' && done()),
  );
  await page.locator('::-p-aria([name="File"][role="button"])').click();
  await page.locator('::-p-text(Export as a Tiled map…)').click();
  await page.waitForSelector('pierce/dialog button[value=save]', { visible: true });
  await page.click('pierce/dialog button[value=save]');
  await saved;
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(join(folder, 'scene.zip'))))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
}

/** What the game's camera sees, which is centred on the map. */
function viewOf({ width, height, properties }) {
  const [x, y] = properties.map(({ value }) => value);
  return { x: width * 8 - x - 160, y: height * 8 - y - 90, width: 320, height: 180 };
}

async function makeLevel(page) {
  // The system's Save dialog cannot be driven, so the editor downloads as it does in Firefox.
  await page.evaluateOnNewDocument(
    'delete self.showOpenFilePicker; delete self.showSaveFilePicker',
  );
  await page.reload();
  const host = await shownEditor(page);
  await paintLevel(page, host);
  await picture(host, 'painted');
  await exportLevel(page);

  const map = JSON.parse(readFileSync(join(folder, 'scene.tmj'), 'utf8'));
  const counts = map.layers.map(
    (it) => `${it.name}: ${(it.objects ?? it.data).filter(Boolean).length}`,
  );
  assert.deepEqual(counts, ['Tiles: 64', 'Tiles objects: 3', 'default: 5']);
  const draw = async (viewport, options) => [...(await (await viewport.toBlob(options)).bytes())];
  const options = { area: viewOf(map), scale: 2, background: '#9ad4f0' };
  return PNG.sync.read(Buffer.from(await host.$eval('pierce/scene-viewport', draw, options)));
}

async function playLevel(page, edited) {
  await page.evaluate(async () => {
    const { game } = await import('/bundle.js');
    window.level = () => game.scene.scenes[0];
    window.coins = () => window.level().children.list.filter(({ name }) => name.startsWith('coin'));
  });
  await page.waitForFunction('level()?.hero?.blocked.down');
  const canvas = await page.$('canvas');
  await picture(canvas, 'game');
  // The map starts at the floor's left end, and at the highest coin's row.
  assert.deepEqual(await page.evaluate('[level().hero.center.x, level().hero.bottom]'), [
    2 * 16 + 6,
    6 * 16,
  ]);
  assert.equal(await page.evaluate('coins().length'), COINS.length);
  assert.equal(await page.evaluate("coins()[0].getData('Sprite.width')"), 10);

  // Only the hero has moved, by falling to the floor.
  const { data } = PNG.sync.read(Buffer.from(await canvas.screenshot()));
  const differing = data.filter((byte, at) => Math.abs(byte - edited.data[at]) > 2).length;
  assert.equal(data.length, edited.data.length);
  assert.ok(differing < data.length * 0.01, `${differing} bytes differ`);

  await page.keyboard.down('ArrowRight');
  await page.waitForFunction(`coins().length === ${COINS.length - 1}`);
}

describe('the Phaser guide', () => {
  it('paints a level that looks the same in Phaser, and can be played there', async () => {
    let edited;
    await open(files, '/editor.html', async (page) => (edited = await makeLevel(page)));
    await bundlePage(join(folder, 'game.ts'), join(folder, 'bundle.js'));
    await open(files, '/', (page) => playLevel(page, edited));
  });
});
