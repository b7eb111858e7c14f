import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import sirv from 'sirv';
import { actorCount, GAME_ACTORS, place } from '../support/pages.js';
import { selectedNames, shownEditor, useBrowser } from '../support/pages.js';

const open = useBrowser();

// The site's frameworks page is built from the guide's code.
const site = sirv('site');

describe('the frameworks guide', () => {
  for (const framework of ['react', 'vue']) {
    it(`binds value both ways in ${framework}, keeping history and selection`, () =>
      open(site, '/frameworks/', async (page) => {
        const host = await shownEditor(page, `#${framework} scene-editor`);
        const output = await page.$(`#${framework} output`);
        const inStep = () =>
          page.waitForFunction((a, b) => parseInt(a.value) === b.value.length, {}, output, host);

        await place(host, 'Crate');
        await inStep();
        await place(host, 'Drone');
        await host.evaluate(({ editor }) => {
          const { id } = editor.project.tree(editor.scope).children(null)[1];
          editor.select([{ scene: editor.scope, actor: id }]);
          editor.rename(editor.selection.targets[0], 'Flagship');
        });
        await inStep();
        assert.deepEqual(await selectedNames(host), ['Flagship']);

        for (let step = 0; step < 3; step++) {
          assert.equal(await host.evaluate(({ editor }) => editor.undo()), true);
          await inStep();
        }
        assert.equal(await actorCount(host), GAME_ACTORS);
      }));
  }
});
