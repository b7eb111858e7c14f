import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import sirv from 'sirv';
import { cmsHandler } from '../../demo/cms/server.js';
import { actorCount, clickAt, GAME, GAME_ACTORS, lookAt, place } from '../support/pages.js';
import { positionOf, shownEditor, useBrowser } from '../support/pages.js';

const open = useBrowser();

/** A static host that has the site in a subfolder. */
const files = sirv('.', { dev: true });

const idOf = (name) => GAME.templates.find((template) => template.name === name).id;

describe('the demo site', () => {
  it('plays: the ship flies and fires, a turret aims its own barrel, and Stop restores all', () =>
    open(files, '/site/', async (page) => {
      const host = await shownEditor(page);
      const before = await host.evaluate(({ value }) => value);
      const player = await host.evaluateHandle(async ({ editor }) =>
        editor.service((await import('./scene-elements.min.js')).Player),
      );
      const until = (condition, value) => page.waitForFunction(condition, {}, player, value);
      const spawned = (name) =>
        until(({ world }, id) => world.children.some((it) => it.templateId === id), idOf(name));

      await page.click('aria/Play');
      await clickAt(host, 0, 0);
      await page.keyboard.down('Space');
      await spawned('Bullet');
      await page.keyboard.up('Space');
      await page.keyboard.down('ArrowUp');
      const [, startY] = positionOf('Ship');
      await until(({ world }, y) => world.query('PlayerShip')[0].worldPosition.y < y - 30, startY);
      await spawned('Plasma');
      await page.keyboard.up('ArrowUp');
      const state = await player.evaluate(({ world, error }) => ({
        error: error?.message ?? null,
        barrels: world
          .query('Cannon')
          .filter((it) => it.getComponent('Cannon').barrel?.parent === it).length,
      }));
      assert.deepEqual(state, { error: null, barrels: 4 });

      await page.click('aria/Stop');
      assert.equal(await host.evaluate(({ value }) => value), before);
    }));

  it('restarts the dacha engine on the edited file', () =>
    open(files, '/site/dacha/', async (page) => {
      const host = await shownEditor(page);
      // dacha shows its pixi application to developer tools.
      const texts = () =>
        document.querySelector('iframe').contentWindow.__PIXI_DEVTOOLS__?.app.stage.children[0]
          .children ?? [];
      const shows = (text) =>
        page.waitForFunction(`(${texts})().some(function has(node) {
          return node.text === '${text}' || node.children.some(has);
        })`);
      await shows('OUTPOST 7');
      await host.evaluate(({ editor }) => {
        const scene = editor.scope;
        const { id } = [...editor.project.tree(scene).values()].find((it) => it.name === 'Title');
        editor.setField({ scene, actor: id }, 'BitmapText', 'text', 'EDITED');
      });
      await shows('EDITED');
    }));

  it('prices what is placed and drawn in the floor planner', () =>
    open(files, '/site/floor-planner/', async (page) => {
      const host = await shownEditor(page);
      const total = () =>
        page.$eval('pierce/tfoot', ({ textContent }) => Number(textContent.replace(/\D/g, '')));
      const before = await total();
      await place(host, 'Workstation');
      assert.equal(await total(), before + 320 + 140);

      await page.click('aria/Draw room');
      const [x, y] = await lookAt(host, 1000, 0, 1);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + 200, y + 100, { steps: 4 });
      await page.mouse.up();
      assert.equal(await total(), before + 320 + 140 + 2 * 68);
    }));

  it('publishes from the CMS page', () =>
    open(cmsHandler('site', '/cms/level.json'), '/cms/', async (page) => {
      await place(await shownEditor(page), 'Crate');
      await Promise.all([page.waitForNavigation(), page.click('aria/Publish')]);
      assert.equal(await actorCount(await shownEditor(page)), GAME_ACTORS + 1);
    }));

  it('shows twenty embeds on the docs page', () =>
    open(files, '/site/docs-site/', async (page) => {
      assert.equal((await page.$$('scene-editor')).length, 20);
      const host = await shownEditor(page, '[data-template=Plasma]');
      assert.equal(
        await host.evaluate(({ editor }) => editor.view.state.templateId),
        idOf('Plasma'),
      );
    }));

  it('shows both layouts on the page about any page', () =>
    open(files, '/site/any-page/', async (page) => {
      await place(await shownEditor(page), 'Crate');
      await place(await shownEditor(page, '#level'), 'Crate');
    }));

  it('generates the large scene', () =>
    open(files, '/site/large/', async (page) => {
      assert.ok((await actorCount(await shownEditor(page))) >= 100_000);
    }));
});
