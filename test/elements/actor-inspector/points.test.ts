import { expect } from '@open-wc/testing';
import { field } from '../../../src/core/index.js';
import { InspectorPage, openWith, sample } from './inspector-page.js';

describe('points in the inspector', () => {
  it('are one row each, and a new one continues its path', async () => {
    const route = [
      { x: 0, y: 0 },
      { x: 10, y: 5 },
    ];
    const page = await openWith(
      { aim: field.point(), route: field.list(field.point()) },
      { route },
    );
    const axes = (await page.get('Gun', 'Add to Route'))
      .closest('.section')!
      .querySelectorAll<HTMLInputElement>('.box.number input');
    expect(axes).to.have.length(6);
    axes[1].focus();
    axes[1].select();
    await page.press('7', 'Enter');
    await page.click('Add to Route');
    expect(page.config('a', 'Gun')).to.eql({
      aim: { x: 0, y: 7 },
      route: [...route, { x: 20, y: 10 }],
    });
  });

  it('start as a path in a behaviour’s options, with nothing typed', async () => {
    const list = [{ id: crypto.randomUUID(), name: 'Patrol', options: {} }];
    const page = await InspectorPage.open(sample([{ name: 'Behaviors', config: { list } }]));
    await page.click('Behaviors', 'Patrol');
    await page.click('Add a path');
    expect(page.config('a', 'Behaviors').list[0].options.path).to.eql([
      { x: 32, y: 0 },
      { x: 96, y: 0 },
    ]);
  });

  it('can be said to be in the world, which leaves no trace once unsaid', async () => {
    const page = await openWith(undefined, { goal: { x: 40, y: 9 } });
    const before = page.saved;
    const toggle = async () => {
      await page.click('Gun', 'Gun actions');
      await page.click('Its points are in the world');
    };
    await toggle();
    expect(JSON.parse(page.saved).worldPoints).to.eql({ Gun: true });
    await toggle();
    expect(page.saved).to.equal(before);
  });
});
