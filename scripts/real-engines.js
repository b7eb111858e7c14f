import { build } from 'esbuild';
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';

const NODE_MODULES = resolve(import.meta.dirname, '../node_modules');

/** dacha's tarballs lie in `engines`, beside the folder that REAL_PROJECTS names. */
async function findTarballs() {
  const folder = process.env.REAL_PROJECTS && resolve(process.env.REAL_PROJECTS, '../engines');
  if (!folder || !existsSync(folder)) return new Map();
  const tarballs = (await readdir(folder)).flatMap((file) => {
    const version = /^dacha-(\d+\.\d+)\..*\.tgz$/.exec(file)?.[1];
    return version ? [[version, join(folder, file)]] : [];
  });
  return new Map(tarballs);
}

/** The engine as one module, on the pixi.js that is installed here. */
async function bundleEngine(tarball) {
  const folder = await mkdtemp(join(tmpdir(), 'dacha-'));
  try {
    await promisify(execFile)('tar', ['-xzf', tarball, '-C', folder]);
    const { outputFiles } = await build({
      entryPoints: [join(folder, 'package/build/index.js')],
      nodePaths: [NODE_MODULES],
      bundle: true,
      format: 'esm',
      write: false,
      logLevel: 'error',
    });
    return outputFiles[0].text;
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Serves each engine at /real-engines/0.18.js and so on, and their list at versions.json. */
export function realEnginesPlugin() {
  const bundles = new Map();
  return {
    name: 'real-engines',
    async serve({ path }) {
      const file = /^\/real-engines\/(.+)$/.exec(path)?.[1];
      if (!file) return undefined;
      const tarballs = await findTarballs();
      if (file === 'versions.json') return JSON.stringify([...tarballs.keys()]);
      const tarball = tarballs.get(file.replace(/\.js$/, ''));
      if (tarball && !bundles.has(tarball)) bundles.set(tarball, bundleEngine(tarball));
      return bundles.get(tarball);
    },
  };
}
