import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { NameIndex } from '../../../src/core/model/name-index.js';

function freeByCounting(names: string[], name: string) {
  const [, stem, number = 1] = /^(.*?)(?: (\d+))?$/.exec(name)!;
  let free = name;
  for (let next = Number(number) + 1; names.includes(free); next++) free = `${stem} ${next}`;
  return free;
}

describe('free names', () => {
  it('are those that counting up finds, through any additions and removals', () => {
    const stem = fc.constantFrom('Rock', 'Rock pile', 'R', ...'abcdefghij');
    const name = fc.tuple(stem, fc.constantFrom('', '', ' 2', ' 3', ' 5')).map((it) => it.join(''));
    const step = fc.tuple(fc.constantFrom('add', 'add free', 'add free', 'remove'), name, fc.nat());
    fc.assert(
      fc.property(fc.array(step, { maxLength: 80, size: 'max' }), (steps) => {
        const names: string[] = [];
        const index = new NameIndex();
        for (const [action, wanted, at] of steps) {
          if (action === 'remove') {
            for (const gone of names.splice(at % (names.length + 1), 1))
              index.remove({ name: gone });
            continue;
          }
          const added = action === 'add' ? wanted : index.free(wanted);
          if (action !== 'add') expect(added).to.equal(freeByCounting(names, wanted));
          names.push(added);
          index.add({ name: added });
        }
      }),
      { seed: 2026, numRuns: 300 },
    );
  });

  it('take a few look-ups each, whatever number the name starts from', () => {
    const COUNT = 2000;
    for (const wanted of [() => 'Wall', () => 'Wall 2', (i) => `Wall ${i + 2}`]) {
      const names = Array.from({ length: COUNT }, (_, i) => ({ name: `Wall ${i + 2}` }));
      const index = new NameIndex();
      for (const named of names) index.add(named);
      const { has } = Map.prototype;
      let lookUps = 0;
      Map.prototype.has = function (key) {
        lookUps++;
        return has.call(this, key);
      };
      try {
        for (let i = 0; i < COUNT; i++) index.add({ name: index.free(wanted(i)) });
      } finally {
        Map.prototype.has = has;
      }
      expect(lookUps).to.be.below(8 * COUNT);
    }
  });
});
