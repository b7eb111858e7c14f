import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Key } from 'selenium-webdriver';
import { GAME, GAME_ACTORS, positionOf } from '../support/pages.js';
import { boxOf, click, clickAt, drag, find, inPage, lookAt } from './safari.js';
import { pressWith, type, until, useWebKit } from './safari.js';

const SHIP = {
  scene: GAME.scenes[0].id,
  actor: GAME.scenes[0].actors.find(({ name }) => name === 'Ship').id,
};
const [SHIP_X, SHIP_Y] = positionOf('Ship');

const untilShipAt = (x, y) =>
  until(({ editor }, ship, at) => `${editor.worldMatrix(ship).slice(4)}` === at, SHIP, `${[x, y]}`);
const untilShipNamed = (name) =>
  until(({ editor }, ship, name) => editor.project.get(ship).name === name, SHIP, name);
const untilShips = (count) =>
  until(({ editor }, count) => {
    const roots = editor.project.tree(editor.scope).children(null);
    return roots.filter(({ name }) => name.startsWith('Ship')).length === count;
  }, count);

async function selectShip() {
  const spot = await lookAt([SHIP_X, SHIP_Y]);
  await clickAt(spot);
  await until(({ editor }, ship) => editor.selection.has(ship), SHIP);
  return spot;
}

/** By key, since WebKitGTK's driver never releases the right button. */
async function chooseFromMenu(item) {
  await pressWith(Key.SHIFT, Key.F10);
  await find('[role=menu]');
  await inPage(() => getSelection().removeAllRanges());
  await click('[role=menuitem] .grow', item);
}

async function renameShip(name) {
  await click('input', 'Name');
  await pressWith(Key.CONTROL, 'a');
  await type(name, Key.ENTER);
  await untilShipNamed(name);
}

/** What another program would get from the system's clipboard. */
async function pastedText() {
  await click('body > textarea');
  await pressWith(Key.CONTROL, 'v');
  return until(() => document.querySelector('textarea').value);
}

describe("the editor in Safari's engine", () => {
  useWebKit();

  it('loads and draws the game', async () => {
    assert.equal(await inPage(({ editor }) => editor.project.actorCount), GAME_ACTORS);
    const colours = await inPage(() => {
      const canvas = window.findAll('scene-viewport')[0].shadowRoot.querySelector('canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    });
    assert.ok(colours > 50, `The canvas has ${colours} colours.`);
  });

  it('selects, drags, undoes and redoes', async () => {
    await inPage(({ editor }) => editor.view.set({ guides: false }));
    await drag(await selectShip(), { x: 64, y: 32 });
    await untilShipAt(SHIP_X + 32, SHIP_Y + 16);
    await pressWith(Key.CONTROL, 'z');
    await untilShipAt(SHIP_X, SHIP_Y);
    await click('button', 'Redo');
    await untilShipAt(SHIP_X + 32, SHIP_Y + 16);
  });

  it('edits a field', async () => {
    await selectShip();
    await renameShip('Flagship');
    await click('button', 'Undo');
    await untilShipNamed('Ship');
  });

  it('copies and pastes from the menu', async () => {
    await selectShip();
    await chooseFromMenu('Copy');
    await chooseFromMenu('Paste');
    await untilShips(2);
  });

  it("puts what the menu copies on the system's clipboard", async () => {
    await selectShip();
    await renameShip('Copied by menu');
    await selectShip();
    await chooseFromMenu('Copy');
    assert.match(await pastedText(), /Copied by menu/);
  });

  it('copies and pastes with the keys', async () => {
    await selectShip();
    await pressWith(Key.CONTROL, 'c');
    await pressWith(Key.CONTROL, 'v');
    await untilShips(2);
  });

  it('saves', async () => {
    await inPage((element) =>
      element.addEventListener('save', ({ detail }) => {
        window.savedText = detail.text;
        detail.waitUntil(Promise.resolve());
      }),
    );
    await selectShip();
    await renameShip('Flagship');
    await pressWith(Key.CONTROL, 's');
    assert.match(await until(() => window.savedText), /"Flagship"/);
    await until(({ dirty }) => !dirty);
  });

  it('plays and stops', async () => {
    await inPage(async ({ editor }) => {
      const { Player } = await import(`${location.origin}/scene-elements.min.js`);
      window.player = editor.service(Player);
    });
    await click('button', 'Play');
    await until(() => window.player.world?.time > 0.1);
    await click('button', 'Stop');
    await until(() => !window.player.world);
  });

  it('selects no text when the user drags over the controls', async () => {
    await selectShip();
    const selectable = await inPage(() =>
      window
        .findAll('[role=treeitem], canvas')
        .filter((it) => getComputedStyle(it).webkitUserSelect !== 'none')
        .map((it) => it.outerHTML),
    );
    assert.deepEqual(selectable, []);
  });

  for (const style of ['zoom: 0.8', 'scale: 0.8']) {
    it(`opens a menu under its button with ${style}`, async () => {
      await inPage((element, style) => (element.style = style), style);
      const button = await find('button', 'File');
      await button.sendKeys(Key.ENTER);
      const [above, menu] = [await boxOf(button), await boxOf(await find('[role=menu]'))];
      assert.ok(Math.hypot(menu.left - above.left, menu.top - above.bottom) < 4);
    });
  }
});
