import { expect } from '@open-wc/testing';
import { defaultValue } from '../../../src/core/components/field-values.js';
import { Editor, parseProject, Problems } from '../../../src/core/index.js';
import {
  actor,
  at,
  built,
  editorOf,
  fileOf,
  instance,
  node,
  refusedWhole,
  saved,
} from '../../support/projects.js';
import { describeReal, realText } from '../../support/real-projects.js';
import { configOf, newGame } from './games.js';

const listed = async (editor: Editor) =>
  (await editor.service(Problems).settled()).map(({ severity, text }) => `${severity}: ${text}`);

const withActor = (components: object) => editorOf([], { a: [node('x', components)] });
const x = actor('x');
const sideways = { type: 'static', oneWay: true, oneWayNormalX: 1, oneWayNormalY: 0 };

describe('a value that breaks the game', () => {
  const state = { id: 's', type: 'individual', speed: 1, timeline: { frames: [{ fields: [] }] } };
  const cases = [
    ['RigidBody', sideways, 'oneWayNormalX', 0],
    ['CharacterBody', {}, 'upDirectionY', 0],
    ['Sprite', {}, 'color', 'nope'],
    [
      'MouseControl',
      { inputEventBindings: [] },
      'inputEventBindings',
      [{ event: 'click', eventType: '', attrs: [] }],
    ],
    ['Animatable', { states: [] }, 'states', [{ ...state, timeline: { frames: [] } }]],
    ['Animatable', { states: [] }, 'states', [{ ...state, transitions: [{ state: 'gone' }] }]],
  ] as const;

  for (const [name, sound, key, value] of cases) {
    it(`is refused by every route, and listed in a file: ${name}.${key}`, async () => {
      const broken = { ...sound, [key]: value };
      const [editor, damaged] = [sound, broken].map((config) => withActor({ [name]: config }));
      const routes = [
        () => editor.setField(x, name, key, value),
        () => editor.setConfig(x, name, broken),
        () => editor.paste(damaged.copy([x]), { scene: 'a' }),
        () => editor.paste(damaged.copy([x]), { templates: true }),
      ];
      for (const route of routes) expect(refusedWhole(editor, route)).to.contain(`${name}.`);
      expect(await listed(editor)).to.eql([]);
      expect((await listed(damaged)).join()).to.contain(`error: ${name}.`);
    });
  }

  it('is refused where a template’s edit would give it to an instance', () => {
    const RigidBody = { ...sideways, oneWayNormalY: 1 };
    const editor = editorOf([node('T', { RigidBody })], { a: [instance('x', 'T')] });
    editor.setField(x, 'RigidBody', 'oneWayNormalX', 0);
    const edit = () => editor.setField({ template: 'T' }, 'RigidBody', 'oneWayNormalY', 0);
    expect(refusedWhole(editor, edit)).to.contain('“x” would break the game');
  });

  it('blocks no other edit, and no return to a version that has it', () => {
    const editor = editorOf([node('T', { CharacterBody: { upDirectionY: 0 } })], {
      a: [instance('x', 'T')],
    });
    const original = editor.project.clone();
    editor.setField(x, 'CharacterBody', 'maxSlides', 2);
    editor.unpack(editor.duplicate(x)[0]!);
    editor.setField({ template: 'T' }, 'CharacterBody', 'upDirectionY', 1);
    editor.revertTo(original);
    expect(built(editor, 'x').components.CharacterBody).to.eql({ upDirectionY: 0 });
  });

  it('is refused in the options of dacha’s systems', () => {
    const { editor } = newGame();
    const refused = (...option: Parameters<Editor['setOption']>) =>
      refusedWhole(editor, () => editor.setOption(...option));
    expect(refused('systems', 'Renderer', 'backgroundColor', 'nope')).to.contain('a colour');
    expect(refused('systems', 'Renderer', 'windowNodeId', undefined)).to.contain('missing');
    expect(refused('globalOptions', 'sorting', 'order', 'up')).to.contain('one of');
    expect(refused('globalOptions', 'audioGroups', 'groups', [{ name: 'a' }])).to.contain('volume');
  });

  it('is not what a first background colour gives a project with no Renderer', async () => {
    const editor = editorOf([]);
    editor.setOption('systems', 'Renderer', 'backgroundColor', 'navy');
    expect(editor.project.settings.systems).to.eql([
      { name: 'CameraSystem', options: { windowNodeId: 'root' } },
      {
        name: 'Renderer',
        options: { windowNodeId: 'root', backgroundColor: 'navy', filterEffects: [] },
      },
    ]);
  });

  it('is not what ticking oneWay shows, even over a stored zero', () => {
    const editor = withActor({ RigidBody: { ...sideways, oneWay: false, oneWayNormalX: 0 } });
    editor.setField(x, 'RigidBody', 'oneWay', true);
    expect(configOf(editor, x, 'RigidBody')).to.include({ oneWayNormalX: 0, oneWayNormalY: -1 });
  });

  it('is not what deleting a state leaves', () => {
    const { editor, add } = newGame();
    const target = add('Animatable');
    const { item } = editor.components.get('Animatable')!.fields.states;
    const set = (path, value) => editor.setField(target, 'Animatable', ['states', ...path], value);
    const [first, second] = [defaultValue(item), defaultValue(item)];
    set([0], first);
    set([1], second);
    set([0, 'transitions', 0], defaultValue(item.fields.transitions.item));
    expect(configOf(editor, target, 'Animatable').initialState).to.equal(first.id);
    expect(refusedWhole(editor, () => set([1], undefined))).to.contain('transitions[0].state');
    set([0], undefined);
    expect(configOf(editor, target, 'Animatable').initialState).to.equal(second.id);
  });
});

