import { expect } from '@open-wc/testing';
import { initialOrder, orderAfter } from '../../../src/core/model/sibling-order.js';

describe('the orders of a file’s records', () => {
  it('are those that appending them one by one gives', () => {
    let order;
    for (let index = 0; index < 5000; index++) {
      order = orderAfter(order);
      if (initialOrder(index) !== order) expect(initialOrder(index)).to.equal(order);
    }
  });
});
