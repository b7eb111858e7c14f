import { expect } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { Actions, type Action } from '../../../src/index.js';
import { centre, click, find, findAll, mount, press, ROCK, until } from '../scene-editor/rig.js';

async function open(markup?: string) {
  const element = await mount(markup);
  const viewport = await find(element, 'scene-viewport');
  const runs: string[] = [];
  const action = (id: string, more: Partial<Action> = {}): Action => ({
    id,
    label: id,
    run: () => runs.push(id),
    ...more,
  });
  const rowMenu = async () => {
    const row = await find(element, '[role=treeitem]', 'Rock');
    await sendMouse({ type: 'click', position: centre(row), button: 'right' });
    await find(element, '[role=menu]');
    return findAll(element, '.item').map((item) => item.innerText.replace(/\s+/g, ' '));
  };
  viewport.focus();
  const { editor } = element;
  return { element, editor, viewport, runs, action, rowMenu, actions: editor.service(Actions) };
}

describe('actions', () => {
  it('puts a host’s action in the toolbar and a menu, on its key, and takes it all back', async () => {
    const { element, editor, viewport, runs, action, rowMenu } = await open();
    const remove = editor.use({
      actions: [action('Publish', { keys: ['$mod+e'], places: ['toolbar', 'explorer-menu'] })],
    });
    const button = await find(element, '[part=actions] button', 'Publish');
    expect(button.title).to.equal('Publish (Ctrl+E)');
    await click(button);
    expect(await rowMenu()).to.include('Publish Ctrl+E');
    await click(await find(element, '.item', 'Publish'));
    viewport.focus();
    await press('Control', 'e');
    expect(runs).to.have.length(3);

    remove();
    await press('Control', 'e');
    expect([runs.length, findAll(element, '[part=actions]').length]).to.eql([3, 0]);
  });

  it('rebinds a key, and names the new one in tooltips, menus and the sheet', async () => {
    const { element, editor, viewport, rowMenu } = await open();
    editor.use({ keys: { duplicate: ['$mod+e'], 'tool.hand': ['g'] } });
    editor.select([ROCK]);
    await press('Control', 'd');
    expect(editor.project.actorCount).to.equal(1);
    await press('Control', 'e');
    expect(editor.project.actorCount).to.equal(2);
    await press('g');
    expect([editor.view.state.tool, editor.view.state.overlays.grid]).to.eql(['hand', false]);
    expect((await find(element, '[aria-label=Hand]')).title).to.equal('Hand (G)');
    expect(await rowMenu()).to.include('Duplicate Ctrl+E');
    await press('Escape');
    viewport.focus();
    await sendKeys({ type: '?' });
    await find(element, 'dialog kbd', 'Ctrl+E');
  });

  it('replaces a built-in action wherever it is used, and brings it back', async () => {
    const { editor, runs, actions } = await open();
    const restore = editor.use({
      actions: [{ ...actions.get('delete')!, run: () => runs.push('asked') }],
    });
    editor.select([ROCK]);
    await press('Delete');
    expect([runs, editor.project.actorCount]).to.eql([['asked'], 1]);
    restore();
    await press('Delete');
    expect(editor.project.actorCount).to.equal(0);
  });

  it('removes an action from its menus, buttons and keys, the clipboard’s too', async () => {
    const { element, editor, rowMenu } = await open();
    editor.use({ actions: { delete: null, paste: null, play: null, 'tool.zoom': null } });
    editor.select([ROCK]);
    await press('Delete');
    await press('z');
    await press('Control', 'c');
    await press('Control', 'v');
    expect([editor.project.actorCount, editor.view.state.tool]).to.eql([1, 'pointer']);
    expect(findAll(element, 'button:is([aria-label=Play], [aria-label=Zoom])')).to.be.empty;
    expect((await rowMenu()).join())
      .to.include('Copy')
      .and.not.include('Delete');
  });

  it('runs an action by id in its own panel, and says when it does not apply', async () => {
    const { editor, viewport, actions } = await open();
    const { zoom } = (viewport as any).camera;
    expect(['zoom-in', 'delete', 'undo', 'nothing'].map((id) => actions.run(id))).to.eql([
      true,
      false,
      false,
      false,
    ]);
    expect((viewport as any).camera.zoom).to.be.above(zoom);
    editor.select([ROCK]);
    expect([actions.run('delete'), editor.project.actorCount]).to.eql([true, 0]);
  });

  it('leaves a key to the next action while `when` is false, and to a text field', async () => {
    const { element, editor, runs, action } = await open();
    editor.use({
      actions: [action('mine', { keys: ['g'], when: ({ selection }) => selection.size > 0 })],
    });
    await press('g');
    expect([runs, editor.view.state.overlays.grid]).to.eql([[], true]);
    editor.select([ROCK]);
    await press('g');
    await click(await find(element, 'input[type=search]'));
    await press('g');
    expect([runs, editor.view.state.overlays.grid]).to.eql([['mine'], true]);
  });

  it('leaves Enter to the button that has the focus', async () => {
    const { element, editor, runs, action } = await open();
    editor.use({ actions: [action('mine', { keys: ['Enter'] })] });
    (await find(element, '[aria-label=Grid]')).focus();
    await press('Enter');
    expect([runs, editor.view.state.overlays.grid]).to.eql([[], true]);
  });

  it('does not delete selected actors from a list that shows templates', async () => {
    const { element, editor } = await open();
    editor.select([ROCK]);
    await click(await find(element, '[role=tab]', 'Templates'));
    await press('Delete');
    expect(editor.project.actorCount).to.equal(1);
  });

  it('finds an action of any panel with Ctrl+K, and offers only those that apply', async () => {
    const { element, editor } = await open();
    await press('Control', 'k');
    await find(element, '[role=option]', 'Zoom in');
    const labels = findAll(element, '[role=option] [title]').map((it) => it.title);
    expect(labels).not.to.include('Unpack');
    expect(labels).to.eql([...new Set(labels)]);
    await sendKeys({ type: 'new temp' });
    await press('Enter');
    await find(element, 'input.rename');
    await sendKeys({ type: 'Lamp' });
    await press('Enter');
    expect(editor.project.get(editor.selection.targets[0]!)!.name).to.equal('Lamp');
  });

  it('tells the user of an action that fails, and outlives a `when` that throws', async () => {
    const { element, editor, action } = await open();
    const { error } = console;
    const logged: string[] = [];
    console.error = (first) => logged.push(String(first));
    try {
      const fail = (): never => {
        throw new Error('Out of ink');
      };
      editor.use({
        actions: [
          action('Print', { places: ['toolbar'], run: async () => fail() }),
          action('Broken', { places: ['toolbar'], when: fail }),
        ],
      });
      await click(await find(element, 'button', 'Print'));
      await find(element, '.notice', 'Out of ink');
      expect(logged.filter((line) => line.includes('Broken'))).to.have.length(1);
    } finally {
      console.error = error;
    }
  });

  it('has every built-in id in the docs', async () => {
    const { actions } = await open();
    const pages = ['extensions', 'inspector', 'animation', 'tiles', 'tiled', 'assets'].map((page) =>
      fetch(`/docs/${page}.md`),
    );
    const docs = (await Promise.all(pages.map(async (page) => (await page).text()))).join();
    const ids = actions.all.map(({ id }) => id.replace(/^panel\..*/, 'panel.<id>'));
    expect(ids.filter((id) => !docs.includes(`\`${id}\``))).to.eql([]);
  });

  it('lists gestures in the sheet, a host’s too, and no edits while read-only', async () => {
    const { element, editor } = await open();
    editor.use({ hints: [{ id: 'erase', label: 'Erase', keys: ['Alt+drag'], group: 'Tiles' }] });
    const sheet = async () => {
      await sendKeys({ type: '?' });
      const { innerText } = await find(element, 'dialog');
      await press('Escape');
      await until(() => !findAll(element, 'dialog').length);
      return innerText.replace(/\s+/g, ' ');
    };
    const lines = ['Tiles Erase Alt+drag', 'Double-click', 'Long press', 'Move a copy', 'Undo'];
    const whole = await sheet();
    for (const line of lines) expect(whole).to.include(line);
    element.readonly = true;
    expect(await sheet())
      .to.include('Wheel')
      .and.not.match(/Move a copy|Undo|Delete/);
  });
});
