import { nodeResolve } from '@rollup/plugin-node-resolve';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import esbuild from 'rollup-plugin-esbuild';
import { minify } from 'terser';
import { minifyLit } from './scripts/build/minify-lit.js';
import { drawOnlyKonva } from './scripts/build/draw-only-konva.js';
import { patch } from './scripts/build/patch.js';

const { name, version, exports } = JSON.parse(readFileSync('package.json', 'utf8'));

const typescript = () => esbuild({ target: 'es2022', sourceMap: false });

function onwarn(warning) {
  const inDependency = (warning.ids ?? [warning.id]).every((id) => id?.includes('node_modules'));
  // Cycles between functions are harmless; the tests load every entry to catch any other.
  if (!inDependency && warning.code !== 'CIRCULAR_DEPENDENCY') throw new Error(warning.message);
}

/** One file per source module, so that a host's bundler takes what it uses and shares our dependencies. */
const modules = {
  input: Object.values(exports)
    .map((entry) => entry.default?.replace(/^\.\/dist(.*)\.js$/, 'src$1.ts'))
    .filter((source) => source && existsSync(source)),
  external: (id) => /^[@a-z][^:]*$/.test(id) && !id.startsWith('src/'),
  plugins: [typescript()],
  output: { dir: 'dist', preserveModules: true, preserveModulesRoot: 'src' },
  onwarn,
};

export const TERSER = {
  module: true,
  ecma: 2022,
  compress: { passes: 2 },
  format: {
    comments: false,
    preamble: `/*! ${name} ${version}, MIT. Licences of bundled packages: ${name}.licenses.txt */`,
  },
};

/** Writes the licence of every package that has code in the bundle. */
const licenses = {
  name: 'licenses',
  generateBundle(_, files) {
    const folders = Object.values(files)
      .flatMap(({ modules }) => Object.entries(modules))
      .filter(([, { renderedLength }]) => renderedLength > 0)
      .flatMap(([id]) => id.match(/^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/)?.[0] ?? []);
    const texts = [...new Set(folders)].sort().map((folder) => {
      const read = (file) => readFileSync(`${folder}/${file}`, 'utf8');
      const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
      return `# ${JSON.parse(read('package.json')).name}\n\n${read(file).trim()}\n`;
    });
    this.emitFile({ type: 'asset', fileName: `${name}.licenses.txt`, source: texts.join('\n') });
  },
};

export const bundle = {
  input: 'src/index.ts',
  plugins: [
    nodeResolve({ exportConditions: ['browser', 'production'] }),
    typescript(),
    minifyLit(),
    drawOnlyKonva(),
    // The `Konva` global belongs to the host.
    patch('konva/lib/Global.js', 'Konva._injectGlobal(Konva);', ''),
    // Lit's browser build needs a DOM at import, and the bundle may be imported on a server.
    patch('lit-html/lit-html.js', '=document,', '=globalThis.document??{createTreeWalker(){}},'),
    patch(
      'reactive-element/reactive-element.js',
      'extends HTMLElement',
      'extends(globalThis.HTMLElement??Object)',
    ),
    { name: 'terser', renderChunk: (code) => minify(code, TERSER) },
    licenses,
  ],
  output: { file: `dist/${name}.min.js`, inlineDynamicImports: true },
  onwarn,
};

export default [modules, bundle];
