// For Node tests that run the built command line.
import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

export const BIN = resolve('dist/cli/main.js');

/** Runs `scene-elements` in a folder. */
export function cli(cwd, ...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    cwd,
    encoding: 'utf8',
  });
  return { status, stdout, stderr };
}