describe('a field that the engine cannot do without', () => {
  it('is an error with a fix in a file', async () => {
    const editor = withActor({ Transform: { offsetX: 3, offsetY: 0, rotation: 0, scaleX: 1 } });
    const problems = editor.service(Problems);
    expect(await listed(editor)).to.eql([
      'error: Transform.scaleY must be a number, but is missing.',
    ]);
    problems.fix(problems.list[0]!, problems.list[0]!.fixes[0]!);
    expect(built(editor, 'x').components).to.eql(at(3));
  });

  it('is an error with a fix where the whole config is absent', async () => {
    const editor = withActor({ Camera: undefined, Mine: undefined });
    const problems = editor.service(Problems);
    expect(await listed(editor)).to.eql(['error: Camera must be an object, but is missing.']);
    problems.fix(problems.list[0]!, problems.list[0]!.fixes[0]!);
    expect(await listed(editor)).to.eql([]);
  });

  it('is added to a config that lacks it', () => {
    const editor = withActor({});
    editor.setConfig(x, 'Collider', { type: 'circle', radius: 2 });
    expect(configOf(editor, x, 'Collider')).to.eql({
      type: 'circle',
      radius: 2,
      offsetX: 0,
      offsetY: 0,
    });
  });
});

describe('a value that the engine takes', () => {
  it('is stored', () => {
    const editor = withActor({ Sprite: {}, AudioSource: {} });
    editor.setField(x, 'Sprite', 'color', 'tomato');
    editor.setField(x, 'Sprite', 'width', -8);
    editor.setField(x, 'AudioSource', 'volume', 2.5);
    expect(built(editor, 'x').components).to.eql({
      Sprite: { color: 'tomato', width: -8 },
      AudioSource: { volume: 2.5 },
    });
  });
});

