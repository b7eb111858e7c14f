// Assets from real servers, which the element tests cannot have.
import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { PNG } from 'pngjs';
import sirv from 'sirv';
import { launchBrowser } from '../../scripts/browser.js';
import { listen } from '../../scripts/serve.js';
import { guideFolder, place, shownEditor } from '../support/pages.js';

const folder = guideFolder('any-page');
const serveFile = sirv(folder, { dev: true });
const SCRIPT = '<script type="module" src="/scene-elements.min.js"></script>';
const [RED, BLUE] = [
  [255, 0, 0],
  [0, 0, 255],
];

function paint(name, color) {
  const png = new PNG({ width: 4, height: 4 });
  png.data.fill(Buffer.from([...color, 255]));
  writeFileSync(join(folder, 'assets', name), PNG.sync.write(png));
}

const actor = (name, config) => ({
  id: name,
  name,
  children: [],
  components: [
    { name: 'Transform', config: { offsetX: 0, offsetY: 0, rotation: 0, scaleX: 1, scaleY: 1 } },
    { name, config },
  ],
});
const actors = [
  actor('BitmapText', { font: 'font.fnt', text: '' }),
  actor('AudioSource', { src: 'hum.ogg' }),
  actor('Sprite', { src: 'block.png', width: 100, height: 100 }),
];
const project = { scenes: [{ id: 's', name: 'S', actors }], templates: [], startSceneId: 's' };
writeFileSync(join(folder, 'block.json'), JSON.stringify(project));
writeFileSync(join(folder, 'components.json'), '[]');

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** Serves `markup(url)` with `headers`, where `url` is that of a second origin run by `other`. */
async function visit({ markup, headers, other = serveFile, files = serveFile }, use) {
  paint('block.png', RED);
  writeFileSync(join(folder, 'assets/hum.ogg'), 'hum');
  const second = await listen(other);
  const first = await listen((request, response) => {
    if (request.url !== '/') return files(request, response);
    response.writeHead(200, { 'content-type': 'text/html', ...headers });
    response.end(`<!doctype html>${markup(second.url)}${SCRIPT}`);
  });
  const context = await browser.createBrowserContext();
  try {
    const page = await context.newPage();
    const errors = [];
    page.setDefaultTimeout(60_000);
    page.on('pageerror', ({ message }) => errors.push(message));
    await page.goto(first.url);
    await use(await shownEditor(page), page);
    assert.deepEqual(errors, []);
  } finally {
    await context.close();
    first.close();
    second.close();
  }
}

/** The colour on screen at the world's origin. */
async function shownColor(host) {
  const viewport = await host.evaluateHandle(({ viewport }) => viewport);
  await viewport.evaluate((element) => {
    element.camera = { x: 20, y: 20, zoom: 1 };
    return element.drawComplete;
  });
  const { data, width, height } = PNG.sync.read(Buffer.from(await viewport.screenshot()));
  const at = ((height >> 1) * width + (width >> 1)) * 4;
  return [...data.subarray(at, at + 3)];
}

const assetProblems = (host) =>
  host.evaluate(async ({ editor }) => {
    const { Problems } = await import('/scene-elements.min.js');
    const problems = await editor.service(Problems).settled();
    return problems.filter(({ kind }) => kind === 'asset').map(({ text }) => text);
  });
const refresh = (host) => host.evaluate(({ editor }) => editor.assets.refresh());

