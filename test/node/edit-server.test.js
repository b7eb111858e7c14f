import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, before, describe, it } from 'node:test';
import { cli } from '../support/cli.js';
import { makeGame, startEdit, until, writeFiles } from '../support/edit.js';

const PROJECT = '.editor/data.json';

describe('the server of the edit command', () => {
  const folder = makeGame({
    'package.json': '{ "type": "module" }',
    'dacha-workbench.config.js': `const { join } = require('path');
      module.exports = { projectConfig: join(__dirname, 'game.json'), assets: 'art' };`,
    'game.json': '{ "scenes": [] }',
    'private.txt': 'secret',
    'art/a #1 100%.png': 'picture',
    'art/.env': 'secret',
    'shared/b.png': 'linked',
    '../outside/secret.txt': 'secret',
    '../outside/code.ts': 'export default "secret";',
  });
  const outside = join(dirname(folder), 'outside');
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  let server;

  /** Unlike `fetch`, it sends a path and headers exactly as they are given. */
  function send(method, path, { body, headers, prefix } = {}) {
    const { hostname, port, origin, pathname } = new URL(server.url);
    const all = Object.entries({ origin, ...headers }).filter(([, value]) => value !== undefined);
    const options = { hostname, port, method, headers: Object.fromEntries(all) };
    return new Promise((resolve, reject) => {
      request({ ...options, path: (prefix ?? pathname) + path }, async (response) => {
        const { statusCode: status, headers } = response;
        resolve({ status, headers, text: await text(response) });
      })
        .on('error', reject)
        .end(body);
    });
  }
  const status = async (...args) => (await send(...args)).status;
  const post = (route, value) => send('POST', `.editor/${route}`, { body: JSON.stringify(value) });

  before(async () => {
    symlinkSync(outside, join(folder, 'art/out'));
    symlinkSync(join(outside, 'secret.txt'), join(folder, 'art/out.txt'));
    symlinkSync(join(outside, 'new.txt'), join(folder, 'art/dangling.txt'));
    symlinkSync(join(folder, 'shared'), join(folder, 'art/shared'));
    symlinkSync(join(folder, 'art'), join(folder, 'art/loop'));
    server = await startEdit(folder);
  });
  after(async () => assert.equal(await server.stop(), 0));

  it('serves its page on loopback, and keeps it out of frames', async () => {
    assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/[\da-f]{36}\/$/);
    const { status, headers } = await send('GET', '', { headers: { origin: undefined } });
    assert.equal(status, 200);
    assert.equal(headers['content-security-policy'], "frame-ancestors 'none'");
  });

  it('refuses a request without the token, or with another Host or Origin', async () => {
    const { port } = new URL(server.url);
    const wrongs = [
      { prefix: '/' },
      { prefix: `/${'0'.repeat(36)}/` },
      { headers: { host: `game.example:${port}`, origin: undefined } },
      { headers: { origin: 'http://game.example' } },
      { headers: { origin: 'null' } },
      { headers: { origin: undefined, 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'script' } },
    ];
    for (const wrong of wrongs) {
      for (const path of ['', PROJECT, '.editor/game.js', 'shared/b.png']) {
        assert.equal(await status('GET', path, wrong), 403, JSON.stringify([path, wrong]));
      }
      assert.equal(await status('PUT', 'new.png', wrong), 403);
    }
    assert.equal(await status('PUT', 'new.png', { headers: { origin: undefined } }), 403);
    assert.ok(!existsSync(join(folder, 'art/new.png')));
  });

  it('lists and serves assets, through the links that stay in the game', async () => {
    const list = JSON.parse((await send('GET', '.editor/assets')).text);
    assert.deepEqual(list, ['a #1 100%.png', 'shared/b.png']);
    const { text, headers } = await send('GET', encodeURIComponent(list[0]));
    assert.equal(text, 'picture');
    assert.equal(headers['content-type'], 'image/png');
    assert.equal(headers['content-security-policy'], 'sandbox');
    assert.equal((await send('GET', list[1])).text, 'linked');
  });

  it('reads, writes, moves and removes nothing outside', async () => {
    const paths = ['../private.txt', '../../outside/secret.txt', '..\\private.txt', '.env'];
    paths.push(join(outside, 'secret.txt'), 'out.txt', 'out/secret.txt', 'out/deep/new.txt');
    for (const path of [...paths, 'dangling.txt', 'a\0.png']) {
      for (const method of ['GET', 'PUT', 'DELETE']) {
        assert.equal(await status(method, encodeURIComponent(path)), 403, `${method} ${path}`);
      }
      assert.equal((await post('rename', { from: path, to: 'mine.txt' })).status, 403);
      assert.equal((await post('rename', { from: 'shared/b.png', to: path })).status, 403);
    }
    assert.equal(await status('GET', '../private.txt'), 403);
    assert.deepEqual(readdirSync(outside), ['code.ts', 'secret.txt']);
    assert.equal(read('../outside/secret.txt') + read('private.txt'), 'secretsecret');
  });

  it('writes, renames and removes an asset, and never renames over another', async () => {
    assert.equal(await status('PUT', 'new/one.png', { body: 'one' }), 204);
    assert.equal((await post('rename', { from: 'new/one.png', to: 'shared/b.png' })).status, 409);
    await post('rename', { from: 'new/one.png', to: 'moved/two.png' });
    assert.equal(read('art/moved/two.png'), 'one');
    await send('DELETE', 'moved/two.png');
    assert.equal(await status('GET', 'moved/two.png'), 404);
  });

  it('lets only one of two writers replace the version that both have seen', async () => {
    const headers = { 'if-match': (await send('GET', PROJECT)).headers.etag };
    const bodies = ['{ "scenes": [], "a": 1 }', '{ "scenes": [], "b": 1 }'];
    const results = await Promise.all(
      bodies.map((body) => status('PUT', PROJECT, { body, headers })),
    );
    assert.deepEqual(results.toSorted(), [204, 412]);
    assert.equal((await post('start', {})).status, 412);
    assert.equal(read('game.json'), bodies[results.indexOf(204)]);
    assert.ok(!readdirSync(folder).some((name) => name.endsWith('.tmp')));
  });

  it('compiles no file from outside, and names the line that asks for one', async () => {
    writeFiles(folder, { 'src/a.system.ts': "\nexport { default } from './link';" });
    symlinkSync(join(outside, 'code.ts'), join(folder, 'src/link.ts'));
    await until(() => /src\/a\.system\.ts:2: .*outside the game/.test(server.errors()));
    assert.doesNotMatch((await send('GET', '.editor/game.js')).text, /secret/);
  });

  it('writes a new class beside the others, under a safe name, and over none', async () => {
    const create = (name) => post('class', { kind: 'system', name });
    assert.equal((await create('EnemyAI')).text, '"src/enemy-ai.system.ts"');
    assert.equal((await create('EnemyAI')).status, 409);
    assert.equal((await create("A'/../../B")).status, 400);
  });

  it('says why it cannot start', () => {
    const failure = (config, ...args) => {
      const game = makeGame({ 'dacha-workbench.config.js': config });
      symlinkSync(outside, join(game, 'out'));
      const { status, stderr } = cli(game, ...args, '--no-open');
      assert.equal(status, 2);
      return stderr;
    };
    assert.match(failure('\nmodule.exports = nope;'), /config\.js:2: nope is not defined/);
    assert.match(failure('exports.systems = "*.ts"'), /"systems" must be a list of regular/);
    assert.match(failure('exports.assets = "out"'), /"assets" is out, which leads outside/);
    assert.match(failure('exports.projectConfig = "../a.json"'), /leads outside/);
    assert.match(failure('', 'chekc'), /no command or folder "chekc"/);
    assert.match(failure('', '--port', new URL(server.url).port), /is in use/);
  });
});
