import { expect } from '@open-wc/testing';
import { resetMouse, sendKeys, sendMouse } from '@web/test-runner-commands';
import { actor, InspectorPage, node, sample, transform } from './inspector-page.js';

describe('inspector entries', () => {
  afterEach(() => resetMouse());

  it('takes a decimal comma, and does not submit the form on Enter', async () => {
    const page = await InspectorPage.open();
    let submits = 0;
    page.element.closest('form')!.onsubmit = () => (submits++, false);
    await page.enter('Offset X', '-1,5');
    expect(page.config('a', 'Transform').offsetX).to.equal(-1.5);
    expect([submits, page.focused]).to.eql([0, 'Offset X']);
    expect(page.root.querySelector('[role=status]')!.textContent).to.equal('Offset X changed');
  });

  it('explains an invalid entry beside the field and never stores it', async () => {
    const page = await InspectorPage.open(sample(), [{ template: 'Rock' }]);
    for (const [name, text, reason] of [
      ['Opacity', '2', 'Opacity must be at most 1.'],
      ['Width', '1x', 'Width must be a number.'],
      ['Height', '1e999', 'Height must be a number.'],
      ['Slice', '1.5', 'Slice must be a whole number.'],
      ['Color', 'nope', 'Color must be a colour'],
      ['Name', ' ', 'A name cannot be empty.'],
    ]) {
      await page.enter(name, text);
      const input = page.find(name)!;
      expect([input.value, input.ariaInvalid]).to.eql([text, 'true']);
      const notes = page.root.getElementById(input.getAttribute('aria-describedby')!)!;
      expect(notes.textContent).to.contain(reason);
    }
    page.editor.request({ action: 'flush' });
    expect(page.editor.canUndo).to.be.false;
    await page.press('Escape');
    expect(page.find('Name')!.value).to.equal('Rock');
  });

  for (const [when, leave] of Object.entries({
    'the selection moves': (editor) => editor.select([actor('r1')]),
    'something else is edited': (editor) => editor.setField(actor('a'), 'Transform', 'offsetX', 7),
    'the editor turns read-only': (editor) => (editor.readonly = true),
  })) {
    it(`says what was not stored, and why, when ${when}`, async () => {
      const page = await InspectorPage.open();
      await page.type('Offset X', '1,000');
      await page.press('Tab');
      expect(page.config('a', 'Transform').offsetX).to.equal(1);
      leave(page.editor);
      await page.settle();
      expect(page.root.querySelector('.notice')!.textContent).to.contain(
        '“1,000” was not stored. Offset X has a comma that could mean thousands or decimals.',
      );
      expect(page.find('Offset X')!.ariaInvalid).to.be.null;
    });
  }

  it('says nothing of an invalid entry that Escape has dropped', async () => {
    const page = await InspectorPage.open();
    await page.enter('Offset X', 'x');
    await page.press('Escape');
    page.editor.select([actor('r1')]);
    await page.settle();
    expect(page.root.querySelector('.notice')).to.be.null;
  });

  it('keeps focus, text and caret through other edits', async () => {
    const page = await InspectorPage.open();
    await page.type('Name', 'Hero');
    await page.press('ArrowLeft');
    page.editor.addComponent(actor('a'), 'Sprite');
    page.editor.select([actor('a')]);
    await page.settle();
    await sendKeys({ type: 'X' });
    await page.press('Enter');
    expect(page.editor.project.get(actor('a'))!.name).to.equal('HerXo');
  });

  it('stores what is being typed on a flush, at once', async () => {
    const page = await InspectorPage.open();
    await page.type('Rotation', '45');
    page.editor.request({ action: 'flush' });
    expect(page.config('a', 'Transform').rotation).to.equal(45);
    expect(page.focused).to.equal('Rotation');
  });

  it('never lets text typed for one actor land on another', async () => {
    const page = await InspectorPage.open();
    await page.type('Offset X', '77');
    page.editor.select([actor('r1')]);
    await sendKeys({ type: '7' });
    await page.press('Enter');
    page.editor.request({ action: 'flush' });
    expect(page.config('a', 'Transform').offsetX).to.equal(77);
    expect(page.config('r1', 'Transform').offsetX).to.equal(10);
    expect(page.find('Offset X')!.value).to.equal('10');
  });

  it('drops what is being typed when its actor is deleted or another project opens', async () => {
    const page = await InspectorPage.open();
    const original = page.editor.project.clone();
    await page.type('Offset X', '77');
    page.editor.open(original);
    await page.settle();
    page.editor.request({ action: 'flush' });
    expect(page.editor.canUndo).to.be.false;

    await page.type('Name', 'Gone');
    page.editor.delete(actor('a'));
    await page.settle();
    page.editor.undo();
    expect(page.saved).to.equal(sample());
  });

  it('undoes from a field that holds no typing', async () => {
    const page = await InspectorPage.open();
    await page.enter('Rotation', '45');
    await page.press('ArrowUp', 'Shift+ArrowDown');
    expect(page.find('Rotation')!.value).to.equal('36');
    await page.press('Control+z', 'Control+z', 'Control+z');
    expect([page.find('Rotation')!.value, page.saved]).to.eql(['0', sample()]);
  });

  it('sets Y on several actors, each keeping its X, in one step', async () => {
    const page = await InspectorPage.open(sample(), [actor('a'), actor('r1')]);
    const y = page.find('Offset Y')!;
    expect([y.value, y.placeholder, page.find('Rotation')!.value]).to.eql(['', 'Mixed', '0']);
    expect(page.text).to.contain('only some have');
    await page.enter('Offset Y', '5');
    expect(page.config('a', 'Transform')).to.include({ offsetX: 1, offsetY: 5 });
    expect(page.config('r1', 'Transform')).to.include({ offsetX: 10, offsetY: 5 });
    page.editor.undo();
    expect(page.saved).to.equal(sample());
  });

  it('shows only the fields that every selected actor has', async () => {
    const shape = (config: object) => ({ name: 'Shape', config });
    const text = sample(
      [shape({ type: 'circle', radius: 2 })],
      [node('b', [transform(), shape({ type: 'roundRectangle', radius: 2, sizeX: 1, sizeY: 1 })])],
    );
    const page = await InspectorPage.open(text, [actor('b'), actor('a')]);
    expect([page.find('Radius')!.value, page.find('Size X')]).to.eql(['2', undefined]);
    expect(page.find('Type')!.value).to.equal('Mixed');
  });

  it('scrubs a label live, from each actor’s own value, as one step', async () => {
    const page = await InspectorPage.open(sample(), [actor('a'), actor('r1')]);
    const [x, y] = page.centre(page.find('Offset X')!.labels![0]);
    const offsets = () => ['a', 'r1'].map((id) => page.config(id, 'Transform').offsetX);
    const drag = async () => {
      await sendMouse({ type: 'move', position: [x, y] });
      await sendMouse({ type: 'down' });
      await sendMouse({ type: 'move', position: [x + 10, y] });
      await sendMouse({ type: 'move', position: [x + 40, y] });
    };
    await drag();
    expect(offsets()).to.eql([21, 30]);
    await page.press('Escape');
    await sendMouse({ type: 'up' });
    expect([offsets(), page.editor.canUndo]).to.eql([[1, 10], false]);

    await drag();
    await sendMouse({ type: 'up' });
    expect(offsets()).to.eql([21, 30]);
    page.editor.undo();
    expect([offsets(), page.editor.canUndo]).to.eql([[1, 10], false]);
  });

  it('keeps a colour’s alpha and spelling through the picker, as one step', async () => {
    const text = sample([
      { name: 'Shape', config: { fill: 'rgba(1,2,3,0.5)', strokeColor: '#11223380' } },
    ]);
    const page = await InspectorPage.open(text);
    // The browser's picker is outside the page, so these are the events that it would send.
    const pickIn = (name: string) => {
      const swatch = page.find(`${name} picker`)!;
      for (const [type, value] of [
        ['input', '#00ff00'],
        ['input', '#ff0000'],
        ['change', '#ff0000'],
      ]) {
        swatch.value = value;
        swatch.dispatchEvent(new Event(type));
      }
    };
    pickIn('Fill');
    pickIn('Stroke color');
    expect(page.config('a', 'Shape')).to.eql({
      fill: 'rgba(255,0,0,0.5)',
      strokeColor: '#ff000080',
    });
    page.editor.undo();
    page.editor.undo();
    expect(page.saved).to.equal(text);

    for (const [typed, stored] of [
      ['ff8800', '#ff8800'],
      ['hsl(0, 100%, 50%)', '#ff0000'],
    ]) {
      await page.enter('Fill', typed);
      expect(page.config('a', 'Shape').fill).to.equal(stored);
    }
  });

  it('shows and explains damaged values, and leaves them until they are edited', async () => {
    const text = sample([
      { name: 'Camera', config: { zoom: null, current: 'yes' } },
      { name: 'Behaviors', config: { list: 5 } },
    ]);
    const page = await InspectorPage.open(text);
    expect([page.find('Zoom')!.value, page.find('List')!.value]).to.eql(['null', '5']);
    expect(page.text)
      .to.match(/Zoom must be a number, but is null/)
      .and.match(/Current must be/);
    await page.click('Zoom');
    await page.press('Enter', 'Tab');
    expect(page.saved).to.equal(text);
    await page.enter('Zoom', '2');
    await page.click('Behaviors', 'Reset');
    expect(page.config('a', 'Camera')).to.eql({ zoom: 2, current: 'yes' });
    expect(page.config('a', 'Behaviors')).to.eql({ list: [] });
  });

  it('shows old spellings in today’s form and writes them back as they were', async () => {
    const config = { type: 'rectangle', width: 16, height: 8, sortCenter: [1, 2] };
    const page = await InspectorPage.open(sample([{ name: 'Shape', config }]));
    expect(page.find('Size X')!.value).to.equal('16');
    await page.enter('Sort offset Y', '9');
    expect(page.config('a', 'Shape')).to.eql({ ...config, sortCenter: [1, 9] });
  });
});
