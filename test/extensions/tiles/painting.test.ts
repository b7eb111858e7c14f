import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { Problems, serializeProject } from '../../../src/core/index.js';
import { decode } from '../../../src/extensions/tiles/files/pictures.js';
import { layersOf, tilesetsOf } from '../../../src/extensions/tiles/model/index.js';
import { find, findAll, until } from '../../elements/scene-editor/rig.js';
import { press } from '../../elements/scene-viewport/rig.js';
import { contents, level } from './rig.js';
import { mountUser, SHEET } from './user.js';

async function mountPainting() {
  const user = await mountUser(serializeProject(level({ image: 'cave.png' }).editor.project));
  const { editor, viewport } = user;
  await editor.assets.write('cave.png', SHEET);
  await user.clickOn('Tiles');
  viewport.camera = { x: 48, y: 48, zoom: 2 };
  await user.dragInPalette([[7, 0]]);
  const [layer] = layersOf(editor, editor.scope!);
  /** Rows of text from cell (0, 0), with each tile's column in the sheet. */
  const picture = () => {
    const { x = 0, y = 0, width = 0, height = 0 } = layer.bounds ?? {};
    return Array.from({ length: y + height }, (_, row) =>
      Array.from(
        { length: x + width },
        (_, column) => layer.get(column, row)?.tile?.[0] ?? '.',
      ).join(''),
    );
  };
  return { ...user, layer, picture, files: async () => (await editor.assets.list()).toSorted() };
}

async function pngOf(width: number, height: number, paint: (context) => void) {
  const canvas = new OffscreenCanvas(width, height);
  paint(canvas.getContext('2d'));
  return canvas.convertToBlob();
}

describe('the Tiles tool', () => {
  it('paints a stroke as one step, erases with the right button, and leaves no file after Escape', async () => {
    const { editor, element, drag, picture, files } = await mountPainting();
    await drag(
      [
        [0, 0],
        [3, 0],
      ],
      { midway: () => press('Escape') },
    );
    expect([picture(), await files()]).to.eql([[], ['cave.png']]);
    await drag([
      [0, 0],
      [3, 0],
      [3, 1],
    ]);
    await drag(
      [
        [1, 0],
        [2, 0],
      ],
      { button: 'right' },
    );
    expect(picture()).to.eql(['7..7', '...7']);
    expect(findAll(element, '[role=menu]')).to.eql([]);
    expect(await files()).to.eql(['cave.png', 'tiles/ground/7-0.png']);
    editor.undo();
    expect(picture()).to.eql(['7777', '...7']);
    editor.undo();
    expect([picture(), editor.canUndo]).to.eql([[], false]);
  });

  it('draws rectangles and lines, and fills what they enclose', async () => {
    const { drag, dragInPalette, picture } = await mountPainting();
    await drag(
      [
        [4, 3],
        [0, 0],
      ],
      { key: 'Shift' },
    );
    await drag(
      [
        [1, 1],
        [3, 2],
      ],
      { key: 'Shift', button: 'right' },
    );
    await dragInPalette([[8, 0]]);
    await press('l');
    await drag([
      [1, 1],
      [2, 2],
    ]);
    await dragInPalette([[9, 0]]);
    await press('f');
    await drag([[3, 1]]);
    expect(picture()).to.eql(['77777', '78997', '7.897', '77777']);
    await drag([[0, 0]], { button: 'right' });
    expect(picture()).to.eql(['....', '.899', '..89']);
  });

  it('lays whole stamps, turned and flipped by key, and picks them up again', async () => {
    const { drag, dragInPalette, picture, layer } = await mountPainting();
    await dragInPalette([
      [7, 0],
      [8, 0],
    ]);
    await drag([
      [1, 0],
      [2, 0],
    ]);
    await press('x', 'z');
    await drag([[0, 2]]);
    expect(picture()).to.eql(['7878', '8...', '7...']);
    expect(layer.get(0, 1)!.flip).to.equal(7);
    await drag(
      [
        [0, 1],
        [0, 2],
      ],
      { key: 'Alt' },
    );
    await drag([[2, 2]]);
    expect([picture(), layer.get(2, 1)!.flip]).to.eql([['7878', '8.8.', '7.7.'], 7]);
  });

  it('mixes the chosen tiles at random', async () => {
    const { drag, dragInPalette, picture } = await mountPainting();
    await dragInPalette([[9, 0]], { key: 'Control' });
    await press('d', 'r');
    await drag([
      [0, 0],
      [5, 5],
    ]);
    expect([...new Set(picture().join(''))].sort()).to.eql(['7', '9']);
    expect(new Set(picture()).size).to.be.above(2);
  });

  it('moves, flips and erases a selected area', async () => {
    const { drag, dragInPalette, picture, layer } = await mountPainting();
    await dragInPalette([
      [7, 0],
      [9, 0],
    ]);
    await drag([[1, 0]]);
    const { actor } = layer.get(1, 0)!;
    await press('m');
    await drag([
      [1, 0],
      [2, 0],
    ]);
    await drag([
      [1, 0],
      [2, 1],
    ]);
    expect([picture(), layer.get(2, 1)!.actor]).to.eql([['7...', '..89'], actor]);
    await press('x');
    expect(picture()).to.eql(['7...', '..98']);
    await press('Delete');
    expect(picture()).to.eql(['7']);
  });

  it('paints with any template', async () => {
    const { editor, painter, clickOn, drag, layer } = await mountPainting();
    editor.addRecords(null, [{ id: 'coin', name: 'Coin', components: { Shape: {} } }]);
    painter.set({ tilesetId: null });
    await clickOn('Coin', '.items button');
    await drag([
      [0, 0],
      [1, 0],
    ]);
    expect(contents(layer)).to.eql(['0 0 coin 0', '1 0 coin 0']);
  });

  it('keeps to the active layer, which is one row that can be locked and dimmed', async () => {
    const { editor, element, viewport, clickOn, drag, picture, notices } = await mountPainting();
    const shown = async () => {
      await viewport.drawComplete;
      return findAll(viewport, 'canvas').map((canvas: any) => canvas.toDataURL())[0];
    };
    await drag([[0, 0]]);
    await clickOn('Lock');
    await drag([[1, 0]]);
    expect(notices).to.eql(['The layer “Tiles” is locked.']);
    await clickOn('New tile layer');
    await drag([[2, 0]]);
    expect([picture(), contents(layersOf(editor, editor.scope!)[1])]).to.eql([
      ['7'],
      ['2 0 7,0 0'],
    ]);
    await clickOn('Dim the other layers');
    const dimmed = await shown();
    await clickOn('Dim the other layers');
    expect(dimmed === (await shown())).to.equal(false);

    await press('v');
    await drag([[2, 0]]);
    expect(editor.selection.size).to.equal(1);
    const rows = findAll(element, '[role=treeitem]').map((row) => row.ariaLabel);
    expect(rows).to.eql(['Scene', 'Tiles', 'Tiles 2']);
  });

  it('marks a terrain by hand, and keeps no template for the tiles that a stroke passed through', async () => {
    const { editor, viewport, clickOn, drag, dragInPalette, layer } = await mountPainting();
    await clickOn('New terrain…');
    await clickOn('Mark by hand', '.item');
    await dragInPalette([[0, 0]]);
    await dragInPalette([
      [1.33, 0],
      [1.67, 0],
    ]);
    const [{ marks }] = tilesetsOf(editor.project)[0].terrains.values();
    expect([...marks].map(String)).to.eql([
      '0,0,0,0,0,0,0,0,0,0',
      '1,0,0,0,1,0,0,0,0,0',
      '2,0,0,0,0,0,0,0,1,0',
    ]);
    await drag([
      [0, 0],
      [1, 0],
    ]);
    expect([contents(layer), editor.project.templates.size]).to.eql([
      ['0 0 1,0 0', '1 0 2,0 0'],
      2,
    ]);
    await viewport.drawComplete;
    expect(await editor.service(Problems).settled()).to.eql([]);
  });
});

