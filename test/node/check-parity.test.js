// `scene-elements check` against the list of problems in the all-in-one editor.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, it } from 'node:test';
import { animation } from 'scene-elements/animation';
import { Editor, Problems, validateProject } from 'scene-elements/core';
import { tilesModel } from 'scene-elements/tiles/core';
import sirv from 'sirv';
import { EXTENSIONS } from '../../dist/cli/shared/extensions.js';
import { cli } from '../support/cli.js';
import { gameFolder, useBrowser, withBundle } from '../support/pages.js';

const PAGE = `<script type="module" src="scene-elements.min.js"></script>
  <scene-editor src="game/data.json" ephemeral></scene-editor>`;

const visit = useBrowser();

/** The checks that the editor has for the game in that folder, and the problems that it lists. */
async function inEditor(game) {
  const folder = gameFolder(withBundle({ 'index.html': PAGE }));
  cpSync(game, join(folder, 'game'), { recursive: true, dereference: true });
  let result;
  await visit(sirv(folder), '/', async (page) => {
    // The browser logs an error for each file that the game lacks.
    page.removeAllListeners('console');
    result = await page.$eval('scene-editor', async (element) => {
      await element.loadComplete;
      const { editor } = element;
      const problems = await editor.service({ serviceKey: 'scene-elements/Problems' }).settled();
      return {
        checks: [...editor.registry('checks').items.keys()],
        faults: problems.map((problem) => ({ ...problem, targets: [...problem.targets] })),
      };
    });
  });
  return result;
}

const summary = (faults) =>
  faults.map(({ kind, severity, text, targets }) => [kind, severity, text, targets.length]).sort();

describe('scene-elements check and the editor', () => {
  // A check that finds nothing in the real games would otherwise go unmissed.
  it('have the same checks', async () => {
    const editor = new Editor();
    editor.service(Problems);
    for (const extension of EXTENSIONS) editor.use(extension);
    const { checks } = await inEditor('demo/game');
    assert.deepEqual([...editor.registry('checks').items.keys()].sort(), checks.sort());
  });

  for (const name of ['gmtk-jam-2026', 'ludum-dare-57', 'ludum-dare-58']) {
    const game = resolve(process.env.REAL_PROJECTS ?? '/', name);

    it(
      `find the same in ${name}, as validateProject does`,
      { skip: !existsSync(game) },
      async () => {
        const listed = summary((await inEditor(game)).faults);
        assert.ok(listed.length > 0);
        assert.deepEqual(
          summary(JSON.parse(cli(game, 'check', 'data.json', '--json').stdout)),
          listed,
        );
        const validated = await validateProject(readFileSync(join(game, 'data.json'), 'utf8'), {
          extensions: [tilesModel, animation],
          assetExists: (path) => existsSync(join(game, 'assets', path)),
        });
        assert.deepEqual(summary(validated), listed);
      },
    );
  }
});
