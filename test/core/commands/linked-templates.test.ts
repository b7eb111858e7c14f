import { expect } from '@open-wc/testing';
import { defineComponent, Editor, field, parseProject } from '../../../src/core/index.js';
import { findReferencedRecord } from '../../../src/core/resolve/actor-reference.js';
import { dachaBuilds } from '../../support/dacha.js';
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
  withCopies,
} from '../../support/projects.js';

const Aim = defineComponent('Aim', { barrel: field.actor() });
const base = { template: 'turret' };
const turret = node(
  'turret',
  { ...at(), Stats: { range: 10, speed: 1 }, Aim: { barrel: 'barrel' } },
  [node('barrel', { ...at(4), Shape: { type: 'rectangle', sizeX: 6, sizeY: 2 } })],
);
const placed = (id, x = 0) =>
  withCopies(instance(id, 'turret', at(x, 0, 15), [instance(`${id}-barrel`, 'barrel')]), {
    Aim: { barrel: `${id}-barrel` },
  });

function setUp(scenes: Record<string, object[]> = { a: [placed('one'), placed('two', 50)] }) {
  const editor = editorOf([turret, node('tower', at())], scenes);
  editor.components.define(Aim);
  return editor;
}
const place = (editor, templateId) =>
  editor.placeInstance({ templateId, sceneId: 'a', x: 0, y: 0 });
const stats = (editor, id, scene = 'a') => built(editor, id, scene).components.Stats;
const entryOf = (editor, target, name) =>
  editor.project.get(target).components.find((entry) => entry.name === name);
const aimedAt = (editor, id) =>
  findReferencedRecord(
    editor.project,
    'a',
    editor.project.get(actor(id)),
    built(editor, id).components.Aim['barrel'],
  )?.id;
const looks = (editor) =>
  allBuilt(editor).map(({ id, components, worldMatrix }) => [id, components, worldMatrix]);

describe('field overrides', () => {
  it('store the complete component and the list of own fields', () => {
    const editor = setUp();
    editor.setField(actor('one'), 'Stats', 'range', 20);
    expect(JSON.parse(saved(editor)).scenes[0].actors[0].components[2]).to.deep.equal({
      name: 'Stats',
      config: { range: 20, speed: 1 },
      own: ['range'],
    });
  });

  it('stay at 20 while the template goes 10, 20, 30', () => {
    let editor = setUp();
    editor.setField(actor('one'), 'Stats', 'range', 20);
    editor.setField(base, 'Stats', 'range', 20);
    editor = reopened(editor);
    editor.setField(base, 'Stats', 'range', 30);
    expect([stats(editor, 'one')['range'], stats(editor, 'two')['range']]).to.deep.equal([20, 30]);
  });

  it('follow a field that is added to the template and then changed', () => {
    const editor = setUp();
    editor.setField(actor('one'), 'Stats', 'range', 20);
    editor.setField(base, 'Stats', 'armour', 1);
    editor.setField(base, 'Stats', 'armour', 2);
    expect(stats(editor, 'one')).to.deep.equal({ range: 20, speed: 1, armour: 2 });
  });

  it('go on building a copy that another tool changed, without making it own', () => {
    const first = setUp();
    first.setField(actor('one'), 'Stats', 'range', 20);
    const file = JSON.parse(saved(first));
    file.scenes[0].actors[0].components[2].config.speed = 7;
    const text = JSON.stringify(file);
    const editor = new Editor(parseProject(text));
    expect(saved(editor)).to.equal(text);
    expect(editor.overrides(actor('one')).map((item) => item['field'])).to.deep.equal([
      'range',
      'speed',
    ]);
    editor.setField(base, 'Stats', 'speed', 2);
    expect(entryOf(editor, actor('one'), 'Stats')).to.deep.include({
      config: { range: 20, speed: 7 },
      own: ['range'],
    });
  });

  it('switch between whole and linked without changing what is built', () => {
    const editor = setUp();
    editor.setField(actor('one'), 'Stats', 'range', 20);
    editor.setLinked(actor('one'), 'Stats', false);
    editor.setField(base, 'Stats', 'speed', 5);
    expect(entryOf(editor, actor('one'), 'Stats')).to.deep.equal({
      name: 'Stats',
      config: { range: 20, speed: 1 },
    });
    editor.setLinked(actor('one'), 'Stats', true);
    expect(entryOf(editor, actor('one'), 'Stats')).to.deep.include({
      config: { range: 20, speed: 1 },
      own: ['range', 'speed'],
    });
  });

  it('revert a field together with those it shows and hides', () => {
    const editor = setUp();
    const target = actor('one-barrel');
    editor.setField(target, 'Shape', 'type', 'circle');
    editor.revert({ kind: 'field', target, component: 'Shape', field: 'type' });
    expect(editor.project.get(target)!.components).to.deep.equal([]);
  });

  it('keep the size of an instance that stays a rectangle when its template turns circle', () => {
    const editor = setUp();
    editor.setField(actor('one-barrel'), 'Shape', 'type', 'rectangle');
    editor.setField({ template: 'barrel' }, 'Shape', 'type', 'circle');
    expect(built(editor, 'one-barrel').components.Shape).to.include({
      type: 'rectangle',
      sizeX: 6,
      sizeY: 2,
    });
  });

  it('keep an overridden component whole when the template loses it', () => {
    const editor = setUp();
    editor.setField(actor('one'), 'Stats', 'range', 20);
    editor.removeComponent(base, 'Stats');
    expect([stats(editor, 'one'), stats(editor, 'two')]).to.deep.equal([
      { range: 20, speed: 1 },
      undefined,
    ]);
  });
});

