import { build, type BuildFailure, type Loader, type Message, type Plugin } from 'esbuild';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { causeText } from '../../core/thrown.js';
import type { CodeError } from '../../edit-page/protocol.js';
import { DECORATORS, fieldTypes } from './field-types.js';
import type { GameConfig } from './game-config.js';
import { gameEntry } from './game-entry.js';
import { isInside, type GameFolder } from './game-folder.js';

const pageFile = (name: string): string =>
  fileURLToPath(new URL(`../../edit-page/${name}`, import.meta.url));

const ENTRY = 'scene-elements:game';

const loading = (loader: Loader, extensions: string): [string, Loader][] =>
  extensions.split(' ').map((extension) => [`.${extension}`, loader]);

/** What games import besides code. Styles are for the game's interface, which does not run. */
const LOADERS = Object.fromEntries([
  ...loading('empty', 'css scss sass less'),
  ...loading('text', 'glsl vert frag wgsl'),
  ...loading('dataurl', 'png jpg jpeg gif webp svg mp3 ogg wav woff woff2 ttf'),
]);

export type Compiled =
  { readonly code: string; readonly map: string } | { readonly errors: readonly CodeError[] };

/** The editor's page, as one module. */
export async function compilePage(): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [pageFile('main.js')],
    bundle: true,
    format: 'esm',
    // Unminified, esbuild 0.27 gives the top-level loop variables of colord and fflate one name.
    minify: true,
    write: false,
    tsconfigRaw: {},
  });
  return outputFiles[0]!.text;
}

/** The real folders of the packages that are links, as those of `npm link` and workspaces are. */
function linkedPackages(modules: string): string[] {
  if (!existsSync(modules)) return [];
  return readdirSync(modules, { withFileTypes: true }).flatMap((entry) => {
    const path = join(modules, entry.name);
    if (entry.name.startsWith('@')) return linkedPackages(path);
    return entry.isSymbolicLink() && existsSync(path) ? realpathSync.native(path) : [];
  });
}

function gamePlugin(folder: GameFolder, config: GameConfig): Plugin {
  const packages = [pageFile('.'), ...linkedPackages(join(folder.root, 'node_modules'))];
  const mayRead = (path: string): boolean =>
    path.split(sep).includes('node_modules') ||
    [folder.root, ...packages].some((allowed) => isInside(allowed, path));
  let withTypes: ReturnType<typeof fieldTypes>;

  return {
    name: 'game',
    setup(bundler) {
      const isInstalled = async (name: string): Promise<boolean> => {
        const where = { kind: 'import-statement', resolveDir: folder.root } as const;
        return !(await bundler.resolve(name, where)).errors.length;
      };
      bundler.onResolve({ filter: new RegExp(`^${ENTRY}$`) }, () => ({
        path: 'game',
        namespace: 'entry',
      }));
      bundler.onResolve({ filter: new RegExp(`^${DECORATORS}$`) }, () => ({
        path: pageFile('decorators.js'),
      }));
      bundler.onLoad({ filter: /./, namespace: 'entry' }, async () => {
        const { classFiles, code } = await gameEntry(folder, config, isInstalled);
        withTypes = fieldTypes(folder, classFiles);
        return { contents: code, resolveDir: folder.root };
      });
      bundler.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => {
        if (!mayRead(path)) return { errors: [{ text: `${path} is outside the game's folder.` }] };
        const contents = withTypes(path);
        return contents ? { contents, loader: 'default' } : undefined;
      });
    },
  };
}

/** A package that is not installed is named once, however many files import it. */
function codeErrors(messages: readonly Message[], config: GameConfig): CodeError[] {
  const missing = new Set<string>();
  return messages.flatMap(({ text, location }) => {
    const name = /^Could not resolve "((?:@[\w.-]+\/)?\w[\w.-]*)/.exec(text)?.[1];
    if (name && missing.has(name)) return [];
    if (name) missing.add(name);
    const advice = name ? `. Is it installed? Try "npm install ${name}".` : '';
    const isInEntry = location?.file.startsWith('entry:');
    const isLibrary = isInEntry && name && config.libraries.includes(name);
    const place = isInEntry ? undefined : location;
    return {
      text: `${isLibrary ? 'The config lists a library. ' : ''}${text}${advice}`,
      file: place?.file,
      line: place?.line,
    };
  });
}

/** The game's classes and its own dacha as one module, or why there is none. Types are not checked. */
export async function compileGame(folder: GameFolder, config: GameConfig): Promise<Compiled> {
  const tsconfig = join(folder.root, 'tsconfig.json');
  try {
    const { outputFiles } = await build({
      absWorkingDir: folder.root,
      entryPoints: [ENTRY],
      outfile: 'game.js',
      plugins: [gamePlugin(folder, config)],
      tsconfigRaw: JSON.stringify({
        extends: existsSync(tsconfig) && folder.find(tsconfig) ? './tsconfig.json' : undefined,
        compilerOptions: { experimentalDecorators: true },
      }),
      loader: LOADERS,
      define: { 'process.env.NODE_ENV': '"development"' },
      bundle: true,
      format: 'esm',
      target: 'es2022',
      sourcemap: 'linked',
      write: false,
      logLevel: 'silent',
    });
    const output = (end: string): string => outputFiles.find((it) => it.path.endsWith(end))!.text;
    return { code: output('.js'), map: output('.js.map') };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    return { errors: errors ? codeErrors(errors, config) : [{ text: causeText(error) }] };
  }
}
