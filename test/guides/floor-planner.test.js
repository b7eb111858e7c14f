import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import sirv from 'sirv';
import { actorCount, lookAt, place, selectedNames } from '../support/pages.js';
import { shownEditor, useBrowser } from '../support/pages.js';

const open = useBrowser();
const files = sirv('.', { dev: true });
const OAK_PRICE = 68;
const SOFA_PRICE = 890;

function withPlanner(use) {
  return open(files, '/site/floor-planner/', async (page) => {
    const host = await shownEditor(page);
    const total = () =>
      page.$eval('pierce/.total', ({ textContent }) => Number(textContent.replace(/\D/g, '')));
    async function dragFrom(x, y, right, down) {
      const [left, top] = await lookAt(host, x, y, 1);
      await page.mouse.move(left, top);
      await page.mouse.down();
      await page.mouse.move(left + right, top + down, { steps: 4 });
      await page.mouse.up();
    }
    await use({ page, host, total, dragFrom });
  });
}

describe('the floor planner', () => {
  it('prices what is placed and drawn, and selects a new room', () =>
    withPlanner(async ({ page, host, total, dragFrom }) => {
      const before = await total();
      await place(host, 'Sofa');
      assert.equal(await total(), before + SOFA_PRICE);

      await page.click('aria/Draw room');
      await dragFrom(1000, 0, 200, 100);
      assert.equal(await total(), before + SOFA_PRICE + 2 * OAK_PRICE);
      assert.deepEqual(await selectedNames(host), ['Room']);
    }));

  it('changes the size and the price of a room that is resized, and offers no scale', () =>
    withPlanner(async ({ page, total, dragFrom }) => {
      const before = await total();
      // The studio is selected. It is 5 m by 7 m, and its left wall is at -440.
      await dragFrom(-440, 0, -100, 0);
      assert.equal(
        await page.$eval('aria/Width (cm)[role="textbox"]', ({ value }) => value),
        '600',
      );
      assert.equal(await total(), before + 7 * OAK_PRICE);
      assert.equal(await page.$('aria/Scale X'), null);
    }));

  it('draws no room while a template is open, and says why', () =>
    withPlanner(async ({ page, host, dragFrom }) => {
      await host.evaluate(({ editor }) =>
        editor.openTemplate(editor.project.templates.children(null)[1].id),
      );
      await page.click('aria/Draw room');
      await dragFrom(0, 0, 200, 100);
      assert.equal(await host.evaluate(({ editor }) => editor.canUndo), false);
      assert.match(
        await page.$eval('pierce/.notice', (it) => it.textContent),
        /Close the template/,
      );
    }));

  it('keeps the catalogue in a new plan', () =>
    withPlanner(async ({ page, host, total }) => {
      await page.click('aria/File');
      await page.click('aria/New plan');
      await page.waitForFunction(({ editor }) => !editor.project.actorCount, {}, host);
      await place(host, 'Sofa');
      assert.deepEqual([await actorCount(host), await total()], [1, SOFA_PRICE]);
    }));

  it('exports the bill, in which a name stays text', () =>
    withPlanner(async ({ page, host, total }) => {
      await host.evaluate(({ editor }) => {
        const sofa = editor.project.templates.children(null).find(({ name }) => name === 'Sofa');
        editor.setField({ template: sofa.id }, 'Furniture', 'product', '=1+"1"');
      });
      const session = await page.createCDPSession();
      await session.send('Page.enable');
      await session.send('Page.setDownloadBehavior', { behavior: 'deny' });
      const download = new Promise((resolve) => session.once('Page.downloadWillBegin', resolve));
      await page.click('aria/Export bill');
      const { url, suggestedFilename } = await download;
      const rows = (await (await fetch(url)).text()).trim().split('\r\n');
      assert.equal(suggestedFilename, 'bill.csv');
      assert.ok(rows[1].startsWith(`"'=1+""1""",1,`), rows[1]);
      assert.equal(rows.at(-1), `Total,,${await total()}`);
    }));
});
