import { expect } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import {
  answer,
  centre,
  click,
  find,
  findAll,
  isFirefox,
  press,
  ROCK,
  until,
} from '../../elements/scene-editor/rig.js';
import { drop, mountWith, picture, showAssets, sprites } from './rig.js';

async function setUp() {
  const image = await picture('any.png', 12, 8);
  const rig = await mountWith({
    'rock.png': image,
    'art/spare.png': image,
    'art/photo.jpg': await picture('photo.jpg', 30, 20, 'image/jpeg'),
    'sounds/jump.ogg': 'sound',
    'ui/font.fnt': '<font><page file="page.png"/></font>',
    'ui/page.png': image,
    'notes.txt': 'text',
  });
  rig.editor.setConfig(ROCK, 'Sprite', { src: 'rock.png', width: 12, height: 8 });
  rig.editor.setConfig(ROCK, 'BitmapText', { font: 'ui/font.fnt' });
  const browser = await showAssets(rig.element);
  const names = () => findAll(browser, '.entry .grow').map(({ textContent }) => textContent);
  const shows = (...rows: string[]) => until(() => String(names()) === String(rows));
  await find(browser, '.entry', 'spare.png');
  return { ...rig, browser, names, shows };
}

describe('<asset-browser>', () => {
  it('lists art by folder, searches it, and finds what is unused', async () => {
    const { browser, names, shows } = await setUp();
    const art = ['art', 'photo.jpg', 'spare.png'];
    const sounds = ['sounds', 'jump.ogg'];
    expect(names()).to.eql(['rock.png', ...art, ...sounds, 'ui', 'font.fnt', 'page.png']);
    await click(await find(browser, '[aria-label="Show only unused files"]'));
    await shows(...art, ...sounds);
    await click(await find(browser, '.folder', 'art'));
    await shows('art', ...sounds);
    await click(await find(browser, '[type=search]'));
    await sendKeys({ type: 'SPA' });
    await shows('art', 'spare.png');
  });

  it('previews a file and leads to its uses', async () => {
    const { browser, editor } = await setUp();
    await click(await find(browser, '.entry', 'rock.png'));
    await find(browser, '[data-size="12 × 8"]');
    await click(await find(browser, '.use', 'Rock'));
    expect(editor.selection.targets).to.eql([ROCK]);
    await click(await find(browser, '.entry', 'jump.ogg'));
    await find(browser, 'audio[src]');
  });

  it('renames a file with its uses, and Save takes the old name away', async () => {
    const { element, browser, editor, files, names } = await setUp();
    element.addEventListener('save', ({ detail }) => detail.waitUntil(Promise.resolve()));
    await click(await find(browser, '.entry', 'rock.png'));
    await press('F2');
    await find(browser, '.rename:focus');
    await sendKeys({ type: 'art/stone' });
    await press('Enter');
    await find(browser, '[aria-selected=true]', 'stone.png');
    expect(sprites(editor)[0][0]).to.equal('art/stone.png');
    expect(names()).not.to.include('rock.png');
    await element.save();
    await until(() => !files.has('rock.png'));
  });

  it('deletes the file that the keys chose once the user agrees, and never the selection', async () => {
    const { browser, editor, files } = await setUp();
    editor.select([ROCK]);
    await click(await find(browser, '.entry', 'photo.jpg'));
    await press('ArrowDown');
    await press('Delete');
    await find(browser, 'dialog', 'spare.png');
    expect(files.has('art/spare.png')).to.equal(true);
    await answer(browser, 'Delete');
    await until(() => !files.has('art/spare.png'));
    expect(editor.project.get(ROCK)).to.exist;
  });

  it('adds dropped files to the folder under the pointer, and places nothing', async () => {
    const { browser, editor, files } = await setUp();
    const { revision } = editor;
    drop(await find(browser, '.folder', 'sounds'), [new File(['sound'], 'hit.wav')]);
    await find(browser, '[aria-selected=true]', 'hit.wav');
    expect([files.has('sounds/hit.wav'), editor.revision]).to.eql([true, revision]);
  });

  it('places an image that is dragged out, as a PNG', async function () {
    // Its driver starts no native drag.
    if (isFirefox) this.skip();
    const { browser, editor, viewport } = await setUp();
    const [from, [x, y]] = [centre(await find(browser, '.entry', 'photo.jpg')), centre(viewport)];
    await sendMouse({ type: 'move', position: from });
    await sendMouse({ type: 'down' });
    for (const offset of [0, 25, 50]) await sendMouse({ type: 'move', position: [x + offset, y] });
    await sendMouse({ type: 'up' });
    await until(() => sprites(editor).length === 2);
    expect(sprites(editor)[1]).to.eql(['art/photo.png', 30, 20, 50, 0]);
  });
});
