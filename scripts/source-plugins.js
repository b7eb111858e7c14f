import { esbuildPlugin } from '@web/dev-server-esbuild';
import { build } from 'esbuild';
import { resolve } from 'node:path';
import sirv from 'sirv';
import { realEnginesPlugin } from './real-engines.js';

const ROOT = resolve(import.meta.dirname, '..');

const OWN_ENTRIES = new Map([
  ['scene-elements', '/src/index.ts'],
  ['scene-elements/classes', '/src/classes.ts'],
  ['scene-elements/core', '/src/core/index.ts'],
  ['scene-elements/scene-viewer', '/src/viewer.ts'],
  ['scene-elements/dacha', '/src/extensions/dacha/index.ts'],
  ['scene-elements/tiles', '/src/extensions/tiles/index.ts'],
  ['scene-elements/tiles/core', '/src/extensions/tiles/model/index.ts'],
  ['scene-elements/tiled', '/src/extensions/tiled/index.ts'],
  ['scene-elements/tiled/core', '/src/extensions/tiled/model/index.ts'],
  ['scene-elements/runtime', '/src/runtime/index.ts'],
]);

/** Browsers cannot load dacha as it is published, and lucide is thousands of modules. */
const BUNDLED = ['dacha', 'lucide'];
const bundleUrl = (name) => `/bundled/${name}.js`;

async function bundle(name) {
  const { outputFiles } = await build({
    stdin: { contents: `export * from '${name}';`, resolveDir: ROOT },
    bundle: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}

function packagesPlugin() {
  const bundles = new Map();
  return {
    name: 'packages',
    resolveImport: ({ source }) =>
      BUNDLED.includes(source) ? bundleUrl(source) : OWN_ENTRIES.get(source),
    serve({ path }) {
      const name = BUNDLED.find((candidate) => bundleUrl(candidate) === path);
      if (name && !bundles.has(name)) bundles.set(name, bundle(name));
      return bundles.get(name);
    },
  };
}

/** Serves the folder that REAL_PROJECTS names at /real-projects/. */
function realProjects() {
  const prefix = '/real-projects';
  const folder = process.env.REAL_PROJECTS;
  const serve = folder && sirv(resolve(folder), { dev: true, extensions: [] });
  return (context, next) => {
    if (!serve || !context.path.startsWith(`${prefix}/`)) return next();
    context.respond = false;
    context.url = context.url.slice(prefix.length);
    serve(context.req, context.res);
  };
}

/** What the test runner and the live server share: the TypeScript source, with no build. */
export function sourceConfig() {
  return {
    rootDir: ROOT,
    nodeResolve: { exportConditions: ['browser', 'production'] },
    middleware: [realProjects()],
    plugins: [
      packagesPlugin(),
      realEnginesPlugin(),
      esbuildPlugin({ ts: true, target: 'esnext', tsconfig: resolve(ROOT, 'tsconfig.json') }),
    ],
  };
}
