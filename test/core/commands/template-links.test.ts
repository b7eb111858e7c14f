import { expect } from '@open-wc/testing';
import { defineComponent, Editor, field, parseProject, Problems } from '../../../src/core/index.js';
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

const names = (editor, id, scene = 'a') =>
  built(editor, id, scene).children.map(({ name }) => name);
const place = (editor, templateId) =>
  editor.placeInstance({ templateId, sceneId: 'a', x: 0, y: 0 });
const problemsOf = (editor) => editor.service(Problems).settled();
const edited = (editor, change) => {
  const file = JSON.parse(saved(editor));
  change(file);
  return new Editor(parseProject(JSON.stringify(file)));
};

describe('the name of an inherited child', () => {
  it('follows its template’s, in instances and variants, unless that copy was renamed', () => {
    const editor = editorOf([node('post', at())]);
    const [plain, renamed] = [place(editor, 'post'), place(editor, 'post')];
    const ofVariant = place(editor, editor.createVariant('post'));
    const template = editor.createTemplate({ parentId: 'post' });
    editor.rename(actor(built(editor, renamed).children[0].id), 'Mine');
    editor.rename({ template }, 'Lamp');
    expect([plain, renamed, ofVariant].map((id) => names(editor, id))).to.eql([
      ['Lamp'],
      ['Mine'],
      ['Lamp'],
    ]);
  });

  it('follows a replacement', () => {
    const editor = editorOf([node('car', at(), [node('wheel'), node('door')])]);
    const truck = editor.createVariant('car');
    for (const { id, name } of [...editor.project.templates.children(truck)])
      editor.rename({ template: id }, `big ${name}`);
    const id = place(editor, 'car');
    editor.rename(actor(built(editor, id).children[1].id), 'hatch');
    editor.replaceTemplate(actor(id), truck);
    expect(names(editor, id)).to.eql(['big wheel', 'hatch']);
  });

  it('leaves placed instances of a root template alone', () => {
    const editor = editorOf([node('rock', at())]);
    const id = place(editor, 'rock');
    editor.rename({ template: 'rock' }, 'stone');
    expect(built(editor, id).name).to.equal('rock');
  });
});

describe('the id of an inherited child', () => {
  it('comes from its parent’s and its template’s, whoever adds it and when', () => {
    const templates = [node('post', at(), [node('lamp', at(), [node('bulb')])])];
    const [one, other] = [0, 1].map(() =>
      editorOf(templates, { a: [instance('p', 'post', at())] }),
    );
    one.revertAll(actor('p'));
    other.revert(other.overrides(actor('p'))[0]);
    expect(allBuilt(one)).to.have.length(3);
    expect(saved(one)).to.equal(saved(other));
  });

  it('tells a variant’s former child from others, with no instance or name to go by', () => {
    const editor = editorOf([node('post', at(), [node('lamp', at())])]);
    const variant = editor.createVariant('post');
    const [{ id }] = editor.project.templates.children(variant);
    editor.moveTemplate('lamp', null);
    editor.createVariant('lamp');
    editor.rename({ template: id }, 'Spare');
    editor.moveTemplate('lamp', 'post');
    expect(editor.project.templates.children(variant).map((child) => child.id)).to.eql([id]);
  });
});

describe('a template that would be part of itself', () => {
  it('cannot be replaced by its own child, or moved into its own variant', () => {
    const editor = editorOf([node('B', at(5), [node('part', at())])]);
    const variant = editor.createVariant('B');
    const [{ id: child }] = editor.project.templates.children(variant);
    expect(
      refusedWhole(editor, () => editor.replaceTemplate({ template: variant }, child)),
    ).to.contain('cannot be based on “part”');
    for (const parent of [variant, child]) {
      expect(refusedWhole(editor, () => editor.moveTemplate('B', parent))).to.contain(
        'based on it',
      );
    }
  });
});

