import { expect } from '@open-wc/testing';
import { Player } from '../../../src/index.js';
import { actor, at, editorOf, instance, node, saved } from '../../support/projects.js';
import { click, frame, mount, press, type, until } from './rig.js';

describe('the explorer’s tree', () => {
  it('lists every scene, with the current one open', async () => {
    const { rows, row } = await mount();
    expect(rows()).to.eql(['a', '-Group', '-Rock 1', '-Tower 1', '-Plain', 'b']);
    expect(row('a').ariaCurrent).to.equal('true');
    expect([row('Tower 1').ariaPosInSet, row('Tower 1').ariaSetSize]).to.eql(['3', '4']);
    expect([row('Group').ariaExpanded, row('Plain').ariaExpanded]).to.eql(['false', null]);
  });

  it('tells instances, variants, nested and missing templates apart', async () => {
    const editor = editorOf([node('T', at()), node('Box', at())], {
      a: [instance('i', 'T'), instance('lost', 'gone'), node('plain')],
    });
    editor.createVariant('T');
    editor.rename({ template: editor.nestTemplate({ templateId: 'T', parentId: 'Box' }) }, 'In');
    const { row, named } = await mount(editor);
    const said = (name: string) => row(name).getAttribute('aria-description');
    expect(['i', 'lost', 'plain'].map(said)).to.eql(['Instance of T', 'Template missing', 'Actor']);
    await click(named('[role=tab]', 'Templates'));
    await click(row('Box').querySelector('.twisty')!);
    expect(['T', 'T Variant', 'In'].map(said)).to.eql([
      'Template, 1 instance',
      'Variant of T, 0 instances',
      'Nested T, 0 instances',
    ]);
  });

  it('selects one, several and a range with the mouse', async () => {
    const { row, selected, editor } = await mount();
    await click(row('Group'));
    await click(row('Tower 1'), { holding: 'Shift' });
    expect(selected()).to.eql(['Group', 'Rock 1', 'Tower 1']);
    await click(row('Rock 1'), { holding: 'Control' });
    expect(selected()).to.eql(['Group', 'Tower 1']);
    await click(row('b'));
    expect([editor.view.state.sceneId, selected()]).to.eql(['b', []]);
    await click(row('Plain'));
    expect([editor.view.state.sceneId, selected()]).to.eql(['a', ['Plain']]);
  });

  it('follows the tree pattern by keyboard alone', async () => {
    const { element, focusedRow, selected, rows } = await mount();
    element.focus();
    const after = async (...keys: string[]) => (await press(...keys), focusedRow());
    expect(await after('ArrowDown', 'ArrowRight', 'ArrowRight')).to.equal('Inner');
    expect(await after('ArrowLeft', 'ArrowLeft')).to.equal('Group');
    expect(rows()).not.to.include('--Inner');
    expect(await after('End')).to.equal('b');
    expect(await after('Home', 't')).to.equal('Tower 1');
    await press('Shift+ArrowUp', 'Control+ArrowUp', ' ');
    expect(selected()).to.eql(['Tower 1', 'Rock 1', 'Group']);
    await type('*');
    expect(rows()).to.include.members(['--Inner', '--Moss', '--Gun 1']);
    await press('Control+a');
    expect(selected()).to.have.length(7);
    await press('Escape');
    expect(selected()).to.eql([]);
  });

  it('moves between tabs with the arrow keys', async () => {
    const { named, rows, root } = await mount();
    await click(named('[role=tab]', 'Scenes'));
    await press('ArrowRight');
    expect(rows()).to.eql(['Rock', 'Tower']);
    expect(root.activeElement!.ariaLabel).to.equal('Templates');
  });

  it('reveals what is selected elsewhere, on its tab', async () => {
    const { editor, named, row } = await mount();
    await click(named('[role=tab]', 'Templates'));
    editor.select([actor('Gun 1')]);
    await frame();
    expect(row('Gun 1').ariaSelected).to.equal('true');
  });

  it('stays on the templates while they are being placed', async () => {
    const { editor, named, rows } = await mount();
    await click(named('[role=tab]', 'Templates'));
    editor.select([actor(editor.placeInstance({ templateId: 'Rock', sceneId: 'a', x: 0, y: 0 }))]);
    await frame();
    expect(rows()).to.eql(['Rock', 'Tower']);
  });

  it('searches all scenes, and keeps the results current', async () => {
    const { search, rows, editor, selected } = await mount();
    await search('rock');
    expect(rows()).to.eql(['a', '-Rock 1', 'b', '-Rock 2']);
    editor.rename(actor('Inner'), 'Bedrock');
    editor.delete(actor('Rock 2', 'b'));
    await frame();
    expect(rows()).to.eql(['a', '-Bedrock', '-Rock 1']);
    await press('ArrowDown', 'Control+f', 'Escape');
    expect(selected()).to.eql(['Bedrock']);
    expect(rows()).to.include.members(['--Bedrock', '-Plain']);
  });

  it('shows the results in a scene that is made during a search', async () => {
    const { search, rows, editor } = await mount();
    await search('rock 2');
    editor.duplicateScene('b');
    await frame();
    expect(rows()).to.eql(['b', '-Rock 2', 'b 2', '-Rock 2']);
  });

  it('fades a search result whose parent is hidden', async () => {
    const { search, row, labels } = await mount();
    await click(row('Group'));
    await press('Control+Shift+H');
    await search('in');
    expect(labels('.node')).to.eql(['a', 'Inner', 'Plain']);
    expect(labels('.faded')).to.eql(['Inner']);
  });

  it('finds usages across scenes', async () => {
    const { menu, rows, selected, named } = await mount(undefined, 'tabs="templates"');
    await menu('Rock', 'Find usages');
    expect(rows()).to.eql(['a', '-Rock 1', 'b', '-Rock 2']);
    expect(selected()).to.eql(['Rock 1', 'Rock 2']);
    await click(named('button', 'Close'));
    expect(rows()).to.eql(['Rock', 'Tower']);
  });

  it('locks and hides from a row without touching the file or the selection', async () => {
    const { row, editor } = await mount();
    await click(row('Group'));
    await click(row('Group').querySelector('[data-action=locked]')!);
    await press('ArrowDown', 'Control+Shift+H');
    expect(editor.view.state.locked.targets).to.eql([actor('Group')]);
    expect(editor.view.state.hidden.targets).to.eql([actor('Rock 1')]);
    expect(editor.canUndo).to.equal(false);
  });

  it('arms the template tool from the palette', async () => {
    const { row, editor, all } = await mount(undefined, 'tabs="templates" layout="palette"');
    expect(all('[role=tab]')).to.eql([]);
    await click(row('Tower'));
    expect(editor.view.state).to.include({ tool: 'template', placing: 'Tower' });
    await press('ArrowLeft');
    expect(editor.view.state.placing).to.equal('Rock');
  });

  it('keeps a template’s thumbnail current', async () => {
    const { row, editor } = await mount(undefined, 'tabs="templates"');
    const middle = () =>
      row('Rock').querySelector('canvas')!.getContext('2d')!.getImageData(10, 10, 1, 1).data.join();
    expect(middle()).to.equal('255,0,0,255');
    editor.setField({ template: 'Rock' }, 'Shape', 'fill', '#00f');
    await frame();
    expect(middle()).to.equal('0,0,255,255');
  });

  it('shows live actors read-only while playing', async () => {
    const { editor, rows, row, labels } = await mount();
    const [before, listed] = [saved(editor), rows()];
    const player = editor.service(Player);
    player.play();
    await frame();
    const world = player.world!;
    const spawned = world.actorSpawner.spawn('Rock');
    world.appendChild(spawned);
    world.getActor('Plain')!.remove();
    player.step();
    await until(() => rows().includes(`-${spawned.name}`));
    expect(rows()).to.eql(['a', '-Group', '-Rock 1', '-Tower 1', `-${spawned.name}`]);
    await click(row(spawned.name));
    await press('Delete', 'F2', 'Shift+F10');
    expect(labels('.item')).to.eql(['Frame in viewport', 'Lock', 'Hide']);
    player.stop();
    await frame();
    expect([saved(editor), rows()]).to.eql([before, listed]);
  });

  it('reaches every row of a list taller than an element can be', async () => {
    const actors = Array.from({ length: 400_000 }, (_, i) => ({ id: `n${i}` }));
    const { editor, element, root, row, all, rows } = await mount(editorOf([], { a: actors }));
    const list = root.querySelector('.list')!;
    const isInView = (name: string) => {
      const [inner, outer] = [row(name), list].map((item) => item.getBoundingClientRect());
      return inner!.top >= outer!.top + 27 && inner!.bottom <= outer!.bottom + 1;
    };
    list.scrollTop = list.scrollHeight;
    await until(() => rows().includes('-n399999'));
    expect(isInView('n399999')).to.equal(true);
    editor.select([actor('n234567')]);
    await frame();
    expect(isInView('n234567')).to.equal(true);
    element.focus();
    await press('ArrowUp');
    expect(isInView('n234566')).to.equal(true);
    expect(all('.node').length).to.be.below(40);
  });
});
