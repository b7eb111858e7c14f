import { expect, nextFrame } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { askUser } from '../../src/index.js';
import { centre, click, find, findAll, mount, press, ROCK } from './scene-editor/rig.js';

const PAGES = {
  'a plain page': '',
  'CSS zoom of 1.5': 'zoom: 1.5',
  'CSS zoom of 0.6': 'zoom: 0.6',
  'a scaled parent': 'transform: scale(0.7); transform-origin: 30px 30px',
};
const EDITOR = '<scene-editor style="width: 820px; height: 440px"></scene-editor>';

const box = (element: Element) => element.getBoundingClientRect();
const mountIn = (style: string) => mount(`<div style="${style}">${EDITOR}</div>`);

async function settled() {
  await nextFrame();
  await nextFrame();
}

async function openFileMenu(element: Element) {
  const button = await find(element, 'button[aria-label=File]');
  await click(button);
  return { button, menu: await find(element, '.popup') };
}

/** Right-clicks near the top of the viewport, which leaves room for the menu below. */
async function openContextMenu(element: Element) {
  const viewport = await find(element, 'scene-viewport');
  const position: [number, number] = [centre(viewport)[0], Math.round(box(viewport).top + 60)];
  await sendMouse({ type: 'click', button: 'right', position });
  return { position, menu: await find(element, '.popup') };
}

function expectInWindow(popup: Element) {
  const { left, top, right, bottom } = box(popup);
  expect(Math.min(left, top, innerWidth - right, innerHeight - bottom)).to.be.at.least(0);
}

describe('what floats over the editor', () => {
  const OPENERS = {
    '.popup': openFileMenu,
    dialog: ({ editor }) => void askUser(editor, { title: 'Sure?' }),
    '.notice': ({ editor }) => editor.notify('Done'),
  };
  for (const [selector, open] of Object.entries(OPENERS)) {
    it(`has the theme’s surface and a shadow as a ${selector}`, async () => {
      const element = await mount(EDITOR);
      element.style.setProperty('--scene-surface', 'rgb(1, 2, 3)');
      await open(element);
      const style = getComputedStyle(await find(element, selector));
      expect(style.backgroundColor).to.equal('rgb(1, 2, 3)');
      expect(style.borderTopColor).to.equal('rgba(0, 0, 0, 0)');
      expect(style.boxShadow).not.to.equal('none');
    });
  }
});

describe('menus and pickers', () => {
  for (const [page, style] of Object.entries(PAGES)) {
    it(`open under their button with ${page}`, async () => {
      const { button, menu } = await openFileMenu(await mountIn(`padding: 20px; ${style}`));
      expect(box(menu).left).to.be.closeTo(box(button).left, 1);
      expect(box(menu).top).to.be.closeTo(box(button).bottom, 4);
    });

    it(`open at the pointer with ${page}`, async () => {
      const { position, menu } = await openContextMenu(await mountIn(style));
      expect(box(menu).left).to.be.closeTo(position[0], 1);
      expect(box(menu).top).to.be.closeTo(position[1], 4);
    });
  }

  it('open towards the left on a right-to-left page', async () => {
    const element = await mountIn('direction: rtl; padding: 20px');
    const { button, menu } = await openFileMenu(element);
    expect(box(menu).right).to.be.closeTo(box(button).right, 1);
    await press('Escape');
    const { position, menu: contextMenu } = await openContextMenu(element);
    expect(box(contextMenu).right).to.be.closeTo(position[0], 1);
  });

  for (const [name, open] of Object.entries({ button: openFileMenu, spot: openContextMenu })) {
    it(`move with their ${name} when the page around the editor scrolls`, async () => {
      const element = await mountIn('height: 600px; overflow: auto; padding-block: 100px 0');
      element.style.marginBottom = '1000px';
      const { menu } = await open(element);
      const { top } = box(menu);
      element.parentElement!.scrollTop = 60;
      await settled();
      expect(box(menu).top).to.be.closeTo(top - 60, 1);
    });
  }

  it('open above a button at the bottom of the window', async () => {
    const { button, menu } = await openFileMenu(await mountIn('padding: 660px 20px 0'));
    expect(box(menu).bottom).to.be.closeTo(box(button).top, 4);
  });

  it('scroll inside the window when they are taller than it', async () => {
    const element = await mount(
      '<scene-editor style="zoom: 3; width: 420px; height: 240px"></scene-editor>',
    );
    const viewport = await find(element, 'scene-viewport');
    await click(viewport);
    element.editor.select([ROCK]);
    await press('Control', 'k');
    const picker = await find(element, '.popup');
    expectInWindow(picker);
    expect(picker.scrollHeight).to.be.above(picker.clientHeight);
  });

  it('close when the editor leaves the page', async () => {
    const element = await mountIn('');
    await openFileMenu(element);
    element.remove();
    expect(findAll(element, '.popup')).to.eql([]);
  });
});
