import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { cmsHandler } from '../../demo/cms/server.js';
import { listen } from '../../scripts/serve.js';
import { actorCount, clickAt, GAME_ACTORS, guideFolder, place } from '../support/pages.js';
import { positionOf, shownEditor, useBrowser } from '../support/pages.js';

const open = useBrowser();
const folder = guideFolder('cms');
const cms = () => cmsHandler(folder, '/level.json');

/** Waiting for it to be visible polls, which also sees what changes inside shadow roots. */
const shown = (page, text) => page.waitForSelector(`::-p-text(${text})`, { visible: true });

async function secondTab(page) {
  const other = await page.browserContext().newPage();
  await other.goto(page.url());
  await shownEditor(other);
  return other;
}

function turnShip({ editor }, rotation) {
  const { id } = editor.project
    .tree(editor.scope)
    .children(null)
    .find(({ name }) => name === 'Ship');
  editor.setField({ scene: editor.scope, actor: id }, 'Transform', 'rotation', rotation);
}

describe('the CMS guide', () => {
  it('posts the form, and shows what the server stored', () =>
    open(cms(), '/', async (page) => {
      await place(await shownEditor(page), 'Crate');
      await Promise.all([page.waitForNavigation(), page.click('form > button')]);
      assert.equal(await actorCount(await shownEditor(page)), GAME_ACTORS + 1);
    }));

  it('discards edits on reset', () =>
    open(cms(), '/', async (page) => {
      await place(await shownEditor(page), 'Crate');
      await page.click('[type=reset]');
      assert.equal(await actorCount(await shownEditor(page)), GAME_ACTORS);
    }));

  it('stores the file when Save is pressed', () =>
    open(cms(), '/save.html', async (page) => {
      const host = await shownEditor(page);
      await place(host, 'Crate');
      assert.equal(await host.evaluate(({ dirty }) => dirty), true);
      await page.click('aria/Save[role="button"]');
      await page.waitForFunction(({ dirty }) => !dirty, {}, host);
      await page.reload();
      assert.equal(await actorCount(await shownEditor(page)), GAME_ACTORS + 1);
    }));

  it('limits authors to placing and moving', () =>
    open(cms(), '/limited.html', async (page) => {
      const host = await shownEditor(page);
      await clickAt(host, ...positionOf('Ship'));
      await page.waitForSelector('aria/Hand');
      for (const name of ['Zoom', 'Scenes']) assert.equal(await page.$(`aria/${name}`), null, name);
      const before = await host.evaluate(({ value }) => value);
      await page.keyboard.press('Delete');
      await shown(page, 'You may not delete');
      assert.equal(await host.evaluate(({ value }) => value), before);
      await place(host, 'Crate');
    }));

  it('merges the work of two tabs that publish in turn', () =>
    open(cms(), '/', async (page) => {
      const other = await secondTab(page);
      for (const tab of [page, other]) {
        await tab.bringToFront();
        await place(await shownEditor(tab), 'Crate');
        await Promise.all([tab.waitForNavigation(), tab.click('form > button')]);
      }
      assert.equal(await actorCount(await shownEditor(other)), GAME_ACTORS + 2);
    }));

  it('merges when Save finds a newer version, and asks only about a conflict', () =>
    open(cms(), '/save.html', async (page) => {
      const other = await secondTab(page);
      const edit = async (tab, rotation) => {
        await tab.bringToFront();
        const host = await shownEditor(tab);
        await place(host, 'Crate');
        await host.evaluate(turnShip, rotation);
        await tab.click('aria/Save[role="button"]');
        return host;
      };
      await page.waitForFunction(({ dirty }) => !dirty, {}, await edit(page, 5));
      const host = await edit(other, 7);
      await shown(other, 'Ship: Transform.rotation. Mine: 7. Theirs: 5.');
      await other.click('pierce/dialog button[value="review.takeTheirs"]');
      await other.waitForFunction(({ dirty }) => !dirty, {}, host);
      const stored = await (await fetch(new URL('level.json', page.url()))).text();
      assert.equal(await host.evaluate(({ value }) => value), stored);
      assert.equal(await actorCount(host), GAME_ACTORS + 2);
      assert.match(stored, /"rotation": 5,/);
    }));

  it('has a server that refuses what is outdated, invalid or not allowed', async () => {
    const server = await listen(cms());
    try {
      const url = `${server.url}/level.json`;
      const first = await fetch(url);
      const [text, etag] = [await first.text(), first.headers.get('etag')];
      const put = async (body, tag = etag) =>
        (await fetch(url, { method: 'PUT', headers: { 'if-match': tag }, body })).status;
      assert.equal(await put(text.replace(/"offsetX": [-\d.]+/, '"offsetX": "abc"')), 400);
      assert.equal(await put(text.replace(/"templateId": "/, '$&gone')), 400);
      assert.equal(await put('{'), 400);
      assert.equal(await put(text.replace('"name": "Ship"', '"name": "Boat"')), 403);
      assert.equal(await put(text, '"old"'), 412);
      assert.equal(await (await fetch(url)).text(), text);
      assert.equal(await put(text.replace(/"offsetX": [-\d.]+/, '"offsetX": 1')), 204);
    } finally {
      server.close();
    }
  });
});
