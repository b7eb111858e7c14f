import { expect } from '@open-wc/testing';
import { field } from '../../../src/core/index.js';
import { describeReal, realText } from '../../support/real-projects.js';
import { InspectorPage, openWith } from './inspector-page.js';

const guns = (page: InspectorPage) => ['a', 'b'].map((id) => page.config(id, 'Gun'));

describe('editing several actors', () => {
  it('shows only the keys that all of them have, at every depth', async () => {
    const page = await openWith(
      undefined,
      { radius: 1, power: 2, aim: { near: 3, far: 4 } },
      { power: 5, aim: { far: 6, spread: 7 } },
    );
    expect(['Radius', 'Near', 'Spread'].filter((name) => page.find(name))).to.eql([]);
    await page.enter('Far', '9');
    expect(guns(page)).to.eql([
      { radius: 1, power: 2, aim: { near: 3, far: 9 } },
      { power: 5, aim: { far: 9, spread: 7 } },
    ]);
  });

  it('offers no item, and no edit, of lists that hold different things', async () => {
    const page = await openWith(
      undefined,
      { moves: [{ name: 'hop', speed: 1 }] },
      { moves: [{ name: 'run', speed: 2 }] },
    );
    expect(page.text).to.contain('The lists hold different items').and.not.contain('hop');
    expect(page.find('Moves', '*')!.ariaExpanded).to.equal('true');
    expect(['Add to Moves', 'Remove Item 1'].filter((name) => page.find(name))).to.eql([]);
  });

  it('edits and adds to lists that line up, with each actor’s own keys and ids', async () => {
    const move = (more: object) => ({ id: crypto.randomUUID(), name: 'hop', speed: 1, ...more });
    const page = await openWith(
      undefined,
      { moves: [move({ x: 1 })] },
      { moves: [move({ y: 1 })] },
    );
    await page.click('Moves', 'hop', 'hop');
    await page.enter('Speed', '4');
    await page.click('Add to Moves');
    const [a, b] = guns(page).map(({ moves }) => moves);
    expect([...a, ...b].map(({ id, ...rest }) => id && rest)).to.eql([
      { name: 'hop', speed: 4, x: 1 },
      { name: '', speed: 0, x: 0 },
      { name: 'hop', speed: 4, y: 1 },
      { name: '', speed: 0, y: 0 },
    ]);
    expect(new Set([...a, ...b].map(({ id }) => id)).size).to.equal(4);
  });

  it('offers only the computed options and stale choices that all of them have', async () => {
    const fields = {
      modes: field.list(field.string()),
      mode: field.select((_, config: any) => config.modes),
      tags: field.multiSelect(['red']),
    };
    const page = await openWith(
      fields,
      { modes: ['fly', 'idle'], mode: 'fly', tags: ['mine', 'old'] },
      { modes: ['idle', 'swim'], mode: 'swim', tags: ['old'] },
    );
    const options = page.find('Mode')!.querySelectorAll<HTMLOptionElement>('option:enabled');
    expect([...options].map(({ value }) => value)).to.eql(['idle']);
    expect(['old', 'mine'].filter((name) => page.find(name))).to.eql(['old']);
  });

  it('sets a field inside a struct that one of them has only by default', async () => {
    const fields = {
      aim: field.struct({ near: field.number({ default: 1 }), far: field.number() }),
    };
    const page = await openWith(fields, { aim: { near: 5, far: 2 } }, {});
    await page.enter('Far', '9');
    expect(guns(page)).to.eql([{ aim: { near: 5, far: 9 } }, { aim: { near: 1, far: 9 } }]);
  });
});

describeReal('editing several templates of a real game', () => {
  it('keeps the explosive obstacle’s behaviour apart from the hive’s', async () => {
    const text = await realText('gmtk-jam-2026');
    const targets = JSON.parse(text)
      .templates.filter(({ name }) => /^(Explosive|Hive) Obstacle$/.test(name))
      .map(({ id }) => ({ template: id }));
    const page = await InspectorPage.open(text, targets);
    expect(page.text).to.contain('2 selected').and.contain('The lists hold different items');
    expect(page.text).not.to.match(/ExplosiveObstacle|Fuse time/);
  });
});
