// For Node tests that drive the built package in a browser.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before } from 'node:test';
import { launchBrowser } from '../../scripts/browser.js';
import { guideFiles } from '../../scripts/docs.js';
import { listen } from '../../scripts/serve.js';

export const GAME = JSON.parse(readFileSync('demo/game/data.json', 'utf8'));

const countActors = (actors) => actors.reduce((sum, it) => sum + 1 + countActors(it.children), 0);
export const GAME_ACTORS = countActors(GAME.scenes.flatMap(({ actors }) => actors));

/** A folder outside the checkout with the demo game and the given files, removed on exit. */
export function gameFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'scene-elements-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  for (const name of ['data.json', 'assets']) {
    cpSync(join('demo/game', name), join(folder, name), { recursive: true });
  }
  for (const [name, code] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), name.endsWith('.html') ? `<!doctype html>\n${code}` : code);
  }
  return folder;
}

const BUNDLES = ['scene-elements.min.js', 'scene-viewer.min.js', 'scene-viewer-konva.min.js'];

export const withBundle = (files) => ({
  ...files,
  ...Object.fromEntries(BUNDLES.map((name) => [name, readFileSync(join('dist', name))])),
});

/** What a reader has after following a guide: its files, the bundle and a project. */
export const guideFolder = (guide) => gameFolder(withBundle(guideFiles(guide)));

/**
 * Keeps a browser for the test file. The function it returns serves `handler`, opens `path` and
 * runs `use`. The page must throw nothing, log no error and request nothing elsewhere.
 */
export function useBrowser() {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());

  return async (handler, path, use) => {
    const server = await listen(handler);
    const context = await browser.createBrowserContext();
    try {
      const page = await context.newPage();
      const faults = [];
      const requests = [];
      page.setDefaultTimeout(60_000);
      page.on('pageerror', (error) => faults.push(error.message));
      page.on('console', (message) => {
        const { url = '' } = message.location();
        const isFault = message.type() === 'error' && !url.endsWith('favicon.ico');
        if (isFault) faults.push(`${message.text()} ${url}`);
      });
      page.on('request', (request) => requests.push(request.url()));
      await page.goto(server.url + path);
      await use(page, requests);
      const elsewhere = requests.filter((url) => /^http/.test(url) && !url.startsWith(server.url));
      assert.deepEqual([...faults, ...elsewhere], []);
    } finally {
      await context.close();
      server.close();
    }
  };
}

/** The `<scene-editor>` that `selector` finds, once its project is drawn. */
export async function shownEditor(page, selector = 'scene-editor') {
  const host = await page.waitForSelector(selector);
  await host.evaluate(async (element) => {
    await customElements.whenDefined('scene-editor');
    element.scrollIntoView({ block: 'center' });
    await element.loadComplete;
  });
  const viewport = await host.waitForSelector('pierce/scene-viewport');
  await viewport.evaluate((element) => element.drawComplete);
  return host;
}

/** The `<scene-viewer>` that `selector` finds, once it is on screen and drawn. */
export async function shownViewer(page, selector = 'scene-viewer') {
  const viewer = await page.waitForSelector(selector);
  await viewer.evaluate(async (element) => {
    await customElements.whenDefined('scene-viewer');
    element.scrollIntoView({ block: 'nearest' });
    await element.loadComplete;
    await element.drawComplete;
  });
  return viewer;
}

export const actorCount = (host) => host.evaluate(({ editor }) => editor.project.actorCount);

export const selectedNames = (host) =>
  host.evaluate(({ editor }) => editor.selection.targets.map((it) => editor.project.get(it).name));

/** Where a point of the world is on the page, once the camera has been centred on it. */
export async function lookAt(host, x, y, zoom = 2) {
  const viewport = await host.$('pierce/scene-viewport');
  const camera = { x, y, zoom };
  await viewport.evaluate((element, to) => ((element.camera = to), element.drawComplete), camera);
  const box = await (await viewport.$('pierce/canvas')).boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

export async function clickAt(host, x, y) {
  await host.frame.page().mouse.click(...(await lookAt(host, x, y)));
}

/** Places a template with a real click, and checks that the project gained it. */
export async function place(host, name) {
  const countInstances = ({ editor }, name) => {
    const { id } = editor.project.templates.children(null).find((it) => it.name === name);
    editor.view.set({ tool: 'template', placing: id });
    return editor.project.tree(editor.scope).followers(id).size;
  };
  const before = await host.evaluate(countInstances, name);
  await clickAt(host, -200, 200);
  assert.equal(await host.evaluate(countInstances, name), before + 1);
}

/** The world position of one of the start scene's root actors. */
export function positionOf(name) {
  const { components } = GAME.scenes[0].actors.find((actor) => actor.name === name);
  return [components[0].config.offsetX, components[0].config.offsetY];
}
