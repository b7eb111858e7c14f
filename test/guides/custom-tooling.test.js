import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import sirv from 'sirv';
import { bundlePage } from '../../scripts/bundle-page.js';
import { actorCount, clickAt, GAME_ACTORS, guideFolder, positionOf } from '../support/pages.js';
import { shownEditor, useBrowser } from '../support/pages.js';

const folder = guideFolder('custom-tooling');
await bundlePage(join(folder, 'main.js'), join(folder, 'out.js'), './scene-elements.min.js');
renameSync(join(folder, 'out.js'), join(folder, 'main.js'));
const files = sirv(folder);
const open = useBrowser();

describe('the custom tooling guide', () => {
  it("docks a host's panel", () =>
    open(files, '/', async (page) => {
      await clickAt(await shownEditor(page), ...positionOf('Ship'));
      const panel = await page.waitForSelector('pierce/selection-count', { visible: true });
      assert.equal(await panel.evaluate(({ shadowRoot }) => shadowRoot.textContent), '1 selected');
    }));

  it('adds a tool, whose edit a plain script hears', () =>
    open(files, '/', async (page) => {
      const host = await shownEditor(page);
      assert.equal(await page.title(), `${GAME_ACTORS} actors`);
      await page.click('aria/Eraser');
      await clickAt(host, ...positionOf('Ship'));
      assert.equal(await page.title(), `${GAME_ACTORS - 2} actors`);
    }));

  it('adds a command to the toolbar', () =>
    open(files, '/', async (page) => {
      const host = await shownEditor(page);
      await page.click('aria/Clear scene');
      assert.equal(await host.evaluate(({ editor }) => editor.project.tree(editor.scope).size), 0);
      await page.click('aria/Undo');
      assert.equal(await actorCount(host), GAME_ACTORS);
    }));

  it("edits a field through the host's widget", () =>
    open(files, '/', async (page) => {
      const host = await shownEditor(page);
      await clickAt(host, ...positionOf('Ship'));
      await host.evaluate(({ editor }) => editor.addComponent(editor.selection.targets[0], 'Lamp'));
      await (await page.waitForSelector('pierce/input[type=range]')).press('End');
      assert.match(await host.evaluate(({ value }) => value), /"watts": 100/);
    }));
});
