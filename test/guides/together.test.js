import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import sirv from 'sirv';
import { encodeStateVector } from 'yjs';
import { launchBrowser } from '../../scripts/browser.js';
import { installedProgram } from '../../scripts/find-program.js';
import { listen } from '../../scripts/serve.js';
import { isSqliteBuilt } from '../../scripts/sqlite.js';
import { togetherServer } from '../../scripts/together.js';
import { actorCount, GAME_ACTORS, lookAt, place } from '../support/pages.js';
import { positionOf, shownEditor } from '../support/pages.js';
import { freePort, installedFolder, startSite } from '../support/together.js';

const noSqlite = !isSqliteBuilt() && 'The sqlite3 addon is not built; npm start builds it.';
const noRedis = !installedProgram('redis') && 'Redis is not installed.';

/** Repeats an assertion until it holds. */
async function eventually(check) {
  const deadline = Date.now() + 90_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

/** One person's tab. It has a profile of its own, unless it is given a context. */
async function visit(t, browser, url, context) {
  const profile = context ?? (await browser.createBrowserContext());
  const page = await profile.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  // A reload with edits that the server lacks may ask first.
  page.on('dialog', (dialog) => dialog.accept());
  const close = async () => page.isClosed() || (context ? page : profile).close();
  t.after(() => close().then(() => assert.deepEqual(errors, [])));
  await page.goto(url);

  const labels = () =>
    page.$$eval('pierce/[part=items] [aria-label]', (all) => all.map((it) => it.ariaLabel).join());
  return {
    page,
    close,
    text: () => page.$eval('scene-editor', ({ value }) => value),
    isDirty: () => page.$eval('scene-editor', ({ editor }) => editor.dirty),
    shows: (label) => eventually(async () => assert.match(await labels(), label)),
    has: (added) =>
      eventually(async () =>
        assert.equal(await actorCount(await page.$('scene-editor')), GAME_ACTORS + added),
      ),
    async place(name) {
      await page.bringToFront();
      await place(await shownEditor(page), name);
    },
  };
}

const shipX = ({ editor }) => {
  const roots = editor.project.tree(editor.scope).children(null);
  const actor = roots.find(({ name }) => name === 'Ship').id;
  const drawn = document.querySelector('scene-editor').viewport.geometry.bounds(actor);
  const stored = editor.worldMatrix({ scene: editor.scope, actor })[4];
  return { drawn: Math.round((drawn.minX + drawn.maxX) / 2), stored };
};

let browsers;
before(
  async () => (browsers = noSqlite ? [] : await Promise.all([launchBrowser(), launchBrowser()])),
);
after(() => Promise.all(browsers.map((browser) => browser.close())));

describe(
  'the Together guide, on two servers joined by Redis',
  { skip: noSqlite || noRedis },
  () => {
    let site, ports, servers;
    before(async () => {
      site = await startSite();
      ports = [await freePort(), await freePort()];
      servers = await Promise.all(ports.map(site.startServer));
    });
    after(() => Promise.all([site.close(), ...servers.map((server) => server.kill())]));

    /** Each side has a browser and a server of its own. */
    const enter = (t, side, name, level) =>
      visit(t, browsers[side], site.pageUrl({ name, level, port: ports[side] }));
    const restart = async (side) => (servers[side] = await site.startServer(ports[side]));

    async function meet(t, level, names = ['Ada', 'Bo']) {
      site.addLevel(level);
      const tabs = await Promise.all(names.map((name, side) => enter(t, side, name, level)));
      await tabs[0].shows(new RegExp(`Follow ${names[1]}`));
      await tabs[1].shows(new RegExp(`Follow ${names[0]}`));
      for (const tab of tabs) await tab.has(0);
      return tabs;
    }

    it('seeds one copy when two servers find a room empty at once', async () => {
      const { createRooms } = await import(join(site.folder, 'rooms.js'));
      const waiting = [];
      async function readLevel() {
        await new Promise(
          (resolve) => waiting.push(resolve) === 2 && waiting.forEach((go) => go()),
        );
        return readFile('demo/game/data.json', 'utf8');
      }
      const options = { database: join(site.folder, 'race.sqlite'), readLevel, writeLevel() {} };
      const rooms = [createRooms(options), createRooms(options)];
      // A server configures itself in a promise, sooner than any socket could reach it.
      await sleep(0);
      const opened = await Promise.all(
        rooms.map((it) => it.hocuspocus.openDirectConnection('race')),
      );
      const [first, second] = opened.map(({ document }) => encodeStateVector(document));
      for (const connection of opened) await connection.disconnect();
      await Promise.all(rooms.map((it) => it.destroy()));
      assert.ok(first.length > 1);
      assert.deepEqual(first, second);
    });

    it('shows each the other’s drag and edits, and writes the file', async (t) => {
      const [ada, bo] = await meet(t, 'live');
      const [x, y] = positionOf('Ship');
      const seenByBo = (expected) =>
        eventually(async () =>
          assert.deepEqual(await bo.page.$eval('scene-editor', shipX), expected),
        );
      const host = await shownEditor(ada.page);
      await host.evaluate(({ editor }) => editor.view.set({ guides: false }));
      const [left, top] = await lookAt(host, x, y, 1);
      const { mouse } = ada.page;
      await mouse.move(left, top);
      await mouse.down();
      await mouse.move(left + 80, top, { steps: 4 });
      await seenByBo({ drawn: x + 80, stored: x });
      await mouse.up();
      await seenByBo({ drawn: x + 80, stored: x + 80 });

      await bo.place('Crate');
      await ada.has(1);
      const text = await ada.text();
      assert.equal(await bo.text(), text);
      await eventually(() => assert.equal(site.saved('live'), text));
      await eventually(async () => assert.equal(await ada.isDirty(), false));
    });

    it('loses no edit when a server is killed and started again', async (t) => {
      const [ada, bo] = await meet(t, 'crash');
      // The server has passed this edit on, and dies before it stores it.
      await ada.place('Crate');
      await bo.has(1);
      await servers[0].kill();
      await ada.shows(/Offline/);
      await ada.place('Drone');
      await bo.place('Hull');
      assert.equal(await ada.isDirty(), true);
      await ada.page.reload();
      await ada.has(2);

      await restart(0);
      await ada.has(3);
      await bo.has(3);
      await ada.shows(/Follow Bo/);
      await bo.shows(/Follow Ada/);
      const text = await ada.text();
      await eventually(() => assert.equal(site.saved('crash'), text));

      // Now only the database has the level.
      await Promise.all([ada.close(), bo.close(), ...servers.map((server) => server.kill())]);
      await Promise.all([restart(0), restart(1)]);
      const newcomer = await enter(t, 1, 'Cy', 'crash');
      await newcomer.has(3);
      assert.equal(await newcomer.text(), text);
    });

    it('stores an edit whose server died and whose author never came back', async (t) => {
      const [ada, cy] = await meet(t, 'orphan', ['Ada', 'Cy']);
      await ada.place('Crate');
      await cy.has(1);
      await servers[0].kill();
      const text = await cy.text();
      await Promise.all([ada.close(), cy.close()]);
      await eventually(() => assert.equal(site.saved('orphan'), text));
      await restart(0);
      await (await enter(t, 0, 'Bo', 'orphan')).has(1);
    });

    it('catches up when Redis has been down', async (t) => {
      const [ada, bo] = await meet(t, 'outage');
      await site.killRedis();
      await ada.place('Crate');
      await site.startRedis();
      await bo.has(1);
      const text = await ada.text();
      await eventually(() => assert.equal(site.saved('outage'), text));
    });

    it('lets a viewer watch, drops their edits, and keeps a stranger out', async (t) => {
      const [ada, cy] = await meet(t, 'members', ['Ada', 'Cy']);
      assert.equal(await cy.page.$eval('scene-editor', ({ editor }) => editor.editable), false);
      await cy.page.$eval('scene-editor', (element) => {
        element.readonly = false;
        element.editor.renameScene(element.editor.scope, 'Defaced');
        const [template] = element.editor.project.templates.children(null);
        element.editor.openTemplate(template.id);
      });
      // The news of leaving the scene came after the edit, on the same socket.
      await eventually(async () => assert.equal((await ada.page.$$('pierce/.mark')).length, 0));
      await ada.place('Crate');
      await cy.has(1);
      const text = await ada.text();
      assert.doesNotMatch(text, /Defaced/);
      await eventually(() => assert.equal(site.saved('members'), text));

      const stranger = await enter(t, 0, 'Dee', 'members');
      await stranger.shows(/did not let you in/);
      assert.doesNotMatch(await stranger.text(), /Ship/);
    });
  },
);

describe('the Together demo', { skip: noSqlite }, () => {
  it('joins two tabs, and merges what one did offline and kept through a reload', async (t) => {
    const together = await togetherServer(installedFolder());
    const { url, server, close } = await listen(together.before(sirv('site')));
    server.on('upgrade', together.upgrade);
    const [one, two] = await Promise.all(browsers.map((it) => visit(t, it, `${url}/together/`)));
    t.after(() => together.close().then(close));
    await one.shows(/Follow/);
    await one.page.click('#offline');
    await one.shows(/Offline/);
    await one.place('Crate');
    await two.place('Drone');
    await one.page.reload();
    await one.has(1);
    assert.notEqual(await one.text(), await two.text());

    await one.page.click('#offline');
    await one.has(2);
    await two.has(2);
    assert.equal(await one.text(), await two.text());
  });

  it('says that it needs its server, on a static host', async (t) => {
    const { url, close } = await listen(sirv('site'));
    t.after(close);
    const { page } = await visit(t, browsers[0], `${url}/together/`);
    await page.waitForSelector('h1::-p-text(needs its server)');
  });
});