describe('assets that change on the server', () => {
  const markup = () => '<scene-editor src="block.json"></scene-editor>';
  const headers = { 'content-security-policy': "default-src 'self'" };

  function cachedForAnHour(request, response) {
    if (!request.url.startsWith('/assets/block.png')) return serveFile(request, response);
    response.writeHead(200, { 'content-type': 'image/png', 'cache-control': 'max-age=3600' });
    response.end(readFileSync(join(folder, 'assets/block.png')));
  }

  it('are drawn anew when the user comes back, whatever the cache says', () =>
    visit({ markup, headers, files: cachedForAnHour }, async (host, page) => {
      assert.deepEqual(await shownColor(host), RED);
      paint('block.png', BLUE);
      const other = await page.browserContext().newPage();
      await other.bringToFront();
      await Promise.all([
        page.waitForResponse((it) => it.url().includes('?v=')),
        page.bringToFront(),
      ]);
      await refresh(host);
      assert.deepEqual(await shownColor(host), BLUE);
      await host.evaluate(({ editor }) => editor.select([{ scene: 's', actor: 'Sprite' }]));
      assert.match(await host.$eval('pierce/img', ({ src }) => src), /block\.png\?v=/);
      paint('block.png', RED);
      await refresh(host);
      assert.deepEqual(await shownColor(host), RED);
    }));

  it('disturb nothing while they stay the same', () =>
    visit({ markup }, async (host) => {
      rmSync(join(folder, 'assets/hum.ogg'));
      await refresh(host);
      assert.equal((await assetProblems(host)).length, 1);
      const heard = await host.evaluate(async ({ editor }) => {
        const events = [];
        editor.subscribe(({ type }) => events.push(type));
        await editor.assets.refresh();
        return events;
      });
      assert.deepEqual(heard, []);
    }));

  it('are listed when they go, and no longer when they are put back', () =>
    visit({ markup, headers }, async (host) => {
      assert.deepEqual(await assetProblems(host), []);
      for (const name of ['block.png', 'hum.ogg']) rmSync(join(folder, 'assets', name));
      await refresh(host);
      assert.deepEqual((await assetProblems(host)).sort(), [
        'The asset “block.png” was not found.',
        'The asset “hum.ogg” was not found.',
      ]);
      paint('block.png', BLUE);
      writeFileSync(join(folder, 'assets/hum.ogg'), 'hum');
      await refresh(host);
      assert.deepEqual([await assetProblems(host), await shownColor(host)], [[], BLUE]);
    }));
});

describe('assets on another origin', () => {
  /** Serves the requests that `admits`, and notes the others. */
  const guarded = (admits, refused = []) =>
    function (request, response) {
      response.setHeader('access-control-allow-origin', request.headers.origin ?? '*');
      response.setHeader('access-control-allow-credentials', 'true');
      if (admits(request)) return serveFile(request, response);
      refused.push(request.url);
      response.writeHead(403).end();
    };

  it('get the user’s cookies with every request under use-credentials', () => {
    const refused = [];
    const other = guarded(({ headers }) => headers.origin && headers.cookie === 'user=1', refused);
    const markup = (url) => `<scene-editor src="${url}/block.json"
      components="${url}/components.json" crossorigin="use-credentials"></scene-editor>`;
    return visit({ markup, other, headers: { 'set-cookie': 'user=1' } }, async (host) => {
      assert.deepEqual(await shownColor(host), RED);
      await host.evaluate(({ editor }) => editor.select([{ scene: 's', actor: 'Sprite' }]));
      await refresh(host);
      assert.deepEqual([await assetProblems(host), refused], [[], []]);
    });
  });

  const signing = (renewed) => (url) =>
    `<scene-editor src="block.json"></scene-editor><script>
      document.querySelector('scene-editor').assetProvider = {
        resolve: (path, refused) => '${url}/assets/' + path + (refused ? '?${renewed}' : '?expired'),
      };
    </script>`;
  const isSigned = ({ method, url }) => method === 'GET' && url.endsWith('?fresh');

  it('are signed again when their URL has expired, and checked with GET', () =>
    visit({ markup: signing('fresh'), other: guarded(isSigned) }, async (host) => {
      assert.deepEqual([await shownColor(host), await assetProblems(host)], [RED, []]);
    }));

  it('are listed with the server’s status when a new signature does not help', () =>
    visit({ markup: signing('wrong'), other: guarded(isSigned) }, async (host) => {
      assert.deepEqual(
        (await assetProblems(host)).sort(),
        ['block.png', 'font.fnt', 'hum.ogg'].map(
          (path) => `The server answered 403 for the asset “${path}”.`,
        ),
      );
    }));
});

describe('under Trusted Types', () => {
  it('draws, loads fonts, edits and plays with only Lit’s policy', () => {
    const policy = "require-trusted-types-for 'script'; trusted-types lit-html";
    const markup = () => `<script>
      var violations = [];
      addEventListener('securitypolicyviolation', ({ sample }) => violations.push(sample));
    </script><scene-editor src="data.json"></scene-editor>`;
    return visit({ markup, headers: { 'content-security-policy': policy } }, async (host, page) => {
      await place(host, 'Crate');
      for (const name of ['Play', 'Stop', 'File']) await page.click(`aria/${name}[role="button"]`);
      const font = await host.evaluate(({ editor }) => editor.assets.url('font.png'));
      const loaded = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
      assert.ok(loaded.includes(font));
      assert.deepEqual([await assetProblems(host), await page.evaluate('violations')], [[], []]);
    });
  });
});