describe('relinking instances of a missing template', () => {
  const look = (color, width) => ({ Sprite: { color, width } });
  function setUp() {
    const whole = editorOf([
      node('left', { ...at(), ...look('#111', 1) }, [node('leftBack')]),
      node('right', { ...at(), ...look('#222', 2) }, [node('rightBack')]),
    ]);
    const id = place(whole, 'left');
    whole.setField(actor(id), 'Sprite', 'color', '#f00');
    const editor = edited(whole, (file) => file.templates.shift());
    return { editor, id, back: actor(built(editor, id).children[0].id) };
  }

  it('is one problem, whose fix mends the children too', async () => {
    const { editor, id, back } = setUp();
    const problems = await problemsOf(editor);
    expect(problems.map(({ text }) => text)).to.eql(['The template “left” is missing.']);
    editor.replaceTemplate(problems[0].targets, 'right');
    editor.replaceTemplate(back, 'rightBack');
    expect(built(editor, id).children.map((child) => [child.id, child.templateId])).to.eql([
      [back.actor, 'rightBack'],
    ]);
    expect(await problemsOf(editor)).to.eql([]);
  });

  it('keeps only the fields that were overridden', () => {
    const { editor, id } = setUp();
    editor.replaceTemplate(actor(id), 'right');
    expect(built(editor, id).components.Sprite).to.eql({ color: '#f00', width: 2 });
    expect(editor.overrides(actor(id)).map((override) => override['field'])).to.eql(['color']);
  });

  it('puts a relinked child in the place of an untouched twin', () => {
    const editor = editorOf([node('wall', at(), [node('back')])], {
      a: [instance('w', 'wall', at(), [instance('old', 'gone'), instance('new', 'back')])],
    });
    editor.replaceTemplate(actor('old'), 'back');
    expect(names(editor, 'w')).to.eql(['old']);
  });
});

describe('a base that another tool edited without its variants', () => {
  const Light = defineComponent('Light', { radius: field.number(), power: field.number() });
  function setUp(change) {
    const first = editorOf([node('lamp', { Light: { radius: 1, power: 1 } })]);
    const variant = { template: first.createVariant('lamp') };
    const editor = edited(first, (file) => change(file.templates[0].components));
    editor.components.define(Light);
    const fix = async (label) => {
      const [problem] = await problemsOf(editor);
      problem.fixes.find((each) => each.label['key'] === label).run(editor, problem, '');
      expect(await problemsOf(editor)).to.eql([]);
      return editor.project.get(variant).components;
    };
    return { editor, variant, fix };
  }
  const widen = (components) => (components[0].config.radius = 5);

  it('stays a problem through other edits and a save', async () => {
    const { editor, variant } = setUp(widen);
    editor.setField({ template: 'lamp' }, 'Light', 'power', 2);
    editor.setField(variant, 'Light', 'power', 3);
    expect((await problemsOf(reopened(editor))).map(({ text }) => text)).to.eql([
      'Light differs from the template “lamp” without being overridden: radius.',
    ]);
  });

  it('is followed or kept', async () => {
    expect(await setUp(widen).fix('problem.follow')).to.eql([
      { name: 'Light', config: { radius: 5, power: 1 }, own: [] },
    ]);
    expect(await setUp(widen).fix('problem.keep')).to.eql([
      { name: 'Light', config: { radius: 1, power: 1 }, own: ['radius'] },
    ]);
  });

  it('is followed when the base gained or lost a component', async () => {
    expect(await setUp((components) => components.pop()).fix('problem.follow')).to.eql([]);
    const gained = await setUp((components) => components.push({ name: 'Hum', config: {} })).fix(
      'problem.follow',
    );
    expect(gained.map(({ name }) => name)).to.eql(['Light', 'Hum']);
  });
});

describe('a duplicate', () => {
  it('stands right after its original', () => {
    const editor = editorOf([], { a: [node('x'), node('y'), node('z')] });
    editor.duplicate([actor('x'), actor('y')]);
    expect(allBuilt(editor).map(({ name }) => name)).to.eql(['x', 'x 2', 'y', 'y 2', 'z']);
  });
});
