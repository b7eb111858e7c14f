import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import sirv from 'sirv';
import { cmsHandler } from '../../demo/cms/server.js';
import { actorCount, clickAt, GAME, GAME_ACTORS, place } from '../support/pages.js';
import { positionOf, shownEditor, shownViewer, useBrowser } from '../support/pages.js';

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

  it('plays the edited file on the dacha engine', () =>
    open(files, '/site/dacha/', async (page) => {
      const host = await shownEditor(page);
      await host.evaluate(({ editor }) => {
        const scene = editor.scope;
        const { id } = [...editor.project.tree(scene).values()].find((it) => it.name === 'Title');
        editor.setField({ scene, actor: id }, 'BitmapText', 'text', 'EDITED');
      });
      await page.click('aria/Play');
      // dacha shows its pixi application to developer tools.
      await page.waitForFunction(() =>
        window.__PIXI_DEVTOOLS__?.app.stage.children[0].children.some(function has(node) {
          return node.text === 'EDITED' || node.children.some(has);
        }),
      );
      await page.click('aria/Stop');
      await page.waitForSelector('pierce/.game canvas', { hidden: true });
    }));

  it('keeps each label of the first screen’s lists on one line', () =>
    open(files, '/site/', async (page) => {
      await shownEditor(page);
      const labels = await page.$$eval('pierce/.items .label', (all) =>
        all.map((it) => [it.textContent, `${it.offsetHeight} ${it.scrollWidth > it.clientWidth}`]),
      );
      assert.ok(labels.some(([text]) => text === 'Layer 10'));
      assert.deepEqual([...new Set(labels.map(([, fit]) => fit))], ['24 false']);
    }));

  for (const path of ['', 'tiles/', 'dacha/', 'any-page/', 'floor-planner/', 'frameworks/']) {
    it(`fits /${path} on a phone, with room for the scene`, () =>
      open(files, '/site/nav.js', async (page) => {
        await page.setViewport({ width: 390, height: 760 });
        await page.goto(new URL(`/site/${path}`, page.url()).href);
        await shownEditor(page);
        const overflows = await page.$$eval('html, main', (all) =>
          all.map(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth),
        );
        assert.deepEqual(overflows, [0, 0]);
        for (const viewport of await page.$$('pierce/scene-viewport')) {
          const { width, height } = await viewport.boundingBox();
          assert.ok(width >= 340 && height >= 200, `${width} × ${height}`);
        }
      }));
  }

  it('publishes from the CMS page', () =>
    open(cmsHandler('site', '/cms/level.json'), '/cms/', async (page) => {
      await place(await shownEditor(page), 'Crate');
      await Promise.all([page.waitForNavigation(), page.click('aria/Publish')]);
      assert.equal(await actorCount(await shownEditor(page)), GAME_ACTORS + 1);
    }));

  it('shows twenty viewers on the docs page, on a phone too, with none of the editor', () =>
    open(files, '/site/docs-site/', async (page, requests) => {
      await page.setViewport({ width: 390, height: 760 });
      assert.equal((await page.$$('scene-viewer')).length, 20);
      await shownViewer(page);
      assert.ok(await page.$$eval('[data-actor]', (all) => all.every((it) => it.offsetWidth)));
      await shownViewer(page, '[template=Plasma]');
      assert.equal(await page.$eval('html', (it) => it.scrollWidth - it.clientWidth), 0);
      assert.equal(requests.filter((url) => /data\.json|scene-elements\.min/.test(url)).length, 1);
    }));

  for (const key of ['PageDown', 'Space']) {
    it(`scrolls the freshly loaded docs page with ${key}`, () =>
      open(files, '/site/docs-site/', async (page) => {
        await shownViewer(page);
        await page.keyboard.press(key);
        await page.waitForFunction(
          () => document.querySelector('h1').getBoundingClientRect().y < 0,
          { timeout: 20_000 },
        );
      }));
  }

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
