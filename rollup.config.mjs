// The one-file bundles. The package's other entries are compiled by tsc, one file per module.
import { nodeResolve } from '@rollup/plugin-node-resolve';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import esbuild, { minify } from 'rollup-plugin-esbuild';

const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));

const target = 'es2022';

/** Any warning about our own code fails the build, and an import cycle is one. */
function onwarn(warning) {
  const inDependency = (warning.ids ?? [warning.id]).every((id) => id?.includes('node_modules'));
  if (!inDependency) throw new Error(warning.message);
}

/** Lit's builds for Node run in a page too, and only they can be imported on a server. */
const forNode = nodeResolve({ exportConditions: ['node', 'production'] });
const litForServers = {
  ...forNode,
  resolveId: { ...forNode.resolveId, filter: { id: /^@?lit\b/ } },
};

const serverDom = {
  name: 'server-dom',
  resolveId: (id) => (id === '@lit-labs/ssr-dom-shim' ? resolve('src/bundle/server-dom.ts') : null),
};

/** Writes the licence of every package that has code in the bundle. */
const licenses = (fileName) => ({
  name: 'licenses',
  generateBundle(_, files) {
    const folders = Object.values(files)
      .flatMap(({ modules }) => Object.entries(modules ?? {}))
      .filter(([, { renderedLength }]) => renderedLength > 0)
      .flatMap(([id]) => id.match(/^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/)?.[0] ?? []);
    const texts = [...new Set(folders)].sort().map((folder) => {
      const read = (file) => readFileSync(`${folder}/${file}`, 'utf8');
      const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
      const { name, author, license } = JSON.parse(read('package.json'));
      return `# ${name}\n\n${file ? read(file).trim() : `${license}, by ${author}`}\n`;
    });
    this.emitFile({ type: 'asset', fileName, source: texts.join('\n') });
  },
});

const bundle = (file, input) => ({
  input,
  plugins: [
    serverDom,
    litForServers,
    nodeResolve({ exportConditions: ['browser', 'production'] }),
    esbuild({ target }),
    minify({
      target,
      legalComments: 'none',
      banner: `/*! ${name} ${version}, MIT. Licences of bundled packages: ${file}.licenses.txt */`,
    }),
    licenses(`${file}.licenses.txt`),
  ],
  output: { file: `dist/${file}.min.js`, inlineDynamicImports: true, sourcemap: true },
  onwarn,
});

export default [
  bundle(name, 'src/bundle/index.ts'),
  bundle('scene-viewer', 'src/viewer.ts'),
  bundle('scene-viewer-konva', 'src/bundle/viewer-konva.ts'),
];
