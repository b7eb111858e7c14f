// For Node tests that read the built declarations as a host's TypeScript does.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import ts from 'typescript';

const OPTIONS = { strict: true, module: ts.ModuleKind.NodeNext, types: [] };
const HOST_FILE = resolve('host.ts').replaceAll('\\', '/');

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Every path that a host can import code from. */
export const ENTRIES = Object.keys(exports)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => path.replace('.', 'scene-elements'));

const parsed = new Map();

/** Compiles a host's module. Gives what it exports, and the errors in it and in our declarations. */
export function compile(code) {
  const host = ts.createCompilerHost(OPTIONS);
  const { getSourceFile } = host;
  host.getSourceFile = (name, language) => {
    if (name === HOST_FILE) return ts.createSourceFile(name, code, language);
    if (!parsed.has(name)) parsed.set(name, getSourceFile(name, language));
    return parsed.get(name);
  };
  const program = ts.createProgram([HOST_FILE], OPTIONS, host);
  const checker = program.getTypeChecker();
  const ours = program.getSourceFiles().filter((file) => !file.fileName.includes('node_modules'));
  const module = checker.getSymbolAtLocation(program.getSourceFile(HOST_FILE));
  return {
    checker,
    errors: () =>
      ts.formatDiagnostics(
        ours.flatMap((file) => program.getSemanticDiagnostics(file)),
        host,
      ),
    exported: checker.getExportsOfModule(module),
  };
}
