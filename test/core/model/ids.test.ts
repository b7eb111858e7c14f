import { expect } from '@open-wc/testing';
import { deriveId } from '../../../src/core/model/ids.js';

describe('derived ids', () => {
  it('are the ones that saved files hold', () => {
    expect(deriveId('parent', 'template')).to.equal('2ad23674-2287-468d-9e46-f8cb9965c9bb');
  });

  it('look like any other id, and differ for texts that differ little', () => {
    const ids = new Set([deriveId('ab', 'c'), deriveId('a', 'bc')]);
    for (let i = 0; i < 300; i++) for (let j = 0; j < 300; j++) ids.add(deriveId(`${i}`, `${j}`));
    expect(ids.size).to.equal(90_002);
    const uuid = /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/;
    expect([...ids].filter((id) => !uuid.test(id))).to.deep.equal([]);
  });
});
