import { expect, fixture } from '@open-wc/testing';
import { sendMouse, setViewport } from '@web/test-runner-commands';
import { stages } from 'konva/lib/Stage.js';
import type { SceneViewport } from '../../../src/index.js';
import { actor, editorOf, saved } from '../../support/projects.js';
import { box, clickOn, control, mount, press, tank, until } from './rig.js';

describe('the viewport as a guest', () => {
  it('has a size of its own, and stretches where the page lays it out', async () => {
    const root = await fixture(`<div><scene-viewport></scene-viewport>
      <div style="display: grid; height: 150px"><scene-viewport></scene-viewport></div></div>`);
    const heights = [...root.querySelectorAll('scene-viewport')].map((it) => it.offsetHeight);
    expect(heights).to.eql([400, 150]);
  });

  it('shows a whole status card at its own size', async () => {
    const viewport = await fixture<SceneViewport>('<scene-viewport></scene-viewport>');
    viewport.editor = editorOf([], { a: [{ ...box('logic'), components: [] }] });
    await until(() => viewport.shadowRoot.querySelector('.blank'));
    const card = viewport.shadowRoot.querySelector('.blank');
    expect(card.scrollHeight).to.equal(card.clientHeight);
  });

  it('moves an actor 100 units for 50 px inside a container scaled to 0.5', async () => {
    const style = 'transform: scale(0.5); transform-origin: 0 0';
    const { position } = await mount([box('a')], { style });
    await sendMouse({ type: 'move', position: [200, 145] });
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: [250, 145] });
    await sendMouse({ type: 'up' });
    expect(position('a')).to.eql([100, 0]);
  });

  it('stays sharp and picks right when the pixel ratio changes', async () => {
    const { viewport, click, selected, pixel } = await mount([box('a', 100, 100)]);
    const size = { width: innerWidth, height: innerHeight };
    try {
      // Emulation tells the page of a new ratio only along with a new size.
      await setViewport({ ...size, height: size.height + 1, deviceScaleFactor: 2 } as any);
      await until(() => viewport.shadowRoot!.querySelector('canvas')!.width === 1600);
      expect([(await pixel([89.5, 100]))[0], (await pixel([90, 100]))[0]]).to.eql([0, 255]);
      await click([100, 100]);
      expect(selected()).to.eql(['a']);
    } finally {
      await setViewport(size);
    }
  });

  it('mounts hidden, and frames the scene when it is revealed', async () => {
    const root = await fixture<HTMLElement>('<div hidden><scene-viewport></scene-viewport></div>');
    const viewport = root.querySelector('scene-viewport')!;
    viewport.editor = editorOf([], { a: [box('a', 700)] });
    await viewport.drawComplete;
    root.hidden = false;
    await until(() => viewport.shadowRoot!.querySelector('canvas')!.width > 0);
    expect(viewport.camera).to.eql({ x: 700, y: 0, zoom: 4 });
  });

  it('does not grow when reconnected 100 times', async () => {
    const { root, viewport, editor, click, notices, pixel } = await mount([box('a')]);
    const subscribe = editor.subscribe.bind(editor);
    let subscriptions = 0;
    editor.subscribe = (listener) => {
      const stop = subscribe(listener);
      subscriptions++;
      return () => (subscriptions--, stop());
    };
    const count = stages.length;
    for (let i = 0; i < 100; i++) {
      viewport.remove();
      await viewport.updateComplete;
      await Promise.resolve();
      expect(stages).to.have.length(count - 1);
      root.append(viewport);
      await viewport.updateComplete;
    }
    expect([stages.length, subscriptions]).to.eql([count, 1]);
    expect(viewport.shadowRoot!.querySelectorAll('canvas')).to.have.length(1);
    expect(await pixel([0, 0])).to.eql([255, 0, 0]);
    await click([0, 0]);
    expect(notices).to.eql(['Selected a']);
  });

  it('ends a drag once when it is released outside its iframe', async () => {
    const frame = await fixture<HTMLIFrameElement>(
      '<iframe width="400" style="border: 0"></iframe>',
    );
    frame.srcdoc = `<body style="margin: 0"><scene-viewport style="height: 140px"></scene-viewport>
      <script type="module" src="/src/elements/scene-viewport/define.ts"></script>`;
    await until(() => frame.contentWindow!.customElements.get('scene-viewport'));
    const viewport = frame.contentDocument!.querySelector('scene-viewport')!;
    const { editor } = viewport;
    const target = { scene: editor.scope!, actor: editor.createActor({ sceneId: editor.scope! }) };
    const origins: string[] = [];
    editor.subscribe((event) => event.type === 'change' && origins.push(event.origin));
    await viewport.drawComplete;
    await sendMouse({ type: 'move', position: [200, 70] });
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: [300, 70] });
    await sendMouse({ type: 'move', position: [700, 370] });
    await sendMouse({ type: 'up' });
    await sendMouse({ type: 'move', position: [100, 50] });
    expect(origins.filter((origin) => origin !== 'preview')).to.eql(['commit']);
    expect(editor.worldMatrix(target).slice(4)).to.eql([500, 300]);
  });

  it('asks for no frame while idle, or while the pointer moves over nothing', async () => {
    const { viewport, moveTo } = await mount([box('a')]);
    await moveTo([100, 100]);
    await viewport.drawComplete;
    const request = requestAnimationFrame;
    let frames = 0;
    window.requestAnimationFrame = (callback) => (frames++, request(callback));
    await moveTo([120, 100]);
    for (let i = 0; i < 3; i++) await new Promise((resolve) => request(resolve));
    window.requestAnimationFrame = request;
    expect(frames).to.equal(0);
  });

  it('pans and selects when read-only, and has no path that edits', async () => {
    const { editor, viewport, toolbar, click, drag, down, up, selected, notices } = await mount([
      tank('t'),
    ]);
    const before = saved(editor);
    editor.view.set({ tool: 'template' });
    editor.readonly = true;
    await click([0, 0]);
    await drag(
      [
        [0, 0],
        [40, 0],
      ],
      'Alt',
    );
    expect([selected(), viewport.camera.x]).to.eql([['t'], -40]);
    await press('ArrowDown', 'Delete', 'Control+d', 't', 'i', 'Control+z');
    await down([0, 0], 'right');
    await up('right');
    await until(() => control(viewport, 'Select all'));
    for (const name of ['Delete', 'Cut', 'Paste', 'Duplicate', 'Place more of this']) {
      expect(control(viewport, name), name).to.be.undefined;
    }
    for (const name of ['Template', 'File', 'Save', 'Undo']) {
      expect(control(toolbar, name), name).to.be.undefined;
    }
    expect(saved(editor)).to.equal(before);
    expect(notices.join()).not.to.include('read-only');
  });

  it('leaves an open template alone where the host keeps templates as designed', async () => {
    const { editor, viewport, drag } = await mount();
    editor.view.set({ allowed: { tabs: ['scenes'] } });
    editor.openTemplate('tank');
    await viewport.drawComplete;
    await drag([
      [0, 0],
      [20, 0],
    ]);
    await press('ArrowLeft', 't', 'Enter');
    expect(editor.dirty).to.be.false;
  });

  it('shows the scene alone with overlays="none", and exports it', async () => {
    const { editor, viewport, pixel, part } = await mount([box('a')]);
    editor.select([actor('a')]);
    expect(await pixel([-10, -10])).not.to.eql([255, 0, 0]);
    viewport.setAttribute('overlays', 'none');
    expect(await pixel([-10, -10])).to.eql([255, 0, 0]);
    expect(part('controls')).to.be.null;
    const image = await createImageBitmap(await viewport.toBlob({ area: 'scene', scale: 2 }));
    expect([image.width, image.height]).to.eql([40, 40]);
  });

  it('switches the grid and sets its step, refusing a step of nothing', async () => {
    const { editor, viewport, part, pixel } = await mount([box('a')]);
    const input = part('controls').querySelector('input')!;
    for (const keys of [['5', '0'], ['0']]) {
      input.focus();
      input.select();
      await press(...keys, 'Enter');
      expect([editor.view.state.gridStep, input.value]).to.eql([50, '50']);
    }
    const before = await pixel([100, 25]);
    await clickOn(control(viewport, 'Grid'));
    expect(await pixel([100, 25])).not.to.eql(before);
    expect(await pixel([96, 25])).to.eql(before);
  });

  for (const scheme of ['light', 'dark']) {
    it(`is accessible and fits 360 px in the ${scheme} theme`, async () => {
      const style = `width: 360px; color-scheme: ${scheme}`;
      const { root, editor, viewport, toolbar, moveTo } = await mount([], { style });
      await expect(root).to.be.accessible();
      editor.openTemplate('tank');
      editor.view.set({ tool: 'template' });
      await viewport.drawComplete;
      await moveTo([0, 0]);
      await expect(root).to.be.accessible();
      for (const panel of [toolbar, viewport]) expect(panel.scrollWidth).to.equal(360);
      viewport.focus();
      await press('Shift+?');
      expect(viewport.shadowRoot!.querySelector('dialog')!.innerText).to.match(/Pointer\s+V/);
      await expect(root).to.be.accessible();
    });
  }
});