describe('a misspelt field', () => {
  it('is refused at any depth, unless the component has that key already', () => {
    const list = [{ id: '1', name: 'Fly', options: {} }];
    const editor = withActor({ Sprite: { glow: 1 }, Behaviors: { list }, Mine: {} });
    const refused = (name, path) => refusedWhole(editor, () => editor.setField(x, name, path, 3));
    expect(refused('Sprite', 'opactiy')).to.contain('Sprite.opactiy is not a field');
    expect(refused('Behaviors', ['list', 0, 'nmae'])).to.contain('Behaviors.list[0].nmae is not');
    editor.setField(x, 'Sprite', 'glow', 3);
    editor.setField(x, 'Behaviors', ['list', 0, 'options', 'speed'], 3);
    editor.setField(x, 'Mine', 'any', 3);
    expect(saved(editor).match(/": 3/g)).to.have.length(3);
  });
});

describe('EditorMarker', () => {
  const marked = () => editorOf([], { a: [node('x', { EditorMarker: {} }), node('y')] });

  it('gets into no project that lacks it', () => {
    const editor = withActor({});
    const routes = [
      () => editor.addComponent(x, 'EditorMarker'),
      () => editor.setConfig(x, 'EditorMarker', {}),
      () => editor.paste(marked().copy([x]), { scene: 'a' }),
    ];
    for (const route of routes) expect(refusedWhole(editor, route)).to.contain('no EditorMarker');
  });

  it('can be added where the project has it, or the host says that the game does', () => {
    const [has, hosted] = [marked(), withActor({})];
    has.addComponent(actor('y'), 'EditorMarker');
    hosted.components.define({ ...hosted.components.get('EditorMarker')!, addable: true });
    hosted.addComponent(x, 'EditorMarker');
    expect(built(has, 'y').components).to.have.keys('EditorMarker');
    expect(built(hosted, 'x').components).to.have.keys('EditorMarker');
  });

  it('is removed everywhere from its row in Problems', async () => {
    const editor = editorOf([node('T', { EditorMarker: {} })], { a: [instance('x', 'T')] });
    editor.createVariant('T');
    editor.setField(x, 'EditorMarker', 'name', 'flag');
    const problems = editor.service(Problems);
    const [problem] = await problems.settled();
    problems.fix(problem!, problem!.fixes[0]!);
    expect(saved(editor)).not.to.contain('EditorMarker');
  });
});

describeReal('a project of dacha 0.16', () => {
  it('gets that version’s bodies and colliders, until another is opened', async () => {
    const editor = new Editor(parseProject(await realText('ludum-dare-58')));
    const target = { template: editor.createTemplate() };
    editor.addComponent(target, 'RigidBody');
    editor.addComponent(target, 'Collider');
    editor.setField(target, 'RigidBody', 'type', 'dynamic');
    expect(configOf(editor, target, 'RigidBody')).to.eql({
      ...{ type: 'dynamic', mass: 1, useGravity: true },
      ...{ isPermeable: false, ghost: false, drag: 0 },
    });
    expect(configOf(editor, target, 'Collider')).to.have.keys(
      'type',
      'sizeX',
      'sizeY',
      'centerX',
      'centerY',
    );
    refusedWhole(editor, () => editor.setField(target, 'RigidBody', 'type', 'kinematic'));
    refusedWhole(editor, () => editor.setField(target, 'Collider', 'type', 'capsule'));
    refusedWhole(editor, () => editor.addComponent(target, 'CharacterBody'));

    editor.open(parseProject(JSON.stringify(fileOf([]))));
    expect(editor.components.defaults('RigidBody', editor.project)).to.have.property('friction');
  });
});

describe('a missing image', () => {
  it('is mended from its row in one step, and variants go on following', async () => {
    const holders = {
      Sprite: { src: 'gone.png' },
      Mesh: { src: 'gone.png' },
      Mine: { icons: ['gone.png'] },
    };
    const editor = editorOf([node('T', holders)], { a: [instance('x', 'T')] });
    editor.assets.base = new URL('/test/render/assets/', location.href).href;
    const variant = { template: editor.createVariant('T') };
    editor.setField(x, 'Sprite', 'width', 4);
    const before = saved(editor);

    const problems = editor.service(Problems);
    const [problem] = await problems.settled();
    problems.fix(problem!, problem!.fixes[0]!, 'tile.png');
    expect(saved(editor)).to.equal(before.replaceAll('gone.png', 'tile.png'));
    expect(await listed(editor)).to.eql([]);
    editor.setField({ template: 'T' }, 'Sprite', 'src', 'strip.png');
    expect(configOf(editor, variant, 'Sprite').src).to.equal('strip.png');
    editor.undo();
    editor.undo();
    expect(saved(editor)).to.equal(before);
  });
});
