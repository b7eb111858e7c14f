import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { describe, it } from 'node:test';
import { compile, ENTRIES } from '../support/declarations.js';

const HOST_KIND = `
  import type { Editor } from 'scene-elements/core';

  declare module 'scene-elements/core' {
    interface Contributions {
      brushes: { id: string; size: number };
    }
  }

  declare const editor: Editor;
  editor.use({ brushes: [{ id: 'fine', size: 1 }] });
  // @ts-expect-error
  editor.use({ brushes: [{ id: 'fine', size: 'one' }] });`;

/** The kinds of contribution that a host can name once it has imported those modules. */
function kindsAfter(paths) {
  const { checker, exported } = compile(`
    ${paths.map((path) => `import '${path}';`).join('\n')}
    export declare const kinds: import('scene-elements/core').Contributions;`);
  return checker
    .getTypeOfSymbol(exported[0])
    .getProperties()
    .map(({ name }) => name)
    .sort();
}

const modulesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.d.ts'))
    .map((name) => `./${folder}/${name.replaceAll('\\', '/').replace('.d.ts', '.js')}`);

/** An entry with no DOM knows the kinds of its own layer. The others know all. */
function layersOf(entry) {
  const layer = entry.match(/\/(core|runtime)$/)?.[1];
  return layer ? [layer] : ['core', 'runtime', 'render', 'tools', 'elements'];
}

/** These entries bring no panels, and need to know only the kinds that are used with them. */
const PARTIAL = [
  [/\/node$|scene-viewer(\.min\.js)?$/, ['components', 'views']],
  [/scene-viewer-konva/, ['nodeSupport']],
  [/\/dacha$/, ['engines']],
  [/\/(collab|sharing)$/, ['components', 'upkeep']],
];

for (const entry of ENTRIES) {
  describe(`the declarations of ${entry}`, () => {
    it("compile, and take a host's own kind of contribution", () =>
      assert.equal(compile(`import '${entry}';${HOST_KIND}`).errors(), ''));

    it('know our kinds of contribution', () => {
      const needed = PARTIAL.find(([pattern]) => pattern.test(entry))?.[1];
      if (needed) {
        const known = kindsAfter([entry]);
        return assert.deepEqual(
          needed.filter((kind) => !known.includes(kind)),
          [],
        );
      }
      const declared = kindsAfter(layersOf(entry).flatMap((layer) => modulesIn(`dist/${layer}`)));
      assert.ok(declared.includes('checks'));
      assert.deepEqual(kindsAfter([entry]), declared);
    });
  });
}
