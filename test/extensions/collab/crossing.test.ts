import { expect } from '@open-wc/testing';
import { validateProject } from '../../../src/core/index.js';
import {
  addLayer,
  setSolid,
  TileLayer,
  tilesModel,
} from '../../../src/extensions/tiles/model/index.js';
import { actor, at, built, fileOf, instance, node } from '../../support/projects.js';
import { meet, room, type Peer } from './room.js';

const sprite = { src: 'a.png', color: '#fff', width: 8, height: 8, sortingLayer: 'default' };
const file = fileOf(
  [
    node('tree', { ...at(), Sprite: sprite }, [node('crown', { ...at(0, -5), Sprite: sprite })]),
    node('rock', { ...at(), Sprite: sprite }),
  ],
  {
    a: [
      node('left', at(100, 0, 90), [node('kid', at(10, 0))]),
      node('right', at(0, 50)),
      instance('oak', 'tree', at(7, 7), [instance('oak-crown', 'crown')]),
    ],
    b: [],
  },
);

const position = ({ editor }: Peer, id: string) =>
  editor
    .worldMatrix(actor(id))
    .slice(4)
    .map((value) => Math.round(value) + 0);
const place = ({ editor }: Peer, templateId: string, sceneId = 'a') =>
  editor.placeInstance({ templateId, sceneId, x: 1, y: 2 });
const childrenOf = ({ editor }: Peer, id: string) => editor.project.tree('a').children(id);

async function expectNoProblem({ text }: Peer) {
  expect((await validateProject(text)).map((problem) => problem.text)).to.deep.equal([]);
}

describe('edits that cross in a shared document', () => {
  let ana: Peer, ben: Peer;
  beforeEach(() => ([ana, ben] = room(file)));
  const both = () => meet([ana, ben]);

  it('keep both fields of one component, and both first overrides', () => {
    ana.editor.setField(actor('right'), 'Transform', 'offsetX', 3);
    ben.editor.setField(actor('right'), 'Transform', 'rotation', 45);
    ana.editor.setField(actor('oak'), 'Sprite', 'color', '#f00');
    ben.editor.setField(actor('oak'), 'Sprite', 'width', 20);
    both();
    expect(built(ana.editor, 'right').components.Transform).to.include({
      offsetX: 3,
      rotation: 45,
    });
    expect(built(ana.editor, 'oak').components.Sprite).to.include({ color: '#f00', width: 20 });
  });

  it('bring a template’s new field, child and reference to an instance that is placed meanwhile', async () => {
    const id = place(ben, 'tree');
    ben.editor.setField(actor(id), 'Sprite', 'color', '#0f0');
    ana.editor.setField({ template: 'tree' }, 'Sprite', 'width', 99);
    const nest = ana.editor.createTemplate({ parentId: 'tree', name: 'Nest' });
    ana.editor.setConfig({ template: 'tree' }, 'Home', { nest });
    both();
    const { components, children } = built(ben.editor, id);
    expect(components.Sprite).to.include({ color: '#0f0', width: 99 });
    expect(children.map(({ name }) => name)).to.deep.equal(['crown', 'Nest']);
    expect(components.Home).to.deep.equal({ nest: children[1].id });
    await expectNoProblem(ben);
  });

  it('bring a renamed layer to a sprite that is given the old name meanwhile', async () => {
    ana.editor.setSortingLayers([{ id: 'l', name: 'ground' }]);
    ben.editor.setConfig(actor('right'), 'Sprite', sprite);
    both();
    expect(built(ben.editor, 'right').components.Sprite.sortingLayer).to.equal('ground');
    await expectNoProblem(ben);
  });

  it('keep what two people add to one list of the settings', () => {
    for (const [{ editor }, id] of [
      [ana, 'x'],
      [ben, 'y'],
    ] as const) {
      editor.setSortingLayers([
        { id: 'l', name: 'default' },
        { id, name: id },
      ]);
      editor.setData('project', ['notes', id], 1);
    }
    both();
    const { globalOptions, notes } = JSON.parse(ana.text);
    expect(globalOptions[0].options.layers.map(({ id }) => id)).to.have.members(['l', 'x', 'y']);
    expect(notes).to.deep.equal({ x: 1, y: 1 });
  });

  it('break a loop of two moves, and leave both actors where they were', () => {
    ana.editor.moveActor(actor('left'), 'right');
    ben.editor.moveActor(actor('right'), 'left');
    both();
    expect(childrenOf(ana, 'left').map(({ id }) => id)).to.have.members(['kid', 'right']);
    expect([position(ana, 'left'), position(ana, 'right')]).to.deep.equal([
      [100, 0],
      [0, 50],
    ]);
    expect(ana.notices).to.deep.equal([
      'Two moves put “left” inside itself, so it was moved to the top.',
    ]);
  });

  it('keep in its place what is added under a deleted actor, and tell its author', () => {
    ana.editor.delete(actor('left'));
    const id = ben.editor.createActor({ sceneId: 'a', parentId: 'kid', name: 'Hat' });
    ben.editor.setWorldPosition(actor(id), { x: 120, y: 30 });
    both();
    expect(['left', 'kid'].map((gone) => ana.editor.project.get(actor(gone)))).to.deep.equal([
      undefined,
      undefined,
    ]);
    expect(position(ana, id)).to.deep.equal([120, 30]);
    expect(ben.notices).to.deep.equal([
      '“Hat” was in something that has been deleted. It was kept, and moved up.',
    ]);

    ana.editor.undo();
    both();
    expect(position(ben, 'kid')).to.deep.equal([100, 10]);
    expect(position(ben, id)).to.deep.equal([120, 30]);
  });

  it('keep an actor that is edited while its parent is deleted, until it is deleted again', () => {
    ana.editor.delete(actor('left'));
    ben.editor.rename(actor('kid'), 'Pip');
    both();
    expect(ana.editor.project.get(actor('kid'))).to.include({ name: 'Pip', parentId: null });
    expect(position(ana, 'kid')).to.deep.equal([100, 10]);
    ana.editor.delete(actor('kid'));
    both();
    expect(ben.editor.project.get(actor('kid'))).to.equal(undefined);
  });

  it('delete an actor whose edits the deleter has seen', () => {
    ben.editor.rename(actor('kid'), 'Pip');
    both();
    ana.editor.delete(actor('left'));
    both();
    expect(ben.editor.project.get(actor('kid'))).to.equal(undefined);
    expect([...ana.notices, ...ben.notices]).to.deep.equal([]);
  });

  it('keep a template that is deleted while it is being placed, with its children', async () => {
    ana.editor.deleteTemplate('tree');
    const id = place(ben, 'tree');
    both();
    expect(built(ana.editor, id).children.map(({ name }) => name)).to.deep.equal(['crown']);
    expect(ana.editor.project.get(actor('oak'))).to.equal(undefined);
    expect(ana.notices).to.deep.equal([
      '“tree” was deleted while someone was using it, so it was kept.',
    ]);
    await expectNoProblem(ana);

    ben.editor.delete(actor(id));
    both();
    expect(ana.editor.project.templates.has('tree')).to.equal(true);
  });

  it('keep a scene that is deleted while someone works in it, and never lose the last', () => {
    ana.editor.deleteScene('b');
    const id = place(ben, 'rock', 'b');
    both();
    expect(ana.editor.project.get(actor(id, 'b'))?.templateId).to.equal('rock');

    [ana, ben] = room(file);
    ana.editor.deleteScene('a');
    ben.editor.deleteScene('b');
    both();
    expect(ana.editor.project.sceneIds).to.deep.equal([JSON.parse(ana.text).startSceneId]);
  });

  it('unpack one of two templates that are nested in each other', async () => {
    ana.editor.nestTemplate({ templateId: 'tree', parentId: 'rock' });
    ben.editor.nestTemplate({ templateId: 'rock', parentId: 'tree' });
    both();
    const { templates } = ana.editor.project;
    const nested = ['tree', 'rock'].map((id) => templates.children(id).at(-1)!);
    expect(nested.filter(({ templateId }) => templateId)).to.have.length(1);
    expect(nested.map(({ components }) => components.length)).to.deep.equal([2, 2]);
    await expectNoProblem(ana);
  });

  it('take back only one’s own step on undo', () => {
    ana.editor.setWorldPosition(actor('right'), { x: 5, y: 5 });
    both();
    ben.editor.setField(actor('right'), 'Transform', 'offsetY', 9);
    const id = place(ben, 'rock');
    both();
    ana.editor.undo();
    both();
    expect(position(ben, 'right')).to.deep.equal([0, 9]);
    expect(ana.editor.project.get(actor(id))?.templateId).to.equal('rock');
    expect(ana.editor.canUndo).to.equal(false);
  });

  it('send a drag only once it ends, and go on beneath it', () => {
    const drag = ana.editor.beginGesture('drag');
    drag.update(() => ana.editor.setWorldPosition(actor('right'), { x: 5, y: 5 }));
    ben.editor.rename(actor('right'), 'East');
    ana.receive(ben.sent[0]);
    expect(ana.sent).to.have.length(0);
    expect(position(ana, 'right')).to.deep.equal([5, 5]);
    drag.commit();
    both();
    expect(built(ben.editor, 'right').name).to.equal('East');
    expect(position(ben, 'right')).to.deep.equal([5, 5]);
  });
});

