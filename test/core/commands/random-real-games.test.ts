import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import {
  BrokenReferenceError,
  Editor,
  parseProject,
  ProjectError,
} from '../../../src/core/index.js';
import { audioGroups, sortingLayers } from '../../../src/core/model/settings.js';
import { saved } from '../../support/projects.js';
import { describeEngines, startInEngine } from '../../support/real-engine.js';
import { realText } from '../../support/real-projects.js';
import { savedReferences, type SavedReference } from '../../support/saved-references.js';
import { commands as common, Dice, Link } from './random-commands.js';

const RUNS = 4;
const STEPS = 40;

const renamingOne = (list, dice) => {
  const chosen = dice.of(list);
  return list.map((item) => (item === chosen ? { ...item, name: `${item.name}!` } : item));
};
const { undo: _undo, redo: _redo, gesture: _gesture, ...steps } = common;
const commands = {
  ...steps,
  setSortingLayers: (editor, dice) =>
    editor.setSortingLayers(renamingOne(sortingLayers(editor.project), dice)),
  renameGroup: (editor, dice) =>
    editor.setOption(
      'globalOptions',
      'audioGroups',
      'groups',
      renamingOne(audioGroups(editor.project), dice),
    ),
  deleteScene: (editor) => editor.deleteScene(editor.createScene()),
};
/** What can lead a reference astray gets more turns. */
const FAVOURED = [
  'rename',
  'moveActor',
  'moveTemplate',
  'createTemplateFrom',
  'duplicate',
  'cutAndPaste',
];
/** These ask for another value, so a reference may mean something else, as long as it means something. */
const SETS_VALUES = /^(set(Field|Reference)|revert|apply|replace|(add|remove)Component)/;

/** A reference may dangle between their two commands. */
const IN_TWO_STEPS = ['pasteAfterDelete', 'moveTemplateOutAndBack'];

/** Most of a real game is walls, so this picks among the records that references run between. */
class LoadedDice extends Dice {
  constructor(
    editor,
    numbers,
    readonly involved: Set<string>,
  ) {
    super(editor, numbers);
  }

  ids(scope) {
    const all = super.ids(scope);
    const involved = all.filter((id) => this.involved.has(id));
    return this.isPicking && involved.length ? involved : all;
  }

  isPicking = false;
  id = (scope) => {
    this.isPicking = true;
    const ids = this.ids(scope);
    this.isPicking = false;
    return this.of(ids) ?? 'none';
  };
  parent = (scope) => this.of([null, this.id(scope), this.id(scope)]);
}

function involvedIn(references: Map<string, SavedReference>) {
  const between = [...references.values()].filter(
    ({ meant, path }) => meant && !/^(sortingLayer|group)$/.test(String(path.at(-1))),
  );
  return new Set(between.flatMap(({ lineage, meant }) => [...lineage, meant]));
}

/** Runs a command as the panels do. Returns the references that the user was asked about. */
function runAsking(editor: Editor, run: () => unknown) {
  try {
    editor.transact('command', run, { broken: 'refuse' });
    return [];
  } catch (error) {
    if (!(error instanceof BrokenReferenceError)) throw error;
    editor.transact('command', run, { broken: 'allow' });
    return error.references;
  }
}

function expectKept(
  name,
  before: Map<string, SavedReference>,
  after: Map<string, SavedReference>,
  named,
) {
  for (const [place, now] of after) {
    const old = before.get(place);
    if (!old?.meant || now.meant === old.meant) continue;
    if (SETS_VALUES.test(name) && (now.meant || !now.value || old.component === 'Link')) continue;
    const what = `${name} led ${place} from “${old.value}” to “${now.value}”`;
    // Naming is for what cannot be kept.
    if (!SETS_VALUES.test(name) && !IN_TWO_STEPS.includes(name))
      expect(now.canMean(old.meant), `${what}, needlessly`).to.equal(false);
    const wasNamed = named.some(
      ({ target, component, path }) =>
        now.lineage.includes(target?.actor ?? target?.template) &&
        component === now.component &&
        String(path) === String(now.path),
    );
    expect(wasNamed, `${what}, unnamed`).to.equal(true);
  }
}

describeEngines('random commands on real games', () => {
  for (const game of ['gmtk-jam-2026', 'ludum-dare-58'] as const) {
    it(`keep every reference of ${game} or name it, and leave a file that dacha starts`, async function () {
      this.timeout(300_000);
      const project = parseProject(await realText(game));
      const step = fc.tuple(
        fc.constantFrom(...Object.keys(commands), ...FAVOURED, ...FAVOURED),
        fc.array(fc.noBias(fc.nat(1000)), { minLength: 6, maxLength: 6 }),
      );
      const counts = { made: 0, refused: 0, asked: 0 };
      for (const plan of fc.sample(
        fc.noBias(fc.array(step, { minLength: STEPS, maxLength: STEPS })),
        { seed: 2026, numRuns: RUNS },
      )) {
        const editor = new Editor(project, { components: [Link] });
        let before = savedReferences(saved(editor));
        for (const [index, [name, numbers]] of plan.entries()) {
          const involved = involvedIn(before);
          let named;
          try {
            named = runAsking(editor, () =>
              commands[name](editor, new LoadedDice(editor, numbers, involved)),
            );
          } catch (error) {
            if (!(error instanceof ProjectError)) throw error;
            counts.refused++;
            continue;
          }
          counts.made++;
          if (named.length) counts.asked++;
          const text = saved(editor);
          const after = savedReferences(text);
          expectKept(name, before, after, named);
          before = after;
          if (index % 5 === 4)
            await startInEngine(text, {
              sceneId: editor.project.sceneIds[index % editor.project.scenes.size],
            });
        }
        await startInEngine(saved(editor));
      }
      expect(counts.made, JSON.stringify(counts)).to.be.above(2 * counts.refused);
      expect(counts.asked, JSON.stringify(counts)).to.be.within(1, counts.made / 3);
    });
  }
});
