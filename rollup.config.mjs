import { nodeResolve } from '@rollup/plugin-node-resolve';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import esbuild from 'rollup-plugin-esbuild';
import { minifyLit } from './scripts/build/minify-lit.js';
import { minify } from './scripts/build/minify/index.js';
import { trimDependencies } from './scripts/build/trim.js';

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
    trimDependencies(),
    minify({
      banner: `/*! ${name} ${version}, MIT. Licences of bundled packages: ${name}.licenses.txt */`,
    }),
    licenses,
  ],
  output: { file: `dist/${name}.min.js`, inlineDynamicImports: true },
  onwarn,
};

export default [modules, bundle];
