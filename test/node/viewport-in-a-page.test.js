// The viewport in a long page, under real fingers and a real wheel.
import assert from 'node:assert/strict';
import { after, before, beforeEach, describe, it } from 'node:test';
import { launchBrowser } from '../../scripts/browser.js';
import { serveSource } from '../../scripts/serve.js';

const square = (id, offsetX, size) => ({
  id,
  name: id,
  children: [],
  components: [
    { name: 'Transform', config: { offsetX, offsetY: 0, rotation: 0, scaleX: 1, scaleY: 1 } },
    { name: 'Shape', config: { type: 'rectangle', sizeX: size, sizeY: size, fill: '#f00' } },
  ],
});
const PROJECT = JSON.stringify({
  scenes: [{ id: 's', name: 'S', actors: [square('crate', 0, 100), square('coin', 200, 4)] }],
  templates: [],
  systems: [],
  globalOptions: [],
});
const PAGE = `<!doctype html>
  <script type="module">
    import { Editor, parseProject } from '/src/index.ts';
    const viewport = document.querySelector('scene-viewport');
    window.start = async () => {
      document.activeElement.blur();
      scrollTo(0, 0);
      viewport.editor = window.editor = new Editor(parseProject(${JSON.stringify(PROJECT)}));
      viewport.camera = { x: 0, y: 0, zoom: 1 };
      await viewport.drawComplete;
    };
    // iOS sends none.
    addEventListener('contextmenu', (event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
    }, true);
  </script>
  <body style="margin: 0; height: 5000px">
    <scene-viewport style="width: 600px; height: 400px"></scene-viewport>`;
const CRATE = { x: 300, y: 200 };

let browser, server, page, session;

before(async () => {
  server = await serveSource({ pages: { '/long.html': PAGE } });
  browser = await launchBrowser();
  page = await browser.newPage();
  await page.setViewport({ width: 800, height: 600, hasTouch: true });
  session = await page.createCDPSession();
  await page.goto(`${server.url}/long.html`, { timeout: 120_000 });
});

after(async () => {
  await browser.close();
  await server.close();
});

beforeEach(() => page.evaluate('start()'));

/** Waits until the page has stopped scrolling. */
const rest = () =>
  page.evaluate(async () => {
    for (let still = 0, top; still < 8; top = scrollY) {
      await new Promise(requestAnimationFrame);
      still = top === scrollY ? still + 1 : 0;
    }
  });

const touch = (type, ...touchPoints) =>
  session.send('Input.dispatchTouchEvent', { type, touchPoints });

/** Each finger is where it starts and how far it goes. */
async function swipe(...fingers) {
  const at = (share) =>
    fingers.map(([{ x, y }, byX, byY], id) => ({ id, x: x + byX * share, y: y + byY * share }));
  await touch('touchStart', ...at(0));
  for (let step = 1; step <= 10; step++) await touch('touchMove', ...at(step / 10));
  await touch('touchEnd');
  await rest();
}

async function tap(point) {
  await touch('touchStart', point);
  await touch('touchEnd');
  await rest();
}

const state = async (expected) => {
  const all = await page.evaluate(`({
    isScrolled: scrollY > 0,
    isEdited: editor.dirty,
    selected: editor.selection.targets.map((it) => it.actor).join(),
    ...document.querySelector('scene-viewport').camera,
  })`);
  assert.deepEqual(all, { ...all, ...expected });
};

describe('a finger on an embedded viewport', () => {
  it('scrolls the page, again and again, while the editor has no focus', async () => {
    for (let i = 0; i < 2; i++) {
      await page.evaluate('scrollTo(0, 0)');
      await swipe([CRATE, 0, -100]);
      await state({ isScrolled: true, isEdited: false, selected: '', y: 0 });
    }
  });

  it('edits after a tap, until a touch outside', async () => {
    await tap(CRATE);
    await swipe([CRATE, 0, -100]);
    await state({ isScrolled: false, isEdited: true, selected: 'crate' });
    await swipe([{ x: 700, y: 300 }, 40, 0]);
    await swipe([CRATE, 0, -100]);
    await state({ isScrolled: true });
  });

  it('scrolls a read-only one even after a tap, where two fingers pan', async () => {
    await page.evaluate('editor.readonly = true');
    await tap(CRATE);
    await swipe([CRATE, 0, -100], [{ x: 400, y: 200 }, 0, -100]);
    await state({ isScrolled: false, selected: 'crate' });
    const y = await page.$eval('scene-viewport', ({ camera }) => camera.y);
    assert.ok(Math.abs(y - 100) < 1, `It panned by ${y}`);
    await swipe([CRATE, 0, -100]);
    await state({ isScrolled: true });
  });

  it('reaches a small actor and a handle from further than the mouse does', async () => {
    await page.mouse.click(512, 200);
    await state({ selected: '' });
    await tap({ x: 512, y: 200 });
    await state({ selected: 'coin' });
    await page.evaluate(`editor.view.set({ resizing: 'scale' })`);
    await tap(CRATE);
    await swipe([{ x: 366, y: 200 }, 100, 0]);
    assert.equal(await page.evaluate(`editor.worldMatrix({ scene: 's', actor: 'crate' })[0]`), 2);
  });

  it('opens the menu by resting, for what is under it', async () => {
    await touch('touchStart', CRATE);
    const menu = await page.waitForFunction(() =>
      document.querySelector('scene-viewport').shadowRoot.querySelector('[role=menu]'),
    );
    await touch('touchEnd');
    await rest();
    assert.ok(await menu.evaluate((it) => it.isConnected));
    await state({ selected: 'crate', isEdited: false });
    await page.keyboard.press('Escape');
  });
});

describe('the wheel over an embedded viewport', () => {
  async function wheel() {
    await page.mouse.move(CRATE.x, CRATE.y);
    await page.mouse.wheel({ deltaY: 400 });
    await rest();
  }

  it('zooms after a click, is given back by Escape, and is taken again by a click', async () => {
    await page.mouse.click(CRATE.x, CRATE.y);
    await wheel();
    await state({ isScrolled: false, zoom: 0.5 });
    await page.keyboard.press('Escape');
    await wheel();
    await state({ isScrolled: true, zoom: 0.5 });
    await page.evaluate('scrollTo(0, 0)');
    await page.mouse.click(CRATE.x, CRATE.y);
    await wheel();
    await state({ isScrolled: false, zoom: 0.25 });
  });

  it('goes on zooming after Escape in a page with nothing to scroll', async () => {
    await page.evaluate(`document.body.style.height = 'auto'`);
    await page.mouse.click(CRATE.x, CRATE.y);
    await page.keyboard.press('Escape');
    await wheel();
    await state({ zoom: 0.5 });
  });
});
