import { expect } from '@open-wc/testing';
import { Tools } from '../../../src/index.js';
import { actor } from '../../support/projects.js';
import { box, clickOn, control, mount, press, until } from '../scene-viewport/rig.js';

const toolsOf = (toolbar) =>
  [...toolbar.shadowRoot.querySelectorAll('[part=tools] button')].map(
    (it) => (it.ariaLabel ?? it.innerText) + (it.ariaPressed === 'true' ? '*' : ''),
  );

describe('<scene-toolbar>', () => {
  it('switches among four tools by click and by key', async () => {
    const { toolbar } = await mount();
    expect(toolsOf(toolbar)).to.eql(['Hand', 'Pointer*', 'Zoom', 'Template']);
    await clickOn(control(toolbar, 'Zoom'));
    expect(toolsOf(toolbar)).to.include('Zoom*');
    await press('h');
    expect(toolsOf(toolbar)).to.include('Hand*');
  });

  it('shows labelled options with the template tool only', async () => {
    const { toolbar, editor } = await mount();
    const fields = () => [...toolbar.shadowRoot!.querySelectorAll<any>('input, select')];
    expect(fields()).to.be.empty;
    await clickOn(control(toolbar, 'Template'));
    expect(fields().map((it) => [it.labels[0].innerText.trim(), it.checked ?? it.value])).to.eql([
      ['Nesting', false],
      ['Snap to Grid', true],
      ['Template', 'tile'],
    ]);
    const [nesting, snap, select] = fields();
    await clickOn(nesting);
    await clickOn(snap);
    select.focus();
    await press('ArrowDown');
    expect(editor.view.state).to.include({ nesting: true, snap: false, placing: 'wide' });
    editor.deleteTemplate('wide');
    await toolbar.updateComplete;
    expect(select.value).to.equal('tile');
  });

  it('undoes, redoes, and marks unsaved changes', async () => {
    const { toolbar, editor } = await mount([box('a')]);
    const state = () => ['Undo', 'Redo'].map((name) => !control(toolbar, name).disabled);
    expect(state()).to.eql([false, false]);
    editor.delete(actor('a'));
    await toolbar.updateComplete;
    expect(control(toolbar, 'Save').title).to.equal('Unsaved changes (Ctrl+S)');
    await clickOn(control(toolbar, 'Undo'));
    expect([editor.stage!.size, state(), control(toolbar, 'Save').title]).to.eql([
      1,
      [false, true],
      'Save (Ctrl+S)',
    ]);
    await clickOn(control(toolbar, 'Redo'));
    expect(editor.stage!.size).to.equal(0);
  });

  it('asks for saving, opening and full screen', async () => {
    const { toolbar, editor } = await mount();
    const actions: string[] = [];
    editor.subscribe((event) => event.type === 'request' && actions.push(event.action));
    for (const name of ['Save', 'Full screen', 'File', 'Open folder…']) {
      await until(() => control(toolbar, name));
      await clickOn(control(toolbar, name));
    }
    expect(actions).to.eql(['save', 'fullscreen', 'open-folder']);
  });

  it('offers only the tools that the host allows', async () => {
    const { toolbar, editor, drag, position } = await mount([box('a')]);
    editor.view.set({ allowed: { tools: ['hand', 'zoom'] } });
    await drag([
      [0, 0],
      [50, 0],
    ]);
    await press('v', 't');
    // A failure that holds an element cannot be reported, and hangs the runner.
    expect(!!control(toolbar, 'File')).to.be.false;
    expect([toolsOf(toolbar), position('a')]).to.eql([
      ['Hand*', 'Zoom'],
      [0, 0],
    ]);
  });

  it('shows the page’s own items', async () => {
    const { toolbar } = await mount();
    expect(toolbar.appendChild(document.createElement('button')).checkVisibility()).to.be.true;
  });

  describe('with a host’s tool', () => {
    async function withPins(onMove = () => {}) {
      const rig = await mount();
      const remove = rig.editor.service(Tools).add({
        id: 'pin',
        label: 'Pin',
        shortcut: 'p',
        press: (_start, { editor, gesture }) => ({
          move({ x, y }) {
            gesture('pin').update(() => editor.createActor({ sceneId: 'a', x, y }));
            onMove();
          },
        }),
      });
      rig.viewport.focus();
      await press('p');
      await rig.drag([
        [0, 0],
        [20, 0],
        [40, 10],
      ]);
      return { ...rig, remove };
    }

    it('gives it a button, a key and one undo step a drag', async () => {
      const { toolbar, editor, position, remove } = await withPins();
      expect(toolsOf(toolbar)).to.include('Pin*');
      expect(editor.stage!.children(null).map(({ id }) => position(id))).to.eql([[40, 10]]);
      editor.undo();
      expect(editor.canUndo).to.be.false;
      remove();
      await toolbar.updateComplete;
      expect(toolsOf(toolbar)).to.eql(['Hand', 'Pointer*', 'Zoom', 'Template']);
    });

    it('takes its edit back and reports when it throws', async () => {
      const { error } = console;
      console.error = () => {};
      const { editor, notices } = await withPins(() => {
        throw new Error('Bent pin');
      }).finally(() => (console.error = error));
      expect([editor.stage!.size, editor.canUndo]).to.eql([0, false]);
      expect(notices.at(-1)).to.include('Bent pin');
    });
  });
});