describe('painting together', () => {
  function painters() {
    const peers = room(file, 3, tilesModel);
    const { id } = addLayer(peers[0].editor, {
      sceneId: 'a',
      name: 'Ground',
      cellWidth: 8,
      cellHeight: 8,
    });
    const layers = peers.map(({ editor }) => new TileLayer(editor, 'a', id));
    setSolid(layers[0], true);
    meet(peers);
    return { peers, layers };
  }

  it('leaves one tile in a cell that two paint, and one collider under what all paint', () => {
    const { peers, layers } = painters();
    layers[0].set([0, 1].map((x) => ({ x, y: 0, tile: { template: 'rock' } })));
    layers[1].set([1, 2].map((x) => ({ x, y: 0, tile: { template: 'tree' } })));
    meet(peers);
    const children = childrenOf(peers[2], layers[2].id);
    const boxes = children.filter(({ templateId }) => templateId === 'solid-tiles');
    expect(children.length - boxes.length).to.equal(3);
    expect(
      boxes.map(({ id }) => built(peers[2].editor, id).components.Collider.sizeX),
    ).to.deep.equal([24]);
    expect(peers.flatMap(({ notices }) => notices)).to.deep.equal([]);
  });

  it('leaves alone a tile that someone has duplicated onto another', () => {
    const { peers, layers } = painters();
    layers[0].set([{ x: 0, y: 0, tile: { template: 'rock' } }]);
    peers[0].editor.duplicate(actor(layers[0].get(0, 0)!.actor));
    meet(peers);
    expect(layers[1].index.stack(0, 0)).to.have.length(2);
  });
});
