import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { cmsHandler } from '../../demo/cms/server.js';
import { actorCount, clickAt, GAME_ACTORS, guideFolder, place } from '../support/pages.js';
import { positionOf, shownEditor, useBrowser } from '../support/pages.js';

const open = useBrowser();
const folder = guideFolder('cms');
const cms = () => cmsHandler(folder, '/level.json');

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
      await place(host, 'Crate');
    }));
});
