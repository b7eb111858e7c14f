import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { PackedChange } from '../../../src/core/history/packed-change.js';
import { Editor, limits, parseProject, ProjectError } from '../../../src/core/index.js';
import { actor, at, built, editorOf, instance, node, saved } from '../../support/projects.js';
import { commands, Dice, Link, startingFile } from '../commands/random-commands.js';

const IDS = Array.from({ length: 200 }, (_, i) => `a${i}`);
const crowded = () =>
  editorOf([node('t', at())], { a: IDS.map((id, i) => instance(id, 't', at(i, 0))) });
const moveAll = (editor: Editor, y: number) =>
  editor.transact('move', () =>
    IDS.forEach((id, i) => editor.setWorldPosition(actor(id), { x: i + y, y })),
  );
const offsets = (editor: Editor, id: string) => built(editor, id).worldMatrix.slice(4);

function undoCount(editor: Editor) {
  let count = 0;
  while (editor.undo()) count++;
  return count;
}

describe('a packed step', () => {
  it('is taken back as the whole step is, both as it stands and field by field', () => {
    const step = fc.tuple(
      fc.oneof(fc.constantFrom(...Object.keys(commands)), fc.constant('setField')),
      fc.array(fc.nat(1000), { minLength: 6, maxLength: 6 }),
    );
    const sorted = ({ records, ...rest }) => [records.map((r) => JSON.stringify(r)).sort(), rest];
    const texts = ({ records }) =>
      [...records].map(([scope, edits]) => [
        scope,
        [...edits].map((e) => JSON.stringify(e)).sort(),
      ]);
    let packedCount = 0;
    fc.assert(
      fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
        const editor = new Editor(parseProject(JSON.stringify(startingFile)), {
          components: [Link],
        });
        editor.guard((change) => {
          const packed = new PackedChange(change);
          const unpacked = packed.unpack(editor.project, () => undefined);
          expect(texts(unpacked)).to.eql(texts(change));
          expect(sorted(packed.inverseJson())).to.eql(sorted(change.invert().toJSON()));
          for (const [scope, edits] of change.records) {
            for (const [id, edit] of edits)
              packedCount += +(unpacked.records.get(scope)!.get(id) !== edit);
          }
        });
        for (const [name, numbers] of steps) {
          try {
            commands[name](editor, new Dice(editor, numbers));
          } catch (error) {
            if (!(error instanceof ProjectError)) throw error;
          }
        }
      }),
      { seed: 2026, numRuns: 60, includeErrorInReport: true },
    );
    expect(packedCount).to.be.above(30);
  });
});

describe('history after bulk moves', () => {
  it('undoes and redoes to the same texts, and back to nothing unsaved', () => {
    const editor = crowded();
    const texts = [saved(editor)];
    for (const y of [1, 2.5, 3]) texts.push((moveAll(editor, y), saved(editor)));
    for (let round = 0; round < 2; round++) {
      for (const text of texts.slice(0, -1).reverse()) {
        editor.undo();
        expect(saved(editor)).to.equal(text);
      }
      expect([editor.dirty, editor.unsaved.records.get('a')!.size]).to.eql([false, 0]);
      for (const text of texts.slice(1)) {
        editor.redo();
        expect(saved(editor)).to.equal(text);
      }
    }
  });

  it('takes back only its own work when another writer has come between', () => {
    const editor = crowded();
    for (const y of [1, 2, 3]) moveAll(editor, y);
    const other = new Editor(editor.project);
    other.subscribe((event) => event.type === 'change' && editor.applyChange(event.change));
    other.setField(actor('a1'), 'Transform', 'offsetY', 50);
    other.delete(actor('a2'));
    expect(undoCount(editor)).to.equal(3);
    expect([offsets(editor, 'a1'), offsets(editor, 'a3')]).to.eql([
      [1, 50],
      [3, 0],
    ]);
    expect(editor.project.actorCount).to.equal(IDS.length - 1);
  });

  it('knows what was saved when a bulk drag went on during the save', () => {
    const editor = crowded();
    moveAll(editor, 1);
    const { revision } = editor;
    const drag = editor.beginGesture('drag');
    for (let y = 2; y < 6; y++) drag.update(() => moveAll(editor, y));
    drag.commit();
    editor.markSaved(revision);
    expect(offsets(new Editor(editor.savedVersion()), 'a0')).to.eql([1, 1]);
  });
});

describe('the history’s budget', () => {
  const { historyBytes } = limits;
  const setBudget = (bytes: number) => Object.assign(limits, { historyBytes: bytes });
  afterEach(() => setBudget(historyBytes));

  it('drops the oldest steps, and counts a packed move as a fraction of a whole one', () => {
    setBudget(300_000);
    const editor = crowded();
    for (let y = 1; y <= 40; y++) moveAll(editor, y);
    const kept = undoCount(editor);
    expect(kept).to.be.within(15, 25);
    expect([offsets(editor, 'a0'), editor.dirty]).to.eql([[40 - kept, 40 - kept], true]);
  });

  it('counts large values, and keeps the latest step whatever it takes', () => {
    setBudget(300_000);
    const editor = crowded();
    const note = (text: string) => editor.setData(actor('a0'), ['note'], text);
    for (const letter of 'abcdef') note(letter.repeat(90_000));
    expect(undoCount(editor)).to.equal(3);
    note('z'.repeat(400_000));
    expect(undoCount(editor)).to.equal(1);
  });
});

describe('a gesture that continues another', () => {
  function nudge(editor: Editor, y: number, continues?) {
    const gesture = editor.beginGesture('move', { continues });
    gesture.extend(() => moveAll(editor, y));
    gesture.commit();
    return gesture;
  }

  it('joins its step, and tells only of its own change', () => {
    const editor = crowded();
    const first = nudge(editor, 2, nudge(editor, 1));
    const other = new Editor(editor.project);
    editor.subscribe((event) => {
      if (event.type === 'change' && event.origin !== 'preview') other.applyChange(event.change);
    });
    nudge(editor, 3, first);
    expect(saved(other)).to.equal(saved(editor));
    expect([undoCount(editor), editor.dirty, saved(other)]).to.eql([1, false, saved(crowded())]);
  });

  it('is a step of its own after any other change', () => {
    const editor = crowded();
    const first = nudge(editor, 1);
    editor.rename(actor('a0'), 'Between');
    nudge(editor, 2, first);
    expect(undoCount(editor)).to.equal(3);
  });
});
