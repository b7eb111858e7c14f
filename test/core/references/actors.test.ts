import { expect } from '@open-wc/testing';
import { BrokenReferenceError, defineComponent, field, Problems } from '../../../src/core/index.js';
import { createWorld } from '../../../src/runtime/index.js';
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

const Aim = defineComponent('Aim', { to: field.actor(), speed: field.number() });

/** The three places where a reference can be. */
const FORMS = {
  'a defined field': { component: 'Aim', path: ['to'], config: (to) => ({ to, speed: 1 }) },
  'an inferred field': { component: 'Chase', path: ['to'], config: (to) => ({ to, speed: 1 }) },
  'a behaviour’s option': {
    component: 'Behaviors',
    path: ['list', 0, 'options', 'to'],
    config: (to) => ({ list: [{ id: 'item', name: 'Follow', options: { to, speed: 1 } }] }),
  },
};

for (const [form, { component, path, config }] of Object.entries(FORMS)) {
  describe(`an actor reference in ${form}`, () => {
    const refer = (to) => ({ [component]: config(to) });
    const read = (editor, id, scene = 'a') =>
      path.reduce((value, key) => value[key], built(editor, id, scene).components[component]);
    const point = (editor, target, id) => editor.setField(target, component, path, id);
    const place = (editor, templateId, parentId?) =>
      editor.placeInstance({ templateId, parentId, sceneId: 'a', x: 0, y: 0 });
    const childIds = (editor, id) => built(editor, id).children.map((child) => child.id);

    /** As a file of the first release has it: the instance `a` holds no copy of the reference. */
    function setUp() {
      const editor = editorOf(
        [node('A', at(), [node('A1', { ...at(), ...refer('A2') }), node('A2', at())])],
        {
          a: [
            instance('a', 'A', at(), [instance('a1', 'A1'), instance('a2', 'A2')]),
            node('tree', at()),
          ],
          b: [],
        },
      );
      editor.components.define(Aim);
      return editor;
    }

    it('names its own copy’s child in the saved file, placed, duplicated or pasted', () => {
      const editor = setUp();
      const roots = [
        place(editor, 'A'),
        place(editor, editor.createVariant('A')),
        editor.duplicate(actor('a'))[0]['actor'],
        editor.paste(editor.copy([actor('a')]), { scene: 'a' })[0]['actor'],
      ];
      const again = reopened(editor);
      for (const root of roots) {
        const [one, two] = childIds(again, root);
        expect(read(again, one)).to.equal(two);
        expect(again.overrides(actor(root))).to.eql([]);
      }
    });

    it('goes on following the template, in itself and in the fields beside it', () => {
      const editor = setUp();
      const [one, two] = childIds(editor, place(editor, 'A'));
      editor.setField({ template: 'A1' }, component, [...path.slice(0, -1), 'speed'], 7);
      expect(built(editor, one).components[component]).to.eql(
        JSON.parse(JSON.stringify(config(two)).replace('"speed":1', '"speed":7')),
      );
      point(editor, { template: 'A1' }, 'A1');
      expect(read(editor, one)).to.equal(one);
    });

    it('points at a2 from a copy of a1 that is pasted at the root', () => {
      const editor = setUp();
      const [pasted] = editor.paste(editor.copy([actor('a1')]), { scene: 'a' });
      expect(read(editor, pasted['actor'])).to.equal('a2');
      createWorld(editor.project, 'a', { components: [Aim] });
    });

    it('cannot be applied while it points at a scene’s actor, or into another instance', () => {
      const editor = setUp();
      for (const id of ['tree', childIds(editor, place(editor, 'A'))[1]]) {
        point(editor, actor('a1'), id);
        const [override] = editor.overrides(actor('a1'));
        for (const apply of [() => editor.apply(override), () => editor.applyAll(actor('a'))]) {
          expect(refusedWhole(editor, apply)).to.contain('not part of the template');
        }
      }
    });

    it('stays when another A2 is put before a2 and all is applied', () => {
      const editor = setUp();
      const newcomer = place(editor, 'A2', 'a');
      editor.moveActor(actor(newcomer), 'a', 'a2');
      editor.applyAll(actor('a1'));
      expect(read(editor, 'a1')).to.equal('a2');
      expect(editor.overrides(actor('a'))).to.eql([
        { kind: 'addedChild', target: actor(newcomer) },
      ]);
    });

    it('survives, with a2 and what is under it, when a2 has left and all is applied', () => {
      const editor = setUp();
      const other = place(editor, 'A');
      const flag = editor.createActor({
        sceneId: 'a',
        parentId: childIds(editor, other)[1],
        x: 3,
        y: 4,
      });
      editor.moveActor(actor('a2'), null);
      const plain = editor.createActor({ sceneId: 'a', parentId: 'a2' });
      editor.applyAll(actor('a'));
      expect(childIds(editor, 'a2')).to.eql([plain]);
      expect(read(editor, 'a1')).to.equal('a2');
      expect(childIds(editor, other).slice(1)).to.eql([flag]);
      expect(editor.worldMatrix(actor(flag)).slice(4)).to.eql([3, 4]);
    });

    it('leaves no override when a2 is made a template and all is applied', () => {
      const editor = setUp();
      const other = place(editor, 'A');
      editor.createTemplateFrom(actor('a2'));
      editor.transact('apply', () => editor.applyAll(actor('a')), { broken: 'refuse' });
      expect(editor.overrides(actor('a'))).to.eql([]);
      expect(read(editor, 'a1')).to.equal('a2');
      const [one, two] = childIds(editor, other);
      expect(read(editor, one)).to.equal(two);
    });

    it('is applied with added children that refer to each other', () => {
      const editor = setUp();
      const [x, y] = [0, 1].map(() => editor.createActor({ sceneId: 'a', parentId: 'a' }));
      editor.setConfig(actor(x), component, config(y));
      editor.setConfig(actor(y), component, config(x));
      editor.applyAll(actor('a'));
      expect(editor.overrides(actor('a'))).to.eql([]);
      const [, , third, fourth] = childIds(editor, place(editor, 'A'));
      expect([read(editor, third), read(editor, fourth)]).to.eql([fourth, third]);
    });

    it('goes back to its own child when all is reverted', () => {
      const editor = setUp();
      editor.moveActor(actor('a2'), null);
      editor.revertAll(actor('a'));
      expect(read(editor, 'a1')).to.equal(childIds(editor, 'a')[1]);
      expect(editor.overrides(actor('a'))).to.eql([]);
    });

    it('finds a child that was deleted and brought back', () => {
      const editor = setUp();
      const root = place(editor, 'A');
      editor.delete(actor(childIds(editor, root)[1]));
      editor.revert(editor.overrides(actor(root))[0]);
      const [one, two] = childIds(editor, root);
      expect(read(editor, one)).to.equal(two);
    });

    it('names the root of each copy once a child that refers to its parent is in a template', () => {
      const editor = editorOf([], { a: [node('ship', at(), [node('gun', refer('ship'))])] });
      editor.components.define(Aim);
      const templateId = editor.createTemplateFrom(actor('ship'));
      const again = reopened(editor);
      again.components.define(Aim);
      for (const root of [
        place(again, templateId),
        place(again, again.createVariant(templateId)),
      ]) {
        expect(read(again, childIds(again, root)[0])).to.equal(root);
      }
    });

    it('is named when its actor is deleted or goes to another scene, and then listed', async () => {
      for (const harm of [
        (editor) => editor.delete(actor('tree')),
        (editor) => editor.paste(editor.cut([actor('tree')]), { scene: 'b' }),
        (editor) => editor.paste(editor.cut([actor('a')]), { scene: 'b' }),
      ]) {
        const editor = setUp();
        point(editor, actor('a1'), 'tree');
        const asking = () => editor.transact('harm', () => harm(editor), { broken: 'refuse' });
        expect(refusedWhole(editor, asking)).to.match(
          /to of . › a › a1 refers to the actor “tree”/,
        );
        expect(asking).to.throw(BrokenReferenceError);

        const notices = [];
        editor.subscribe((event) => event.type === 'notice' && notices.push(event.message.key));
        harm(editor);
        expect(notices).to.eql(['broken.notice']);
        if (editor.project.get(actor('a1'))) {
          const problems = await editor.service(Problems).settled();
          expect(problems.map(({ kind }) => kind)).to.eql(['reference']);
        }
      }
    });
  });
}

