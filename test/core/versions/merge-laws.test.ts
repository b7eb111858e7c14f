import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import {
  diffProjects,
  Editor,
  mergeProjects,
  parseProject,
  ProjectError,
  resolveScene,
  serializeProject,
  validateProject,
} from '../../../src/core/index.js';
import { dachaBuilds, expectSameActors } from '../../support/dacha.js';
import { actor, flatten, saved } from '../../support/projects.js';
import { commands, Dice, Link, startingFile } from '../commands/random-commands.js';
import { edited, merged, place, set, type Edit } from './authors.js';

const base = JSON.stringify(startingFile, null, 2);
const components = [Link];
const options = (numRuns: number) => ({ seed: 2026, numRuns, includeErrorInReport: true });
const steps = fc.array(
  fc.tuple(
    fc.constantFrom(...Object.keys(commands)),
    fc.array(fc.nat(1000), { minLength: 6, maxLength: 6 }),
  ),
  { maxLength: 6, size: 'max' },
);

function unlessRefused(action: () => unknown) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof ProjectError)) throw error;
  }
}

function author(list) {
  const editor = new Editor(parseProject(base), { components });
  for (const [name, numbers] of list) {
    unlessRefused(() => commands[name](editor, new Dice(editor, numbers)));
  }
  return editor;
}

async function expectValid(editor: Editor) {
  const engine = dachaBuilds(saved(editor));
  for (const sceneId of editor.project.sceneIds) {
    const actors = resolveScene(editor.project, sceneId);
    expect(flatten(actors)).to.have.length(editor.project.tree(sceneId).size);
    expectSameActors(actors, engine.scene(sceneId));
  }
  const broken = ['missing-template', 'base-loop', 'stale-copy', 'repeated-id', 'start-scene'];
  const faults = await validateProject(saved(editor), { components });
  expect(faults.filter(({ kind }) => broken.includes(kind)).map(({ text }) => text)).to.eql([]);
}

/** No two of these touch the same thing, though many reach the same records through templates. */
const INDEPENDENT: Edit[] = [
  set({ template: 'turret' }, 'Sprite', 'width', 12),
  set({ template: 'turret' }, 'Sprite', 'height', 3),
  set({ template: 'barrel' }, 'Transform', 'rotation', 45),
  set(actor('t1'), 'Sprite', 'color', '#f00'),
  set(actor('t1'), 'Sprite', 'width', 99),
  set(actor('t2-barrel'), 'Transform', 'offsetY', 6),
  set(actor('kid'), 'Spawner', ['waves', 0, 'size'], 5),
  set(actor('kid'), 'Spawner', ['waves', 1, 'name'], 'Last'),
  place('turret', 1),
  (editor) => editor.placeInstance({ sceneId: 'b', templateId: 'crate', x: 2, y: 0 }),
  (editor) => editor.createTemplate({ parentId: 'barrel', name: 'sight' }),
  (editor) => editor.nestTemplate({ templateId: 'crate', parentId: 'turret' }),
  (editor) => editor.createTemplate({ parentId: 'crate', name: 'lid' }),
  (editor) => editor.addComponent({ template: 'crate' }, 'Collider'),
  (editor) => editor.rename({ template: 'barrel' }, 'gun'),
  (editor) => editor.rename(actor('left'), 'west'),
  (editor) => editor.moveActor(actor('kid'), 'right'),
  (editor) => editor.delete(actor('c1')),
  (editor) => editor.delete(actor('lone', 'b')),
  (editor) => editor.setSortingLayers([{ id: 'l', name: 'ground' }]),
];

/** What is built and what is overridden, without the ids, which are random. */
function outcome(editor: Editor) {
  const plain =
    (scene) =>
    ({ id, name, components, children }) => ({
      name,
      components,
      own: editor.componentStates({ scene, actor: id }).map((state) => state.own.toSorted()),
      children: children.map(plain(scene)),
    });
  return editor.project.sceneIds.map((id) => resolveScene(editor.project, id).map(plain(id)));
}

describe('the laws of merging', () => {
  it('an unchanged side gives the other, and so does the same change on both', () => {
    fc.assert(
      fc.property(steps, (list) => {
        const text = saved(author(list));
        for (const [ours, theirs] of [
          [text, base],
          [base, text],
          [text, text],
        ]) {
          const { project } = mergeProjects(base, ours, theirs, { components });
          expect(serializeProject(project)).to.equal(text);
        }
        const editor = author([]);
        editor.merge(text);
        expect(JSON.parse(saved(editor))).to.deep.equal(JSON.parse(text));
        expect(diffProjects(text, editor.project)).to.deep.equal([]);
      }),
      options(100),
    );
  });

  it('independent edits give what making both does, in either order', () => {
    const deal = fc.array(fc.nat(2), {
      minLength: INDEPENDENT.length,
      maxLength: INDEPENDENT.length,
    });
    fc.assert(
      fc.property(deal, (hands) => {
        const [one, other] = [0, 1].map(
          (hand): Edit =>
            (editor) =>
              INDEPENDENT.forEach((edit, i) => hands[i] === hand && edit(editor)),
        );
        const expected = outcome(new Editor(parseProject(edited(other, edited(one)))));
        for (const editor of [merged(one, other), merged(other, one)]) {
          expect(editor.conflicts).to.deep.equal([]);
          expect(outcome(editor)).to.deep.equal(expected);
        }
      }),
      options(100),
    );
  });

  it('any two sides give a project that the engine builds, before and after resolving', () =>
    fc.assert(
      fc.asyncProperty(steps, steps, fc.nat(), async (ours, theirs, choices) => {
        const editor = author(ours);
        const before = saved(editor);
        const conflicts = editor.merge(saved(author(theirs)));
        await expectValid(editor);
        const isChanged = saved(editor) !== before;
        if (isChanged) editor.undo();
        expect(saved(editor)).to.equal(before);
        if (isChanged) editor.redo();

        conflicts.forEach(({ id }, i) =>
          unlessRefused(() => editor.resolveConflict(id, (choices >> i) & 1 ? 'theirs' : 'ours')),
        );
        if (conflicts.length) await expectValid(editor);
      }),
      options(150),
    ));
});
