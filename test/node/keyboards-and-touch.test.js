// Other keyboard layouts and fingers, which only the browser's own protocol can press.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { launchBrowser } from '../../scripts/browser.js';
import { serveSource } from '../../scripts/serve.js';

const PAGE = `<!doctype html>
  <script type="module" src="/src/index.ts"></script>
  <scene-editor src="/demo/game/data.json" ephemeral></scene-editor>`;
const [CTRL, SHIFT] = [2, 8];

let browser, server, page, session, host;

before(async () => {
  server = await serveSource({ pages: { '/keys.html': PAGE } });
  browser = await launchBrowser();
  page = await browser.newPage();
  session = await page.createCDPSession();
  await page.goto(`${server.url}/keys.html`, { timeout: 120_000 });
  host = await page.$('scene-editor');
  await host.evaluate((element) => element.loadComplete);
  await page.waitForSelector('pierce/[role=treeitem]', { visible: true });
});

after(async () => {
  await browser.close();
  await server.close();
});

/** `letter` gives the `keyCode`, which systems take from a Latin layout. */
async function press(key, code, letter, modifiers = 0) {
  const event = { key, code, windowsVirtualKeyCode: letter.charCodeAt(0), modifiers };
  await session.send('Input.dispatchKeyEvent', { ...event, type: 'rawKeyDown' });
  await session.send('Input.dispatchKeyEvent', { ...event, type: 'keyUp' });
}

const state = () =>
  host.evaluate(({ editor, shadowRoot }) => ({
    tool: editor.view.state.tool,
    canRedo: editor.canRedo,
    zoom: shadowRoot.querySelector('scene-viewport').camera.zoom,
  }));

const start = () =>
  host.evaluate((element) => {
    element.editor.createScene();
    element.editor.view.set({ tool: 'pointer' });
    element.shadowRoot.querySelector('scene-viewport').camera = { x: 0, y: 0, zoom: 3 };
    element.focus();
  });

describe('shortcuts', () => {
  for (const [layout, h, z, shiftedZ] of [
    ['Russian', 'р', 'я', 'Я'],
    ['Greek', 'η', 'ζ', 'Ζ'],
    ['Arabic', 'ا', 'ئ', '~'],
  ]) {
    it(`go by the key’s place in ${layout}`, async () => {
      await start();
      await press(h, 'KeyH', 'H');
      await press(z, 'KeyZ', 'Z', CTRL);
      assert.deepEqual(await state(), { tool: 'hand', canRedo: true, zoom: 3 });
      await press(shiftedZ, 'KeyZ', 'Z', CTRL | SHIFT);
      assert.equal((await state()).canRedo, false);
    });
  }

  for (const [layout, codeOfZ, onKeyZ, keyCode] of [
    ['Dvorak', 'Slash', ';', '\xba'],
    ['AZERTY', 'KeyW', 'w', 'W'],
    ['QWERTZ', 'KeyY', 'y', 'Y'],
    ['BÉPO', 'BracketLeft', 'à', '\xde'],
  ]) {
    it(`go by the letter on ${layout}`, async () => {
      await start();
      await press(onKeyZ, 'KeyZ', keyCode);
      assert.equal((await state()).tool, 'pointer');
      await press('z', codeOfZ, 'Z');
      await press('z', codeOfZ, 'Z', CTRL);
      assert.deepEqual(await state(), { tool: 'zoom', canRedo: true, zoom: 3 });
    });
  }

  it('take AZERTY’s 0 with Shift and without, and its minus on the 6', async () => {
    for (const [key, modifiers] of [
      ['à', 0],
      ['0', SHIFT],
    ]) {
      await start();
      await press(key, 'Digit0', '0', modifiers);
      assert.equal((await state()).zoom, 1);
    }
    await press('-', 'Digit6', '6');
    assert.ok((await state()).zoom < 1);
  });
});

describe('a finger in the explorer', () => {
  const touch = (type, ...touchPoints) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });

  it('opens a row’s menu by resting, where no contextmenu event comes', async () => {
    await page.evaluate(() =>
      addEventListener(
        'contextmenu',
        (event) => {
          event.preventDefault();
          event.stopImmediatePropagation();
        },
        true,
      ),
    );
    const row = await page.$('pierce/[role=treeitem][aria-level="2"]');
    const name = await row.evaluate((it) => it.ariaLabel);
    await touch('touchStart', await row.clickablePoint());
    const menu = await page.waitForSelector('pierce/[role=menu]', { visible: true });
    await touch('touchEnd');
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.deepEqual(await menu.evaluate((it) => [it.ariaLabel, it.isConnected]), [name, true]);
  });
});