describe('a template’s id in a field with no definition', () => {
  const spawner = (id) => ({ Spawner: { model: id } });
  const model = (editor, id) => built(editor, id).components.Spawner['model'];

  it('stays a template’s when it is the holder’s own', () => {
    const editor = editorOf([node('slime', { ...at(), ...spawner('slime') })]);
    const id = editor.placeInstance({ templateId: 'slime', sceneId: 'a', x: 0, y: 0 });
    expect(model(editor, id)).to.equal('slime');
  });

  it('stays a template’s when that template moves into the holder’s branch, and leaves no trace on the way back', () => {
    const editor = editorOf([node('gun', { ...at(), ...spawner('shot') }), node('shot', at())]);
    const before = saved(editor);
    editor.moveTemplate('shot', 'gun');
    const again = reopened(editor);
    expect(
      model(again, again.placeInstance({ templateId: 'gun', sceneId: 'a', x: 0, y: 0 })),
    ).to.equal('shot');
    editor.moveTemplate('shot', null);
    expect(saved(editor)).to.equal(before);
  });

  it('is named once when its template is deleted, however many copies hold it', async () => {
    const editor = editorOf([node('gun', { ...at(), ...spawner('shot') }), node('shot', at())], {
      a: [instance('one', 'gun', at()), instance('two', 'gun', at())],
    });
    editor.setOption('systems', 'Waves', 'first', 'shot');
    expect(
      editor
        .describeDeletion(['shot'])
        .references.map(({ target, component }) => [target, component]),
    ).to.eql([
      [{ template: 'gun' }, 'Spawner'],
      [undefined, 'Waves'],
    ]);
    editor.deleteTemplate('shot');
    const problems = await reopened(editor).service(Problems).settled();
    expect(problems.map(({ text }) => text)).to.eql([
      'Spawner.model refers to the template “shot”, which is not there.',
    ]);
  });

  it('is a problem where the spawned template refers to its own children', async () => {
    const editor = editorOf([
      node('gun', spawner('shot')),
      node('shot', { Trail: { from: 'tail' } }, [node('tail')]),
    ]);
    const problems = await editor.service(Problems).settled();
    expect(problems.map(({ message }) => message.key)).to.eql(['problem.spawnedReference']);
  });
});

describe('references among many siblings', () => {
  it('are built, unpacked and checked with a few look-ups each', async () => {
    const COUNT = 400;
    const range = Array.from({ length: COUNT }, (_, i) => i);
    const editor = editorOf(
      [
        node(
          'chain',
          at(),
          range.map((i) => node(`T${i}`, { Aim: { to: `T${(i + 1) % COUNT}` } })),
        ),
      ],
      {
        a: [
          instance(
            'c',
            'chain',
            at(),
            range.map((i) => instance(`c${i}`, `T${i}`)),
          ),
        ],
      },
    );
    editor.components.define(Aim);
    const { templates } = editor.project;
    const get = templates.get.bind(templates);
    let lookUps = 0;
    templates.get = (id) => (lookUps++, get(id));
    createWorld(editor.project, 'a', { components: [Aim] });
    await editor.service(Problems).settled();
    editor.unpack(actor('c'));
    expect(lookUps).to.be.within(COUNT, (COUNT * COUNT) / 2);
    expect(allBuilt(editor)[1].components.Aim).to.eql({ to: 'c1' });
  });
});