describe('revert and apply', () => {
  function overridden() {
    const editor = setUp({ a: [placed('one', 9)], b: [placed('two')], c: [placed('three')] });
    editor.setField(actor('one'), 'Stats', 'range', 20);
    editor.addComponent(actor('one'), 'Camera');
    editor.setWorldPosition(actor('one-barrel'), { x: 30, y: 30 });
    editor.createActor({ sceneId: 'a', parentId: 'one', name: 'Flag' });
    return editor;
  }

  it('list each changed field, added component and added or removed child', () => {
    const editor = overridden();
    editor.delete(actor('one-barrel'));
    expect(editor.overrides(actor('one')).map(({ kind }) => kind)).to.deep.equal([
      'field',
      'addedComponent',
      'addedChild',
      'removedChild',
    ]);
  });

  it('revert everything but ids and placement', () => {
    const editor = overridden();
    editor.revertAll(actor('one'));
    expect(allBuilt(editor)).to.deep.equal(allBuilt(setUp({ a: [placed('one', 9)] })));
  });

  it('apply to instances in three scenes, leaving placement, and undo to the same bytes', () => {
    const editor = overridden();
    const [text, before] = [saved(editor), looks(editor)];
    expect(editor.countApplied(actor('one'))).to.equal(2);
    expect(saved(editor)).to.equal(text);
    editor.applyAll(actor('one'));
    expect(looks(editor)).to.deep.equal(before);
    expect(editor.overrides(actor('one'))).to.deep.equal([]);
    expect(entryOf(editor, base, 'Transform').config).to.deep.equal(at().Transform);
    expect(stats(editor, 'three', 'c')['range']).to.equal(20);
    expect(built(editor, 'two', 'b').children.map(({ name }) => name)).to.deep.equal([
      'two-barrel',
      'Flag',
    ]);
    editor.undo();
    expect(saved(editor)).to.equal(text);
  });

  it('apply at the chosen level of a chain, past a variant’s own value', () => {
    const editor = setUp();
    const variant = editor.createVariant('turret');
    editor.setField({ template: variant }, 'Stats', 'range', 15);
    const id = place(editor, variant);
    editor.setField(actor(id), 'Stats', 'range', 99);
    editor.setField(actor('two'), 'Stats', 'range', 2);
    const [override] = editor.overrides(actor(id));
    expect(editor.applyLevels(override).map((level) => level.id)).to.deep.equal([
      variant,
      'turret',
    ]);
    expect([editor.countApplied(override), editor.countApplied(override, 'turret')]).to.deep.equal([
      0, 1,
    ]);
    editor.apply(override, 'turret');
    expect([id, 'one', 'two'].map((each) => stats(editor, each)['range'])).to.deep.equal([
      99, 99, 2,
    ]);
    expect(editor.overrides({ template: variant })).to.deep.equal([]);
  });

  it('apply a reference to an added child so that each instance finds its own', () => {
    const editor = setUp();
    editor.setField(
      actor('one'),
      'Aim',
      'barrel',
      editor.createActor({ sceneId: 'a', parentId: 'one' }),
    );
    editor.applyAll(actor('one'));
    for (const id of ['one', 'two'])
      expect(aimedAt(editor, id)).to.equal(built(editor, id).children[1].id);
  });
});

