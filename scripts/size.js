// Prints what each built entry costs a page: minified, with its dependencies, and gzipped.
import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

/** In kB gzipped. They only catch accidents: raise one when a feature needs the room. */
const CEILINGS = {
  './scene-viewer': 90,
  './dist/scene-viewer.min.js': 90,
  './core': 150,
  './runtime': 100,
};
const DEFAULT_CEILING = 480;

async function codeOf(file) {
  if (file.endsWith('.min.js')) return readFileSync(file);
  const options = { bundle: true, minify: true, format: 'esm', write: false };
  const { outputFiles } = await build({ ...options, entryPoints: [file] });
  return outputFiles[0].contents;
}

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
for (const [entry, { default: file }] of Object.entries(exports)) {
  if (!file || entry === './node') continue;
  const size = gzipSync(await codeOf(file)).length / 1000;
  const ceiling = CEILINGS[entry] ?? DEFAULT_CEILING;
  const verdict = size > ceiling ? `  is over its ceiling of ${ceiling} kB` : '';
  console.log(`${size.toFixed(1).padStart(6)} kB  scene-elements${entry.slice(1)}${verdict}`);
  if (verdict) process.exitCode = 1;
}
