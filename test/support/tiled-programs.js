// Tiled's own programs, which judge what we read and write.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { installedProgram } from '../../scripts/find-program.js';

/** For a test's `skip`. */
export const withoutTiled =
  !(installedProgram('tiled') && installedProgram('tmxrasterizer')) && 'Tiled is not installed';

function run(name, args) {
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
  execFileSync(installedProgram(name), args, { env, stdio: 'pipe' });
}

/** Has Tiled read a map, and write it in the `format` `tmx` or `json`. */
export function convertMap(format, from, to, options = []) {
  run('tiled', [...options, '--export-map', format, from, to]);
  return to;
}

/** Has Tiled draw a map into the file `png`, and gives the pixels. */
export function rasterize(map, png, options = []) {
  run('tmxrasterizer', ['--no-smoothing', ...options, map, png]);
  return PNG.sync.read(readFileSync(png));
}
