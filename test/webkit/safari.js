// Helpers that work the built editor in WebKit with real input.
import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach } from 'node:test';
import sirv from 'sirv';
import { listen } from '../../scripts/serve.js';
import { launchWebKit } from '../../scripts/webkit.js';
import { gameFolder, withBundle } from '../support/pages.js';

const PAGE = `
  <script>
    const faults = [];
    addEventListener('error', (event) => faults.push(event.message));
    addEventListener('unhandledrejection', (event) => faults.push(String(event.reason)));
    console.error = (error) => faults.push(String(error));

    /** Searches through shadow roots. */
    const findAll = (selector, root = document) =>
      [...root.querySelectorAll('*')].flatMap((element) => [
        ...(element.matches(selector) ? [element] : []),
        ...(element.shadowRoot ? findAll(selector, element.shadowRoot) : []),
      ]);
    Object.assign(window, { faults, findAll });
  </script>
  <script type="module" src="scene-elements.min.js"></script>
  <scene-editor src="data.json" assets="assets/" ephemeral></scene-editor>
  <textarea></textarea>`;

let webkit;
let server;

export const driver = () => webkit.driver;

/** Runs a function in the page, with the `<scene-editor>` and the other values as its arguments. */
export const inPage = (run, ...values) =>
  driver().executeScript(
    `return (${run})(document.querySelector('scene-editor'), ...arguments)`,
    ...values,
  );

export const until = (condition, ...values) =>
  driver().wait(() => inPage(condition, ...values), 30_000, `${condition} ${values}`, 50);

/** The shown element with that label or text. */
export const find = (selector, name) =>
  until(
    (_, selector, name) =>
      window
        .findAll(selector)
        .filter((it) => it.getClientRects().length)
        .find((it) => !name || (it.ariaLabel ?? it.textContent.trim()) === name),
    selector,
    name,
  );

export const boxOf = (element) => inPage((_, it) => it.getBoundingClientRect().toJSON(), element);

export async function centreOf(element) {
  const { x, y, width, height } = await boxOf(element);
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}

const pointAt = (point) =>
  driver()
    .actions()
    .move({ ...point, duration: 0 });

export const clickAt = (point) => pointAt(point).click().perform();

export const click = async (selector, name) => clickAt(await centreOf(await find(selector, name)));

export const drag = ({ x, y }, by) =>
  pointAt({ x, y })
    .press()
    .move({ x: x + by.x / 2, y: y + by.y / 2 })
    .move({ x: x + by.x, y: y + by.y })
    .release()
    .perform();

export const type = (...keys) =>
  driver()
    .actions()
    .sendKeys(...keys)
    .perform();

export const pressWith = (held, key) =>
  driver().actions().keyDown(held).sendKeys(key).keyUp(held).perform();

/** Where a point of the world is on the page, once the camera has been centred on it. */
export async function lookAt([x, y]) {
  const viewport = await find('scene-viewport');
  const camera = { x, y, zoom: 2 };
  await inPage((_, it, camera) => Object.assign(it, { camera }).drawComplete, viewport, camera);
  return centreOf(viewport);
}

/** Gives each test a fresh page with the demo game drawn, which must throw and log nothing. */
export function useWebKit() {
  before(async () => {
    server = await listen(sirv(gameFolder(withBundle({ 'index.html': PAGE }))));
    webkit = await launchWebKit();
  });
  beforeEach(async () => {
    await driver().get(server.url);
    await until((element) => element.loadComplete?.then(() => true));
    await inPage((_, viewport) => viewport.drawComplete, await find('scene-viewport'));
  });
  afterEach(async () => assert.deepEqual(await inPage(() => window.faults), []));
  after(async () => {
    server.close();
    await webkit?.close();
  });
}
