import { expect, fixture } from '@open-wc/testing';
import { parseProject } from '../../../src/core/index.js';
import { actor, at, editorOf, fileOf, instance, node } from '../../support/projects.js';
import { click, frame, game, mount, press, until } from './rig.js';

const damaged = () =>
  editorOf([node('Rock', at())], {
    a: [node('Twin'), node('Twin')],
    b: [node('Box', {}, [instance('Lost', 'gone', at()), instance('Lost too', 'gone', at())])],
  });

describe('the explorer in a page', () => {
  it('has a useful size alone, and stretches in a grid', async () => {
    const page = await fixture(`<div>
      <template-explorer></template-explorer>
      <div style="display: grid; height: 150px"><template-explorer></template-explorer></div>
    </div>`);
    await frame();
    const heights = [...page.querySelectorAll('template-explorer')].map((it) => it.offsetHeight);
    expect(heights).to.eql([420, 150]);
    const list = page.firstElementChild!.shadowRoot!.querySelector('.list')!;
    expect(list.clientHeight).to.be.above(200);
  });

  it('offers no way to edit when read-only', async () => {
    const editor = game();
    editor.readonly = true;
    const { row, all, labels } = await mount(editor);
    expect(labels('.tools button')).to.eql([]);
    await click(row('Rock 1'));
    await press('Delete', 'F2', 'Control+d', 'Alt+ArrowUp', 'Control+x', 'Control+v', 'Shift+F10');
    expect(labels('.item')).to.eql([
      'Copy',
      'Open template',
      'Find usages',
      'Frame in viewport',
      'Lock',
      'Hide',
    ]);
    expect(all('.rename, .notice, [draggable=true]')).to.eql([]);
    expect(editor.view.state.cut.size).to.equal(0);
  });

  it('shows only the allowed tabs, and keeps templates as designed for authors', async () => {
    const editor = game();
    editor.view.set({ allowed: { tabs: ['templates'], components: ['Transform'] } });
    const { row, rows, all, labels } = await mount(editor);
    expect([rows(), all('[role=tab]')]).to.eql([['Rock', 'Tower'], []]);
    await click(row('Rock'));
    await press('Delete', 'Control+d', 'Shift+F10');
    expect(labels('.item')).to.eql(['Place in scene', 'Copy', 'Open template', 'Find usages']);
    expect([all('dialog'), editor.canUndo]).to.eql([[], false]);
  });

  it('announces edits', async () => {
    const { row, root } = await mount();
    await click(row('Plain'));
    await press('Alt+ArrowUp');
    expect(root.querySelector('[role=status]')!.textContent).to.equal('Moved to position 3 in a');
  });

  it('announces where a search result has moved in the scene', async () => {
    const { row, root, search } = await mount();
    await search('Moss');
    await click(row('Moss'));
    await press('Alt+ArrowLeft');
    expect(root.querySelector('[role=status]')!.textContent).to.equal('Moved to position 3 in a');
  });

  it('keeps its scroll position across tabs and when it is moved in the page', async () => {
    const actors = Array.from({ length: 200 }, (_, index) => node(`Actor ${index}`));
    const { element, root, named, rows } = await mount(editorOf([node('Rock')], { a: actors }));
    const list = () => root.querySelector('.list')!;
    list().scrollTop = 2800;
    await until(() => rows().includes('-Actor 105'));
    await click(named('[role=tab]', 'Templates'));
    await click(named('[role=tab]', 'Scenes'));
    await until(() => list().scrollTop === 2800);
    element.parentNode!.append(element);
    await frame();
    expect(list().scrollTop).to.equal(2800);
  });

  it('shows what changed while it was out of the page, and a newly opened project', async () => {
    const { element, editor, rows } = await mount();
    const parent = element.parentNode!;
    element.remove();
    editor.delete([actor('Group'), actor('Plain')]);
    parent.append(element);
    await frame();
    expect(rows()).to.eql(['a', '-Rock 1', '-Tower 1', 'b']);
    editor.open(parseProject(JSON.stringify(fileOf([], { z: [node('New')] }))));
    await until(() => rows().join() === 'z,-New');
  });

  it('leads from a problem to its place', async () => {
    const { all, named, editor, row, selected } = await mount(damaged());
    await until(() => all('[role=tab].error').length);
    await click(named('[role=tab]', 'Problems: 2'));
    expect(all('.problem')[0]!.innerText).to.include('b › Lost and 1 more');
    await click(all('.problem')[0]!);
    expect([editor.view.state.sceneId, selected()]).to.eql(['b', ['Lost', 'Lost too']]);
    expect(row('Lost').ariaSelected).to.equal('true');
  });

  it('relinks and repairs from the problems list', async () => {
    const { all, named, choose, editor, root } = await mount(damaged(), 'tabs="problems"');
    await until(() => all('.problem').length === 2);
    await click(named('button', 'Relink…'));
    await choose('Rock');
    expect(editor.usages('Rock')).to.have.length(2);
    await click(named('button', 'Repair'));
    await until(() => root.textContent!.includes('No problems found.'));
  });

  for (const scheme of ['light', 'dark']) {
    it(`passes axe in the ${scheme} theme`, async () => {
      const { element, all, row, editor } = await mount(damaged());
      element.style.colorScheme = scheme;
      editor.createVariant('Rock');
      editor.select([actor('Lost', 'b')]);
      await until(() => all('[role=tab].error').length);
      await expect(element).to.be.accessible();
      for (const tab of [2, 1]) {
        await click(all('[role=tab]')[tab]!);
        await expect(element).to.be.accessible();
      }
      element.layout = 'palette';
      await frame();
      await click(row('Rock Variant'), { button: 'right' });
      await expect(element).to.be.accessible();
      await press('Escape', 'Delete');
      await expect(element).to.be.accessible();
    });
  }
});
