// Builds the docs site guide with real generators. `npm install` in this folder brings them.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { appendFileSync, chmodSync, cpSync, mkdirSync, mkdtempSync } from 'node:fs';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { after, describe, it } from 'node:test';
import sirv from 'sirv';
import { guideFiles } from '../../scripts/docs.js';
import { shownEditor, shownViewer, useBrowser } from '../support/pages.js';

const open = useBrowser();

function run(command, cwd) {
  const PATH = join(import.meta.dirname, 'node_modules/.bin') + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, ASTRO_TELEMETRY_DISABLED: '1', npm_config_offline: 'true' };
  execSync(command, { cwd, env, stdio: 'pipe' });
}

/** What a reader has before building. It is under this folder, so that it finds the generators. */
function readersFolder() {
  const folder = mkdtempSync(join(import.meta.dirname, 'built-'));
  after(() => rmSync(folder, { recursive: true }));
  const files = { ...guideFiles('docs-site'), 'package.json': '{ "type": "module" }' };
  for (const [name, code] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), code);
  }
  // A copy, since bundlers treat a linked package as the site's own source.
  const installed = join(folder, 'node_modules/scene-elements');
  for (const name of ['package.json', 'dist'])
    cpSync(name, join(installed, name), { recursive: true });
  mkdirSync(join(folder, 'node_modules/.bin'));
  chmodSync(join(installed, 'dist/cli/main.js'), 0o755);
  symlinkSync(
    join(installed, 'dist/cli/main.js'),
    join(folder, 'node_modules/.bin/scene-elements'),
  );
  for (const name of ['data.json', 'assets']) {
    cpSync(join('demo/game', name), join(folder, 'public/game', name), { recursive: true });
  }
  run('sh posters.sh', folder);
  return folder;
}

const boxesOf = (page) =>
  page.$$eval('scene-viewer', (all) => all.map((it) => [it.offsetTop, it.offsetHeight]));

function countColors({ shadowRoot }) {
  const canvas = shadowRoot.querySelector('canvas');
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}

async function checkPage(page) {
  const map = await shownViewer(page);
  assert.ok((await map.evaluate(countColors)) > 100);
  assert.ok(await map.$('pierce/[part=controls]'));
  assert.ok(await page.$eval('[data-actor=Ship]', (note) => note.offsetWidth > 0));
  const turret = await shownViewer(page, 'p > scene-viewer, scene-viewer ~ scene-viewer');
  assert.ok((await turret.evaluate(countColors)) > 3);
  assert.equal(await turret.evaluate(({ template }) => template), 'Turret');
}

async function checkFirstLoad(page, requests) {
  await checkPage(page);
  assert.equal(requests.filter((url) => url.endsWith('data.json')).length, 1);
  assert.ok(requests.some((url) => url.endsWith('outpost.png')));
  await page.evaluate(() => document.fonts.ready);
  const shown = await boxesOf(page);
  const still = await page.browserContext().newPage();
  await still.setJavaScriptEnabled(false);
  await still.goto(page.url());
  assert.deepEqual(await boxesOf(still), shown, 'The viewers moved when the script ran.');
  await still.close();
}

describe('the docs site guide', () => {
  it('builds in VitePress, and works when loaded and when reached by a link', async () => {
    const folder = readersFolder();
    writeFileSync(join(folder, 'index.md'), '[The outpost](./page.md)');
    appendFileSync(
      join(folder, 'playground.md'),
      "\n<script setup>import 'scene-elements';</script>\n",
    );
    run('vitepress build', folder);
    const files = sirv(join(folder, '.vitepress/dist'));
    await open(files, '/page.html', checkFirstLoad);
    await open(files, '/', async (page) => {
      await page.waitForFunction(() => document.querySelector('#app').__vue_app__);
      await page.click('main a');
      await checkPage(page);
    });
    await open(files, '/playground.html', async (page) => {
      const host = await shownEditor(page);
      assert.ok(
        await host.evaluate(({ editor }) => editor.readonly && editor.project.actorCount > 0),
      );
    });
  });

  it('builds in Astro', async () => {
    const folder = readersFolder();
    run('astro build', folder);
    await open(sirv(join(folder, 'dist')), '/page/', checkFirstLoad);
  });
});
