import { expect } from '@open-wc/testing';
import { field } from '../../../src/core/index.js';
import { FieldWidgets } from '../../../src/elements/actor-inspector/field-widgets.js';
import { actor, openWith } from './inspector-page.js';

const buttonWidget = (textContent: string, value: any) => (set) => {
  const element = Object.assign(document.createElement('button'), { textContent });
  element.onclick = () => set(value);
  return { element, update() {} };
};

describe('field widgets', () => {
  it('edits through a host’s widget, which cannot reach a later selection', async () => {
    const page = await openWith({ stars: field.number({ max: 2, widget: 'stars' }) }, { stars: 1 });
    const setters: ((value: number) => void)[] = [];
    page.editor.service(FieldWidgets).register('stars', (set) => {
      const element = document.createElement('button');
      setters.push(set);
      element.onclick = () => set(element.textContent!.length + 1);
      return {
        element,
        update: ({ value }) => (element.textContent = '+'.repeat(value as number)),
      };
    });
    await page.click('+');
    await page.click('++');
    expect(page.text).to.contain('Stars must be at most 2');
    expect([setters.length, page.focused]).to.eql([1, '++']);
    page.editor.select([actor('r1')]);
    setters[0](0);
    expect(page.config('a', 'Gun')).to.eql({ stars: 2 });
  });

  it('keeps a widget’s preview when another field is edited', async () => {
    const page = await openWith({ stars: field.number({ widget: 'stars' }) }, { stars: 1 });
    page.editor.service(FieldWidgets).register('stars', (set) => {
      const element = Object.assign(document.createElement('button'), { textContent: 'Try' });
      element.onclick = () => set(5, true);
      return { element, update() {} };
    });
    await page.click('Try');
    await page.enter('Rotation', '9');
    page.editor.undo();
    expect([page.config('a', 'Gun').stars, page.config('a', 'Transform').rotation]).to.eql([5, 0]);
  });

  it('reports a widget that throws, and shows the ordinary control', async () => {
    const page = await openWith({ stars: field.number({ widget: 'stars' }) }, { stars: 1 });
    page.editor.service(FieldWidgets).register('stars', () => ({
      element: document.createElement('div'),
      update() {
        throw new Error('boom');
      },
    }));
    await page.enter('Stars', '3');
    expect(page.text).to.contain('boom');
    expect(page.editor.reports.has('widget:stars')).to.be.true;
    expect(page.config('a', 'Gun')).to.eql({ stars: 3 });
  });

  it('comes and goes with an extension, and uncovers the widget that it replaced', async () => {
    const page = await openWith({ stars: field.number({ widget: 'stars' }) }, { stars: 1 });
    const removeFirst = page.editor.service(FieldWidgets).register('stars', buttonWidget('Two', 2));
    const removeSecond = page.editor.use({ widgets: { stars: buttonWidget('Three', 3) } });
    await page.click('Three');
    expect(page.config('a', 'Gun').stars).to.equal(3);
    removeSecond();
    await page.click('Two');
    removeFirst();
    expect((await page.get('Stars')).value).to.equal('2');
  });

  it('withdraws the report and the warning of a widget that is removed', async () => {
    const page = await openWith({ stars: field.number({ widget: 'stars' }) }, { stars: 1 });
    const remove = page.editor.use({ widgets: { stars: () => ({}) as any } });
    await page.settle();
    expect(page.text).to.contain('returned no element');
    remove();
    await page.settle();
    expect(page.text).not.to.contain('returned no element');
    expect(page.editor.reports.size).to.equal(0);
  });

  it('sets part of each actor’s own value through a function', async () => {
    const fields = { aim: field.json({ widget: 'aim' }) };
    const page = await openWith(fields, { aim: { x: 1, y: 2 } }, { aim: { x: 3, y: 4 } });
    page.editor.use({ widgets: { aim: buttonWidget('Level', (old) => ({ ...old, y: 0 })) } });
    await page.click('Level');
    expect(['a', 'b'].map((id) => page.config(id, 'Gun').aim)).to.eql([
      { x: 1, y: 0 },
      { x: 3, y: 0 },
    ]);
  });
});
