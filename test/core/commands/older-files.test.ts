import { expect } from '@open-wc/testing';
import { Editor, parseProject, resolveScene } from '../../../src/core/index.js';
import { dachaBuilds, expectSameActors } from '../../support/dacha.js';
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

describe('a field under its old name', () => {
  const setUp = () =>
    editorOf([], {
      a: [
        node('old', { Shape: { type: 'rectangle', width: 4, sortCenter: [0, 0] } }),
        node('new', { Shape: { type: 'rectangle', sizeX: 4 } }),
        node('lit', { Sprite: { material: { type: 'basic', options: { opacity: 1 } } } }),
      ],
    });

  it('is validated as its successor is', () => {
    const editor = setUp();
    const refused = (id, ...edit: [string, string, unknown]) =>
      refusedWhole(editor, () => editor.setField(actor(id), ...edit));
    expect(refused('old', 'Shape', 'width', -1)).to.equal('Shape.sizeX must be at least 0.');
    expect(refused('new', 'Shape', 'width', 'wide')).to.contain('must be a number');
    expect(refused('old', 'Shape', 'sortCenter', [1, null])).to.contain('sortOffsetY');
    expect(refused('lit', 'Sprite', 'material', { options: { opacity: 2 } })).to.contain('at most');
    expect(
      refusedWhole(editor, () => editor.setConfig(actor('old'), 'Shape', { width: 'wide' })),
    ).to.contain('must be a number');
  });

  it('is written in the spelling that the component has', () => {
    const editor = setUp();
    const material = { type: 'lightsensitive', options: { opacity: 0.5 } };
    for (const id of ['old', 'new']) editor.setField(actor(id), 'Shape', 'width', 9);
    editor.setField(actor('lit'), 'Sprite', 'material', material);
    expect(['old', 'new', 'lit'].map((id) => built(editor, id).components)).to.deep.equal([
      { Shape: { type: 'rectangle', width: 9, sortCenter: [0, 0] } },
      { Shape: { type: 'rectangle', sizeX: 9 } },
      { Sprite: { material } },
    ]);
  });
});

describe('templates that lack their lists', () => {
  const templates = [
    { id: 'bare' },
    node('rock', at(2), [{ id: 'moss', components: null, children: null }]),
  ];
  const text = JSON.stringify(fileOf(templates, { a: [instance('i', 'bare', at())] }), null, 2);
  const open = () => new Editor(parseProject(text));
  const expectBuildable = (editor) =>
    expectSameActors(resolveScene(editor.project, 'a'), dachaBuilds(saved(editor)).scene('a'));

  it('gain them with the first edit of anything, and lose them when it is undone', () => {
    const editor = open();
    editor.setStartScene('a');
    expect(saved(editor)).to.equal(text);
    editor.renameScene('a', 'Cave');
    expectBuildable(editor);
    editor.undo();
    expect([saved(editor), editor.canUndo]).to.deep.equal([text, false]);
    editor.deleteTemplate('bare');
    expectBuildable(editor);
  });

  it('gain them with a gesture, unless it ends where it began', () => {
    const editor = open();
    const gesture = editor.beginGesture('drag');
    const dragTo = (x) => gesture.update(() => editor.setWorldPosition(actor('i'), { x, y: 0 }));
    dragTo(5);
    dragTo(0);
    expect([saved(editor), editor.dirty]).to.deep.equal([text, false]);
    dragTo(6);
    gesture.commit();
    expectBuildable(editor);
  });
});

describe('actors with null for a list', () => {
  const actors = [
    { id: 'x', name: 'x', components: null, children: [{ id: 'y', name: 'y', children: null }] },
    node('z', { Quest: { children: null } }),
  ];
  const text = JSON.stringify(fileOf([], { a: actors }), null, 2).replace('"x",', '"x"  ,');

  it('are saved with empty lists once anything is edited, and as they were when it is undone', () => {
    const editor = new Editor(parseProject(text));
    expect(saved(editor)).to.equal(text);
    editor.rename(actor('z'), 'Sign');
    expect(saved(editor)).to.equal(
      text
        .replace('"name": "z"', '"name": "Sign"')
        .replace('"components": null', '"components": []')
        .replace('"children": null', '"children": []'),
    );
    expectSameActors(resolveScene(editor.project, 'a'), dachaBuilds(saved(editor)).scene('a'));
    editor.undo();
    expect(saved(editor)).to.equal(text);
  });
});
