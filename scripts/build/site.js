// Builds the demo into site/, which any static host can serve from any path.
import { marked } from 'marked';
import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { bundlePage } from '../bundle-page.js';
import { guideFiles } from '../docs.js';

const BUNDLE = 'scene-elements.min.js';
const SOURCE = /\.(jsx?|tsx|vue|md)$/;

rmSync('site', { recursive: true, force: true });
cpSync('demo', 'site', { recursive: true, filter: (path) => path !== join('demo', 'art') });

// The framework demo is the code of its guide.
for (const [name, code] of Object.entries(guideFiles('frameworks'))) {
  writeFileSync(join('site/frameworks', name), code);
}

const files = readdirSync('site', { recursive: true }).map((file) => file.replaceAll('\\', '/'));
const entries = new Set();
for (const page of files.filter((file) => file.endsWith('.html'))) {
  const folder = posix.dirname(page);
  const html = readFileSync(join('site', page), 'utf8').replace(/<!-- (\S+\.md) -->/, (_, file) =>
    marked.parse(readFileSync(join('site', folder, file), 'utf8')),
  );
  writeFileSync(join('site', page), html);
  for (const [, src] of html.matchAll(/<script type="module" src="([^"]+)"/g)) {
    if (!src.endsWith(BUNDLE)) entries.add(posix.join(folder, src));
  }
}

// Scripts are bundled before any is replaced, since they import each other.
for (const entry of entries) {
  const bundleUrl = `./${posix.relative(posix.dirname(entry), BUNDLE)}`;
  await bundlePage(join('site', entry), join('site', `${entry}.out`), bundleUrl);
}
for (const file of files) if (SOURCE.test(file)) rmSync(join('site', file));
for (const entry of entries) renameSync(join('site', `${entry}.out`), join('site', entry));

for (const name of ['scene-elements', 'scene-viewer']) {
  for (const file of [`${name}.min.js`, `${name}.min.js.map`, `${name}.licenses.txt`]) {
    cpSync(join('dist', file), join('site', file));
  }
}
