import { ContextConsumer } from '@lit/context';
import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { html, LitElement } from 'lit';
import {
  Actions,
  defineComponent,
  editorContext,
  field,
  FieldWidgets,
  Panel,
  Tools,
  type DockedPanel,
} from '../../../src/index.js';
import { centre, click, find, findAll, mount, press, ROCK, until } from '../scene-editor/rig.js';

customElements.define(
  'test-count',
  class extends Panel {
    override render() {
      return html`<p>${this.t('count.selected', { count: this.editor.selection.size })}</p>
        <button @click=${() => this.attempt(() => this.editor.deleteScene('none'))}>Fail</button>
        ${this.actionButtons('count-bar')}`;
    }
  },
);

const strings = { 'count.selected': '{count} chosen', 'count.selected.one': 'One chosen' };

async function open(panel: Partial<DockedPanel>, style = '') {
  const element = await mount(`<scene-editor style="${style}"></scene-editor>`);
  element.editor.use({ panels: { assets: null } });
  const remove = element.editor.use({
    strings,
    panels: [{ id: 'count', label: 'Count', dock: 'bottom', element: 'test-count', ...panel }],
  });
  const boxOf = async (tag: string) => (await find(element, tag)).getBoundingClientRect();
  const isShown = (tag: string) => findAll(element, tag).some((it) => it.checkVisibility());
  return { element, editor: element.editor, remove, boxOf, isShown };
}

describe('docked panels', () => {
  for (const [dock, neighbour] of [
    ['start', 'template-explorer'],
    ['end', 'actor-inspector'],
  ] as const) {
    it(`shares the ${dock} dock with ${neighbour}, as tabs`, async () => {
      const { element, remove, boxOf, isShown } = await open({ dock });
      const before = await boxOf(neighbour);
      await click(await find(element, 'button', 'Count'));
      expect((await boxOf('test-count')).toJSON()).to.eql(before.toJSON());
      expect(isShown(neighbour)).to.be.false;
      remove();
      expect([isShown(neighbour), isShown('.dock-tabs')]).to.eql([true, false]);
    });
  }

  it('docks under the viewport while `when` holds, keeps its element, and folds away', async () => {
    const { element, editor, boxOf, isShown } = await open({
      when: ({ selection }) => selection.size > 0,
    });
    const whole = await boxOf('scene-viewport');
    expect(isShown('test-count')).to.be.false;
    editor.select([ROCK]);
    const panel = await find(element, 'test-count');
    const box = panel.getBoundingClientRect();
    expect([box.left, box.width, box.bottom]).to.eql([whole.left, whole.width, whole.bottom]);
    expect((await boxOf('scene-viewport')).bottom).to.be.below(box.top);
    editor.select([]);
    expect((await boxOf('scene-viewport')).height).to.equal(whole.height);
    editor.select([ROCK]);
    expect(await find(element, 'test-count')).to.equal(panel);
    await click(await find(element, '[aria-label="Fold the panel away"]'));
    expect(isShown('test-count')).to.be.false;
    editor.service(Actions).run('panel.count');
    expect(isShown('test-count')).to.be.true;
  });

  it('leaves the scene where it is on the screen when it comes and goes below', async () => {
    const { element, editor } = await open({ when: ({ selection }) => selection.size > 0 });
    const viewport = element.viewport;
    viewport.camera = { x: 0, y: 0, zoom: 2 };
    const originOnScreen = () => viewport.offsetHeight / 2 - viewport.camera.y * 2;
    const [height, origin] = [viewport.offsetHeight, originOnScreen()];
    editor.select([ROCK]);
    expect([viewport.offsetHeight < height, originOnScreen()]).to.eql([true, origin]);
    editor.select([]);
    expect(viewport.camera).to.eql({ x: 0, y: 0, zoom: 2 });
  });

  it('waits for a press in the viewport to end before it changes the viewport’s size', async () => {
    const { element, editor, isShown } = await open({
      when: ({ selection }) => selection.size > 0,
    });
    await sendMouse({ type: 'move', position: centre(await find(element, 'scene-viewport')) });
    await sendMouse({ type: 'down' });
    editor.select([ROCK]);
    await element.updateComplete;
    expect([editor.selection.size, isShown('test-count')]).to.eql([1, false]);
    await sendMouse({ type: 'up' });
    editor.select([ROCK]);
    await until(() => isShown('test-count'));
  });

  it('comes in front when it was asked for before a press in the viewport had ended', async () => {
    const { element, editor, isShown } = await open({
      dock: 'end',
      when: ({ view }) => view.state.tool === 'hand',
    });
    await sendMouse({ type: 'move', position: centre(await find(element, 'scene-viewport')) });
    await sendMouse({ type: 'down' });
    editor.view.set({ tool: 'hand' });
    editor.service(Actions).run('panel.count');
    await sendMouse({ type: 'up' });
    await find(element, '.dock-tabs button', 'Count');
    expect(isShown('test-count')).to.be.true;
  });

  it('joins the one row of tabs at 390 px', async () => {
    const { element, boxOf, isShown } = await open({}, 'width: 390px');
    const explorer = await boxOf('template-explorer');
    expect(isShown('test-count')).to.be.false;
    await click(await find(element, '.switch button', 'Count'));
    expect((await boxOf('test-count')).toJSON()).to.eql(explorer.toJSON());
    expect((await boxOf('scene-viewport')).height).to.be.above(250);
    await expect(element).to.be.accessible();
  });

  it('gives the room of a removed panel to the viewport', async () => {
    const { element, editor, boxOf } = await open({});
    editor.use({ panels: { explorer: null, inspector: null } });
    expect((await boxOf('scene-viewport')).width).to.equal(element.clientWidth);
  });

  for (const style of ['zoom: 0.5', 'zoom: 1.25; height: 500px', 'scale: 0.5 0.8']) {
    it(`keeps each splitter under the pointer with ${style}`, async () => {
      const { element } = await open({}, style);
      for (const [split, dx, dy] of [
        ['start', 30, 0],
        ['end', -30, 0],
        ['bottom', 0, -30],
      ] as const) {
        const splitter = await find(element, `.splitter.${split}`);
        const [x, y] = centre(splitter);
        await sendMouse({ type: 'move', position: [x, y] });
        await sendMouse({ type: 'down' });
        await sendMouse({ type: 'move', position: [x + dx, y + dy] });
        await sendMouse({ type: 'up' });
        expect(centre(splitter)[0], split).to.be.closeTo(x + dx, 1);
        expect(centre(splitter)[1], split).to.be.closeTo(y + dy, 1);
      }
    });
  }
});

