// The element tests run on the source. These check what only bundling could break.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { describe, it } from 'node:test';
import sirv from 'sirv';
import { gameFolder, place, shownEditor, useBrowser, withBundle } from '../support/pages.js';

const BUNDLE = '<script type="module" src="scene-elements.min.js"></script>';
const EDITOR = '<scene-editor src="data.json" assets="assets/"></scene-editor>';
const HOST_KONVA = '<script src="konva.js"></script><script>const hostKonva = Konva;</script>';

const open = useBrowser();
const files = sirv(
  gameFolder(
    withBundle({
      'index.html': BUNDLE + EDITOR,
      'with-konva.html': HOST_KONVA + BUNDLE + EDITOR,
      'konva.js': readFileSync('node_modules/konva/konva.min.js'),
    }),
  ),
);

describe('scene-elements.min.js', () => {
  it('loads, draws and edits a project, and makes no Konva global', () =>
    open(files, '/', async (page) => {
      await place(await shownEditor(page), 'Turret');
      assert.equal(await page.evaluate("'Konva' in window"), false);
    }));

  it("leaves the page's Konva in place, and draws that Konva's nodes inside its own", () =>
    open(files, '/with-konva.html', async (page) => {
      await shownEditor(page);
      assert.equal(await page.evaluate('Konva === hostKonva'), true);
      const pixel = await page.evaluate(async () => {
        const { shapes } = await import('./scene-elements.min.js');
        const square = new window.Konva.Rect({ width: 4, height: 4, fill: 'red' });
        const canvas = new shapes.Group().add(square).toCanvas();
        return [...canvas.getContext('2d').getImageData(1, 1, 1, 1).data];
      });
      assert.deepEqual(pixel, [255, 0, 0, 255]);
    }));

  it('holds the whole of each Konva shape', () =>
    open(files, '/', async (page) => {
      const [url, json] = await page.evaluate(async () => {
        const { shapes } = await import('./scene-elements.min.js');
        const circle = new shapes.Circle({ radius: 4, fill: 'red' });
        return [circle.toDataURL(), circle.toJSON()];
      });
      assert.match(url, /^data:image\/png/);
      assert.equal(JSON.parse(json).className, 'Circle');
    }));
});

describe('source maps', () => {
  for (const file of ['dist/scene-elements.min.js', 'dist/elements/scene-editor/define.js']) {
    it(`lead from ${file} to the line of TypeScript`, () => {
      const lines = readFileSync(file, 'utf8').split('\n');
      const call = /\w+\(["']scene-editor["'],/;
      const line = lines.findLastIndex((text) => call.test(text));
      const payload = JSON.parse(readFileSync(`${file}.map`, 'utf8'));
      const found = new SourceMap(payload).findEntry(line, lines[line].search(call));
      assert.match(found.originalSource, /src\/elements\/scene-editor\/define\.ts$/);
      const source = payload.sourcesContent[payload.sources.indexOf(found.originalSource)];
      assert.match(source.split('\n')[found.originalLine], call);
    });
  }
});
