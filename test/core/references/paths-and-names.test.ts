import { expect } from '@open-wc/testing';
import { Problems } from '../../../src/core/index.js';
import { actor, at, built, editorOf, node, refusedWhole } from '../../support/projects.js';

const frame = (name, value = 1) => ({
  id: name,
  fields: [{ id: 'f', name, type: 'number', value }],
});
const animated = (...frames) => ({
  Animatable: {
    initialState: 's',
    states: [
      {
        id: 's',
        name: 'idle',
        type: 'individual',
        speed: 1,
        timeline: { frames, looped: true },
        transitions: [],
      },
    ],
  },
});
const pathIn = (config) => config.states[0].timeline.frames[0].fields[0].name;
const FRAME = 'components.Sprite.currentFrame';

describe('an animation path', () => {
  function setUp() {
    const watcher = { Watch: { value: ['children', 'Tower', 'components', 'Gun', 'heat'] } };
    const editor = editorOf([
      node('Turret', { ...at(), ...animated(frame(`children.Tower.${FRAME}`)), ...watcher }, [
        node('Base', at()),
        node('Tower', at()),
      ]),
    ]);
    const place = (templateId) => editor.placeInstance({ templateId, sceneId: 'a', x: 0, y: 0 });
    const ids = [place('Turret'), place(editor.createVariant('Turret'))];
    const paths = () => ids.map((id) => pathIn(built(editor, id).components.Animatable));
    const tower = actor(built(editor, ids[0]).children[1].id);
    return { editor, ids, paths, tower };
  }

  it('follows a child template that is renamed and reparented, with no override anywhere', () => {
    const { editor, ids, paths } = setUp();
    editor.rename({ template: 'Tower' }, 'Gun');
    expect(paths()).to.eql(Array(2).fill(`children.Gun.${FRAME}`));
    editor.moveTemplate('Tower', 'Base');
    expect(paths()).to.eql(Array(2).fill(`children.Base.children.Gun.${FRAME}`));
    expect(built(editor, ids[0]).components.Watch['value'].slice(0, 5)).to.eql([
      'children',
      'Base',
      'children',
      'Gun',
      'components',
    ]);
    expect(ids.flatMap((id) => editor.overrides(actor(id)))).to.eql([]);
  });

  it('is overridden in the one instance that renames its child, until it takes the name back', () => {
    const { editor, ids, paths, tower } = setUp();
    editor.rename(tower, 'Mine');
    editor.rename({ template: 'Tower' }, 'Gun');
    expect(paths()).to.eql([`children.Mine.${FRAME}`, `children.Gun.${FRAME}`]);
    editor.rename(tower, 'Gun');
    expect(editor.overrides(actor(ids[0]))).to.eql([]);
  });

  it('goes into the template in the template’s names when applied', () => {
    const { editor, ids, paths, tower } = setUp();
    editor.rename(tower, 'Mine');
    editor.setField(actor(ids[0]), 'Animatable', ['states', 0, 'speed'], 2);
    editor.applyAll(actor(ids[0]));
    expect(paths()).to.eql([`children.Mine.${FRAME}`, `children.Tower.${FRAME}`]);
    expect(built(editor, ids[1]).components.Animatable['states'][0].speed).to.equal(2);
  });

  it('refuses a name that it could not lead to', () => {
    const { editor } = setUp();
    for (const [template, name] of [
      ['Tower', 'v1.2'],
      ['Tower', 'Base'],
      ['Base', 'Tower'],
    ]) {
      expect(refusedWhole(editor, () => editor.rename({ template }, name))).to.contain(
        'leads to the child “Tower”',
      );
    }
  });

  it('is named when its child goes, and listed once it has', async () => {
    const { editor, tower } = setUp();
    const asking = () =>
      editor.transact('delete', () => editor.delete(tower), { broken: 'refuse' });
    expect(refusedWhole(editor, asking)).to.contain('of a › Turret leads to the child “Tower”');
    editor.delete(tower);
    const problems = await editor.service(Problems).settled();
    expect(problems.map(({ message }) => message.key)).to.eql(Array(2).fill('problem.deadPath'));
  });
});

describe('the name of an audio group or a sorting layer', () => {
  const groups = (...names) => names.map((name, i) => ({ id: `g${i}`, name, volume: 1 }));
  function setUp() {
    const users = {
      AudioSource: { group: 'music' },
      Jukebox: {
        groups: ['effects', 'music'],
        title: 'music',
        sortingLayer: 'default',
        layer: 'default',
      },
      Behaviors: { list: [{ id: 'b', name: 'music', options: { audioGroup: 'music' } }] },
      ...animated(frame('components.AudioSource.group', 'music')),
    };
    const editor = editorOf([node('radio', users)]);
    editor.setOption('globalOptions', 'audioGroups', 'groups', groups('music', 'effects'));
    const id = editor.placeInstance({
      templateId: editor.createVariant('radio'),
      sceneId: 'a',
      x: 0,
      y: 0,
    });
    const setGroups = (list) => editor.setOption('globalOptions', 'audioGroups', 'groups', list);
    return { editor, setGroups, components: () => built(editor, id).components as any };
  }

  it('is followed in defined fields, inferred fields, options and frames, and in no other text', async () => {
    const { editor, setGroups, components } = setUp();
    setGroups(groups('songs', 'effects'));
    editor.setSortingLayers([{ id: 'l', name: 'ground' }]);
    const { AudioSource, Jukebox, Behaviors, Animatable } = components();
    expect(AudioSource.group).to.equal('songs');
    expect(Jukebox).to.eql({
      groups: ['effects', 'songs'],
      title: 'music',
      sortingLayer: 'ground',
      layer: 'default',
    });
    expect(Behaviors.list[0]).to.deep.include({ name: 'music', options: { audioGroup: 'songs' } });
    expect(Animatable.states[0].timeline.frames[0].fields[0].value).to.equal('songs');
    const problems = await editor.service(Problems).settled();
    expect(problems.filter(({ kind }) => kind === 'stale-copy')).to.eql([]);
  });

  it('is followed when two swap names', () => {
    const { setGroups, components } = setUp();
    setGroups(groups('effects', 'music'));
    expect(components().Jukebox.groups).to.eql(['music', 'effects']);
  });

  it('cannot become another’s, and is named when its group is removed', () => {
    const { editor, setGroups } = setUp();
    expect(refusedWhole(editor, () => setGroups(groups('effects', 'effects')))).to.contain(
      'already an audio group',
    );
    const removing = () =>
      editor.transact('remove', () => setGroups(groups('music', 'effects').slice(1)), {
        broken: 'refuse',
      });
    expect(refusedWhole(editor, removing)).to.contain(
      'AudioSource.group of radio uses the audio group “music”',
    );
  });
});
