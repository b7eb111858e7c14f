// Prints the gzipped size of the one-file bundle, and each folder's and package's share of it.
import { relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { minifySync } from 'oxc-minify';
import { rollup } from 'rollup';
import { bundle } from '../rollup.config.mjs';

const gzipped = (code) => gzipSync(code).length;
const kB = (bytes) => `${(bytes / 1000).toFixed(1).padStart(6)} kB`;

const built = await rollup(bundle);
const [chunk] = (await built.generate(bundle.output)).output;

const groups = new Map();
for (const [id, { code }] of Object.entries(chunk.modules)) {
  const path = relative('.', id).replaceAll('\\', '/');
  const group =
    path.match(/node_modules\/((@[^/]+\/)?[^/]+)/)?.[1] ??
    path.match(/^src(\/[^/]+(?=\/)){0,2}/)[0];
  if (code) groups.set(group, `${groups.get(group) ?? ''}${code}\n`);
}

// Alone, a group's declarations look unused: keep them.
const alone = (code) => minifySync('group.js', code, { module: true, compress: { unused: false } });
const sizes = Array.from(groups, ([group, code]) => [group, gzipped(alone(code).code)]);

// Groups compress better together than apart, so each is scaled to the real total.
const total = gzipped(chunk.code);
const scale = total / sizes.reduce((sum, [, size]) => sum + size, 0);
for (const [group, size] of sizes.sort((a, b) => b[1] - a[1])) console.log(kB(size * scale), group);
console.log(kB(total), 'in all');
