import { expect, fixture } from '@open-wc/testing';
import '../../../src/elements/define-all.js';
import { actor, at, editorOf, fileOf, node } from '../../support/projects.js';
import { box, mount, press, square, type Spot } from './rig.js';

describe('the viewport’s camera', () => {
  it('pans with the hand, Space and the middle button', async () => {
    const { viewport, editor, drag, down, moveTo, up } = await mount([box('a')]);
    const path: Spot[] = [
      [0, 0],
      [30, 10],
    ];
    viewport.focus();
    await drag(path, ' ');
    await down([0, 0], 'middle');
    await moveTo([30, 10]);
    await up('middle');
    await press('h');
    await drag(path);
    expect(viewport.camera).to.eql({ x: -90, y: -30, zoom: 1 });
    expect([editor.dirty, editor.selection.size]).to.eql([false, 0]);
  });

  it('goes back when a pan is cancelled', async () => {
    const { viewport, editor, down, moveTo } = await mount();
    editor.view.set({ tool: 'hand' });
    await down([0, 0]);
    await moveTo([50, 0]);
    expect(viewport.camera.x).to.equal(-50);
    await press('Escape');
    expect(viewport.camera.x).to.equal(0);
  });

  it('zooms about a click, out with Alt, and reads out zoom and pointer', async () => {
    const { viewport, editor, click, part } = await mount();
    editor.view.set({ tool: 'zoom' });
    await click([90, 30]);
    expect(viewport.camera).to.eql({ x: 30, y: 10, zoom: 1.5 });
    expect([part('zoom').innerText, part('coordinates').innerText]).to.eql(['150%', '90, 30']);
    await click([90, 30], 'Alt');
    expect(viewport.camera).to.eql({ x: 0, y: 0, zoom: 1 });
  });

  it('leaves the wheel to the page until it has the focus, then zooms about the pointer', async () => {
    const { viewport, part } = await mount();
    const { x, y } = viewport.getBoundingClientRect();
    const init = { clientX: x + 500, clientY: y + 250, deltaY: -400, cancelable: true };
    const scrollsPage = () => part('canvas').dispatchEvent(new WheelEvent('wheel', init));
    expect([scrollsPage(), viewport.camera.zoom]).to.eql([true, 1]);
    viewport.focus();
    expect([scrollsPage(), viewport.camera]).to.eql([false, { x: 50, y: 0, zoom: 2 }]);
  });

  it('pinches with two fingers, taking back what the first began', async () => {
    const { viewport, editor, part } = await mount([box('a', -50)]);
    viewport.focus();
    const { x, y } = viewport.getBoundingClientRect();
    const touch = (type: string, pointerId: number, offset: number) => {
      const at = { clientX: x + 400 + offset, clientY: y + 250 };
      const init = { ...at, pointerId, pointerType: 'touch', isPrimary: pointerId === 1 };
      part('canvas').dispatchEvent(new PointerEvent(`pointer${type}`, init));
    };
    touch('down', 1, -50);
    touch('move', 1, -100);
    expect(editor.dirty).to.be.true;
    touch('down', 2, 100);
    touch('move', 2, 300);
    touch('up', 1, -100);
    touch('up', 2, 300);
    expect([viewport.camera, editor.dirty]).to.eql([{ x: -50, y: 0, zoom: 2 }, false]);
  });

  it('frames the selection, a requested actor and the scene', async () => {
    const { viewport, editor } = await mount([box('a', -1000), box('b', 3000, 200)]);
    viewport.focus();
    editor.select([actor('b')]);
    await press('f');
    expect(viewport.camera).to.eql({ x: 3000, y: 200, zoom: 4 });
    editor.request({ action: 'frame', targets: [actor('a')] });
    expect(viewport.camera.x).to.equal(-1000);
    await press('Shift+f');
    expect(viewport.camera).to.include({ x: 1000, y: 100 });
    expect(viewport.camera.zoom * 4020).to.be.within(600, 800);
  });

  it('opens each scene and template framed, and remembers their cameras', async () => {
    const { viewport, editor } = await mount([box('a', 70)]);
    editor.showScene('b');
    expect(viewport.camera).to.include({ x: 5000, y: 3000 });
    viewport.focus();
    await press('0');
    editor.openTemplate('tank');
    expect(viewport.camera).to.include({ x: 0, y: 15 });
    editor.showScene('a');
    expect(viewport.camera).to.eql({ x: 0, y: 0, zoom: 1 });
    editor.showScene('b');
    expect(viewport.camera).to.eql({ x: 5000, y: 3000, zoom: 1 });
  });

  it('opens a large scene on its actors, not on its backdrop or an empty middle', async () => {
    const { viewport, editor } = await mount();
    viewport.focus();
    await press('0');
    const sky = node('sky', { ...at(), ...square(1e9) });
    editor.open(editorOf([], { a: [sky, box('a', 900), box('b', 1100)] }).project);
    expect(viewport.camera).to.eql({ x: 1000, y: 0, zoom: 2 });
    const eye = node('eye', { ...at(8000), Camera: { zoom: 1, current: true } });
    editor.open(editorOf([], { a: [eye, box('a', -9000), box('b', 9000)] }).project);
    expect(viewport.camera).to.eql({ x: 9000, y: 0, zoom: 1 });
  });

  describe('as a host sets it', () => {
    const camera = { x: 12, y: 34, zoom: 3 };
    const text = JSON.stringify(fileOf([], { a: [box('a', 500)], b: [box('b', 12, 34)] }));

    async function load(prepare: (viewport) => void) {
      const host = document.createElement('scene-editor');
      const viewport = host.appendChild(document.createElement('scene-viewport'));
      prepare(viewport);
      host.setAttribute('scene', 'b');
      host.src = URL.createObjectURL(new Blob([text]));
      (await fixture('<div></div>')).append(host);
      await viewport.drawComplete;
      const canvas = viewport.shadowRoot!.querySelector('canvas')!;
      const { width, height } = canvas;
      const [red] = canvas.getContext('2d')!.getImageData(width / 2, height / 2, 1, 1).data;
      return { host, viewport, red };
    }

    it('holds from before the first render, through the load that drawComplete awaits', async () => {
      const { viewport, red } = await load((it) => (it.camera = camera));
      expect([viewport.camera, red]).to.eql([camera, 255]);
    });

    it('holds straight after a load', async () => {
      const { host, viewport } = await load(() => {});
      host.value = text.replace('500', '501');
      viewport.camera = camera;
      host.scene = 'a';
      await viewport.drawComplete;
      expect([host.editor.scope, viewport.camera]).to.eql(['a', camera]);
    });

    it('does not follow the user to another scene', async () => {
      const { host, viewport } = await load((it) => (it.camera = camera));
      host.editor.showScene('a');
      expect(viewport.camera.x).to.equal(500);
    });

    it('ignores what is not a usable number', async () => {
      const { viewport } = await mount();
      viewport.camera = { x: NaN, y: 5, zoom: 0 };
      expect(viewport.camera).to.eql({ x: 0, y: 5, zoom: 1 });
    });
  });
});
