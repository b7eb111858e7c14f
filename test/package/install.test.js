import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import sirv from 'sirv';
import { startEdit } from '../support/edit.js';
import { gameFolder, place, shownEditor, useBrowser } from '../support/pages.js';

const open = useBrowser();
const EDITOR = '<scene-editor src="data.json" assets="assets/"></scene-editor>';

function run(command, cwd) {
  try {
    return execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' });
  } catch ({ stdout, stderr }) {
    assert.fail(`${command}\n${stdout}${stderr}`);
  }
}

async function installAndUse(source) {
  const folder = gameFolder({
    'package.json': '{ "private": true, "type": "module" }',
    'main.js': "import 'scene-elements';",
    'server.js': "import { SceneEditor } from 'scene-elements'; console.log(typeof SceneEditor);",
    'bundled.html': `<script type="module" src="out.js"></script>${EDITOR}`,
    'one-file.html': `<script type="module" src="scene-elements.min.js"></script>${EDITOR}`,
  });
  run(`npm install --no-audit --no-fund --prefer-offline "${source}"`, folder);
  assert.equal(run('node server.js', folder).trim(), 'function');
  assert.equal(run('npx --no scene-elements check data.json', folder), 'data.json: no problems\n');
  assert.ok(existsSync(join(folder, 'node_modules/scene-elements/docs/guides/any-page.md')));

  const command = join(folder, 'node_modules/.bin/scene-elements');
  const server = await startEdit(folder, command);
  try {
    for (const path of ['', '.editor/page.js', '.editor/game.js', '.editor/data.json']) {
      assert.equal((await fetch(server.url + path)).status, 200, path);
    }
  } finally {
    await server.stop();
  }

  const bundle = 'scene-elements.min.js';
  cpSync(join(folder, 'node_modules/scene-elements/dist', bundle), join(folder, bundle));
  await build({
    absWorkingDir: folder,
    entryPoints: ['main.js'],
    outfile: 'out.js',
    bundle: true,
    format: 'esm',
  });
  for (const path of ['/bundled.html', '/one-file.html']) {
    await open(sirv(folder), path, async (page) => place(await shownEditor(page), 'Turret'));
  }
}

describe('the package', () => {
  let tarball;
  before(() => {
    const folder = gameFolder();
    run(`npm pack --ignore-scripts --pack-destination "${folder}"`);
    tarball = join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.tgz')),
    );
  });

  it('passes publint', () => void run(`npx publint run --strict "${tarball}"`));

  it('has types that resolve for Node and for bundlers', () =>
    void run(`npx attw --profile esm-only "${tarball}"`));

  it('installs from npm pack, and edits a project', () => installAndUse(tarball));

  it('installs from a git URL, and edits a project', () =>
    installAndUse(`git+${pathToFileURL(resolve('.'))}`));
});
