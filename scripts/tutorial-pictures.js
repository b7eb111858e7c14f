// Follows docs/guides/first-level.md with real input, and takes its pictures on the way.
import { cpSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sirv from 'sirv';
import { launchBrowser } from './browser.js';
import { bundlePage } from './bundle-page.js';
import { guideFiles } from './docs.js';
import { listen, serveSource } from './serve.js';

const PICTURES = process.argv[2] ?? 'docs/guides/first-level';
const WINDOW = { width: 1000, height: 600 };
/** A tile of 16 units after zooming in three times. */
const TILE = 54;

/** The editor, driven by the names that the tutorial uses. */
function asUser(page) {
  const settle = () => page.waitForNetworkIdle({ idleTime: 300 });
  const click = async (name, role = 'button') => {
    await page.locator(`::-p-aria([name="${name}"][role="${role}"])`).click();
    await settle();
  };
  const type = async (text) => {
    await page.keyboard.type(`${text}\n`);
    await settle();
  };
  return {
    click,
    type,
    async enter(field, text) {
      await page.locator(`::-p-aria([name="${field}"][role="textbox"])`).click({ count: 3 });
      await type(text);
    },
    async addComponent(name) {
      await click('Add Component');
      await type(name);
    },
    async pickTemplate(name) {
      await page.type('::-p-aria([name="Template"][role="combobox"])', name);
      await settle();
    },
    /** A point of the page, in tiles from the middle of the viewport. */
    async spot(column, row) {
      const { x, y, width, height } = await (await page.$('pierce/scene-viewport')).boundingBox();
      return [x + width / 2 + column * TILE, y + height / 2 + row * TILE];
    },
    async takePicture(name) {
      await page.mouse.move(0, 0);
      await settle();
      await (await page.$('scene-editor')).screenshot({ path: join(PICTURES, `${name}.png`) });
    },
  };
}

async function makeTemplate(user, name, image) {
  await user.click('New template');
  await user.type(name);
  await user.addComponent('Sprite');
  await user.enter('Source', image);
  await user.enter('Width', '16');
  await user.enter('Height', '16');
}

async function buildLevel(page) {
  const user = asUser(page);
  await user.click('File');
  await user.click('New project', 'menuitem');

  await user.click('Templates', 'tab');
  await makeTemplate(user, 'Deck', 'deck.png');
  await page.mouse.click(...(await user.spot(0, 0)));
  await page.keyboard.press('f');
  await user.takePicture('template');
  await makeTemplate(user, 'Crate', 'crate.png');

  await user.click('Scene');
  await page.keyboard.type('+++');
  await user.click('Template');
  await user.pickTemplate('Deck');
  await page.mouse.move(...(await user.spot(-2.5, 0.5)));
  await page.mouse.down();
  await page.mouse.move(...(await user.spot(2.5, 0.5)), { steps: 12 });
  await page.mouse.up();
  await user.pickTemplate('Crate');
  for (const column of [-1.5, 0.5, 1.5]) await page.mouse.click(...(await user.spot(column, -0.5)));
  await user.takePicture('instances');

  await user.click('Pointer');
  await page.mouse.click(...(await user.spot(0.5, -0.5)));
  await user.click('From template Sprite');
  await user.enter('Color', '#66ff99');
  await user.takePicture('override');
  await user.click('Templates', 'tab');
  await user.click('Crate', 'treeitem');
  await user.enter('Source', 'pebble.png');
  await user.takePicture('follow');
  await user.click('Undo');

  await user.click('Scenes', 'tab');
  await user.click('Camera', 'treeitem');
  await user.enter('Zoom', '4');
}

async function saveLevel(page, folder) {
  const session = await page.browser().target().createCDPSession();
  const settings = { behavior: 'allowAndName', downloadPath: folder, eventsEnabled: true };
  await session.send('Browser.setDownloadBehavior', settings);
  const saved = new Promise((resolve) => {
    session.on(
      'Browser.downloadProgress',
      ({ state, guid }) => state === 'completed' && resolve(guid),
    );
  });
  await page.locator('::-p-text(Save)').click();
  renameSync(join(folder, await saved), join(folder, 'level.json'));
}

async function runGame(page, folder) {
  for (const image of ['deck.png', 'crate.png']) {
    cpSync(join('demo/game/assets', image), join(folder, image));
  }
  for (const [name, code] of Object.entries(guideFiles('first-level'))) {
    writeFileSync(join(folder, name), code);
  }
  await bundlePage(join(folder, 'game.js'), join(folder, 'bundle.js'));
  const game = await listen(sirv(folder));
  try {
    await page.setViewport({ width: 560, height: 240 });
    await page.goto(game.url);
    await page.waitForSelector('canvas');
    await page.waitForNetworkIdle({ idleTime: 2000 });
    await page.screenshot({ path: join(PICTURES, 'game.png') });
  } finally {
    game.close();
  }
}

mkdirSync(PICTURES, { recursive: true });
const folder = mkdtempSync(join(tmpdir(), 'first-level-'));
const source = await serveSource({ port: 0 });
const browser = await launchBrowser();
try {
  const page = await browser.newPage();
  page.on('pageerror', (error) => {
    console.error(error);
    process.exitCode = 1;
  });
  // The system's Save dialog cannot be driven, so the editor downloads as it does in Firefox.
  await page.evaluateOnNewDocument(
    'delete self.showOpenFilePicker; delete self.showSaveFilePicker',
  );
  await page.setViewport(WINDOW);
  await page.goto(`${source.url}/demo/`, { waitUntil: 'networkidle0', timeout: 120_000 });
  await buildLevel(page);
  await saveLevel(page, folder);
  await runGame(page, folder);
} finally {
  await browser.close();
  await source.close();
  rmSync(folder, { recursive: true });
}
