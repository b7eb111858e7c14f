import { createRequire } from 'node:module';
import type TypeScript from 'typescript';
import type { GameFolder } from './game-folder.js';

// `import` would first scan all nine megabytes for their exports.
const ts = createRequire(import.meta.url)('typescript') as typeof TypeScript;

export const DECORATORS = 'dacha-workbench/decorators';

const PRIMITIVES = [
  ['number', ts.TypeFlags.NumberLike],
  ['boolean', ts.TypeFlags.BooleanLike],
  ['string', ts.TypeFlags.StringLike],
] as const;

function primitiveOf(type: TypeScript.Type): string | undefined {
  const parts = (type.isUnion() ? type.types : [type]).filter(
    ({ flags }) => !(flags & (ts.TypeFlags.Undefined | ts.TypeFlags.Null)),
  );
  return PRIMITIVES.find(([, kind]) => parts[0] && parts.every(({ flags }) => flags & kind))?.[0];
}

/** The game's own files alone. Packages' types would take seconds to read. */
function createProgram(folder: GameFolder, files: readonly string[]): TypeScript.Program {
  const isOwn = (path: string): boolean => !path.includes('node_modules') && !!folder.find(path);
  const readFile = (path: string): string | undefined =>
    isOwn(path) ? ts.sys.readFile(path) : undefined;
  const fileExists = (path: string): boolean => ts.sys.fileExists(path) && isOwn(path);
  const { config = {} } = ts.readConfigFile(`${folder.root}/tsconfig.json`, readFile);
  const system = { ...ts.sys, readFile, fileExists, readDirectory: () => [] };
  const options: TypeScript.CompilerOptions = {
    ...ts.parseJsonConfigFileContent(config, system, folder.root).options,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    noLib: true,
    types: [],
  };
  const host = Object.assign(ts.createCompilerHost(options), { readFile, fileExists });
  return ts.createProgram(files, options, host);
}

/**
 * `DefineField` goes by its property's type, which `emitDecoratorMetadata` would give and esbuild
 * does not. The function that this returns gives a file's text with that type as one more
 * decorator. Lines keep their numbers, so errors point to the right place.
 */
export function fieldTypes(
  folder: GameFolder,
  files: readonly string[],
): (path: string) => string | undefined {
  const program = createProgram(folder, files);
  const checker = program.getTypeChecker();

  return (path) => {
    const source = program.getSourceFile(path);
    if (!source) return undefined;
    let text = '';
    let copied = 0;
    const visit = (node: TypeScript.Node): void => {
      const last = ts.isPropertyDeclaration(node) && ts.getDecorators(node)?.at(-1);
      const type = last && primitiveOf(checker.getTypeAtLocation(node));
      if (last && type) {
        text += `${source.text.slice(copied, last.end)} @__designType('${type}')`;
        copied = last.end;
      }
      node.forEachChild(visit);
    };
    visit(source);
    if (!copied) return undefined;
    return `${text}${source.text.slice(copied)}\nimport { __designType } from '${DECORATORS}';`;
  };
}
