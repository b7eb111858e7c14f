import { expect } from '@open-wc/testing';
import { Editor, parseProject, resolveScene, serializeProject } from '../../../src/core/index.js';
import {
  actor,
  allBuilt,
  at,
  built,
  editorOf,
  instance,
  node,
  refusedWhole,
  saved,
} from '../../support/projects.js';

const rock = node(
  'rock',
  { ...at(7, 7, 30, 2), Sprite: { src: 'rock.png', color: '#fff' }, Collider: { type: 'box' } },
  [node('moss', at(1), [node('bug')])],
);
const place = (editor, sceneId = 'a', more = {}) =>
  editor.placeInstance({ templateId: 'rock', sceneId, x: 10, y: 20, ...more });

describe('the template rules', () => {
  it('place the whole branch, writing one Transform and component-less children', () => {
    const editor = editorOf([rock]);
    const id = place(editor);
    const [stored] = JSON.parse(saved(editor)).scenes[0].actors;
    expect(Object.keys(stored)).to.deep.equal([
      'id',
      'templateId',
      'name',
      'components',
      'children',
    ]);
    expect(stored).to.deep.include({ id, templateId: 'rock', name: 'rock' });
    expect(stored.components).to.deep.equal([
      { name: 'Transform', config: at(10, 20, 30, 2).Transform },
    ]);
    expect(stored.children[0]).to.deep.include({ templateId: 'moss', components: [] });
    expect(stored.children[0].children[0]).to.deep.include({ templateId: 'bug', components: [] });
  });

  it('place at the clicked point under a turned, scaled and mirrored parent', () => {
    const editor = editorOf([rock], { a: [node('parent', at(5, 5, 90, -2, 4))] });
    const [, , , , x, y] = built(editor, place(editor, 'a', { parentId: 'parent' })).worldMatrix;
    expect(x).to.be.closeTo(10, 1e-9);
    expect(y).to.be.closeTo(20, 1e-9);
  });

  it('write a full Transform for a template that has none', () => {
    const editor = editorOf([node('rock')]);
    expect(built(editor, place(editor)).components).to.deep.equal(at(10, 20));
  });

  it('replace a component whole, not field by field', () => {
    const editor = editorOf([rock], { a: [instance('i', 'rock', { Sprite: { color: '#f00' } })] });
    expect(built(editor, 'i').components).to.deep.include({
      Sprite: { color: '#f00' },
      Collider: { type: 'box' },
    });
  });

  it('build only the children that an instance lists', () => {
    const editor = editorOf([rock], { a: [instance('i', 'rock', {}, [node('extra')])] });
    expect(allBuilt(editor).map(({ id }) => id)).to.deep.equal(['i', 'extra']);
  });

  it('start an added component from its defaults, and bring the template’s back on removal', () => {
    const editor = editorOf([rock]);
    const id = place(editor);
    editor.addComponent(actor(id), 'Sprite');
    expect(built(editor, id).components.Sprite).to.include({ src: '', width: 10 });
    editor.setField(actor(id), 'Sprite', 'color', '#f00');
    expect(saved(editor)).not.to.contain('"own"');
    editor.removeComponent(actor(id), 'Sprite');
    expect(built(editor, id).components.Sprite).to.deep.equal({ src: 'rock.png', color: '#fff' });
  });

  it('have every instance follow an edit, unless it overrides that component', () => {
    const editor = editorOf([rock], { a: [], b: [] });
    const [follower, rebel] = [place(editor, 'b'), place(editor)];
    editor.addComponent(actor(rebel), 'Sprite');
    editor.setField({ template: 'rock' }, 'Sprite', 'color', '#00f');
    expect(built(editor, follower, 'b').components.Sprite).to.include({ color: '#00f' });
    expect(built(editor, rebel).components.Sprite).to.include({ color: '#fff' });
  });

  it('delete a template with its instances in every scene, after saying so, in one undo step', () => {
    const editor = editorOf([rock], { a: [node('keep')], b: [], c: [] });
    editor.createActor({ sceneId: 'a', parentId: place(editor), name: 'Nest' });
    place(editor);
    place(editor, 'b');
    const before = saved(editor);
    const { scenes } = editor.describeDeletion(['rock']);
    expect(
      scenes.map(({ id, instances, others }) => [id, instances, others.map(({ name }) => name)]),
    ).to.deep.equal([
      ['a', 2, ['Nest']],
      ['b', 1, []],
    ]);
    editor.deleteTemplate('rock');
    expect([...allBuilt(editor), ...allBuilt(editor, 'b')].map(({ id }) => id)).to.deep.equal([
      'keep',
    ]);
    editor.undo();
    expect(saved(editor)).to.equal(before);
  });

  it('refuse what does not exist, naming it', () => {
    const editor = editorOf([rock]);
    expect(refusedWhole(editor, () => place(editor, 'a', { templateId: 'stone' }))).to.contain(
      'stone',
    );
    expect(refusedWhole(editor, () => place(editor, 'cave'))).to.contain('cave');
    expect(refusedWhole(editor, () => place(editor, 'a', { parentId: 'nobody' }))).to.contain(
      'nobody',
    );
    expect(refusedWhole(editor, () => place(editor, 'a', { x: NaN }))).to.contain('finite');
    expect(
      refusedWhole(editor, () => editor.setField({ template: 'rock' }, 'Mesh', 'width', 1)),
    ).to.contain('Mesh');
  });

  it('keep the caller’s project and resolved data apart from the editor’s', () => {
    const text = saved(editorOf([rock], { a: [instance('i', 'rock')] }));
    const project = parseProject(text);
    const editor = new Editor(project);
    resolveScene(editor.project, 'a')[0].components.Sprite['src'] = 'changed.png';
    expect(saved(editor)).to.equal(text);
    editor.deleteTemplate('rock');
    expect(serializeProject(project)).to.equal(text);
  });
});
