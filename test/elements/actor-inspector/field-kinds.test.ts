import { expect, waitUntil } from '@open-wc/testing';
import { field } from '../../../src/core/index.js';
import { actor, openWith } from './inspector-page.js';

describe('inspector field kinds', () => {
  it('shows a field only while the one it depends on asks for it', async () => {
    const fields = {
      charge: field.number({ default: 3, when: { mode: 2 } }),
      mode: field.select([1, 2]),
      loud: field.boolean(),
      notes: field.text(),
    };
    const page = await openWith(fields, { mode: 1, loud: true, notes: '' });
    expect(page.find('Charge')).to.be.undefined;
    await page.step('Mode');
    expect([page.find('Charge')!.value, page.focused]).to.eql(['3', 'Mode']);
    await page.type('Notes', 'one');
    await page.press('Enter', 'x');
    await page.click('Loud');
    expect(page.config('a', 'Gun')).to.eql({ mode: 2, charge: 3, loud: false, notes: 'one\nx' });
  });

  it('ticks one choice of a multi-select on several actors, keeping their others', async () => {
    const fields = { tags: field.multiSelect(['red', 'big', 'hot']) };
    const page = await openWith(fields, { tags: ['red'] }, { tags: ['big', 'red'] });
    expect([page.find('Red')!.checked, page.find('Big')!.indeterminate]).to.eql([true, true]);
    await page.click('Hot');
    await page.click('Red');
    expect([page.config('a', 'Gun').tags, page.config('b', 'Gun').tags]).to.eql([
      ['hot'],
      ['big', 'hot'],
    ]);
  });

  it('adds, reorders and removes the items of nested lists', async () => {
    const wave = field.struct({
      id: field.id(),
      name: field.string(),
      times: field.list(field.number()),
    });
    const page = await openWith({ waves: field.list(wave) }, { waves: [] });
    const waves = () => page.config('a', 'Gun').waves.map(({ name, times }) => [name, ...times]);
    await page.click('Add to Waves');
    await page.press('a', 'Enter');
    await page.click('Add to Waves');
    await page.press('b', 'Enter');
    await page.click('Waves', 'b', 'Add to Times');
    await page.enter(['Waves', 'b', 'Item 1'], '4');
    await page.click('Move Item 2 up');
    expect(waves()).to.eql([['b', 4], ['a']]);
    expect(page.focused).to.equal('Move Item 1 down');
    await page.click('Waves', 'a', 'Remove Item 2');
    expect(waves()).to.eql([['b', 4]]);
    expect(page.root.activeElement).to.exist;
  });

  it('opens a new list item whose id is a name that the user types', async () => {
    const item = field.struct({ id: field.string(), count: field.number() });
    const page = await openWith({ loot: field.list(item) }, { loot: [] });
    await page.click('Add to Loot');
    expect(page.focused).to.equal('Id');
  });

  it('edits inside a struct on several actors, keeping the rest of each', async () => {
    const fields = {
      aim: field.struct({ near: field.number(), far: field.number() }),
      hits: field.list(field.number()),
    };
    const page = await openWith(
      fields,
      { aim: { near: 1, far: 2 }, hits: [1] },
      { aim: { near: 3, far: 4 }, hits: [] },
    );
    await page.enter('Far', '9');
    expect(page.config('a', 'Gun')).to.eql({ aim: { near: 1, far: 9 }, hits: [1] });
    expect(page.config('b', 'Gun')).to.eql({ aim: { near: 3, far: 9 }, hits: [] });
  });

  it('draws a page of a long list, and nothing of a closed one', async () => {
    const page = await openWith(undefined, { tiles: Array.from({ length: 10_000 }, (_, i) => i) });
    expect(page.find('Item 1')).to.be.undefined;
    await page.click('Tiles 10000 items');
    expect([page.find('Item 50')!.value, page.find('Item 51')]).to.eql(['49', undefined]);
    await page.click('Show more');
    expect(page.find('Item 51')).to.exist;
  });

  it('sets and clears an optional value', async () => {
    const page = await openWith({ limit: field.optional(field.number({ default: 4 })) }, {});
    await page.click('Set');
    expect([page.config('a', 'Gun'), page.focused]).to.eql([{ limit: 4 }, 'Limit']);
    await page.click('Clear Limit');
    expect(page.config('a', 'Gun')).to.eql({});
  });

  it('picks, follows and clears references, and shows a dangling one', async () => {
    const page = await openWith(
      { aim: field.actor(), shot: field.template() },
      { aim: 'nobody', shot: '' },
    );
    expect(page.text).to.contain('“nobody” was not found');
    await page.click('Aim: Missing');
    await page.choose('r2');
    await page.click('Shot: None');
    await page.choose('Mossy');
    expect(page.config('a', 'Gun')).to.eql({ aim: 'r2', shot: 'Mossy' });
    await page.click('Clear Shot');
    expect(page.config('a', 'Gun').shot).to.equal('');
    await page.click('Go to “r2”');
    expect(page.editor.selection.targets).to.eql([actor('r2')]);
  });

  it('explains a dangling reference that is the field’s default', async () => {
    const page = await openWith({ shot: field.template({ default: 'Bolt' }) }, { shot: 'Bolt' });
    expect(page.text).to.contain('“Bolt” was not found');
  });

  it('offers the project’s and the host’s assets of the right kind, with thumbnails', async () => {
    const page = await openWith({ skin: field.asset({ extensions: ['png'] }) }, { skin: '' });
    page.editor.assets.provider = { list: async () => ['ship.png', 'boom.wav'] };
    await page.click('Choose Skin');
    const image = (await page.get('crate.png')).querySelector('img')!;
    await waitUntil(() => image.naturalWidth > 0, 'No thumbnail', { timeout: 10_000 });
    expect(page.find('boom.wav')).to.be.undefined;
    await page.choose('ship');
    expect(page.config('a', 'Gun').skin).to.equal('ship.png');
  });

  it('hands a chosen file to the host’s upload hook', async () => {
    const page = await openWith({ skin: field.asset() }, { skin: '' });
    page.editor.assets.provider = { upload: async ({ name }) => `uploads/${name}` };
    const { click } = HTMLElement.prototype;
    // Stands in for the system's file dialog.
    HTMLInputElement.prototype.click = function () {
      const transfer = new DataTransfer();
      transfer.items.add(new File([''], 'theme.ogg'));
      this.files = transfer.files;
      queueMicrotask(() => this.dispatchEvent(new Event('change')));
    };
    try {
      await page.click('Choose Skin');
      await page.click('Upload…');
      await waitUntil(() => page.editor.canUndo, 'No upload', { timeout: 10_000 });
    } finally {
      HTMLInputElement.prototype.click = click;
    }
    expect(page.config('a', 'Gun').skin).to.equal('uploads/theme.ogg');
  });

  it('checks the JSON view before it stores it', async () => {
    const page = await openWith({ power: field.number({ max: 5 }) }, { power: 1 });
    await page.click('Gun actions');
    await page.click('Show as JSON');

    for (const [text, reason] of [
      ['{"power":2,}', /line 1/i],
      ['[]', /must be an object/],
      ['{"power":9}', /at most 5/],
    ] as const) {
      await page.type('Gun JSON', text);
      await page.press('Control+Enter');
      expect(page.root.querySelector('[role=alert]')!.textContent).to.match(reason);
    }
    expect(page.editor.canUndo).to.be.false;
    await page.type('Gun JSON', '{"power":2,"new":0}');
    await page.press('Control+Enter');
    expect(page.config('a', 'Gun')).to.eql({ power: 2, new: 0 });
  });
});
