import { expect } from '@open-wc/testing';
import { parseProject, type Importer, type SceneEditor } from '../../../src/index.js';
import { answer, catchDownloads, centre, find, makeFolder, mount } from './rig.js';
import { projectText, ROCK, rockName, until } from './rig.js';

const image = (name: string) => new File([name], name, { type: 'image/png' });
const names = ({ editor }: SceneEditor) =>
  editor.project
    .tree('one')
    .children(null)
    .map(({ name }) => name);

const images: Importer = {
  id: 'images',
  accept: ['image/*'],
  read: (file, { editor, point }) => ({
    edit: () => void editor.createActor({ sceneId: 'one', name: file.name, ...point }),
  }),
};

/** A map's text is the path of its sheet, whose text becomes the rock's name. */
const maps: Importer = {
  id: 'maps',
  accept: ['.map', '.json'],
  recognizes: async (file) => (await file.text()).endsWith('.png'),
  async read(file, { sibling }) {
    const path = await file.text();
    const sheet = sibling(path);
    if (!sheet) throw new Error(`${path} is missing.`);
    const project = parseProject(projectText(await sheet.text()));
    return { project, assets: new Map([['tiles/sheet.png', sheet]]) };
  },
};

async function mountWithImporters() {
  const element = await mount();
  const remove = element.editor.use({ importers: [maps, images] });
  return { element, editor: element.editor, remove };
}

function drop(target: Element, files: File[], [clientX, clientY] = centre(target)) {
  const dataTransfer = new DataTransfer();
  for (const file of files) dataTransfer.items.add(file);
  const init = { dataTransfer, clientX, clientY, bubbles: true, composed: true, cancelable: true };
  return !target.dispatchEvent(new DragEvent('drop', init));
}

describe('file importers', () => {
  it('add all dropped files where they were dropped, as one undo step', async () => {
    const { element, editor } = await mountWithImporters();
    const viewport = element.viewport!;
    await viewport.drawComplete;
    viewport.camera = { x: 100, y: 50, zoom: 2 };
    const [x, y] = centre(viewport);
    drop(viewport, [image('a.png'), image('b.png')], [x + 40, y - 20]);
    await until(() => editor.canUndo);
    expect(names(element)).to.eql(['Rock', 'a.png', 'b.png']);
    const { id } = editor.project.tree('one').children(null)[1];
    const [, , , , e, f] = editor.worldMatrix({ scene: 'one', actor: id });
    expect(e).to.be.closeTo(120, 0.5);
    expect(f).to.be.closeTo(40, 0.5);
    editor.undo();
    expect([names(element), editor.canUndo]).to.eql([['Rock'], false]);
  });

  it('give a map its sibling, and open the result unsaved with its assets', async () => {
    const { element, editor } = await mountWithImporters();
    const files = [image('sheet.png'), new File(['../art/sheet.png'], 'Cave.MAP')];
    expect(await element.openFiles(files)).to.equal(true);
    expect([names(element), element.dirty]).to.eql([['sheet.png'], true]);
    expect(await editor.assets.list()).to.eql(['tiles/sheet.png']);
    const downloads = catchDownloads();
    await element.save();
    expect(downloads[0].name).to.equal('Cave.zip');
  });

  it('share .json with the built-in one, and never have their file saved over', async () => {
    const disk = await makeFolder({ 'level.json': 'any.png' });
    const { element, editor } = await mountWithImporters();
    await element.openFiles([new File([projectText('Plain')], 'data.json')]);
    expect([rockName(element), element.dirty]).to.eql(['Plain', false]);
    editor.use({
      importers: [{ ...maps, read: () => ({ project: parseProject(projectText()) }) }],
    });
    await element.open();
    const downloads = catchDownloads();
    await element.save();
    expect([downloads[0].name, await disk.read('level.json')]).to.eql([
      'level-imported.json',
      'any.png',
    ]);
  });

  it('show what they throw, and leave the project as it was', async () => {
    const { element, editor } = await mountWithImporters();
    expect(await element.openFiles([new File(['gone.png'], 'cave.map')])).to.equal(false);
    await find(element, 'dialog', 'gone.png is missing.');
    await answer(element, 'Close');
    const edit = () => {
      editor.rename(ROCK, 'Half');
      throw new Error('Too large.');
    };
    editor.use({ importers: [{ ...images, read: () => ({ edit }) }] });
    await element.openFiles([image('a.png')]);
    await find(element, 'dialog', 'Too large.');
    expect([element.value, editor.canUndo]).to.eql([projectText(), false]);
  });

  it('add nothing to a project that was opened while they read', async () => {
    const { element } = await mountWithImporters();
    const added = element.openFiles([image('a.png')]);
    element.value = projectText('Next');
    expect([await added, names(element)]).to.eql([false, ['Next']]);
  });

  it('name a file that none of them takes', async () => {
    const { element, remove } = await mountWithImporters();
    remove();
    expect(await element.openFiles([image('a.png')])).to.equal(false);
    await find(element, 'dialog', 'a.png');
  });

  it('leave alone a drop on a viewer, or on the page’s own children', async () => {
    const element = await mount(
      '<scene-editor><p>Mine</p><scene-viewport></scene-viewport></scene-editor>',
    );
    const files = [new File([projectText('Dropped')], 'data.json')];
    expect(drop(element.querySelector('p')!, files)).to.equal(false);
    element.readonly = true;
    expect(drop(element.viewport!, files)).to.equal(false);
    element.readonly = false;
    drop(element.viewport!, files);
    await until(() => rockName(element) === 'Dropped');
  });
});