describe('variants and nested templates', () => {
  it('are written out in full, with a base on every child', () => {
    const editor = setUp();
    const id = editor.createVariant('turret');
    const stored = JSON.parse(saved(editor)).templates.at(-1);
    expect(stored).to.include({ id, base: 'turret', name: 'turret Variant' });
    expect(stored.components).to.deep.equal(
      turret.components.map((entry) => ({ ...entry, own: [] })),
    );
    expect(stored.children[0]).to.include({ base: 'barrel', name: 'barrel' });
  });

  it('receive a base’s fields and added, moved and removed children, at any depth', () => {
    const editor = setUp();
    editor.nestTemplate({
      templateId: editor.createVariant(editor.createVariant('turret')),
      parentId: 'tower',
    });
    const id = place(editor, 'tower');
    const tree = ({ name, children }) => [name, ...children.map(tree)];
    const nested = () =>
      [built(editor, id), dachaBuilds(saved(editor)).spawn('tower')].map(
        ({ children }) => children[0],
      );
    const expectChildren = (...expected) =>
      nested().forEach((item) => expect(item.children.map(tree)).to.deep.equal(expected));

    editor.setField(base, 'Stats', 'speed', 8);
    nested().forEach((item) => expect(item.components.Stats['speed']).to.equal(8));
    const sight = editor.createTemplate({ parentId: 'turret', name: 'sight' });
    expectChildren(['barrel'], ['sight']);
    editor.moveTemplate(sight, 'barrel');
    expectChildren(['barrel', ['sight']]);
    editor.deleteTemplate('barrel');
    expectChildren();
  });

  it('outlive their base as independent templates that build the same', () => {
    const editor = setUp({ a: [] });
    const variant = editor.createVariant('turret');
    const nested = editor.nestTemplate({ templateId: 'turret', parentId: 'tower' });
    const id = place(editor, variant);
    expect(editor.describeDeletion(['turret']).dependents.map((item) => item.id)).to.have.members([
      variant,
      nested,
    ]);
    editor.deleteTemplate('turret');
    expect(JSON.stringify(JSON.parse(saved(editor)).templates)).not.to.match(/"(base|own)"/);
    expect(stats(editor, id)).to.deep.equal({ range: 10, speed: 1 });
    expect(aimedAt(editor, id)).to.equal(built(editor, id).children[0].id);
  });

  it('refuse a loop by nesting, moving, pasting or applying, and name it', () => {
    const editor = setUp();
    editor.nestTemplate({ templateId: 'turret', parentId: 'tower' });
    const id = place(editor, 'tower');
    const text = editor.copy([actor(id)]);
    editor.moveActor(actor(id), 'one');
    for (const attempt of [
      () => editor.nestTemplate({ templateId: 'tower', parentId: 'turret' }),
      () => editor.moveTemplate('tower', 'barrel'),
      () => editor.paste(text, base),
      () => editor.paste(editor.copy([{ template: 'tower' }]), base),
      () => editor.applyAll(actor('one')),
    ]) {
      expect(refusedWhole(editor, attempt)).to.match(/tower.* → turret/);
    }
  });

  it('can be edited in a file that already has a loop of bases', () => {
    const looped = (id, other) => ({
      ...node(id, {}, [], { base: other }),
      components: [{ name: 'S', config: { x: 1 }, own: [] }],
    });
    const editor = editorOf([looped('p', 'q'), looped('q', 'p')]);
    editor.setField({ template: 'p' }, 'S', 'x', 2);
    editor.createTemplate({ parentId: 'p' });
    expect(entryOf(editor, { template: 'q' }, 'S').config).to.deep.equal({ x: 2 });
    expect(editor.project.templates.size).to.equal(4);
  });
});

