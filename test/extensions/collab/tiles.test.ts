import { expect } from '@open-wc/testing';
import type { Editor } from '../../../src/core/index.js';
import {
  addLayer,
  addTerrain,
  addTileset,
  layersOf,
  removeTerrain,
  removeTileset,
  tilesetsOf,
  tilesModel,
  useTile,
} from '../../../src/extensions/tiles/model/index.js';
import { fileOf } from '../../support/projects.js';
import { meet, room } from './room.js';

const sheet = (name: string) => ({ name, image: 'a.png', tileWidth: 8, tileHeight: 8 });

function painters() {
  const peers = room(fileOf([], { a: [] }), 2, tilesModel);
  const [ana, ben] = peers.map(({ editor }) => editor);
  const tileset = addTileset(ana, sheet('Moss'));
  meet(peers);
  return { ana, ben, tileset, sync: () => meet(peers) };
}

function paint(editor: Editor, tileset: string, x: number) {
  editor.transact('paint', () => {
    const [layer = addLayer(editor, { sceneId: 'a', cellWidth: 8, cellHeight: 8 })] = layersOf(
      editor,
      'a',
    );
    layer.set([{ x, y: 0, tile: { template: useTile(editor, { tileset, tile: '0,0' }) } }]);
  });
}

describe('tiles in a shared document', () => {
  it('keep the layer and the template of an undone first stroke, once another has painted with them', () => {
    const { ana, ben, tileset, sync } = painters();
    paint(ana, tileset, 0);
    sync();
    paint(ben, tileset, 1);
    sync();
    const settings = JSON.stringify(ben.project.settings);
    ana.undo();
    sync();
    const tiles = layersOf(ben, 'a').flatMap((layer) =>
      [0, 1].map((x) => layer.get(x, 0)?.template),
    );
    expect(tiles).to.deep.equal([undefined, `${tileset}:0,0`]);
    expect(JSON.stringify(ben.project.settings)).to.equal(settings);
  });

  it('lose them with that stroke when nobody has', () => {
    const { ana, ben, tileset, sync } = painters();
    paint(ana, tileset, 0);
    ben.renameScene('a', 'Cave');
    sync();
    ana.undo();
    sync();
    expect([ben.project.actorCount, ben.project.templates.size]).to.deep.equal([0, 0]);
  });

  it('keep a sheet that is added while the only other is removed', () => {
    const { ana, ben, tileset, sync } = painters();
    removeTileset(ana, tileset);
    addTileset(ben, sheet('Sand'));
    addTerrain(ben, tileset, { name: 'Grass' });
    sync();
    expect(tilesetsOf(ana.project).map(({ name }) => name)).to.deep.equal(['Sand']);
  });

  it('keep a terrain that is added while the only other is removed', () => {
    const { ana, ben, tileset, sync } = painters();
    const grass = addTerrain(ana, tileset, { name: 'Grass' });
    sync();
    removeTerrain(ana, tileset, grass);
    const mud = addTerrain(ben, tileset, { name: 'Mud' });
    sync();
    expect([...tilesetsOf(ana.project)[0].terrains.keys()]).to.deep.equal([mud]);
  });
});
