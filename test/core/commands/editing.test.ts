import { expect } from '@open-wc/testing';
import { defineComponent, field, limits } from '../../../src/core/index.js';
import {
  actor,
  allBuilt,
  at,
  built,
  editorOf,
  instance,
  node,
  refusedWhole,
  reopened,
  saved,
} from '../../support/projects.js';

const cart = node('cart', { ...at(), Cargo: { items: ['a'], full: true, mass: 3, label: 'x' } }, [
  node('wheel', { ...at(4), Sprite: { color: '#fff' } }, [node('bolt', at(1))]),
  node('seat', at(0, -5, 90)),
]);
const cartAt = (id, x, wheel = {}, bolt = {}) =>
  instance(id, 'cart', at(x), [
    instance(`${id}-wheel`, 'wheel', wheel, [instance(`${id}-bolt`, 'bolt', bolt)]),
    instance(`${id}-seat`, 'seat'),
  ]);
const twoCarts = () =>
  editorOf([cart, node('barn', at())], { a: [cartAt('one', 0), cartAt('two', 50)] });
const childIds = (editor, id) => built(editor, id).children.map((child) => child.id);
const expectClose = (actual, expected) =>
  actual.forEach((value, i) => expect(value).to.be.closeTo(expected[i], 1e-6));

describe('editing fields', () => {
  it('leaves the template, other instances and history alone when a list changes on one', () => {
    const editor = twoCarts();
    const items = ['a', 'b'];
    editor.setField(actor('one'), 'Cargo', 'items', items);
    items.push('changed afterwards');
    editor.undo();
    expect(built(editor, 'one').components.Cargo['items']).to.deep.equal(['a']);
    editor.redo();
    expect(built(editor, 'one').components.Cargo['items']).to.deep.equal(['a', 'b']);
    expect(built(editor, 'two').components.Cargo['items']).to.deep.equal(['a']);
  });

  it('keeps false, 0 and the empty string through save and reopen', () => {
    const editor = twoCarts();
    const values = { full: false, mass: 0, label: '' };
    for (const [key, value] of Object.entries(values))
      editor.setField(actor('one'), 'Cargo', key, value);
    expect(built(reopened(editor), 'one').components.Cargo).to.include(values);
  });

  it('saves the move of a child instance that has no Transform of its own', () => {
    const editor = twoCarts();
    editor.setWorldPosition(actor('two-wheel'), { x: 70, y: 0 });
    expect(built(reopened(editor), 'two-wheel').worldMatrix[4]).to.equal(70);
    expect(editor.componentStates(actor('two-wheel'))[0].own).to.deep.equal(['offsetX']);
  });

  it('sets Y on several actors in one step, each keeping its X', () => {
    const editor = twoCarts();
    editor.transact('set', () =>
      ['one', 'two'].forEach((id) => editor.setField(actor(id), 'Transform', 'offsetY', 9)),
    );
    expect(['one', 'two'].map((id) => built(editor, id).worldMatrix.slice(4))).to.deep.equal([
      [0, 9],
      [50, 9],
    ]);
    editor.undo();
    expect(editor.canUndo).to.equal(false);
  });

  it('refuses values that a file cannot hold', () => {
    const editor = twoCarts();
    const loop: unknown[] = [];
    loop.push(loop);
    for (const value of [NaN, Infinity, () => 1, new Date(0), 1n, [undefined], loop]) {
      refusedWhole(editor, () => editor.setField(actor('one'), 'Cargo', 'mass', value));
    }
  });

  it('treats __proto__ and constructor as ordinary ids, components and fields', () => {
    const editor = editorOf([node('__proto__', at())], { constructor: [] as object[] });
    const id = editor.placeInstance({
      templateId: '__proto__',
      sceneId: 'constructor',
      x: 0,
      y: 0,
    });
    editor.addComponent({ template: '__proto__' }, '__proto__');
    editor.setField({ template: '__proto__' }, '__proto__', 'constructor', 1);
    editor.setField(actor(id, 'constructor'), '__proto__', '__proto__', { polluted: true });
    expect(JSON.stringify(built(reopened(editor), id, 'constructor').components)).to.contain(
      '"__proto__":{"constructor":1,"__proto__":{"polluted":true}}',
    );
    expect({}).not.to.have.property('polluted');
  });
});

