import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import sirv from 'sirv';
import { actorCount, clickAt, GAME_ACTORS, guideFolder, place } from '../support/pages.js';
import { positionOf, shownEditor, useBrowser } from '../support/pages.js';

const open = useBrowser();
const files = sirv(guideFolder('any-page'));

const inspectorShows = (page, name) =>
  page.waitForFunction(
    (name) => {
      const inputs = document.querySelector('actor-inspector').shadowRoot.querySelectorAll('input');
      return [...inputs].some(({ value }) => value === name);
    },
    {},
    name,
  );

describe('the guide for any page', () => {
  it('edits a project with one script and one element, at a usable size', () =>
    open(files, '/', async (page, requests) => {
      const host = await shownEditor(page);
      const { width, height } = await host.boundingBox();
      assert.deepEqual([width, height], [1264, 640]);
      assert.equal(await actorCount(host), GAME_ACTORS);
      await place(host, 'Crate');
      assert.equal(requests.filter((url) => url.endsWith('.js')).length, 1);
    }));

  it("works under default-src 'self'", () => {
    const strict = (request, response) =>
      files(request, response.setHeader('content-security-policy', "default-src 'self'"));
    return open(strict, '/', async (page) => {
      const host = await shownEditor(page);
      await clickAt(host, ...positionOf('Ship'));
      await place(host, 'Turret');
    });
  });

  it("survives a second copy of the bundle, and leaves the page's Konva alone", () =>
    open(files, '/', async (page) => {
      const host = await shownEditor(page);
      assert.equal(await page.evaluate('typeof Konva'), 'undefined');
      await page.evaluate("window.Konva = 'mine'; import('./scene-elements.min.js?again')");
      assert.equal(await page.evaluate('Konva'), 'mine');
      await place(host, 'Crate');
    }));

  it('reads a project from inline JSON', () =>
    open(files, '/inline.html', async (page) => place(await shownEditor(page), 'Stone')));

  it('connects an inspector outside the editor', () =>
    open(files, '/arranged.html', async (page) => {
      await clickAt(await shownEditor(page), ...positionOf('Ship'));
      await inspectorShows(page, 'Ship');
    }));

  it('shares one editor among bare panels', () =>
    open(files, '/bare.html', async (page) => {
      await page.$eval('template-explorer', ({ editor }) => {
        const scene = editor.scope;
        editor.select([{ scene, actor: editor.createActor({ sceneId: scene, name: 'Lone' }) }]);
      });
      await inspectorShows(page, 'Lone');
      assert.equal(await actorCount(await page.$('scene-viewport')), 1);
    }));

  it('lists the keys that a translator can replace', () =>
    open(files, '/translator.html', async (page) => {
      const list = await page.waitForSelector('pre:not(:empty)');
      const keys = (await list.evaluate(({ textContent }) => textContent)).split('\n');
      for (const key of ['toolbar.save', 'label.Sprite.opacity', 'label.Shape.type.circle']) {
        assert.ok(keys.includes(key), key);
      }
    }));

  it('takes the colours, parts and words of the page', () =>
    open(files, '/themed.html', async (page) => {
      const toolbar = await (await shownEditor(page)).$('pierce/scene-toolbar');
      const style = await toolbar.evaluate((element) => {
        const { backgroundColor, paddingLeft } = getComputedStyle(element);
        return [backgroundColor, paddingLeft];
      });
      assert.deepEqual(style, ['rgb(29, 26, 47)', '24px']);
      await page.waitForSelector('aria/Speichern');
    }));
});
