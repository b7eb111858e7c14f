// For Node tests that run `scene-elements edit` on a game in a temporary folder.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { BIN } from './cli.js';

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), content);
  }
}

/** A folder called `game` with these files. Its parent is as temporary as it is. */
export function makeGame(files = {}) {
  const parent = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'scene-elements-edit-')));
  process.once('exit', () => fs.rmSync(parent, { recursive: true }));
  const folder = join(parent, 'game');
  fs.mkdirSync(folder);
  writeFiles(folder, files);
  return folder;
}

export function linkPackages(folder, ...names) {
  fs.mkdirSync(join(folder, 'node_modules'), { recursive: true });
  for (const name of names) {
    fs.symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name));
  }
}

const real = (path) => resolve(process.env.REAL_PROJECTS ?? '/', path);
const [GMTK, ENGINE] = [real('gmtk-jam-2026'), real('../engines/dacha-0.18.4.tgz')];
export const hasGmtk = [join(GMTK, 'code'), ENGINE].every(fs.existsSync);

/** The game as its own repository has it, with dacha installed and dacha-workbench not. */
export function copyGmtk() {
  const folder = makeGame();
  const copy = (from, to) => {
    for (const entry of fs.readdirSync(from, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      if (entry.isFile()) writeFiles(to, { [path.slice(from.length)]: fs.readFileSync(path) });
    }
  };
  copy(join(GMTK, 'code'), folder);
  copy(join(GMTK, 'assets'), join(folder, 'data/assets'));
  writeFiles(folder, { 'data/data.json': fs.readFileSync(join(GMTK, 'data.json')) });
  const dacha = join(folder, 'node_modules/dacha');
  fs.mkdirSync(dacha, { recursive: true });
  execFileSync('tar', ['-xzf', ENGINE, '-C', dacha, '--strip-components=1']);
  linkPackages(folder, 'pixi.js', 'uuid-random');
  return folder;
}

/** Starts the default command in a folder. `stop` resolves to its exit code. */
export async function startEdit(folder, bin = BIN) {
  const child = spawn(process.execPath, [bin, '--no-open', '--port', '0'], { cwd: folder });
  const exited = once(child, 'exit');
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const stop = async () => (child.kill(), (await exited)[0]);
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return { url, stop, errors: () => errors };
  }
  throw new Error(`The command printed no address.\n${errors}`);
}

/** Resolves to the first truthy result. */
export async function until(test) {
  for (let tries = 0; tries < 1200; tries++) {
    const result = await test();
    if (result) return result;
    await setTimeout(50);
  }
  throw new Error(`It never came true: ${test}`);
}