describe('Panel', () => {
  it('follows the editor, in an extension’s words unless the page has its own', async () => {
    const { element, editor } = await open({});
    await find(element, 'p', '0 chosen');
    editor.select([ROCK]);
    await find(element, 'p', 'One chosen');
    element.strings = { 'count.selected': '{count} gewählt' };
    await find(element, 'p', '1 gewählt');
  });

  it('shows the user what `attempt` catches', async () => {
    const { element } = await open({});
    await click(await find(element, 'button', 'Fail'));
    await find(element, '.notice', 'none');
  });

  it('has buttons and keys of its own, which do nothing elsewhere', async () => {
    const { element, editor } = await open({});
    const ranIn: string[] = [];
    editor.use({
      actions: [
        {
          id: 'forget',
          label: 'Forget',
          keys: ['Delete'],
          within: ['test-count'],
          places: ['count-bar'],
          run: ({ panel }) => ranIn.push(panel.localName),
        },
      ],
    });
    editor.select([ROCK]);
    await click(await find(element, 'button', 'Forget'));
    await press('Delete');
    expect([ranIn, editor.project.actorCount]).to.eql([['test-count', 'test-count'], 1]);
    element.focus();
    await press('Delete');
    expect([ranIn.length, editor.project.actorCount]).to.eql([2, 0]);
  });
});

describe('adding one thing without `use`', () => {
  it('gives the editor to any Lit element, by context', async () => {
    class Consumer extends LitElement {
      context = new ContextConsumer(this, { context: editorContext });
    }
    customElements.define('test-consumer', Consumer);
    const element = await mount('<scene-editor><test-consumer></test-consumer></scene-editor>');
    expect((element.firstElementChild as Consumer).context.value).to.equal(element.editor);
  });

  it('takes a tool by `add`, a widget by `register` and a component by `define`', async () => {
    const element = await mount();
    const { editor } = element;
    editor.service(Tools).add({ id: 'chalk', label: 'Chalk', shortcut: 'c', press() {} });
    editor.service(FieldWidgets).register('gauge', () => {
      const gauge = document.createElement('meter');
      return { element: gauge, update: ({ value }) => (gauge.value = Number(value)) };
    });
    editor.components.define(
      defineComponent('Lamp', { glow: field.number({ default: 0.5, widget: 'gauge' }) }),
    );
    editor.addComponent(ROCK, 'Lamp');
    editor.select([ROCK]);
    expect(((await find(element, 'meter')) as HTMLMeterElement).value).to.equal(0.5);
    element.focus();
    await press('c');
    await find(element, '[part=tools] [aria-pressed=true]', 'Chalk');
  });
});
