import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { idOf } from '../../src/core/model/target.js';
import { actor, at, editorOf, node } from '../support/projects.js';
import { box, clickOn, control, mount, press, square, tank, until } from './scene-viewport/rig.js';
import { drag, isFirefox, mount as mountExplorer } from './template-explorer/rig.js';

async function withExplorer(actors: object[] = []) {
  const rig = await mount(actors, { style: 'float: left' });
  return { ...rig, explorer: await mountExplorer(rig.editor) };
}

describe('what a user makes', () => {
  it('puts a new actor in the middle of the view, which stays', async () => {
    const { viewport, explorer, selected, position } = await withExplorer();
    viewport.camera = { x: 900, y: -300, zoom: 1 };
    await clickOn(control(explorer.element, 'New actor'));
    expect(position(selected()[0]!)).to.eql([900, -300]);
    expect(viewport.camera).to.eql({ x: 900, y: -300, zoom: 1 });
  });

  it('opens a new template', async () => {
    const { editor, explorer } = await withExplorer();
    await clickOn(control(explorer.element, 'Templates'));
    await clickOn(control(explorer.element, 'New template'));
    expect(editor.project.templates.get(editor.view.state.templateId)?.name).to.equal('Template');
  });

  it('puts a duplicate beside its original, in the tree too, as one undo step', async () => {
    const { editor, click, selected, position } = await mount([box('a', 10, 5), box('b', -90)]);
    await click([10, 5]);
    await press('Control+d', 'Control+d');
    expect(position(selected()[0]!)).to.eql([50, 5]);
    const roots = editor.project.tree('a').children(null);
    expect(roots.map(({ id }) => position(id)[0])).to.eql([10, 30, 50, -90]);
    editor.undo();
    expect(editor.project.tree('a').size).to.equal(3);
  });

  it('gives no Transform to the duplicate of an actor that has none', async () => {
    const { editor, viewport } = await mount([node('rules', {})]);
    editor.select([actor('rules')]);
    viewport.focus();
    await press('Control+d');
    expect(editor.project.tree('a').size).to.equal(2);
    expect(editor.project.get(editor.selection.targets[0]!)!.components).to.be.empty;
  });
});

// Firefox's driver cannot drag and drop.
(isFirefox ? describe.skip : describe)('reparenting', () => {
  async function dropOn(parent: string) {
    const turned = { Transform: { ...at().Transform, rotation: 45 } };
    const scaled = (scaleY: number) => ({ Transform: { ...at().Transform, scaleX: 2, scaleY } });
    const editor = editorOf([], {
      a: [node('Even', scaled(2)), node('Uneven', scaled(1)), node('Gem', turned)],
    });
    const explorer = await mountExplorer(editor);
    await drag(explorer.row('Gem'), explorer.row(parent));
    expect(explorer.childNames('a', parent)).to.eql(['Gem']);
    return explorer.all('.notice').map(({ innerText }) => innerText);
  }

  it('says when it has to distort an actor', async () => {
    expect((await dropOn('Uneven'))[0]).to.include('“Gem” changed shape');
  });

  it('says nothing when it need not', async () => {
    expect(await dropOn('Even')).to.be.empty;
  });
});

describe('the viewport’s other buttons', () => {
  it('lists what is under the pointer in the menu, top first', async () => {
    const { editor, viewport, down, up } = await mount([
      tank('tank'),
      node('roof', { ...at(0, 50), ...square(100) }),
    ]);
    await down([0, 50], 'right');
    await up('right');
    await until(() => control(viewport, 'Select roof'));
    const items = [...viewport.shadowRoot!.querySelectorAll<HTMLElement>('.item')];
    expect(items.slice(0, 2).map((it) => it.innerText)).to.eql([
      'Select roof',
      'Select tank › tank gun',
    ]);
    await clickOn(items[1]!);
    expect(editor.selection.targets.map(idOf)).to.eql(['tank gun']);
  });

  it('pastes nothing when the middle button pans', async () => {
    const { root, viewport, notices, down, moveTo, up } = await mount([box('a')]);
    // On Linux, selected text is what the middle button pastes.
    const words = root.appendChild(Object.assign(document.createElement('p'), { innerText: 'Hi' }));
    const { x, y } = words.getBoundingClientRect();
    await sendMouse({ type: 'move', position: [Math.round(x + 1), Math.round(y + 8)] });
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: [Math.round(x + 60), Math.round(y + 8)] });
    await sendMouse({ type: 'up' });
    await down([0, 0], 'middle');
    await moveTo([40, 0]);
    await up('middle');
    expect([viewport.camera.x, notices]).to.eql([-40, []]);
  });
});
