import { expect } from '@open-wc/testing';
import { defineComponent, field } from '../../../src/core/index.js';
import { createWorld } from '../../../src/runtime/index.js';
import { actor, allBuilt, at, built, editorOf, instance, node } from '../../support/projects.js';

const Aim = defineComponent('Aim', { at: field.actor() });
const placed = (id, x) =>
  instance(id, 'turret', at(x), [
    instance(`${id}-base`, 'base'),
    instance(`${id}-barrel`, 'barrel'),
  ]);

function setUp() {
  const turret = node('turret', { ...at(), Aim: { at: 'barrel' } }, [
    node('base', at(0, 3)),
    node('barrel', { ...at(4), Gun: { damage: 1 } }),
  ]);
  const editor = editorOf([turret], { a: [placed('one', 0), placed('two', 50)] });
  editor.components.define(Aim);
  return editor;
}

const aimedAt = (editor, id) =>
  createWorld(editor.project, 'a', { components: [Aim] })
    .getActor(id)!
    .getComponent(Aim)!.at.id;

describe('an inherited child that was moved within its instance', () => {
  it('goes back with its id when everything is reverted', () => {
    const editor = setUp();
    const before = allBuilt(editor);
    editor.moveActor(actor('one-barrel'), 'one-base');
    editor.moveActor(actor('one-base'), editor.createActor({ sceneId: 'a', parentId: 'one' }));
    editor.revertAll(actor('one'));
    expect(allBuilt(editor)).to.deep.equal(before);
  });

  it('moves its template when applied, so that other instances keep their ids and overrides', () => {
    const editor = setUp();
    editor.setField(actor('two-barrel'), 'Gun', 'damage', 9);
    editor.setField(actor('one-barrel'), 'Gun', 'damage', 5);
    editor.moveActor(actor('one-barrel'), 'one-base');
    const before = built(editor, 'one');
    editor.applyAll(actor('one'));
    expect(built(editor, 'one')).to.deep.equal(before);
    expect(editor.overrides(actor('one'))).to.deep.equal([]);
    const [barrel] = built(editor, 'two-base').children;
    expect([barrel.id, barrel.components.Gun]).to.deep.equal(['two-barrel', { damage: 9 }]);
    expect(aimedAt(editor, 'two')).to.equal('two-barrel');
  });
});

describe('a reference to an inherited child', () => {
  it('follows the child out of its instance', () => {
    const editor = setUp();
    editor.moveActor(actor('one-barrel'), null);
    expect(aimedAt(editor, 'one')).to.equal('one-barrel');
  });

  it('stays inherited while the child moves within its instance', () => {
    const editor = setUp();
    editor.moveActor(actor('one-barrel'), 'one-base');
    expect(built(editor, 'one').components.Aim).to.deep.equal({ at: 'barrel' });
  });

  it('survives unpacking that child alone', () => {
    const editor = setUp();
    editor.unpack(actor('one-barrel'));
    expect(aimedAt(editor, 'one')).to.equal('one-barrel');
  });

  it("survives in a whole override of a variant's instance when the base is deleted", () => {
    const editor = setUp();
    const templateId = editor.createVariant('turret');
    const id = editor.placeInstance({ templateId, sceneId: 'a', x: 0, y: 0 });
    editor.setLinked(actor(id), 'Aim', false);
    editor.deleteTemplate('turret');
    expect(aimedAt(editor, id)).to.equal(built(editor, id).children[1].id);
  });
});
