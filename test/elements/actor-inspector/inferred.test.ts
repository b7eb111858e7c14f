import { expect } from '@open-wc/testing';
import { actor, InspectorPage, openWith, sample } from './inspector-page.js';

describe('forms with no definition', () => {
  it('infers a form, where markup and __proto__ are plain data', async () => {
    const config = JSON.parse('{"__proto__":1,"tint":"#fff","<b>x</b>":"<img src=x>","max":null}');
    const page = await openWith(undefined, config);
    await page.enter('Proto', '2');
    await page.enter('Max', '[1]');
    expect(JSON.stringify(page.config('a', 'Gun'))).to.equal(
      '{"__proto__":2,"tint":"#fff","<b>x</b>":"<img src=x>","max":[1]}',
    );
    expect(page.root.querySelector('b, img')).to.be.null;
  });

  it('asks for JSON as the first item of an inferred list, then infers from it', async () => {
    const page = await openWith(undefined, { drops: [] });
    await page.click('Add to Drops');
    await page.enter('Item 1', '5');
    await page.click('Add to Drops');
    expect(page.config('a', 'Gun').drops).to.eql([5, 0]);
  });

  it('stores no item of an unknown type until one is typed, and takes plain text', async () => {
    const page = await openWith(undefined, { tags: [] });
    await page.click('Add to Tags');
    expect([page.focused, page.editor.canUndo]).to.eql(['Item 1', false]);
    await page.enter('Item 1', 'big rock');
    expect(page.config('a', 'Gun').tags).to.eql(['big rock']);
    expect([page.focused, page.find('Item 2')]).to.eql(['Item 1', undefined]);
  });

  it('adds to an emptied list what it held before', async () => {
    const page = await openWith(undefined, { tags: ['red'], shots: ['Rock'] });
    await page.click('Tags', 'Remove Item 1');
    await page.click('Add to Tags');
    await page.enter(['Tags', 'Item 1'], '5');
    await page.click('Shots', 'Remove Item 1');
    await page.click('Add to Shots');
    await page.click('Item 1: None');
    await page.choose('Mossy');
    expect(page.config('a', 'Gun')).to.eql({ tags: ['5'], shots: ['Mossy'] });
  });

  it('keeps the picker of a cleared reference, also when the actor is selected again', async () => {
    const page = await openWith(undefined, { shot: 'Rock', aim: 'r1' });
    await page.click('Clear Shot');
    await page.click('Clear Aim');
    page.editor.select([actor('r1')]);
    await page.settle();
    page.editor.select([actor('a')]);
    await page.click('Shot: None');
    await page.choose('Mossy');
    await page.click('Aim: None');
    await page.choose('r2');
    expect(page.config('a', 'Gun')).to.eql({ shot: 'Mossy', aim: 'r2' });
  });

  it('learns what an empty value is from other uses of the component', async () => {
    const page = await openWith(undefined, { shot: '', hits: [] }, { shot: 'Rock', hits: [3] });
    page.editor.select([actor('a')]);
    await page.click('Add to Hits');
    await page.click('Shot: None');
    await page.choose('Mossy');
    expect(page.config('a', 'Gun')).to.eql({ shot: 'Mossy', hits: [0] });
  });

  it('keeps a text field one, whatever its text looks like', async () => {
    const page = await openWith(undefined, { sign: 'Exit' });
    for (const text of ['#123', 'Rock', 'map.png', 'Way out']) {
      await page.enter('Sign', text);
      expect(page.config('a', 'Gun').sign).to.equal(text);
      expect(page.find('Sign')!.closest('.box')).to.be.null;
    }
  });

  it('takes any text where a stored value only looks like a colour', async () => {
    const page = await openWith(undefined, { sign: '#123', door: '#124', tint: '#fff' });
    await page.enter('Sign', 'Way out');
    await page.enter('Door', '125');
    await page.enter('Tint', 'ff8800');
    expect(page.config('a', 'Gun')).to.eql({ sign: 'Way out', door: '125', tint: '#ff8800' });
  });

  it('keeps the spelling of the numbers that an edit of a list leaves alone', async () => {
    const text = sample([{ name: 'Gun', config: { seeds: [1, 2, 'BIG', 'HUGE'] } }])
      .replace('"BIG"', '9007199254740993')
      .replace('"HUGE"', '1e999');
    const page = await InspectorPage.open(text);
    await page.click('Remove Item 1');
    await page.enter('Item 1', '7');
    await page.click('Add to Seeds');
    await page.click('Move Item 1 down');
    expect(page.saved).to.contain('[9007199254740993,7,1e999,0]');
  });

  it('shows each item of a list with its own keys', async () => {
    const page = await openWith(undefined, {
      moves: [
        { name: 'hop', height: 1 },
        { name: 'run', speed: 2 },
      ],
    });
    await page.click('Moves', 'run', 'run');
    expect([page.find('Speed')!.value, page.find('Height')]).to.eql(['2', undefined]);
  });
});
