import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { TextHasher } from '../../../src/elements/scene-editor/text-hasher.js';

describe('hashing the versions of a text', () => {
  it('gives what hashing each alone gives, and tells them apart', () => {
    const edit = fc.tuple(
      fc.nat(400_000),
      fc.constantFrom(0, 1, 65_536, 150_000),
      fc.constantFrom('', 'x', 'é', 'ab'.repeat(32_768)),
    );
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 6 }), (edits) => {
        const hasher = new TextHasher();
        const hashes = new Map<string, number>();
        let text = 'ab'.repeat(150_000);
        for (const [at, removed, added] of edits) {
          text = text.slice(0, at) + added + text.slice(at + removed);
          hashes.set(text, hasher.hash(text));
          expect(hashes.get(text)).to.equal(new TextHasher().hash(text));
        }
        expect(new Set(hashes.values()).size).to.equal(hashes.size);
      }),
      { seed: 2026, numRuns: 40 },
    );
  });
});
