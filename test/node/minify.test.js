import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { inBlocks } from '../../scripts/build/minify/blocks.js';
import { END_OF_PART } from '../../scripts/build/minify/compress.js';
import { internalNames } from '../../scripts/build/minify/internal-names.js';
import { packMessages } from '../../scripts/build/minify/messages.js';
import { rename } from '../../scripts/build/minify/rename.js';
import { shorten } from '../../scripts/build/minify/shorten.js';

const run = async (code) =>
  (await import(`data:text/javascript,${encodeURIComponent(code)}`)).result;

describe('renaming variables', () => {
  it('keeps what each name means, and the keys that shorthands spell', async () => {
    const renamed = rename(`
      const outer = 1;
      class Counter {
        static first = new Counter();
        #count = outer;
        peek() {
          return new (class { #other = 2; read(counter) { return counter.#count + this.#other; } })().read(this);
        }
      }
      function hoists(given = outer) {
        { let hidden = 4; var lifted = hidden + given; }
        try { throw 0; } catch (ignored) { const caught = 6; return { lifted, caught }; }
      }
      const { lifted, caught: moved = 0 } = hoists();
      const result = [Counter.first.peek(), { lifted }, moved];
      export { result };`);
    assert.doesNotMatch(renamed, /outer|Counter|hidden|count\b/);
    assert.deepEqual(await run(renamed), [3, { lifted: 5 }, 6]);
  });

  it('has names for more variables than there are letters', async () => {
    const names = Array.from({ length: 200 }, (_, index) => `value${index}`);
    const declarations = names.map((name, index) => `${name} = ${index}`);
    const code = `const result = (() => { let ${declarations}; return [${names}]; })();`;
    assert.deepEqual(await run(rename(`${code} export { result };`)), [...names.keys()]);
  });
});

describe('putting parts in blocks', () => {
  const filler = `"${'x'.repeat(30_000)}";`;
  const split = (...parts) => inBlocks([...parts, 'export{result}'].join(filler + END_OF_PART));

  it('shares only what another block uses', async () => {
    const { blocks } = split(
      'const own=2;function twice(n){return n*own}class Box{static one=new Box;size=twice(1)}',
      'const result=[twice(4),Box.one.size];',
    );
    assert.match(blocks, /let own=2;var twice=/);
    assert.deepEqual(await run(blocks), [8, 2]);
  });

  it('gives a form that throws where a function would be read too early', async () => {
    const { strict } = split('const result=[late];', 'function late(){}');
    await assert.rejects(run(strict), ReferenceError);
  });
});

describe('packing messages', () => {
  it('gives the same tables and keys', async () => {
    const table = { 'a.one': 'One', 'a.newScene': 'New scene…', 'a.two.one': '“{n}”', 'b.one': '' };
    const odd = { 'c.sum': '1 = 1', 'c.or': 'a | b' };
    const modules = packMessages([
      { path: 'a', code: `const tables = ${JSON.stringify([table, odd])};` },
      { path: 'b', code: "export const result = (() => [...tables, 'b.one', { 'a.one': 1 }])();" },
    ]);
    assert.doesNotMatch(modules[1].code + modules[2].code, /b\.one/);
    const code = modules.map((module) => module.code).join('');
    assert.deepEqual(await run(code), [table, odd, 'b.one', { 'a.one': 1 }]);
  });
});

describe('shortening', () => {
  it('drops only the fields that the constructor always sets', async () => {
    const code = shorten(`
      class Pair { always; maybe; constructor(n) { this.always = Math.abs(n); if (n > 0) this.maybe = n; } }
      export const result = Object.entries(new Pair(-1)).sort();`);
    assert.doesNotMatch(code, /always;|Math\./);
    assert.deepEqual(await run(code), [
      ['always', 1],
      ['maybe', undefined],
    ]);
  });
});

describe('finding internal names', () => {
  it('spares what hosts, stored data and the browser use', () => {
    const internal = internalNames('src/index.ts');
    assert.ok(internal.includes('followAssets'));
    const spared = ['placeInstance', 'waitUntil', 'copiedTemplates', 'time', 'formResetCallback'];
    assert.deepEqual(
      spared.filter((name) => internal.includes(name)),
      [],
    );
  });
});
