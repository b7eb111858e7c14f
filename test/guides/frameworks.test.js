import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, it } from 'node:test';
import sirv from 'sirv';
import { guideFiles } from '../../scripts/guide-files.js';
import { actorCount, GAME_ACTORS, gameFolder, place } from '../support/pages.js';
import { selectedNames, shownEditor, useBrowser } from '../support/pages.js';

const open = useBrowser();

// The site's frameworks page is built from the guide's code.
const site = sirv('site');

const WRONG_PROPS = {
  'Wrong.tsx': `
    // @ts-expect-error
    export const text = <scene-editor value={1} />;
    // @ts-expect-error
    export const camera = <scene-viewport camera={{ x: 0 }} />;
    // @ts-expect-error
    export const detail = <scene-editor onsave={(event) => event.detail.txet} />;
    export const save = <scene-editor onsave={(event) => event.detail.text.trim()} />;`,
  'Wrong.vue': `<script setup lang="ts"></script>
    <template>
      <!-- @vue-expect-error -->
      <scene-editor :value="1" />
      <!-- @vue-expect-error -->
      <scene-editor @save="(event) => event.detail.txet" />
      <scene-editor @save="(event) => event.detail.text.trim()" />
    </template>`,
};

describe('the frameworks guide', () => {
  for (const framework of ['react', 'vue']) {
    it(`binds value both ways in ${framework}, keeping history and selection`, () =>
      open(site, '/frameworks/', async (page) => {
        const host = await shownEditor(page, `#${framework} scene-editor`);
        const output = await page.$(`#${framework} output`);
        const inStep = () =>
          page.waitForFunction((a, b) => parseInt(a.value) === b.value.length, {}, output, host);

        await place(host, 'Crate');
        await inStep();
        await place(host, 'Drone');
        await host.evaluate(({ editor }) => {
          const { id } = editor.project.tree(editor.scope).children(null)[1];
          editor.select([{ scene: editor.scope, actor: id }]);
          editor.rename(editor.selection.targets[0], 'Flagship');
        });
        await inStep();
        assert.deepEqual(await selectedNames(host), ['Flagship']);

        for (let step = 0; step < 3; step++) {
          assert.equal(await host.evaluate(({ editor }) => editor.undo()), true);
          await inStep();
        }
        assert.equal(await actorCount(host), GAME_ACTORS);
      }));
  }

  it('type-checks against the generated typings, which refuse wrong props', () => {
    const compilerOptions = {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      jsx: 'react-jsx',
      module: 'preserve',
    };
    const folder = gameFolder({
      ...guideFiles('frameworks'),
      ...WRONG_PROPS,
      'tsconfig.json': JSON.stringify({ compilerOptions }),
    });
    mkdirSync(join(folder, 'node_modules'));
    symlinkSync(resolve('.'), join(folder, 'node_modules/scene-elements'), 'junction');
    for (const name of ['vue', '@types']) {
      symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name), 'junction');
    }
    const { status, stdout, stderr } = spawnSync(`npx vue-tsc -p "${folder}"`, { shell: true });
    assert.equal(status, 0, `${stdout}${stderr}`);
  });
});
