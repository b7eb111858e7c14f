import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { Editor, parseProject, ProjectError, resolveScene } from '../../../src/core/index.js';
import { dachaBuilds, expectSameActors } from '../../support/dacha.js';
import { flatten, saved } from '../../support/projects.js';
import { commands, Dice, Link, startingFile } from '../commands/random-commands.js';

const text = JSON.stringify(startingFile, null, 2);
const step = fc.tuple(
  fc.constantFrom(...Object.keys(commands), 'undo', 'undo', 'redo'),
  fc.array(fc.nat(1000), { minLength: 6, maxLength: 6 }),
);

function writer() {
  const editor = new Editor(parseProject(text), { components: [Link] });
  const outbox: string[] = [];
  editor.subscribe((event) => {
    const isOwn =
      event.type === 'change' && !['remote', 'preview', 'cancel'].includes(event.origin);
    if (isOwn) outbox.push(JSON.stringify(event.change));
  });
  return { editor, outbox };
}

function unlessRefused(action: () => unknown) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof ProjectError)) throw error;
  }
}

describe('random commands by two writers', () => {
  it('leave both with the same text when they take turns', () => {
    fc.assert(
      fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
        const writers = [writer(), writer()];
        for (const [name, numbers] of steps) {
          const [{ editor, outbox }, other] = numbers[5] % 4 ? writers : writers.toReversed();
          unlessRefused(() => commands[name](editor, new Dice(editor, numbers)));
          for (const change of outbox.splice(0)) other.editor.applyChange(change);
          expect(saved(other.editor), name).to.equal(saved(editor));
        }
      }),
      { seed: 2026, numRuns: 150, includeErrorInReport: true },
    );
  });

  it('leave each with a file that dacha builds when their changes cross', () => {
    fc.assert(
      fc.property(fc.array(step, { maxLength: 24, size: 'max' }), (steps) => {
        const writers = [writer(), writer()];
        for (const [name, numbers] of steps) {
          const [{ editor }, other] = numbers[5] % 2 ? writers : writers.toReversed();
          unlessRefused(() => commands[name](editor, new Dice(editor, numbers)));
          if (numbers[4] % 3) continue;
          for (const change of other.outbox.splice(0))
            unlessRefused(() => editor.applyChange(change));
          const engine = dachaBuilds(saved(editor));
          for (const sceneId of editor.project.sceneIds) {
            const actors = resolveScene(editor.project, sceneId);
            expect(flatten(actors)).to.have.length(editor.project.tree(sceneId).size);
            expectSameActors(actors, engine.scene(sceneId));
          }
        }
      }),
      { seed: 2026, numRuns: 100, includeErrorInReport: true },
    );
  });
});
