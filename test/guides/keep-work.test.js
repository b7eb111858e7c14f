// Real servers and real navigation, which the element tests cannot have.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import sirv from 'sirv';
import { launchBrowser } from '../../scripts/browser.js';
import { guideFiles } from '../../scripts/docs.js';
import { listen } from '../../scripts/serve.js';
import {
  actorCount,
  GAME,
  GAME_ACTORS,
  guideFolder,
  place,
  shownEditor,
} from '../support/pages.js';

const serveFile = sirv(guideFolder('cms'), { dev: true });
const FORM = `<!doctype html>${guideFiles('cms')['index.html']}`;
const HTML = { 'content-type': 'text/html' };
const SIGN_IN = '<!doctype html><a href="/">Sign in</a>';

/** How a server may answer a post. */
const answers = {
  stores: (response, store) => (store(), response.writeHead(303, { location: './' }).end()),
  'fails with a 500': (response) => response.writeHead(500, HTML).end('Sorry'),
  'drops the connection': (response) => response.destroy(),
  'redirects to its sign-in page': (response) => response.writeHead(302, { location: '/in' }).end(),
};

/** A CMS that reformats what it stores. Its files are `no-store`, so Back loads them anew. */
function cms(answer, { level = GAME, pages = {} } = {}) {
  let stored = JSON.stringify(level, null, 2);
  return async (request, response) => {
    response.setHeader('access-control-allow-origin', '*');
    const page = { '/in': SIGN_IN, ...pages }[request.url];
    if (page) return response.writeHead(200, HTML).end(page);
    if (request.url !== '/level.json') return serveFile(request, response);
    if (request.method === 'GET') return response.end(stored);
    const { headers } = request;
    const body = new Response(Buffer.concat(await request.toArray()), { headers });
    const text =
      request.method === 'PUT' ? await body.text() : (await body.formData()).get('level');
    answers[answer](response, () => (stored = JSON.stringify(JSON.parse(text))));
  };
}

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

async function visit(handler, path, use) {
  const server = await listen(handler);
  const context = await browser.createBrowserContext();
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    page.on('dialog', (dialog) => dialog.accept());
    await page.goto(server.url + path);
    await use(page, server.url);
  } finally {
    await context.close();
    server.close();
  }
}

const button = (frame, name) => frame.locator(`::-p-aria(${name}[role="button"])`).click();
const isDirty = (host) => host.evaluate(({ dirty }) => dirty);

/** `waitForSelector` does not hear of changes inside shadow roots. */
async function waitForText(frame, text) {
  for (const end = Date.now() + 60_000; Date.now() < end; await sleep(100)) {
    const found = await frame.$(`::-p-text(${text})`);
    if (found) return found;
  }
  assert.fail(`The page never said “${text}”.`);
}

const offers = async (host) => (await host.$$('pierce/[part=banner]')).length;

async function submitCrate(page) {
  await place(await shownEditor(page), 'Crate');
  await Promise.all([page.waitForNavigation(), page.click('form > button')]);
}

async function restoresCrate(page) {
  const host = await shownEditor(page);
  await waitForText(page, 'Added: Crate');
  await button(page, 'Restore');
  await page.waitForFunction(({ dirty }) => dirty, {}, host);
  assert.equal(await actorCount(host), GAME_ACTORS + 1);
}

describe('a form’s edit', () => {
  for (const answer of Object.keys(answers).slice(1)) {
    it(`is offered after Back when the server ${answer}`, () =>
      visit(cms(answer), '/', async (page) => {
        await submitCrate(page);
        await page.goBack();
        await restoresCrate(page);
      }));
  }

  it('is offered after signing in, and after each reload until it is dealt with', () =>
    visit(cms('redirects to its sign-in page'), '/', async (page) => {
      await submitCrate(page);
      await Promise.all([page.waitForNavigation(), page.click('a')]);
      await waitForText(page, 'Added: Crate');
      await page.reload();
      await restoresCrate(page);
      await page.reload();
      assert.equal(await offers(await shownEditor(page)), 1);
      await button(page, 'Discard');
      await page.reload();
      assert.equal(await offers(await shownEditor(page)), 0);
    }));

  it('is offered after Back though it is too large for session storage', () => {
    const level = { ...GAME, notes: 'x'.repeat(12_000_000) };
    return visit(cms('fails with a 500', { level }), '/', async (page) => {
      await submitCrate(page);
      await page.goBack();
      await restoresCrate(page);
    });
  });

  it('is unsaved again when Back revives the page that submitted it', () =>
    visit(cms('redirects to its sign-in page', { pages: { '/': FORM } }), '/', async (page) => {
      await page.evaluate(() => (window.isSamePage = true));
      await submitCrate(page);
      await page.goBack();
      assert.equal(await page.evaluate(() => window.isSamePage), true);
      await page.waitForFunction(() => document.querySelector('scene-editor').dirty);
    }));

  it('is not left for another tab, nor anywhere that outlasts this one', () =>
    visit(cms('fails with a 500'), '/', async (page, url) => {
      await submitCrate(page);
      const other = await page.browserContext().newPage();
      await other.goto(url);
      assert.equal(await offers(await shownEditor(other)), 0);
      const kept = async () => [localStorage.length, (await indexedDB.databases()).length];
      assert.deepEqual(await other.evaluate(kept), [0, 0]);
    }));

  it('is forgotten once the server has it', () =>
    visit(cms('stores'), '/', async (page) => {
      await submitCrate(page);
      assert.equal(await offers(await shownEditor(page)), 0);
      assert.equal(await page.evaluate(() => sessionStorage.length), 0);
    }));
});

describe('Save', () => {
  const outcomes = {
    stores: 'Saved',
    'fails with a 500': 'answered 500',
    'drops the connection': 'was not saved',
    'redirects to its sign-in page': 'sign in',
  };
  for (const [answer, words] of Object.entries(outcomes)) {
    it(`says “${words}” when the server ${answer}`, () =>
      visit(cms(answer), '/save.html', async (page) => {
        const host = await shownEditor(page);
        await place(host, 'Crate');
        await button(page, 'Save');
        await waitForText(page, words);
        assert.equal(await isDirty(host), answer !== 'stores');
      }));
  }

  async function saveInSandbox(flags, use) {
    const pages = {
      '/outer': `<iframe sandbox="${flags}" src="/limited.html" width="1200" height="690"></iframe>`,
    };
    await visit(cms('stores', { pages }), '/outer', async (page) => {
      const frame = await (await page.waitForSelector('iframe')).contentFrame();
      const host = await shownEditor(frame);
      await place(host, 'Crate');
      await (await host.$('pierce/[part~=save]')).click();
      await use(frame, host);
    });
  }

  it('says that a sandbox blocks its download, and gives the text to copy', () =>
    saveInSandbox('allow-scripts allow-same-origin', async (frame, host) => {
      await waitForText(frame, 'does not allow downloads');
      const text = await host.$eval('pierce/dialog textarea', ({ value }) => value);
      assert.equal(text, await host.evaluate(({ value }) => value));
      assert.equal(await isDirty(host), true);
    }));

  it('takes only the user’s word for a download in a sandbox that it cannot see', () =>
    saveInSandbox('allow-scripts', async (frame, host) => {
      const arrived = await waitForText(frame, 'It arrived');
      assert.equal(await isDirty(host), true);
      await arrived.click();
      await frame.waitForFunction(({ dirty }) => !dirty, {}, host);
    }));
});