describe('editing templates’ children', () => {
  it('gives each instance in each scene exactly one new child', () => {
    const editor = editorOf([cart], { a: [cartAt('one', 0)], b: [cartAt('one', 0)] });
    const id = editor.createTemplate({ parentId: 'cart' });
    for (const scene of ['a', 'b']) {
      expect(built(editor, 'one', scene).children.map((child) => child.templateId)).to.deep.equal([
        'wheel',
        'seat',
        id,
      ]);
    }
  });

  it('keeps ids, instances and overrides through a rename, a reorder and a move', () => {
    const editor = editorOf([cart], { a: [cartAt('one', 0, { Sprite: { color: '#f00' } })] });
    const { worldMatrix } = built(editor, 'one-wheel');
    editor.rename({ template: 'wheel' }, 'Tyre');
    editor.moveTemplate('seat', 'cart', 'wheel');
    expect(childIds(editor, 'one')).to.deep.equal(['one-seat', 'one-wheel']);
    editor.moveTemplate('wheel', 'seat');
    expect(childIds(editor, 'one-seat')).to.deep.equal(['one-wheel']);
    expect(built(editor, 'one-wheel').components.Sprite).to.deep.equal({ color: '#f00' });
    expectClose(built(editor, 'one-wheel').worldMatrix, worldMatrix);
  });

  it('leaves instances where they are when their template leaves the branch, and comes back', () => {
    const editor = twoCarts();
    const before = allBuilt(editor);
    editor.moveTemplate('seat', 'barn');
    expect(allBuilt(editor)).to.deep.equal(before);
    editor.moveTemplate('seat', 'cart');
    expect(allBuilt(editor)).to.deep.equal(before);
  });

  it('leaves no dangling templateId where child instances were moved elsewhere', () => {
    const editor = twoCarts();
    editor.moveActor(actor('one-bolt'), null);
    editor.deleteTemplate('cart');
    expect(allBuilt(editor)).to.deep.equal([]);
  });

  it('opens an instance of a missing template, keeps its data and relinks it', () => {
    const lost = instance('i', 'gone', { ...at(3), Mark: { x: 1 } }, [
      { ...instance('w', 'gone-too'), name: 'wheel' },
    ]);
    const editor = editorOf([cart], { a: [lost] });
    expect(built(editor, 'i')).to.deep.include({
      templateId: 'gone',
      components: { ...at(3), Mark: { x: 1 } },
    });
    editor.replaceTemplate(actor('i'), 'cart');
    expect(built(editor, 'i').components).to.have.keys('Transform', 'Cargo', 'Mark');
    expect(built(editor, 'i').children.map(({ templateId }) => templateId)).to.deep.equal([
      'wheel',
      'seat',
    ]);
    expect(built(editor, 'w').templateId).to.equal('wheel');
  });
});

describe('moving and copying actors', () => {
  it('keeps edits and world position when an instance is reparented, saved and reopened', () => {
    const editor = editorOf([cart], {
      a: [cartAt('one', 9, { Sprite: { color: '#f00' } }), node('hill', at(3, 4, 30, -2, 2))],
    });
    const before = built(editor, 'one-wheel');
    editor.moveActor(actor('one'), 'hill');
    const after = built(reopened(editor), 'one-wheel');
    expect(after.components).to.deep.equal(before.components);
    expectClose(after.worldMatrix, before.worldMatrix);
  });

  it('keeps order through hundreds of insertions at one spot', () => {
    const editor = editorOf([], { a: [node('first'), node('last')] });
    const ids = Array.from({ length: 200 }, () => {
      const id = editor.createActor({ sceneId: 'a' });
      editor.moveActor(actor(id), null, 'last');
      return id;
    });
    expect(allBuilt(editor).map(({ id }) => id)).to.deep.equal(['first', ...ids, 'last']);
    while (editor.undo());
    expect(allBuilt(editor).map(({ id }) => id)).to.deep.equal(['first', 'last']);
  });

  it('refuses to paste a cut branch into itself, and loses nothing', () => {
    const editor = twoCarts();
    const text = editor.cut([actor('one')]);
    expect(refusedWhole(editor, () => editor.paste(text, actor('one-bolt')))).to.contain(
      'inside itself',
    );
    editor.paste(text, actor('two'));
    expect(childIds(editor, 'two')).to.contain('one');
  });

  it('copies the override of a grandchild', () => {
    const editor = editorOf([cart], { a: [cartAt('one', 0, {}, { Mark: { x: 1 } })] });
    const [copy] = editor.duplicate(actor('one'));
    expect(built(editor, copy['actor']).children[0].children[0].components.Mark).to.deep.equal({
      x: 1,
    });
  });

  it('names the copy of “Big Rock 2” “Big Rock 3”, and reuses a freed number', () => {
    const editor = editorOf([], { a: [node('Big Rock 2')] });
    const duplicate = () => editor.project.get(editor.duplicate(actor('Big Rock 2'))[0])!;
    const copies = [duplicate(), duplicate()];
    expect(copies.map(({ name }) => name)).to.deep.equal(['Big Rock 3', 'Big Rock 4']);
    editor.delete(actor(copies[0].id));
    expect(duplicate().name).to.equal('Big Rock 3');
  });

  it('points inner references at the copies and leaves outer ones, in a branch and a scene', () => {
    const links = {
      Door: { key: 'key', exit: 'exit', label: 'key' },
      Undefined: { ids: ['key', 'exit'] },
    };
    const editor = editorOf([], { a: [node('door', links, [node('key')]), node('exit')] });
    editor.components.define(
      defineComponent('Door', { key: field.actor(), exit: field.actor(), label: field.string() }),
    );
    const copy = built(editor, editor.duplicate(actor('door'))[0]['actor']);
    const key = copy.children[0].id;
    expect(copy.components).to.deep.equal({
      Door: { key, exit: 'exit', label: 'key' },
      Undefined: { ids: [key, 'exit'] },
    });

    const [door, sceneKey, , , exit] = allBuilt(editor, editor.duplicateScene('a'));
    expect(door.components.Door).to.include({ key: sceneKey.id, exit: exit.id });
  });

  it('restores the ids that references name when a deletion is undone', () => {
    const editor = twoCarts();
    editor.delete(actor('one'));
    editor.undo();
    expect(editor.project.get(actor('one-bolt'))?.parentId).to.equal('one-wheel');
  });

  it('pastes into another editor with the templates that the copy needs', () => {
    const from = editorOf([cart, node('shot'), node('unused')], {
      a: [cartAt('one', 5, { Gun: { fires: 'shot' } })],
    });
    const to = editorOf([]);
    const text = from.copy([actor('one')]);
    const [pasted] = to.paste(text, { scene: 'a' });
    to.paste(text, { scene: 'a' });
    expect(to.project.templates.children(null).map(({ id }) => id)).to.deep.equal(['cart', 'shot']);
    expect(built(to, pasted['actor']).components).to.deep.equal(built(from, 'one').components);
  });

  it('moves a cut actor to another scene under its own id', () => {
    const editor = editorOf([cart], { a: [cartAt('one', 5)], b: [] });
    const before = allBuilt(editor);
    editor.paste(editor.cut([actor('one')]), { scene: 'b' });
    expect([allBuilt(editor), allBuilt(editor, 'b')]).to.deep.equal([[], before]);
  });

  it('refuses other text on the clipboard', () => {
    const editor = twoCarts();
    expect(refusedWhole(editor, () => editor.paste('hello', { scene: 'a' }))).to.contain(
      'no actors',
    );
    const newer = editor.copy([actor('one')]).replace('"version":1', '"version":2');
    expect(refusedWhole(editor, () => editor.paste(newer, { scene: 'a' }))).to.contain('newer');
  });
});

