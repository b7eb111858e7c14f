import { expect } from '@open-wc/testing';
import { centre, click, find, findAll, ROCK, until } from '../../elements/scene-editor/rig.js';
import { drop, mountWith, picture, sprites } from './rig.js';

const svg = (attributes: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}><rect width="9" height="9"/></svg>`;

describe('dropped images', () => {
  it('become PNG sprites of their own size, side by side, in one undo step', async () => {
    const { editor, viewport, files } = await mountWith();
    const png = await picture('ship.PNG', 20, 10);
    const [x, y] = centre(viewport);
    const dropped = [
      png,
      await picture('sky.jpg', 30, 12, 'image/jpeg'),
      await picture('hill.webp', 8, 8, 'image/webp'),
      new File([svg('viewBox="0 0 48 32"')], 'sun.svg', { type: 'image/svg+xml' }),
    ];
    drop(viewport, dropped, [x + 40, y - 20]);
    await until(() => editor.canUndo);
    expect(sprites(editor)).to.eql([
      ['ship.png', 20, 10, 40, -20],
      ['sky.png', 30, 12, 73, -20],
      ['hill.png', 8, 8, 100, -20],
      ['sun.png', 48, 32, 136, -20],
    ]);
    for (const file of files.values()) expect(await file.slice(1, 4).text()).to.equal('PNG');
    expect(await files.get('ship.png')!.text()).to.equal(await png.text());
    expect(editor.selection.size).to.equal(4);
    editor.undo();
    expect([sprites(editor), editor.canUndo]).to.eql([[], false]);
  });

  it('become templates on the explorer, and reuse a file that the project has', async () => {
    const ship = await picture('ship.png', 20, 10);
    const { element, editor, files } = await mountWith({ 'art/ship.png': ship });
    drop(await find(element, 'template-explorer'), [ship]);
    await until(() => editor.canUndo);
    const [{ name, components }] = editor.project.templates.children(null);
    expect([name, [...files.keys()], sprites(editor)]).to.eql(['ship', ['art/ship.png'], []]);
    expect(components.at(-1)!.config).to.include({ src: 'art/ship.png', width: 20, height: 10 });
  });

  it('are refused by name when they cannot be read, and where the host limits its authors', async () => {
    const { element, editor, viewport, files } = await mountWith();
    drop(viewport, [new File(['text'], 'notes.png', { type: 'image/png' })]);
    ((await find(element, 'dialog', '“notes.png” is not an image')) as HTMLDialogElement).close();
    element.tools = 'pointer template';
    drop(viewport, [await picture('a.png', 4, 4)]);
    await find(element, 'dialog', 'cannot be added');
    expect([editor.canUndo, files.size, findAll(element, 'asset-browser')]).to.eql([false, 0, []]);
  });
});

it('a pasted image becomes a sprite in the middle of the view', async () => {
  const { editor, viewport } = await mountWith();
  viewport.camera = { x: 300, y: 200, zoom: 1 };
  viewport.focus();
  const clipboardData = new DataTransfer();
  clipboardData.items.add(await picture('image.png', 6, 4));
  document.dispatchEvent(new ClipboardEvent('paste', { clipboardData, cancelable: true }));
  await until(() => editor.canUndo);
  expect(sprites(editor)).to.eql([['image.png', 6, 4, 300, 200]]);
});

it('choosing an image sets the size of a new sprite only, in the same step', async () => {
  const files = { 'a.png': await picture('a.png', 60, 20), 'b.png': await picture('b.png', 4, 4) };
  const { element, editor } = await mountWith(files);
  editor.setConfig(ROCK, 'Sprite', { src: '', width: 10, height: 10, slice: 3 });
  editor.select([ROCK]);
  for (const path of ['a.png', 'b.png']) {
    await click(await find(element, '.box button'));
    await click(await find(element, '.item', path));
    await until(() => sprites(editor)[0][0] === path);
    expect(sprites(editor)[0].slice(1, 3)).to.eql([20, 20]);
  }
  editor.undo();
  editor.undo();
  expect(sprites(editor)[0].slice(0, 3)).to.eql(['', 10, 10]);
});
