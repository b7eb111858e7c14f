import { expect } from '@open-wc/testing';
import { Actions, dataOf } from '../../../src/index.js';
import { TilePainter } from '../../../src/extensions/tiles/index.js';
import { addTileset, layersOf } from '../../../src/extensions/tiles/model/index.js';
import {
  answer,
  click,
  find,
  mount,
  press,
  replace,
  until,
} from '../../elements/scene-editor/rig.js';
import { drop, mountWith, picture } from '../art/rig.js';

const slope =
  '<objectgroup><object id="1"><polygon points="0,16 16,0 16,16"/></object></objectgroup>';

function mapFile(cells: number[], width = cells.length) {
  const size = `width="${width}" height="${cells.length / width}"`;
  const text = `<map orientation="orthogonal" ${size} tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16">
      <image source="art/rock.png"/><tile id="0">${slope}</tile>
    </tileset>
    <layer id="1" name="Ground" ${size}>
      <properties><property name="depth" type="int" value="3"/></properties>
      <data encoding="csv">${cells}</data>
    </layer>
  </map>`;
  return new File([text], 'cave.tmx');
}

const rock = await picture('rock.png', 32, 16);
const groundOf = (editor) => layersOf(editor, editor.scope)[0];

describe('importing a Tiled map in the editor', () => {
  it('asks for a missing image, shows the scene and cuts its tiles', async () => {
    const { element, editor } = await mountWith();
    const picks = [mapFile([1, 2]), rock];
    replace(window, 'showOpenFilePicker', async () => [{ getFile: async () => picks.shift() }]);
    editor.service(Actions).run('tiled.import');
    await find(element, 'dialog li', 'art/rock.png');
    await answer(element, 'Choose files');
    await until(() => groundOf(editor));
    expect(groundOf(editor).size).to.equal(2);
    await until(async () => (await editor.assets.list()).length === 3);
    editor.undo();
    expect(editor.dirty).to.equal(false);
  });

  it('updates the scene when the map is dropped again', async () => {
    const { element, editor, viewport } = await mountWith();
    await element.openFiles([mapFile([1, 2]), rock]);
    drop(viewport, [rock, mapFile([2, 2, 2])]);
    await answer(element, 'Update “cave”');
    await until(() => groundOf(editor).size === 3);
    expect(editor.project.sceneIds.length).to.equal(3);
  });

  it("shows the tileset of the map's layer in the palette", async () => {
    const { element, editor } = await mountWith();
    addTileset(editor, { name: 'older', tileWidth: 8, tileHeight: 8 });
    await element.openFiles([mapFile([2]), rock]);
    expect(editor.service(TilePainter).tileset!.name).to.equal('rock');
  });

  it("picks a tile, and not its collider's sides", async () => {
    const { element, editor, viewport } = await mountWith();
    await element.openFiles([mapFile([1]), rock]);
    await viewport.drawComplete;
    viewport.camera = { x: 8, y: 8, zoom: 4 };
    await viewport.drawComplete;
    await click(viewport);
    expect(editor.selection.targets.map((it) => editor.project.get(it)!.name)).to.eql(['rock 0,0']);
  });

  it('leaves the project as it was after Cancel', async () => {
    const { element, editor } = await mountWith();
    const before = element.value;
    const opening = element.openFiles([mapFile(Array(1_000_000).fill(2), 1000), rock]);
    await find(element, 'dialog', 'Importing “cave”');
    await answer(element, 'Cancel');
    expect([await opening, element.value === before, editor.canUndo]).to.eql([false, true, false]);
  });

  it('edits a property that no component took, as its type', async () => {
    const { element, editor } = await mountWith();
    await element.openFiles([mapFile([2]), rock]);
    const { target } = groundOf(editor);
    editor.select([target]);
    await click(await find(element, 'button[aria-label="Properties from Tiled"]'));
    await find(element, 'dialog input');
    await press('ArrowUp');
    expect(dataOf(editor.project.get(target), ['properties', 'depth'])).to.eql({
      type: 'int',
      value: 4,
    });
    await answer(element, 'Close');
  });

  it('takes JSON for a map only when it is one', async () => {
    const { element, editor } = await mountWith();
    const map = {
      width: 1,
      height: 1,
      tilewidth: 8,
      tileheight: 8,
      orientation: 'orthogonal',
      layers: [],
    };
    await element.openFiles([new File([JSON.stringify(map)], 'cave.json')]);
    expect(editor.project.sceneIds.length).to.equal(3);
    const saved = new File([element.value], 'data.json');
    editor.markSaved();
    await element.openFiles([saved]);
    expect([editor.project.sceneIds.length, editor.dirty]).to.eql([3, false]);
  });

  it('is not offered to an author with limits', async () => {
    const { editor } = await mount('<scene-editor allowed-edits="place"></scene-editor>');
    expect(editor.service(Actions).offer('tiled.import')?.label).to.equal(undefined);
    expect(editor.registry('importers').get('tiled')?.id).to.equal(undefined);
  });
});
