import { expect } from '@open-wc/testing';
import { Editor, parseProject, resolveScene } from '../../../src/core/index.js';
import { actor, at, built, editorOf, node, refusedWhole, saved } from '../../support/projects.js';

const setUp = () => editorOf([], { a: [node('x', at(), [node('kid', at(1))])], b: [] });
const moveTo = (editor, x) => editor.setWorldPosition(actor('x'), { x, y: 0 });

function originsOf(editor: Editor) {
  const origins: string[] = [];
  editor.subscribe((event) => event.type === 'change' && origins.push(event.origin));
  return origins;
}

describe('Editor', () => {
  it('starts with one empty scene when given no project', () => {
    const { project } = new Editor();
    expect(project.sceneIds.map((id) => resolveScene(project, id))).to.deep.equal([[]]);
  });

  it('names only the records that an edit touched', () => {
    const editor = setUp();
    let touched;
    editor.subscribe(
      (event) => event.type === 'change' && (touched = [...event.change.records.get('a')!.keys()]),
    );
    moveTo(editor, 5);
    expect(touched).to.deep.equal(['x']);
  });

  it('takes no step for an edit that changes nothing', () => {
    const editor = setUp();
    moveTo(editor, 0);
    editor.setField(actor('x'), 'Transform', 'scaleX', 1);
    editor.moveActor(actor('x'), null);
    expect([editor.canUndo, editor.dirty]).to.deep.equal([false, false]);
  });

  it('takes back all of a transaction that throws, and only the inner part that is caught', () => {
    const editor = setUp();
    refusedWhole(editor, () =>
      editor.transact('both', () => (moveTo(editor, 5), editor.deleteTemplate('none'))),
    );
    editor.transact('outer', () => {
      moveTo(editor, 5);
      expect(() =>
        editor.transact('inner', () => (moveTo(editor, 9), editor.deleteTemplate('none'))),
      ).to.throw();
    });
    expect(built(editor, 'x').worldMatrix[4]).to.equal(5);
  });

  it('leaves no trace of a failed transaction in a resolver that was read during it', () => {
    const editor = setUp();
    const kidX = () => editor.stage!.worldMatrix(editor.stage!.node('kid')!)[4];
    expect(() =>
      editor.transact('fails', () => {
        moveTo(editor, 5);
        throw new Error(`At ${kidX()}`);
      }),
    ).to.throw('At 6');
    expect(kidX()).to.equal(1);
  });

  it('shows a gesture as it goes and keeps it as one step', () => {
    const editor = setUp();
    const origins = originsOf(editor);
    const gesture = editor.beginGesture('drag');
    for (const x of [1, 2]) gesture.update(() => moveTo(editor, x));
    gesture.commit();
    editor.undo();
    expect(origins).to.deep.equal(['preview', 'preview', 'commit', 'undo']);
    expect([editor.canUndo, editor.dirty]).to.deep.equal([false, false]);
  });

  it('cancels a gesture without losing what could be redone', () => {
    const editor = setUp();
    moveTo(editor, 7);
    editor.undo();
    const before = saved(editor);
    const gesture = editor.beginGesture('paint');
    gesture.extend(() => editor.createActor({ sceneId: 'a' }));
    gesture.extend(() => editor.createActor({ sceneId: 'a' }));
    gesture.cancel();
    gesture.extend(() => editor.createActor({ sceneId: 'a' }));
    expect([saved(editor), editor.canRedo]).to.deep.equal([before, true]);
  });

  it('commits an open gesture before another edit', () => {
    const editor = setUp();
    const origins = originsOf(editor);
    const gesture = editor.beginGesture('drag');
    gesture.update(() => moveTo(editor, 1));
    editor.rename(actor('x'), 'Moved');
    expect([gesture.active, origins]).to.deep.equal([false, ['preview', 'commit', 'edit']]);
  });

  it('is clean exactly at the saved revision', () => {
    const editor = setUp();
    moveTo(editor, 1);
    editor.markSaved();
    const states = [editor.dirty];
    for (const step of [
      () => editor.undo(),
      () => editor.redo(),
      () => editor.undo(),
      () => moveTo(editor, 2),
    ]) {
      step();
      states.push(editor.dirty);
    }
    expect(states).to.deep.equal([false, true, false, true, true]);
  });

  it('drops deleted actors from the selection, and undo returns to them', () => {
    const editor = setUp();
    editor.select([actor('kid')]);
    editor.delete(actor('x'));
    expect(editor.selection.size).to.equal(0);
    editor.showScene('b');
    editor.undo();
    expect([editor.scope, editor.selection.targets]).to.deep.equal(['a', [actor('kid')]]);
  });

  it('survives a listener that throws, and keeps events in order when one edits', () => {
    const editor = setUp();
    const { error } = console;
    const logged: unknown[] = [];
    console.error = (what) => logged.push(what);
    editor.subscribe((event) => {
      if (event.type === 'change' && event.label === 'move') editor.rename(actor('x'), 'Moved');
      throw new Error('Listener');
    });
    const labels: string[] = [];
    editor.subscribe((event) => event.type === 'change' && labels.push(event.label));
    try {
      moveTo(editor, 1);
    } finally {
      console.error = error;
    }
    expect(labels).to.deep.equal(['move', 'rename']);
    expect(logged).to.have.length(2);
    expect(built(editor, 'x').name).to.equal('Moved');
  });

  it('can be made read-only from inside a step, but not undone or replaced', () => {
    const editor = setUp();
    moveTo(editor, 1);
    editor.transact('last edit', () => {
      expect(() => editor.undo()).to.throw('middle of another command');
      expect(() => editor.open(editor.project)).to.throw('middle of another command');
      editor.readonly = true;
    });
    expect([editor.readonly, editor.canUndo]).to.deep.equal([true, true]);
  });

  it('refuses commands and undo while read-only, but opens another project', () => {
    const editor = setUp();
    moveTo(editor, 1);
    editor.readonly = true;
    expect(refusedWhole(editor, () => moveTo(editor, 2))).to.contain('read-only');
    refusedWhole(editor, () => editor.undo());
    editor.open(parseProject(saved(editorOf([], { c: [] }))));
    expect([editor.scope, editor.canUndo, editor.dirty]).to.deep.equal(['c', false, false]);
  });
});
