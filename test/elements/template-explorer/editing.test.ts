import { expect, fixture } from '@open-wc/testing';
import { TEMPLATE_DRAG_TYPE, TemplateDrag } from '../../../src/elements/shared/template-drag.js';
import { actor, built, editorOf, saved } from '../../support/projects.js';
import { click, drag, frame, game, isFirefox, mount, press, type, until } from './rig.js';

describe('editing in the explorer', () => {
  it('creates and names scenes, actors, templates and children', async () => {
    const { named, menu, rows, editor } = await mount(editorOf([]));
    const name = async (text: string) => (await type(text), press('Enter'));
    await click(named('button', 'New scene'));
    await name('Cave');
    await click(named('button', 'New actor'));
    await name('Bat');
    await menu('Bat', 'New child');
    await name('Wing');
    expect(rows()).to.eql(['a', 'Cave', '-Bat', '--Wing']);
    await click(named('[role=tab]', 'Templates'));
    await click(named('.empty button', 'New template'));
    await name('Lamp');
    await menu('Lamp', 'New child');
    await name('Glow');
    expect(rows()).to.eql(['Lamp', '-Glow']);
    expect(editor.project.templates.size).to.equal(2);
  });

  it('stores a name on Enter, blur and flush, and drops it on Escape', async () => {
    const { row, editor, childNames } = await mount();
    await click(row('Plain'));
    await press('F2');
    await type('No');
    await press('Escape');
    expect(editor.canUndo).to.equal(false);
    await press('F2');
    await type('<b>x</b>');
    await click(row('Group'));
    editor.request({ action: 'rename', targets: [actor('Rock 1')] });
    await frame();
    await type('Saved');
    editor.request({ action: 'flush' });
    expect(childNames('a')).to.eql(['Group', 'Saved', 'Tower 1', '<b>x</b>']);
  });

  it('duplicates, reorders, starts in and deletes scenes', async () => {
    const { menu, editor, labels, named, root } = await mount();
    const scenes = () => labels('.node.scene');
    await menu('b', 'Duplicate');
    await press('Enter', 'Alt+ArrowUp');
    expect(scenes()).to.eql(['a', 'b 2', 'b']);
    await menu('b', 'Start scene');
    expect(editor.project.settings.startSceneId).to.equal('b');
    await menu('a', 'Delete');
    expect(root.querySelector('dialog')!.innerText).to.include('its 7 actors');
    await click(named('dialog button', 'Delete'));
    await until(() => scenes().length === 2);
  });

  it('copies a scene’s id, even when read-only', async () => {
    const { menu, editor } = await mount();
    editor.renameScene('b', 'Cave');
    editor.readonly = true;
    await frame();
    await menu('Cave', 'Copy id');
    const input = await fixture<HTMLInputElement>('<input />');
    input.focus();
    await press('Control+v');
    expect(input.value).to.equal('b');
  });

  it('says what deleting a template takes along, and one undo restores it', async () => {
    const editor = game();
    editor.createVariant('Rock');
    editor.nestTemplate({ templateId: 'Rock', parentId: 'Tower' });
    const before = saved(editor);
    const { row, root, named } = await mount(editor, 'tabs="templates"');
    await click(row('Rock'));
    await press('Delete');
    const { innerText } = root.querySelector('dialog')!;
    for (const part of [
      '2 instances',
      '1 in a',
      '1 in b',
      'Moss',
      'Rock Variant',
      'Tower › Rock',
    ]) {
      expect(innerText).to.include(part);
    }
    await press('Escape');
    await until(() => !root.querySelector('dialog'));
    expect(saved(editor)).to.equal(before);
    await press('Delete');
    await click(named('dialog button', 'Delete'));
    await until(() => !editor.project.templates.has('Rock'));
    await press('Control+z');
    expect(saved(editor)).to.equal(before);
  });

  it('leaves selected actors alone when Delete is pressed among the templates', async () => {
    const { row, named, editor, element } = await mount();
    await click(row('Plain'));
    await click(named('[role=tab]', 'Templates'));
    element.focus();
    await press('Delete');
    expect(editor.canUndo).to.equal(false);
  });

  it('reorders and reparents by keyboard, keeping the world position', async () => {
    const { row, editor, childNames, focusedRow } = await mount();
    await click(row('Plain'));
    await press('Alt+ArrowUp', 'Alt+ArrowUp', 'Alt+ArrowRight');
    expect(childNames('a', 'Group')).to.eql(['Inner', 'Plain']);
    expect(built(editor, 'Plain').worldMatrix.slice(4)).to.eql([30, 30]);
    await press('Alt+ArrowLeft', 'Alt+ArrowDown');
    expect(childNames('a')).to.eql(['Group', 'Rock 1', 'Plain', 'Tower 1']);
    expect(focusedRow()).to.equal('Plain');
  });

  it('makes a template and a variant, replaces and unpacks from the menu', async () => {
    const { menu, choose, editor, rows, named } = await mount();
    const templateOf = (id: string) => editor.project.get(actor(id))!.templateId;
    await menu('Group', 'Make template');
    await type('Camp');
    await press('Enter');
    await menu('Camp', 'Create variant');
    await press('Enter');
    expect(rows()).to.eql(['Rock', 'Tower', 'Camp', 'Camp Variant']);
    await click(named('[role=tab]', 'Scenes'));
    await menu('Rock 1', 'Replace template…');
    await choose('Camp');
    expect(templateOf('Rock 1')).to.equal(templateOf('Group'));
    await menu('Tower 1', 'Unpack');
    expect([templateOf('Tower 1'), templateOf('Gun 1')]).to.eql([undefined, undefined]);
  });

  it('refuses to nest a template in one that it contains, naming the loop', async () => {
    const editor = game();
    editor.nestTemplate({ templateId: 'Rock', parentId: 'Tower' });
    const before = saved(editor);
    const { menu, choose, root } = await mount(editor, 'tabs="templates"');
    await menu('Rock', 'Nest a template inside…');
    await choose('Tower');
    expect(root.querySelector<HTMLElement>('.notice')!.innerText).to.match(/itself.*Tower/);
    expect(saved(editor)).to.equal(before);
  });
});

