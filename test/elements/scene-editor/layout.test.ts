import { expect, fixture } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import type { SceneEditor } from '../../../src/index.js';
import { centre, click, DEMO, find, findAll, isFirefox, mount, OLD_PROJECT, until } from './rig.js';

async function drag(element: Element, dx: number, dy: number) {
  const [x, y] = centre(element);
  await sendMouse({ type: 'move', position: [x, y] });
  await sendMouse({ type: 'down' });
  await sendMouse({ type: 'move', position: [x + dx, y + dy] });
  await sendMouse({ type: 'up' });
}

describe('<scene-editor> layout', () => {
  it('names keys in the host’s words', async () => {
    const element = await mount();
    element.strings = { 'key.Z': 'Zett' };
    await find(element, 'button[title*=Zett]');
  });

  it('lists keys that are held with the pointer in the host’s words, on a Mac too', async () => {
    const element = await mount();
    element.strings = { 'key.Space': 'Leertaste', 'help.drag': '{key}+ziehen' };
    Object.defineProperty(navigator, 'platform', { value: 'MacIntel', configurable: true });
    try {
      await click(await find(element, 'button[aria-label=Shortcuts]'));
      await find(element, 'kbd', 'Leertaste');
      const keys = findAll(element, 'kbd').map(({ textContent }) => textContent);
      expect(keys).to.include.members(['Leertaste+ziehen', '⌘+ziehen', '⌘⇧Z']);
    } finally {
      delete (navigator as any).platform;
    }
  });

  it('resizes panels by mouse and by keyboard', async () => {
    const element = await mount();
    const explorer = await find(element, 'template-explorer');
    const inspector = await find(element, 'actor-inspector');
    const before = [explorer.offsetWidth, inspector.offsetWidth];
    await drag(await find(element, '.splitter.start'), 40, 0);
    const end = await find(element, '.splitter.end');
    end.focus();
    await sendKeys({ press: 'ArrowLeft' });
    expect([explorer.offsetWidth, inspector.offsetWidth]).to.eql([before[0] + 40, before[1] + 16]);
    expect(end.getAttribute('aria-valuenow')).to.equal(`${inspector.offsetWidth}`);
  });

  it('tells screen readers each panel’s real size, before any splitter is moved', async () => {
    const element = await mount(
      '<scene-editor style="width: 768px; height: 600px"></scene-editor>',
    );
    const inspector = await find(element, 'actor-inspector');
    const [end, sheet] = [
      await find(element, '.splitter.end'),
      await find(element, '.splitter.sheet'),
    ];
    const isTold = () =>
      end.ariaValueNow === `${inspector.offsetWidth}` &&
      Math.abs(Number(sheet.ariaValueNow) - inspector.offsetHeight) <= 1;
    await until(isTold);
    element.style.height = '700px';
    expect(isTold()).to.equal(false);
    await until(isTold);
  });

  it('keeps a splitter under the pointer in a scaled page', async () => {
    const element = await mount('<scene-editor style="scale: 0.5"></scene-editor>');
    const explorer = await find(element, 'template-explorer');
    const before = explorer.offsetWidth;
    await drag(await find(element, '.splitter.start'), 20, 0);
    expect(explorer.offsetWidth).to.equal(before + 40);
  });

  it('stacks the explorer over the inspector at 768 px', async () => {
    const element = await mount('<scene-editor style="width: 768px"></scene-editor>');
    const explorer = await find(element, 'template-explorer');
    const inspector = await find(element, 'actor-inspector');
    const before = explorer.offsetHeight;
    await drag(await find(element, '.splitter.sheet'), 0, 30);
    expect(explorer.offsetHeight).to.be.closeTo(before + 30, 1);
    expect(inspector.offsetLeft).to.equal(explorer.offsetLeft);
  });

  for (const [width, height] of [
    [360, 640],
    [768, 400],
  ]) {
    it(`shows one side panel at a time at ${width} × ${height}, and nothing overflows`, async () => {
      const element = await mount(
        `<scene-editor style="width: ${width}px; height: ${height}px"></scene-editor>`,
      );
      await find(element, 'template-explorer');
      await click(await find(element, '.switch button', 'Inspector'));
      await find(element, 'actor-inspector');
      expect(findAll(element, 'template-explorer')[0].checkVisibility()).to.equal(false);
      const viewport = await find(element, 'scene-viewport');
      expect(Math.min(viewport.offsetWidth, viewport.offsetHeight)).to.be.above(250);
      for (const button of findAll(await find(element, 'scene-toolbar'), 'button')) {
        expect(button.getBoundingClientRect().right).to.be.at.most(width);
      }
    });
  }

  it('leaves its children to the page’s own grid', async () => {
    const element = await mount(
      '<scene-editor style="display: grid; grid: auto / auto-flow 100px; gap: 10px; width: fit-content"><p>a</p><p>b</p></scene-editor>',
    );
    expect([element.offsetWidth, findAll(element, 'scene-viewport').length]).to.eql([210, 0]);
    for (const child of [...element.children]) child.remove();
    await until(() => findAll(element, 'scene-viewport').length);
  });

  it('puts the page’s items in the built-in toolbar', async () => {
    const element = await mount(
      '<scene-editor><button slot="toolbar">Publish</button></scene-editor>',
    );
    const toolbar = (await find(element, 'scene-toolbar')).getBoundingClientRect();
    expect(centre(await find(element, 'button', 'Publish'))[1]).to.be.within(
      toolbar.top,
      toolbar.bottom,
    );
  });

  it('lets the page style the parts of the built-in panels', async () => {
    const element = await mount(
      '<style>::part(play) { display: none }</style><scene-editor></scene-editor>',
    );
    await find(element, '[part~=save]');
    expect(findAll(element, '[part~=play]')[0].checkVisibility()).to.equal(false);
  });

  (isFirefox ? it.skip : it)('goes full screen and back', async () => {
    const element = await mount();
    const button = await find(element, 'button[aria-label*="ull screen"]');
    await click(button);
    await until(
      () => document.fullscreenElement === element && element.offsetHeight === innerHeight,
    );
    await click(button);
    await until(() => !document.fullscreenElement);
  });

  for (const scheme of ['light', 'dark']) {
    it(`passes axe in ${scheme}, wide and narrow, with banners`, async () => {
      const root = await fixture(
        `<div style="color-scheme: ${scheme}"><scene-editor src="${DEMO}"></scene-editor></div>`,
      );
      const element = root.firstElementChild as SceneEditor;
      await element.loadComplete;
      await find(element, '[role=treeitem]');
      await expect(root).to.be.accessible();
      element.style.width = '360px';
      element.value = OLD_PROJECT;
      element.value = '{';
      await find(element, '[role=alert]');
      await expect(root).to.be.accessible();
    });
  }
});
