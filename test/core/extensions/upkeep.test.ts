import { expect } from '@open-wc/testing';
import { dataOf, Editor, parseProject, serializeProject } from '../../../src/core/index.js';
import { at, fileOf, node } from '../../support/projects.js';

const text = JSON.stringify(
  fileOf([node('crate', { ...at(), Box: { a: 1, b: 2 } }, [node('lid', at())])], { a: [] }),
);
const add = (editor: Editor) => void editor.createActor({ sceneId: 'a' });
const count = (editor: Editor) => dataOf(editor.project, 'count');

function counting() {
  const editor = new Editor(parseProject(text));
  const run = () => editor.setData('project', 'count', editor.project.actorCount);
  editor.use({ upkeep: [{ id: 'count', run }] });
  return editor;
}

describe('upkeep', () => {
  it('joins the step of a command and of a gesture', () => {
    const editor = counting();
    add(editor);
    const gesture = editor.beginGesture('add');
    gesture.extend(() => add(editor));
    expect(count(editor)).to.equal(1);
    gesture.commit();
    expect(count(editor)).to.equal(2);
    editor.undo();
    expect(count(editor)).to.equal(1);
    editor.undo();
    expect(serializeProject(editor.project)).to.equal(text);
  });

  it('follows an outside change, even while read-only', () => {
    const [editor, other] = [counting(), new Editor(parseProject(text))];
    editor.readonly = true;
    other.subscribe((event) => event.type === 'change' && editor.applyChange(event.change));
    add(other);
    expect(count(editor)).to.equal(1);
  });

  it('takes back a gesture whose upkeep a guard refuses', () => {
    const editor = counting();
    editor.guard((change) => (change.settings ? 'No' : undefined));
    const gesture = editor.beginGesture('add');
    gesture.extend(() => add(editor));
    expect(() => gesture.commit()).to.throw('No');
    expect(serializeProject(editor.project)).to.equal(text);
  });
});

describe('addRecords', () => {
  it('makes instances that own only the fields that differ', () => {
    const editor = new Editor(parseProject(text));
    const components = { Transform: { offsetX: 4 }, Box: { a: 1, b: 3 } };
    editor.addRecords('a', [{ id: 'c', templateId: 'crate', components, data: { note: 1 } }]);
    const target = { scene: 'a', actor: 'c' };
    expect(editor.componentStates(target).find(({ name }) => name === 'Box')!.own).to.eql(['b']);
    expect(editor.worldMatrix(target)[4]).to.equal(4);
    expect(editor.project.tree('a').children('c')).to.have.length(1);
    expect(dataOf(editor.project.get(target), 'note')).to.equal(1);
  });

  it('makes none when one is refused, and tells a watcher of both ways', () => {
    const editor = new Editor(parseProject(text));
    const ids = new Set<string>();
    let writes = 0;
    editor.project.tree('a').watch((before, after) => {
      writes++;
      if (after) ids.add(after.id);
      else ids.delete(before!.id);
    });
    expect(() => editor.addRecords('a', [{ id: 'x' }, { id: 'x' }])).to.throw(
      '“x” is empty or taken',
    );
    expect([editor.project.actorCount, ids.size, writes > 0]).to.eql([0, 0, true]);
  });
});
