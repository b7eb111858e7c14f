import { expect } from '@open-wc/testing';
import { serializeProject } from '../../../src/core/index.js';
import { importMap, loadMap } from '../../../src/extensions/tiled/model/index.js';
import { layersOf } from '../../../src/extensions/tiles/model/index.js';
import { describeEngines, ENGINE_VERSIONS, startInEngine } from '../../support/real-engine.js';
import { editorWithTiles } from '../tiles/rig.js';

const FLIP_Y = 0x40000000;

const ball = (id: number, x: number) => `
  <object id="${id}" class="RigidBody" x="${x}" y="-12" width="8" height="8">
    <properties><property name="type" value="dynamic"/></properties><ellipse/>
  </object>`;

/** A shelf that is a line, and one that is a box. Both are upside down, and then 24 from the top. */
const MAP = `<map orientation="orthogonal" width="2" height="1" tilewidth="32" tileheight="32">
  <tileset firstgid="1" name="shelves" tilewidth="32" tileheight="32">
    <image source="shelves.png"/>
    <tile id="0"><objectgroup><object y="8"><polyline points="0,0 32,0 32,-8"/></object></objectgroup></tile>
    <tile id="1">
      <objectgroup><object width="32" height="8"/></objectgroup>
      <animation><frame tileid="1" duration="100"/><frame tileid="0" duration="60000"/></animation>
    </tile>
  </tileset>
  <layer id="1" name="Ground" width="2" height="1"><data encoding="csv">${FLIP_Y + 1},${FLIP_Y + 2}</data></layer>
  <objectgroup id="2" name="Things">
    ${ball(1, 12)}${ball(2, 44)}
    <object id="3" class="Unknown"><properties><property name="of" type="object" value="1"/></properties></object>
  </objectgroup>
</map>`;

describeEngines('an imported Tiled map in the real engine', () => {
  for (const version of ENGINE_VERSIONS) {
    it(`starts, animates, and has balls rest on flipped tiles in ${version}`, async () => {
      const editor = editorWithTiles();
      editor.setOption('systems', 'PhysicsSystem', 'gravityY', 200);
      const loaded = await loadMap(MAP, {
        name: 'shelves.tmx',
        readFile: async () => new Uint8Array(1),
        measure: async () => ({ width: 64, height: 32 }),
      });
      const { sceneId } = await importMap(editor, loaded);
      const options = { version, sceneId, frames: 100, gameComponents: [] };
      const game = await startInEngine(serializeProject(editor.project), options);
      const heightOf = (id: string) => Math.round(game.component(id, 'Transform').world.position.y);
      expect(['object-1', 'object-2'].map(heightOf)).to.eql([20, 20]);
      const { actor } = layersOf(editor, sceneId)[0]!.get(1, 0)!;
      expect(game.component(actor, 'Sprite').currentFrame).to.equal(1);
    });
  }
});
