import { expect } from '@open-wc/testing';
import { Actions } from '../../../src/elements/shared/actions/actions.js';
import { actor, InspectorPage, openWith, sample } from './inspector-page.js';

describe('the inspector’s actions', () => {
  it('shows a host’s action in the menu of the component that it is for', async () => {
    const page = await openWith(undefined, { power: 3 });
    page.editor.use({
      actions: [
        {
          id: 'disarm',
          label: 'Disarm {label}',
          places: ['component-menu'],
          when: ({ component }) => component === 'Gun',
          run: ({ editor, selection, component }) =>
            editor.setField(selection.targets[0], component!, 'power', 0),
        },
      ],
    });
    await page.click('Transform actions');
    expect([!!page.find('Copy Transform'), !!page.find('Disarm*')]).to.eql([true, false]);
    await page.press('Escape');
    await page.click('Gun actions');
    await page.click('Disarm Gun');
    expect(page.config('a', 'Gun')).to.eql({ power: 0 });
  });

  it('drops the buttons of actions that a host removes', async () => {
    const page = await InspectorPage.open(sample(), [actor('r1')]);
    const shown = () => ['Unpack', 'Copy id', 'Add Component'].filter((name) => page.find(name));
    expect(shown()).to.have.length(3);
    page.editor.use({ actions: { unpack: null, 'copy-id': null, 'add-component': null } });
    await page.settle();
    expect(shown()).to.eql([]);
  });

  it('adds a component when asked from outside the panel', async () => {
    const page = await InspectorPage.open();
    page.editor.service(Actions).run('add-component');
    await page.choose('Camera');
    expect(page.config('a', 'Camera')).to.include({ zoom: 1 });
  });
});
