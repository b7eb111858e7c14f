import { expect } from '@open-wc/testing';
import { defineComponent, field } from '../../../src/core/index.js';
import { createWorld } from '../../../src/runtime/index.js';
import {
  actor,
  allBuilt,
  at,
  built,
  editorOf,
  instance,
  node,
  reopened,
  saved,
  withCopies,
} from '../../support/projects.js';

const Aim = defineComponent('Aim', { at: field.actor() });
const placed = (id, x) =>
  withCopies(
    instance(id, 'turret', at(x), [
      instance(`${id}-base`, 'base'),
      withCopies(instance(`${id}-barrel`, 'barrel'), { Aim: { at: id } }),
    ]),
    { Aim: { at: `${id}-barrel` } },
  );

function setUp() {
  const turret = node('turret', { ...at(), Aim: { at: 'barrel' } }, [
    node('base', at(0, 3)),
    node('barrel', { ...at(4), Gun: { damage: 1 }, Aim: { at: 'turret' } }),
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

const place = (editor, templateId, parentId?) =>
  editor.placeInstance({ templateId, parentId, sceneId: 'a', x: 7, y: 9 });
const positions = (editor) =>
  Object.fromEntries(allBuilt(editor).map(({ id, worldMatrix }) => [id, worldMatrix]));
const childIds = (editor, id) => editor.project.templates.children(id).map((child) => child.id);

describe('a child template that is moved out of its branch and back', () => {
  function withVariants() {
    const editor = setUp();
    const big = editor.createVariant('turret');
    const bigger = editor.createVariant(big);
    const tower = editor.createTemplate({ name: 'tower' });
    editor.nestTemplate({ templateId: 'turret', parentId: tower });
    editor.setField({ template: childIds(editor, big)[1] }, 'Gun', 'damage', 5);
    for (const id of [bigger, tower]) place(editor, id);
    return editor;
  }

  it('leaves variants, nested uses and their instances as they were, across a save', () => {
    let editor = withVariants();
    const state = () => [allBuilt(editor), JSON.parse(saved(editor)).templates];
    const before = state();
    editor.moveTemplate('barrel', null);
    editor = reopened(editor);
    editor.components.define(Aim);
    editor.moveTemplate('barrel', 'turret');
    expect(state()).to.deep.equal(before);
  });

  it('gives no instance a second one when it comes back under another parent', () => {
    const editor = withVariants();
    const before = positions(editor);
    editor.moveTemplate('barrel', null);
    editor.moveTemplate('barrel', 'base');
    expect(positions(editor)).to.deep.equal(before);
  });

  it('tells the former child from a variant of it that an instance holds as well', () => {
    const editor = setUp();
    const spare = editor.createVariant('barrel');
    place(editor, spare, place(editor, editor.createVariant('turret')));
    const before = allBuilt(editor);
    editor.moveTemplate('barrel', null);
    editor.moveTemplate('barrel', 'turret');
    expect(allBuilt(editor)).to.deep.equal(before);
    expect(editor.project.templates.get(spare)!.parentId).to.equal(null);
  });

  it('does not take over a variant that was made of it meanwhile', () => {
    const editor = withVariants();
    editor.moveTemplate('barrel', null);
    const variant = editor.createVariant('barrel');
    place(editor, variant);
    editor.moveTemplate('barrel', 'turret');
    expect(editor.project.templates.get(variant)!.parentId).to.equal(null);
  });
});

describe('a child template that is moved within its branch', () => {
  it('shifts no instance that lacks the new parent, there or back', () => {
    const editor = setUp();
    editor.delete(actor('one-base'));
    const before = positions(editor);
    editor.moveTemplate('barrel', 'base');
    expect(positions(editor)).to.deep.equal(before);
    editor.moveTemplate('barrel', 'turret');
    expect(positions(editor)).to.deep.equal(before);
  });

  it('stays in a variant that lacks the new parent', () => {
    const editor = setUp();
    const big = editor.createVariant('turret');
    const [base, barrel] = childIds(editor, big);
    editor.deleteTemplate(base);
    place(editor, big);
    const before = positions(editor);
    editor.moveTemplate('barrel', 'base');
    expect(childIds(editor, big)).to.deep.equal([barrel]);
    expect(positions(editor)).to.deep.equal(before);
  });

  it('shifts no instance that overrides the new parent or part of the child', () => {
    const editor = setUp();
    editor.setField(actor('one-base'), 'Transform', 'offsetY', 0);
    editor.setField(actor('one-barrel'), 'Transform', 'offsetX', 9);
    editor.setField(actor('two-base'), 'Transform', 'offsetX', 20);
    const third = place(editor, 'turret');
    const before = positions(editor);
    editor.moveTemplate('barrel', 'base');
    expect(positions(editor)).to.deep.equal(before);
    expect(editor.overrides(actor(third))).to.deep.equal([]);
  });

  it('does not come back to an instance that removed it', () => {
    const editor = setUp();
    editor.delete(actor('one-barrel'));
    editor.moveTemplate('barrel', 'base');
    expect(built(editor, 'one-base').children).to.deep.equal([]);
  });

  it('is not refused over an instance with a scale of 0', () => {
    const editor = setUp();
    editor.setField(actor('one-barrel'), 'Transform', 'offsetX', 9);
    editor.setField(actor('one'), 'Transform', 'scaleX', 0);
    editor.moveTemplate('barrel', 'base');
    expect(built(editor, 'one-base').children[0].id).to.equal('one-barrel');
  });
});

describe('a reference to an inherited child', () => {
  it('means the child, not an earlier sibling that is a variant of it', () => {
    const editor = setUp();
    const spare = editor.createVariant('barrel');
    editor.moveTemplate(
      editor.nestTemplate({ templateId: spare, parentId: 'turret' }),
      'turret',
      'base',
    );
    const big = editor.createVariant('turret');
    const id = place(editor, big);
    const barrel = built(editor, id).children[2].id;
    editor.moveActor(actor(place(editor, spare, id)), id, barrel);
    expect([aimedAt(editor, 'one'), aimedAt(editor, id)]).to.deep.equal(['one-barrel', barrel]);
    const world = createWorld(editor.project, 'a', { components: [Aim] });
    const spawned = world.actorSpawner.spawn(big);
    expect(spawned.getComponent(Aim)!.at.id).to.equal(spawned.children[2].id);
  });

  it('survives replacing that child’s template', () => {
    const editor = setUp();
    editor.replaceTemplate(actor('one-barrel'), editor.createTemplate());
    expect(aimedAt(editor, 'one')).to.equal('one-barrel');
  });

  it('follows the child out of its instance in two moves', () => {
    const editor = setUp();
    const mount = editor.createActor({ sceneId: 'a', parentId: 'one' });
    editor.moveActor(actor('one-barrel'), mount);
    editor.moveActor(actor(mount), null);
    expect(aimedAt(editor, 'one')).to.equal('one-barrel');
  });

  it('follows the child out of its instance', () => {
    const editor = setUp();
    editor.moveActor(actor('one-barrel'), null);
    expect(aimedAt(editor, 'one')).to.equal('one-barrel');
  });

  it('stays inherited while the child moves within its instance', () => {
    const editor = setUp();
    editor.moveActor(actor('one-barrel'), 'one-base');
    expect(editor.componentStates(actor('one')).map(({ origin }) => origin)).not.to.include(
      'linked',
    );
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

describe('a child that is applied through a variant to its base', () => {
  it('reaches an instance of the base that stands beside the variant’s', () => {
    const editor = editorOf([node('car', at(), [node('wheel', at())])], { a: [] });
    const spare = editor.nestTemplate({ templateId: 'wheel', parentId: 'car' });
    editor.placeInstance({ templateId: 'car', sceneId: 'a', x: 0, y: 0 });
    const parentId = editor.usages(spare)[0].actor;
    const id = editor.createActor({ sceneId: 'a', parentId, name: 'Nut' });
    editor.apply({ kind: 'addedChild', target: actor(id) }, 'wheel');
    const tree = editor.project.tree('a');
    const nuts = editor
      .usages('wheel')
      .map((wheel) => tree.children(wheel.actor).map(({ name }) => name));
    expect(nuts).to.deep.equal([['Nut'], ['Nut']]);
  });
});

describe('a template that moves into one which a copy holds several times', () => {
  function setUpCar(templates) {
    const editor = editorOf([...templates, node('nut', at())], { a: [] });
    for (let i = 0; i < 3; i++) editor.nestTemplate({ templateId: 'wheel', parentId: 'car' });
    for (const templateId of ['car', editor.createVariant('car')]) {
      editor.placeInstance({ templateId, sceneId: 'a', x: 0, y: 0 });
    }
    const nuts = () =>
      editor.usages('wheel').map((wheel) => editor.project.tree('a').childCount(wheel.actor));
    return { editor, nuts };
  }

  it('reaches each of them, even when one had an instance of it already', () => {
    const { editor, nuts } = setUpCar([node('car', at()), node('wheel', at())]);
    const parentId = editor.usages('wheel')[0].actor;
    editor.placeInstance({ templateId: 'nut', sceneId: 'a', x: 0, y: 0, parentId });
    editor.moveTemplate('nut', 'wheel');
    expect(nuts()).to.deep.equal(Array(6).fill(1));
  });

  it('reaches each of them when they stand beside their base', () => {
    const { editor, nuts } = setUpCar([node('car', at(), [node('wheel', at())])]);
    editor.moveTemplate('nut', 'wheel');
    expect(nuts()).to.deep.equal(Array(8).fill(1));
  });

  it('reaches each of them when it comes from the template that holds them', () => {
    const { editor, nuts } = setUpCar([
      node('car', at(), [node('bolt', at())]),
      node('wheel', at()),
    ]);
    editor.moveTemplate('bolt', 'wheel');
    expect(nuts()).to.deep.equal(Array(6).fill(1));
  });

  it('is added to copies that only hold a nested use of it', () => {
    const { editor } = setUpCar([node('car', at()), node('wheel', at())]);
    editor.moveTemplate('wheel', 'car');
    const cars = editor.usages('car').map((car) => editor.project.tree('a').childCount(car.actor));
    expect(cars).to.deep.equal([4, 4]);
  });
});