// Firefox starts no native drag from synthesised input.
(isFirefox ? describe.skip : describe)('dragging in the explorer', () => {
  it('reorders, reparents and moves to another scene, one undo step each', async () => {
    const { row, editor, childNames } = await mount();
    const before = saved(editor);
    await drag(row('Plain'), row('Group'), 0.1);
    expect(childNames('a')).to.eql(['Plain', 'Group', 'Rock 1', 'Tower 1']);
    await drag(row('Tower 1'), row('Group'));
    expect(childNames('a', 'Group')).to.eql(['Inner', 'Tower 1']);
    expect(built(editor, 'Tower 1').worldMatrix.slice(4)).to.eql([20, 20]);
    await drag(row('Group'), row('Inner'));
    await drag(row('Plain'), row('b'));
    expect(childNames('b')).to.eql(['Rock 2', 'Plain']);
    await drag(row('b'), row('a'), 0.1);
    expect(editor.project.sceneIds).to.eql(['b', 'a']);
    for (let i = 0; i < 4; i++) editor.undo();
    expect(saved(editor)).to.equal(before);
  });

  it('hands a dragged template to the page, and forgets it when the drag ends', async () => {
    const { row, editor } = await mount(undefined, 'tabs="templates"');
    const zone = await fixture<HTMLElement>(
      '<div style="margin-left: 300px; height: 200px"></div>',
    );
    const seen: unknown[] = [];
    zone.ondragover = (event) => event.preventDefault();
    zone.ondrop = ({ dataTransfer }) =>
      seen.push(dataTransfer!.getData(TEMPLATE_DRAG_TYPE), editor.service(TemplateDrag).templateId);
    await drag(row('Rock'), zone);
    await until(() => seen.length && !editor.service(TemplateDrag).templateId);
    expect(seen).to.eql(['Rock', 'Rock']);
  });

  it('asks whether a template dropped on another is nested or moved', async () => {
    const { row, editor, choose, childNames } = await mount(undefined, 'tabs="templates"');
    await drag(row('Rock'), row('Tower'));
    await choose('Nest a linked copy in “Tower”');
    expect(childNames(null)).to.eql(['Rock', 'Tower']);
    expect(editor.project.templates.children('Tower')[1]!.templateId).to.equal('Rock');
    await press('Control+z');
    await drag(row('Rock'), row('Tower'));
    await choose('Move the original into “Tower”');
    expect(editor.project.templates.get('Rock')!.parentId).to.equal('Tower');
    expect(editor.project.get(actor('Rock 1'))!.templateId).to.equal('Rock');
  });
});

describe('the clipboard in the explorer', () => {
  it('copies to another editor by keyboard, bringing the templates', async () => {
    const [from, to] = [await mount(), await mount(editorOf([]))];
    await click(from.row('Tower 1'));
    await press('Control+c');
    await click(to.row('a'));
    await press('Control+v');
    await until(() => to.selected().length);
    expect([to.childNames('a'), to.childNames(null)]).to.eql([['Tower 1'], ['Tower']]);
    expect(from.editor.canUndo).to.equal(false);
  });

  it('cuts to another scene, keeping the id', async () => {
    const { row, editor } = await mount();
    await click(row('Plain'));
    await press('Control+x');
    await click(row('b'));
    await press('Control+v');
    await until(() => editor.project.get(actor('Plain', 'b')));
    expect(editor.project.get(actor('Plain'))).to.equal(undefined);
  });

  it('leaves the clipboard keys to a text field', async () => {
    const { row, search, editor, root } = await mount();
    await click(row('Plain'));
    await search('Pl');
    await press('Control+a', 'Control+x', 'Control+v', 'Control+v');
    expect(root.querySelector('input')!.value).to.equal('PlPl');
    expect([editor.canUndo, editor.view.state.cut.size]).to.eql([false, 0]);
  });

  describe('without navigator.clipboard, as on plain http', () => {
    before(() => Object.defineProperty(navigator, 'clipboard', { configurable: true }));
    after(() => Reflect.deleteProperty(navigator, 'clipboard'));

    it('copies to the system clipboard and pastes from the menu', async () => {
      const { menu, childNames } = await mount();
      await menu('Rock 1', 'Copy');
      await press('Control+v');
      await until(() => childNames('a').includes('Rock 2'));
      await menu('Group', 'Paste inside');
      expect(childNames('a', 'Group')).to.eql(['Inner', 'Rock 1']);
    });

    it('refuses to paste a cut branch into itself, and loses nothing', async () => {
      const { menu, editor, root } = await mount();
      await menu('Group', 'Cut');
      await menu('Group', 'Paste inside');
      expect(root.querySelector<HTMLElement>('.notice')!.innerText).to.include('inside itself');
      expect(editor.canUndo).to.equal(false);
    });
  });
});
