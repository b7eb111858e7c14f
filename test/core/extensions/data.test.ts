import { expect } from '@open-wc/testing';
import { dataOf, Editor, parseProject, serializeProject } from '../../../src/core/index.js';
import { at, fileOf, node } from '../../support/projects.js';

const text = JSON.stringify(fileOf([node('crate', at())], { a: [node('x', at())] }), null, 2);
const open = () => new Editor(parseProject(text));
const x = { scene: 'a', actor: 'x' };

describe('an extension’s data', () => {
  it('is saved on actors, templates, scenes and the project, and undone', () => {
    const editor = open();
    for (const owner of [x, { template: 'crate' }, { scene: 'a' }, 'project'] as const) {
      editor.setData(owner, ['mine', 'size'], 2);
    }
    const file = JSON.parse(serializeProject(editor.project));
    for (const holder of [file, file.templates[0], file.scenes[0], file.scenes[0].actors[0]]) {
      expect(holder.mine).to.deep.equal({ size: 2 });
    }
    expect(dataOf(parseProject(JSON.stringify(file)).get(x), ['mine', 'size'])).to.equal(2);
    while (editor.undo());
    expect(serializeProject(editor.project)).to.equal(text);
  });

  it('leaves no key behind once it is removed', () => {
    const editor = open();
    for (const owner of [x, 'project'] as const) {
      editor.setData(owner, ['mine', 'a', 'b'], 1);
      editor.setData(owner, ['mine', 'a', 'b'], undefined);
    }
    expect(serializeProject(editor.project)).to.equal(text);
  });

  it('refuses the keys that the engine reads', () => {
    expect(() => open().setData(x, 'components', [])).to.throw('“components” is not a key');
    expect(() => open().setData('project', ['scenes', 'a'], 1)).to.throw('“scenes” is not a key');
  });

  it('goes with a record that is duplicated or pasted', () => {
    const [editor, other] = [open(), open()];
    editor.setData(x, 'note', 'hi');
    const [copy] = editor.duplicate(x);
    const [pasted] = other.paste(editor.copy([x]), { scene: 'a' });
    expect(dataOf(editor.project.get(copy!), 'note')).to.equal('hi');
    expect(dataOf(other.project.get(pasted!), 'note')).to.equal('hi');
  });

  it('adds up when two writers set different fields', () => {
    const ours = open();
    const made = { scene: 'a', actor: ours.createActor({ sceneId: 'a' }) };
    const theirs = new Editor(ours.project);
    theirs.subscribe((event) => event.type === 'change' && ours.applyChange(event.change));
    for (const owner of [made, 'project'] as const) {
      ours.setData(owner, ['mine', 'a'], 1);
      theirs.setData(owner, ['mine', 'b'], 2);
      theirs.setData(owner, 'other', 3);
    }
    const file = JSON.parse(serializeProject(ours.project));
    for (const holder of [file, file.scenes[0].actors[1]]) {
      expect(holder).to.deep.include({ mine: { a: 1, b: 2 }, other: 3 });
    }
  });
});