describe('project settings', () => {
  it('renames a sorting layer wherever it is named, implied or animated', () => {
    const frame = { name: 'components.Sprite.sortingLayer', value: 'default' };
    const editor = editorOf([node('t', { Sprite: { sortingLayer: 'default' }, Shape: {} })], {
      a: [instance('i', 't', { Anim: { frames: [frame], title: 'default' } })],
    });
    editor.setSortingLayers([{ id: 'l', name: 'ground' }]);
    expect(built(editor, 'i').components).to.deep.equal({
      Sprite: { sortingLayer: 'ground' },
      Shape: { sortingLayer: 'ground' },
      Anim: { frames: [{ ...frame, value: 'ground' }], title: 'default' },
    });
    refusedWhole(editor, () =>
      editor.setSortingLayers([
        { id: 'l', name: 'ground' },
        { id: 'm', name: 'ground' },
      ]),
    );
  });

  it('hands the start over when the start scene is deleted, and keeps the last scene', () => {
    const editor = editorOf([], { a: [node('x')], b: [] });
    editor.deleteScene('a');
    expect(JSON.parse(saved(editor)).startSceneId).to.equal('b');
    expect(editor.view.state.sceneId).to.equal('b');
    refusedWhole(editor, () => editor.deleteScene('b'));
  });
});

describe('limits on commands', () => {
  it('refuse nesting past the limit', () => {
    const editor = editorOf([]);
    let parentId: string | null = null;
    for (let i = 0; i <= limits.nesting; i++)
      parentId = editor.createActor({ sceneId: 'a', parentId });
    expect(refusedWhole(editor, () => editor.createActor({ sceneId: 'a', parentId }))).to.contain(
      'nesting',
    );
    expect(allBuilt(reopened(editor))).to.have.length(limits.nesting + 1);
  });

  it('refuse nested templates that expand past the limit', () => {
    const editor = editorOf([node('leaf')]);
    const doubleForever = () => {
      for (let templateId = 'leaf'; ;) {
        const parentId = editor.createTemplate();
        editor.nestTemplate({ templateId, parentId });
        editor.nestTemplate({ templateId, parentId });
        templateId = parentId;
      }
    };
    expect(refusedWhole(editor, () => editor.transact('grow', doubleForever))).to.contain(
      '50,000 templates',
    );
  });
});

describe('unusual records', () => {
  it('keeps the world rotation of an actor with no width when it changes parent', () => {
    const editor = editorOf([], { a: [node('p', at(0, 0, 30)), node('x', at(0, 0, 45, 0, -2))] });
    editor.moveActor(actor('x'), 'p');
    expect(built(editor, 'x').components).to.deep.equal(at(0, 0, 15, 0, -2));
  });

  it('names each instance of a nameless template by its id, as the engine does', () => {
    const editor = editorOf([{ id: 't', components: [], children: [] }]);
    const ids = [1, 2].map((x) => editor.placeInstance({ templateId: 't', sceneId: 'a', x, y: 0 }));
    expect(ids.map((id) => built(editor, id).name)).to.deep.equal(ids);
  });
});
