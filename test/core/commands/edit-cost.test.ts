import { expect } from '@open-wc/testing';
import { defineComponent, field } from '../../../src/core/index.js';
import { actor, at, editorOf, instance, node } from '../../support/projects.js';

/** How often `edit` calls a method. */
function callsOf(object, method: string, edit: () => void) {
  const original = object[method];
  let calls = 0;
  object[method] = (...args) => (calls++, original.apply(object, args));
  edit();
  return calls;
}

describe('what an edit reads', () => {
  it('searches once for each undefined component that is added to many actors', () => {
    const ids = ['p', 'q', 'r', 's'];
    const users = [node('x', { Fuel: { litres: 1 } }), node('y', { Cargo: { tons: 1 } })];
    const editor = editorOf([], { a: [...ids.map((id) => node(id, at())), ...users] });
    const searches = callsOf(editor.project.tree('a'), 'values', () => {
      ids.forEach((id, i) => editor.addComponent(actor(id), i % 2 ? 'Fuel' : 'Cargo'));
    });
    expect(searches).to.equal(2);
  });

  it('reads no references when roots are reordered', () => {
    const editor = editorOf(
      [node('tower', { Aim: { at: 'gun' } }, [node('gun', at())]), node('rock', at())],
      { a: [instance('i', 'tower', at(), [instance('g', 'gun')]), node('x', at())] },
    );
    editor.components.define(defineComponent('Aim', { at: field.actor() }));
    const reads = callsOf(editor.components, 'mapReferences', () => {
      editor.moveActor([{ template: 'tower' }], null);
      editor.moveActor(actor('i'), null);
    });
    expect(editor.project.templates.children(null).map(({ id }) => id)).to.eql(['rock', 'tower']);
    expect(reads).to.equal(0);
  });

  it('lists no instance in the change that renames their template', () => {
    const editor = editorOf([node('rock', at())], { a: [instance('r', 'rock', at())] });
    let json;
    editor.subscribe((event) => event.type === 'change' && (json = event.change.toJSON()));
    editor.rename({ template: 'rock' }, 'Boulder');
    expect(json).to.have.keys('version', 'records');
  });

  const Aim = defineComponent('Aim', { at: field.actor() });

  it('reads only the references near a child that is unpacked from a wide copy, and keeps them', () => {
    const indexes = Array.from({ length: 200 }, (_, i) => i);
    const parts = indexes.map((i) => node(`t${i}`, { Aim: { at: `t${(i + 1) % 200}` } }));
    const copies = indexes.map((i) => instance(`c${i}`, `t${i}`));
    const editor = editorOf([node('wide', at(), parts)], {
      a: [instance('w', 'wide', at(), copies)],
    });
    editor.components.define(Aim);
    const reads = callsOf(editor.components, 'get', () => editor.unpack(actor('c7')));
    expect(reads).to.be.below(100);
    const aims = ['c6', 'c7'].map((id) => editor.project.get(actor(id))!.components[0].config);
    expect(aims).to.eql([{ at: 'c7' }, { at: 'c8' }]);
  });
});