describe('tiles’ files', () => {
  it('are cut again when the sheet changes, and only those that differ', async () => {
    const { editor, drag, dragInPalette } = await mountPainting();
    await dragInPalette([
      [7, 0],
      [8, 0],
    ]);
    await drag([[1, 0]]);
    const read = (name: string) => editor.assets.read(`tiles/ground/${name}.png`);
    const [first, second] = [await read('7-0'), await read('8-0')];
    const sheet = await createImageBitmap(SHEET);
    const repainted = await pngOf(200, 112, (context) => {
      context.drawImage(sheet, 0, 0);
      context.fillStyle = '#f00';
      context.fillRect(8 * 16, 0, 1, 1);
    });
    await editor.assets.write('cave.png', repainted);
    await editor.assets.refresh();
    expect([(await read('7-0')) === first, (await read('8-0')) === second]).to.eql([true, false]);
    expect([...(await decode(await read('8-0'), '')).data.slice(0, 4)]).to.eql([255, 0, 0, 255]);
  });

  it('are strips for a character sheet that is dropped on the panel', async () => {
    const { editor, element, clickOn } = await mountPainting();
    const hero = await pngOf(32, 24, (context) => {
      context.fillRect(0, 0, 32, 8);
      context.fillRect(0, 16, 12, 8);
    });
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([hero], 'hero.png', { type: 'image/png' }));
    const drop = new DragEvent('drop', {
      dataTransfer,
      bubbles: true,
      cancelable: true,
      composed: true,
    });
    (await find(element, 'tile-panel')).dispatchEvent(drop);
    await clickOn('Character sheet', 'dialog label');
    await clickOn('', 'dialog input[type=number]');
    await sendKeys({ press: 'Enter' });
    await until(() => editor.project.templates.size);
    const sprites: any[] = editor.project.templates
      .children(null)
      .map(({ components }) => components[1].config);
    expect(sprites.map(({ width, slice }) => [width, slice])).to.eql([
      [8, 4],
      [8, 2],
    ]);
    expect((await decode(await editor.assets.read(sprites[1].src), '')).width).to.equal(16);
  });
});