describe('making, unpacking and replacing', () => {
  it('makes a template from an actor, which keeps its id, place and references', () => {
    const editor = setUp({
      a: [
        node('fort', { ...at(30, 40, 10), Aim: { barrel: 'gun' } }, [
          node('gun', at(1)),
          placed('one'),
        ]),
      ],
    });
    editor.setField(actor('one'), 'Stats', 'range', 20);
    const before = looks(editor);
    const templateId = editor.createTemplateFrom(actor('fort'));
    expect(looks(editor)).to.deep.equal(before);
    expect(built(editor, 'fort').templateId).to.equal(templateId);

    const second = place(editor, templateId);
    expect(aimedAt(editor, second)).to.equal(built(editor, second).children[0].id);
    editor.setField(base, 'Stats', 'speed', 3);
    expect(stats(editor, built(editor, second).children[1].id)).to.deep.equal({
      range: 20,
      speed: 3,
    });
  });

  it('makes one template from a selection, moving nothing', () => {
    const editor = setUp();
    const before = built(editor, 'two-barrel').worldMatrix;
    const templateId = editor.createTemplateFrom([actor('two'), actor('one')]);
    expect(
      editor.project.templates.children(templateId).map((child) => child.templateId),
    ).to.deep.equal(['turret', 'turret']);
    expect(built(editor, 'two-barrel').worldMatrix).to.deep.equal(before);
  });

  it('unpacks an instance into plain actors whose references still hold', () => {
    const editor = setUp();
    editor.unpack(actor('one'));
    editor.deleteTemplate('turret');
    expect(allBuilt(editor).map(({ id, templateId }) => [id, templateId])).to.deep.equal([
      ['one', undefined],
      ['one-barrel', undefined],
    ]);
    expect(aimedAt(editor, 'one')).to.equal('one-barrel');
  });

  it('keeps a nested template linked when the instance around it is unpacked', () => {
    const editor = setUp({ a: [] });
    editor.nestTemplate({ templateId: 'turret', parentId: 'tower' });
    editor.unpack(actor(place(editor, 'tower')));
    expect(allBuilt(editor).map(({ templateId }) => templateId)).to.deep.equal([
      undefined,
      'turret',
      'barrel',
    ]);
  });

  it('replaces ten instances, keeping ids, order and transforms', () => {
    const editor = setUp({ a: Array.from({ length: 10 }, (_, i) => placed(`t${i}`, i)) });
    const roots = () => allBuilt(editor).filter(({ id }) => /^t\d$/.test(id));
    const before = roots().map(({ id, worldMatrix }) => [id, worldMatrix]);
    editor.replaceTemplate(editor.usages('turret'), 'tower');
    expect(roots().map(({ id, worldMatrix }) => [id, worldMatrix])).to.deep.equal(before);
    expect(allBuilt(editor).map(({ templateId }) => templateId)).to.deep.equal(
      Array(10).fill('tower'),
    );
  });
});

describe('a wide template', () => {
  const WIDTH = 300;
  const children = (prefix) =>
    Array.from({ length: WIDTH }, (_, i) => ({ ...node(prefix + i), name: `Part ${i}` }));

  it('gives an instance all its children back in order, and hands them on by name', () => {
    const templates = [node('old', {}, children('o')), node('new', {}, children('n').reverse())];
    const editor = editorOf(templates, { a: [instance('one', 'old')] });
    editor.revertAll(actor('one'));
    const before = built(editor, 'one').children;
    expect(before.map(({ templateId }) => templateId)).to.deep.equal(
      children('o').map(({ id }) => id),
    );
    editor.replaceTemplate(actor('one'), 'new');
    expect(
      built(editor, 'one').children.map(({ id, templateId }) => [id, templateId]),
    ).to.deep.equal(before.map(({ id }, i) => [id, `n${i}`]));
  });

  it('writes each record a few times when all its children move to one spot', () => {
    const editor = editorOf([node('wide', {}, [node('first'), node('second'), ...children('c')])]);
    const id = place(editor, 'wide');
    const moving = children('c').map((child) => child.id);
    const tree = editor.project.tree('a');
    const write = tree.write.bind(tree);
    let writes = 0;
    tree.write = (...args) => (writes++, write(...args));
    editor.moveActor(
      moving.map((template) => ({ template })),
      'wide',
      'second',
    );
    expect(built(editor, id).children.map(({ templateId }) => templateId)).to.deep.equal([
      'first',
      ...moving,
      'second',
    ]);
    expect(writes).to.be.below(2 * WIDTH);
  });
});
