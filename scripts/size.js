// Prints the gzipped size of the one-file bundle, and each folder's and package's share of it.
import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { rollup } from 'rollup';
import { minify } from 'terser';
import { bundle, TERSER } from '../rollup.config.mjs';

const gzipped = (code) => gzipSync(code, { level: 9 }).length;
const kB = (bytes) => `${(bytes / 1000).toFixed(1).padStart(6)} kB`;

const built = await rollup({ ...bundle, input: process.argv[2] ?? bundle.input });
const [chunk] = (await built.generate(bundle.output)).output;

const groups = new Map();
for (const [id, { code }] of Object.entries(chunk.modules)) {
  const path = relative('.', id).replaceAll('\\', '/');
  const group =
    path.match(/node_modules\/((@[^/]+\/)?[^/]+)/)?.[1] ??
    path.match(/^src(\/[^/]+(?=\/)){0,2}/)[0];
  if (code) groups.set(group, `${groups.get(group) ?? ''}${code}\n`);
}

const sizes = [];
for (const [group, code] of groups) {
  // Alone, a group's declarations look unused: keep them.
  const small = await minify(code, { ...TERSER, compress: false, format: { comments: false } });
  sizes.push([group, gzipped(small.code)]);
}

// Groups compress better together than apart, so each is scaled to the real total.
const total = gzipped(chunk.code);
const scale = total / sizes.reduce((sum, [, size]) => sum + size, 0);
for (const [group, size] of sizes.sort((a, b) => b[1] - a[1])) console.log(kB(size * scale), group);
console.log(kB(total), 'in all');
