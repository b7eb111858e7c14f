import { expect } from '@open-wc/testing';
import { defineScript, Editor, field, Problems } from '../../../src/core/index.js';

const Hive = defineScript('Hive', {
  creature: field.template(),
  queen: field.actor(),
  count: field.number({ default: 5, min: 1 }),
});
const Blink = defineScript('Blink', { period: field.number({ default: 2 }) });

function setUp() {
  const editor = new Editor();
  const scene = editor.project.sceneIds[0];
  const target = { scene, actor: editor.createActor({ sceneId: scene }) };
  const list = () =>
    editor.project.get(target).components.find(({ name }) => name === 'Behaviors').config.list;
  const setList = (...items) => editor.setConfig(target, 'Behaviors', { list: items });
  const problems = async () =>
    (await editor.service(Problems).settled())
      .filter(({ kind }) => kind === 'script' || kind === 'reference')
      .map(({ text }) => text);
  return { editor, scene, target, list, setList, problems };
}

describe('definitions of scripts', () => {
  it('gives a behaviour its defaults when it is chosen, and checks its options', () => {
    const { editor, target, list, setList } = setUp();
    editor.use({ behaviors: [Hive, Blink] });
    setList({ id: 'a', name: 'Blink', options: { period: 9 } });
    editor.setField(target, 'Behaviors', ['list', 0, 'name'], 'Hive');
    expect(list()[0].options).to.eql({ creature: '', queen: '', count: 5 });
    expect(() => editor.setField(target, 'Behaviors', ['list', 0, 'options', 'count'], 0)).to.throw(
      'must be at least 1',
    );
  });

  it('treats ids in defined options as references', async () => {
    const { editor, scene, target, setList, problems } = setUp();
    editor.use({ behaviors: [Hive] });
    const queen = editor.createActor({ sceneId: scene });
    setList({ id: 'a', name: 'Hive', options: { creature: 'gone', queen, count: 1 } });
    const [copy, queenCopy] = editor.duplicate([target, { scene, actor: queen }]);
    const { config } = editor.project.get(copy).components.at(-1);
    expect(config.list[0].options.queen).to.equal(queenCopy.actor);
    expect(await problems()).to.eql([
      'Behaviors.list[0].options.creature refers to the template “gone”, which is not there.',
    ]);
  });

  it('calls a name unknown only while some of its kind are defined, and keeps its options', async () => {
    const { editor, target, list, setList, problems } = setUp();
    setList({ id: 'a', name: 'Hvie', options: { count: 1 } });
    editor.addSystem('Combta');
    editor.setOption('systems', 'Renderer', 'filterEffects', [{ name: 'Ctr', options: {} }]);
    expect(await problems()).to.eql([]);

    const remove = editor.components.defineFromJson({
      behaviors: [{ name: 'Hive', fields: { count: { kind: 'number' } } }],
      systems: ['Combat'],
      filterEffects: ['Crt'],
    });
    expect(await problems()).to.have.members([
      'The game has no behaviour “Hvie”.',
      'The game has no system “Combta”.',
      'The game has no filter effect “Ctr”.',
    ]);
    editor.setField(target, 'Behaviors', ['list', 0, 'options', 'count'], 2);
    expect(list()[0].options).to.eql({ count: 2 });
    remove();
    expect(await problems()).to.eql([]);
  });

  it('refuses all of a JSON file that has one mistake', () => {
    const { editor } = setUp();
    const json = { events: ['Jump'], behaviours: [] };
    expect(() => editor.components.defineFromJson(json)).to.throw('“behaviours”');
    expect(editor.registry('events').get('Jump')).to.equal(undefined);
  });
});
