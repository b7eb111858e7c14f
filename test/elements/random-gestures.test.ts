import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { registerGame } from '../../demo/game/register.js';
import { resolveScene, type SceneEditor } from '../../src/index.js';
import { dachaBuilds, expectSameActors } from '../support/dacha.js';
import { RandomUser } from './random-user.js';

/** Raise these for a longer search. */
const SEEDS = [1];
const GESTURES = 150;

describe('random real gestures on the demo game', () => {
  for (const seed of SEEDS) {
    it(`raise no error, save what dacha builds, and undo to the same bytes (seed ${seed})`, async function () {
      this.timeout(GESTURES * 2000);
      const host = await fixture<SceneEditor>(
        '<scene-editor ephemeral style="height: 700px" assets="/demo/game/assets/"></scene-editor>',
      );
      const { editor } = host;
      const original = await (await fetch('/demo/game/data.json')).text();
      registerGame(editor);
      host.value = original;
      await host.loadComplete;
      await host.shadowRoot!.querySelector('scene-viewport')!.drawComplete;

      const faults: unknown[] = [];
      const edits: string[] = [];
      const watching = new AbortController();
      const { signal } = watching;
      addEventListener('error', ({ message }) => faults.push(message), { signal });
      addEventListener('unhandledrejection', ({ reason }) => faults.push(reason), { signal });
      editor.subscribe((event) => {
        if (event.type === 'notice' && event.message.key === 'common.unexpected') {
          faults.push(event.message.params!.cause);
        } else if (event.type === 'change' && /edit|commit/.test(event.origin)) {
          edits.push(event.label);
        }
      });
      const inspector = host.shadowRoot!.querySelector('actor-inspector')!.shadowRoot!;
      const user = new RandomUser(host, seed);
      try {
        for (let count = 0; count < GESTURES; count++) {
          await user.act();
          const recent = user.log.slice(-12).join('; ');
          expect(faults.map(String), recent).to.deep.equal([]);
          expect(inspector.textContent, recent).not.to.contain('Something went wrong');
        }
        await sendKeys({ press: 'Escape' });
        await user.clickNamed('Stop');
      } finally {
        watching.abort();
      }

      expect(new Set(edits).size, 'kinds of edit').to.be.at.least(6);
      const edited = host.value;
      for (const id of editor.project.sceneIds) {
        expectSameActors(resolveScene(editor.project, id), dachaBuilds(edited).scene(id));
      }
      let steps = 0;
      while (editor.undo()) steps++;
      expect(host.value === original, 'undone').to.equal(true);
      while (steps--) editor.redo();
      expect(host.value === edited, 'redone').to.equal(true);
    });
  }
});
