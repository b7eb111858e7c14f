// The one-file viewer in a page that scrolls, with the wheel and fingers of the browser's own protocol.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import sirv from 'sirv';
import { codeBlocks } from '../../scripts/docs.js';
import { gameFolder, shownViewer, useBrowser, withBundle } from '../support/pages.js';

const examples = codeBlocks(readFileSync('docs/viewer.md', 'utf8')).map(({ code }) => code);
const SCRIPT = '<script type="module" src="scene-viewer.min.js"></script>';
const pageWith = (attributes) =>
  `${SCRIPT}<body style="margin: 0; height: 5000px">
  <scene-viewer src="data.json" camera="0 0 1" style="height: 600px" ${attributes}></scene-viewer>`;
const table = { id: 'a', name: 'A', children: [], components: [{ name: 'Table', config: {} }] };
const plan = JSON.stringify({ scenes: [{ id: 's', name: 'S', actors: [table] }], templates: [] });

const open = useBrowser();
const files = sirv(
  gameFolder(
    withBundle({
      'plain.html': pageWith('alt="The station"'),
      'controls.html': pageWith('controls'),
      'autoplay.html': pageWith('autoplay'),
      'konva.html': `${examples.find((code) => code.includes('konvaNodes'))}
        <scene-viewer><script type="application/json">${plan}</script></scene-viewer>`,
    }),
  ),
);

const cameraOf = (viewer) => viewer.evaluate(({ camera }) => camera);
const START = { x: 0, y: 0, zoom: 1 };

/** Moves each finger from its first point to its second. */
async function swipe(page, ...fingers) {
  const session = await page.createCDPSession();
  await session.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 2 });
  const send = (type, touchPoints) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const at = (part) =>
    fingers.map(([x, y, toX, toY], id) => ({
      id,
      x: x + (toX - x) * part,
      y: y + (toY - y) * part,
    }));
  await send('touchStart', at(0));
  for (const part of [0.25, 0.5, 0.75, 1, 1]) await send('touchMove', at(part));
  await send('touchEnd', []);
}

async function wheel(page) {
  await page.mouse.move(400, 100);
  await page.mouse.wheel({ deltaY: 100 });
}

const scrolls = (page) => page.waitForFunction(() => scrollY > 0);
const scrollOf = (page) => page.evaluate(() => scrollY);

describe('a viewer in a page', () => {
  for (const path of ['/plain.html', '/controls.html']) {
    for (const [name, gesture] of [
      ['the wheel', wheel],
      ['a finger', (page) => swipe(page, [400, 400, 400, 200])],
    ]) {
      it(`leaves ${name} to ${path}`, () =>
        open(files, path, async (page) => {
          const viewer = await shownViewer(page);
          await gesture(page);
          await scrolls(page);
          assert.deepEqual(await cameraOf(viewer), START);
        }));
    }
  }

  it('is an image to screen readers, and keeps the wheel free after a click', () =>
    open(files, '/plain.html', async (page) => {
      await shownViewer(page);
      assert.ok(await page.$('aria/The station[role="image"]'));
      await page.mouse.click(400, 100);
      await wheel(page);
      await scrolls(page);
    }));

  it('with controls, takes the wheel from a click until Escape', () =>
    open(files, '/controls.html', async (page) => {
      const viewer = await shownViewer(page);
      await page.mouse.click(400, 100);
      await wheel(page);
      await page.waitForFunction(({ camera }) => camera.zoom < 1, {}, viewer);
      assert.equal(await scrollOf(page), 0);
      await page.keyboard.press('Escape');
      await wheel(page);
      await scrolls(page);
    }));

  it('with controls, pinches and pans sideways at once, and pans up after a tap', () =>
    open(files, '/controls.html', async (page) => {
      const viewer = await shownViewer(page);
      await swipe(page, [640, 250, 640, 200], [640, 350, 640, 400]);
      assert.ok(Math.abs((await cameraOf(viewer)).zoom - 2) < 0.01);
      await swipe(page, [400, 300, 600, 300]);
      assert.equal(Math.round((await cameraOf(viewer)).x), -100);
      await swipe(page, [400, 300, 400, 300]);
      await page.waitForFunction((element) => document.activeElement === element, {}, viewer);
      await viewer.evaluate((element) =>
        element.drawComplete.then(() => new Promise(requestAnimationFrame)),
      );
      await swipe(page, [400, 400, 400, 200]);
      assert.deepEqual([Math.round((await cameraOf(viewer)).y), await scrollOf(page)], [100, 0]);
    }));

  it('plays by itself, but not for a reader who prefers reduced motion', () =>
    open(files, '/autoplay.html', async (page) => {
      const state = async () => (await shownViewer(page)).evaluate(({ playState }) => playState);
      assert.equal(await state(), 'playing');
      await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
      await page.reload();
      assert.equal(await state(), 'stopped');
    }));

  it('draws the Konva example of the docs from inline JSON', () =>
    open(files, '/konva.html', async (page) => {
      const middle = await (
        await shownViewer(page)
      ).evaluate(({ shadowRoot }) => {
        const canvas = shadowRoot.querySelector('canvas');
        return [
          ...canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data,
        ];
      });
      assert.deepEqual(middle, [205, 133, 63, 255]);
    }));

  it('has no Konva, history, panels or saving in its bundle', () => {
    const { sources } = JSON.parse(readFileSync('dist/scene-viewer.min.js.map', 'utf8'));
    const editing =
      /konva|history|document\/|editor\/editor|serialize|scene-(editor|viewport)|commands\/(?!lookup)/;
    assert.ok(sources.length > 50);
    assert.deepEqual(
      sources.filter((path) => editing.test(path)),
      [],
    );
  });
});
