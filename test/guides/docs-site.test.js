import { marked } from 'marked';
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import sirv from 'sirv';
import { guideFolder, lookAt, positionOf, selectedNames } from '../support/pages.js';
import { clickAt, shownEditor, useBrowser } from '../support/pages.js';

const SCRIPT = '<script type="module" src="scene-elements.min.js"></script>';

const open = useBrowser();
const folder = guideFolder('docs-site');
const markdown = readFileSync(join(folder, 'playground.md'), 'utf8').replaceAll('/game/', '');
writeFileSync(
  join(folder, 'index.html'),
  `<!doctype html>${SCRIPT}${marked.parse(markdown.repeat(20))}`,
);
const files = sirv(folder);

describe('the docs site guide’s editor, twenty times on one page', () => {
  it('loads only the embeds near the screen', () =>
    open(files, '/', async (page) => {
      await shownEditor(page);
      const loaded = () =>
        page.$$eval('scene-editor', (all) =>
          all.map(({ editor }) => editor.project.actorCount > 0),
        );
      assert.equal((await loaded()).length, 20);
      assert.deepEqual((await loaded()).slice(6), Array(14).fill(false));
      await shownEditor(page, 'div:last-of-type > scene-editor');
      assert.equal((await loaded()).at(-1), true);
      assert.equal((await loaded())[10], false);
    }));

  it('inspects in one embed alone, and edits nothing', () =>
    open(files, '/', async (page) => {
      const other = await shownEditor(page, 'div:nth-of-type(2) > scene-editor');
      const host = await shownEditor(page);
      await clickAt(host, ...positionOf('Ship'));
      assert.deepEqual(await selectedNames(host), ['Ship']);
      assert.deepEqual(await selectedNames(other), []);

      const [x, y] = await lookAt(host, ...positionOf('Ship'));
      await page.keyboard.press('Delete');
      await page.mouse.down();
      await page.mouse.move(x + 60, y, { steps: 3 });
      await page.mouse.up();
      const text = await host.evaluate(({ value }) => value);
      assert.equal(text, readFileSync(join(folder, 'data.json'), 'utf8'));
    }));
});
