import { expect } from '@open-wc/testing';
import { Problems, type Editor, type ProblemCheck } from '../../../src/core/index.js';
import { idOf } from '../../../src/core/model/target.js';
import { actor, editorOf, instance, node } from '../../support/projects.js';

const found = async (editor: Editor) =>
  (await editor.service(Problems).settled()).map(({ text, targets }) =>
    [text, ...[...targets].map(idOf).sort()].join(' '),
  );

const dead: ProblemCheck = {
  id: 'dead',
  record({ component, report }) {
    if (component('Health')?.points !== 0) return;
    const run = (editor, { targets }) => {
      for (const target of targets) editor.setField(target, 'Health', 'points', 1);
    };
    report({ kind: 'dead', message: 'It starts dead.', fixes: [{ label: 'Heal', run }] });
  },
};

const orcs = () =>
  editorOf([node('Orc', { Health: { points: 5 } })], {
    a: [instance('x', 'Orc'), node('y', { Health: { points: 0 } })],
  });

describe('a host’s problem check', () => {
  it('is listed until its extension is removed', async () => {
    const editor = orcs();
    await found(editor);
    const remove = editor.use({ checks: [dead] });
    expect(await found(editor)).to.eql(['It starts dead. y']);
    remove();
    expect(await found(editor)).to.eql([]);
  });

  it('runs again on an instance when the template that it read changes', async () => {
    const editor = orcs();
    editor.use({ checks: [dead] });
    await found(editor);
    editor.setField({ template: 'Orc' }, 'Health', 'points', 0);
    expect(await found(editor)).to.eql(['It starts dead. Orc x y']);
  });

  it('brings fixes that are one undo step', async () => {
    const editor = orcs();
    editor.use({ checks: [dead] });
    editor.setField(actor('x'), 'Health', 'points', 0);
    const problems = editor.service(Problems);
    const [problem] = await problems.settled();
    problems.fix(problem!, problem!.fixes[0]!);
    expect(await found(editor)).to.eql([]);
    editor.undo();
    expect(await found(editor)).to.eql(['It starts dead. x y']);
  });

  it('can look at the whole project, and wait for an answer', async () => {
    const editor = orcs();
    let limit: number | undefined;
    const loaded = new Promise((resolve) => setTimeout(() => resolve((limit = 1)), 20));
    const project = ({ report, retryAfter }) => {
      if (limit === undefined) return retryAfter(loaded);
      if (editor.project.sceneIds.length > limit) report({ kind: 'size', message: 'Too many.' });
    };
    editor.use({ checks: [{ id: 'size', project }] });
    editor.createScene();
    expect(await found(editor)).to.eql(['Too many.']);
    editor.undo();
    expect(await found(editor)).to.eql([]);
  });

  it('is listed when it throws, and stops no other', async () => {
    const editor = orcs();
    const fail = () => {
      throw new Error('Oops');
    };
    editor.use({ checks: [{ id: 'bad', record: fail, dependsOn: fail }, dead] });
    expect(await found(editor)).to.eql([
      'The check “bad” failed: Oops Orc x y',
      'It starts dead. y',
    ]);
  });
});
