import { expect } from '@open-wc/testing';
import { actor, at, editorOf, instance, node, saved } from '../../support/projects.js';

describe('grouping', () => {
  const tank = () => [node('tank', at(), [node('gun', at(10, 0)), node('flag', at(30, 20))])];
  const placed = () =>
    instance('one', 'tank', at(100, 0), [
      instance('one gun', 'gun', at(-5, 7)),
      instance('one flag', 'flag'),
    ]);

  it('keeps the parts of instances where they are when a template’s are grouped and ungrouped', () => {
    const editor = editorOf(tank(), { a: [placed()] });
    const tree = () => editor.project.tree('a');
    const positions = () =>
      ['one gun', 'one flag'].map((id) => editor.worldMatrix(actor(id)).slice(4)).join(' ');
    const group = editor.group([{ template: 'gun' }, { template: 'flag' }]);
    expect(positions()).to.equal('95,7 130,20');
    expect(tree().get(tree().get('one gun')!.parentId)!.name).to.equal('Group');
    expect(editor.ungroup(group)).to.eql([{ template: 'gun' }, { template: 'flag' }]);
    expect([positions(), tree().size]).to.eql(['95,7 130,20', 3]);
  });

  it('gives a child that has its group’s name back under that name', () => {
    const editor = editorOf([], { a: [node('x', at(), [{ ...node('y', at()), name: 'x' }])] });
    editor.ungroup(actor('x'));
    expect(editor.project.get(actor('y'))!.name).to.equal('x');
  });

  it('refuses to ungroup what holds more than actors, or to group root templates', () => {
    const solid = node('solid', { ...at(), Health: {} }, [node('part', at())]);
    const editor = editorOf(tank(), { a: [placed(), solid] });
    const before = saved(editor);
    expect(() => editor.ungroup(actor('one'))).to.throw('more than a group');
    expect(() => editor.ungroup(actor('solid'))).to.throw('more than a group');
    expect(() => editor.group({ template: 'tank' })).to.throw('parts of one template');
    expect(saved(editor)).to.equal(before);
  });
});
