// Checks test/types/ and the code in the docs against the built declarations, in strict TypeScript.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeBlocks, docPages } from './docs.js';

const FOLDER = 'test/types/extracted';
const CHECKED = ['js', 'jsx', 'ts', 'tsx', 'vue'];
const BUNDLES = {
  'scene-elements': 'scene-elements',
  'scene-viewer': 'scene-elements/scene-viewer',
  'scene-viewer-konva': 'scene-elements/dist/scene-viewer-konva.min.js',
};
const INLINE_SCRIPT = /(?<=<script type="module">).*?(?=<\/script>)/gs;

const linesIn = (text) => text.split('\n').length - 1;

/** The programs in a block: itself, or the module scripts of its markup. */
function programsOf(block) {
  if (CHECKED.includes(block.language)) return [block];
  return Array.from(block.code.matchAll(INLINE_SCRIPT), ({ 0: code, index }) => ({
    language: 'js',
    code,
    line: block.line + linesIn(block.code.slice(0, index)),
  }));
}

rmSync(FOLDER, { recursive: true, force: true });
for (const page of docPages()) {
  const folder = join(FOLDER, page);
  mkdirSync(folder, { recursive: true });
  for (const [bundle, entry] of Object.entries(BUNDLES)) {
    writeFileSync(join(folder, `${bundle}.min.d.ts`), `export * from '${entry}';\n`);
  }
  for (const program of codeBlocks(readFileSync(page, 'utf8')).flatMap(programsOf)) {
    const { language, line, code, file = `${line}.${language}` } = program;
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    // With the blank lines, an error's line number is the page's.
    writeFileSync(join(folder, file), '\n'.repeat(line - 1) + code);
  }
}

const { status } = spawnSync('npx vue-tsc -p test/types', { shell: true, stdio: 'inherit' });
process.exitCode = status ?? 1;
