import { expect } from '@open-wc/testing';
import { readNumber } from '../../../src/elements/shared/read-number.js';
import { actor, InspectorPage, sample } from './inspector-page.js';

function refusalOf(text: string) {
  try {
    return readNumber(text, 10);
  } catch (error: any) {
    return error.params.problem.key;
  }
}

describe('typed numbers', () => {
  it('works out arithmetic, units and decimal commas', () => {
    const results = {
      '16*3': 48,
      '3/2.': 1.5,
      '2+3*4': 14,
      '-(2 + 3) * 4': -20,
      '8-2-1': 5,
      '8/2/2': 2,
      '0.1+0.2': 0.3,
      '0.30000000000000004': 0.30000000000000004,
      '1e-3': 0.001,
      '45°': 45,
      '90 deg / 2': 45,
      '12px': 12,
      '−2×3': -6,
      '１２。５': 12.5,
      '٨٣٫٥': 83.5,
      '1,5': 1.5,
      '0,125': 0.125,
      '1234,567': 1234.567,
      '+8': 8,
      '+=8': 18,
      '-= 8': 2,
      '*=1+1': 20,
      '/=4': 2.5,
    };
    for (const [text, value] of Object.entries(results))
      expect(readNumber(text, 10), text).to.equal(value);
  });

  it('refuses a comma that could separate thousands', () => {
    for (const text of ['1,000', '-12,500', '1,000,000', '1,000.5', '1.000,5', '2*1,000px']) {
      expect(refusalOf(text), text).to.equal('inspector.ambiguousComma');
    }
  });

  it('refuses all else', () => {
    for (const text of [
      '',
      ' ',
      '1 000',
      '1/0',
      '2*',
      '(1',
      '1)',
      '+=',
      '0x10',
      '3²',
      '2**3',
      'px',
      'Math.PI',
      '1.2.3',
    ]) {
      expect(refusalOf(text), text).to.equal('inspector.notNumber');
    }
  });

  it('adds to each selected actor’s own value, as one step', async () => {
    const page = await InspectorPage.open(sample(), [actor('a'), actor('r1')]);
    await page.enter('Offset X', '+=8');
    await page.press('Tab');
    expect(['a', 'r1'].map((id) => page.config(id, 'Transform').offsetX)).to.eql([9, 18]);
    page.editor.undo();
    expect(page.saved).to.equal(sample());
  });
});
