import { expect } from '@open-wc/testing';
import { defineComponent, limits } from '../../../src/core/index.js';
import { actor, at, built, editorOf, node, refusal, refusedWhole } from '../../support/projects.js';

const chainOf = (bases) =>
  Array.from({ length: bases + 1 }, (_, i) =>
    node(`t${i}`, {}, [], i ? { base: `t${i - 1}` } : {}),
  );

describe('refusals', () => {
  it('cover a file whose chain of bases is past the limit', () => {
    expect(refusal(() => editorOf(chainOf(limits.nesting + 1)))).to.contain('200 levels');
  });

  it('stop a chain of bases while its first template can still be edited', () => {
    const editor = editorOf(chainOf(limits.nesting));
    const id = editor.placeInstance({ templateId: `t${limits.nesting}`, sceneId: 'a', x: 0, y: 0 });
    expect(refusedWhole(editor, () => editor.createTemplateFrom(actor(id)))).to.contain(
      '200 levels',
    );
    editor.createTemplate({ parentId: 't0' });
    expect(built(editor, id).children).to.have.length(1);
  });

  it('cover a parent that is flattened between two rotations', () => {
    const parents = node('p', at(0, 0, 10), [
      node('q', at(0, 0, 0, 0, 3), [node('r', at(0, 0, 40))]),
    ]);
    const editor = editorOf([], { a: [parents, node('x', at(5, 7))] });
    expect(refusedWhole(editor, () => editor.moveActor(actor('x'), 'r'))).to.contain('scale of 0');
  });

  it('cover a new base whose child follows the child that would follow it', () => {
    const editor = editorOf([
      node('turret', {}, [node('barrel')]),
      node('big', {}, [node('long', {}, [], { base: 'barrel' })], { base: 'turret' }),
      node('ship', {}, [node('gun', {}, [], { base: 'long' })]),
    ]);
    expect(
      refusedWhole(editor, () => editor.replaceTemplate({ template: 'big' }, 'ship')),
    ).to.contain('“big” cannot be based on “ship”');
  });

  it('cover unlinking a component that another tool took from a variant', () => {
    const editor = editorOf([node('lamp', { Light: {} }), node('off', {}, [], { base: 'lamp' })]);
    expect(
      refusedWhole(editor, () => editor.setLinked({ template: 'off' }, 'Light', false)),
    ).to.contain('does not get Light');
  });

  it('cover removing a component that is defined as not removable', () => {
    const editor = editorOf([], { a: [node('x', { Room: {} })] });
    editor.components.define(defineComponent('Room', {}, { removable: false }));
    expect(refusedWhole(editor, () => editor.removeComponent(actor('x'), 'Room'))).to.equal(
      'Room cannot be removed.',
    );
  });
});
