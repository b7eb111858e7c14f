import { build } from 'esbuild';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { compileScript, parse } from 'vue/compiler-sfc';

const vueFiles = {
  name: 'vue',
  setup({ onLoad }) {
    onLoad({ filter: /\.vue$/ }, ({ path }) => {
      const compilerOptions = { isCustomElement: (tag) => tag.includes('-') };
      const { descriptor } = parse(readFileSync(path, 'utf8'), {
        templateParseOptions: compilerOptions,
      });
      const options = { id: path, inlineTemplate: true, templateOptions: { compilerOptions } };
      return { contents: compileScript(descriptor, options).content, loader: 'ts' };
    });
  },
};

/** Bundles a page's script as a host's bundler would. With `bundleUrl`, the package loads from there. */
export function bundlePage(entry, outfile, bundleUrl) {
  const oneFile = {
    name: 'one-file',
    setup({ onResolve }) {
      onResolve({ filter: /^scene-elements($|\/)/ }, ({ path }) => {
        // The one file does not hold these entries.
        if (/\/(dacha|collab)$/.test(path)) return undefined;
        const viewerUrl = bundleUrl.replace(/[^/]*$/, 'scene-viewer.min.js');
        return { path: path.endsWith('/scene-viewer') ? viewerUrl : bundleUrl, external: true };
      });
    },
  };
  return build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    minify: true,
    format: 'esm',
    jsx: 'automatic',
    nodePaths: [resolve(import.meta.dirname, '../node_modules')],
    define: {
      __VUE_OPTIONS_API__: 'false',
      __VUE_PROD_DEVTOOLS__: 'false',
      __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: 'false',
    },
    plugins: bundleUrl ? [vueFiles, oneFile] : [vueFiles],
  });
}
