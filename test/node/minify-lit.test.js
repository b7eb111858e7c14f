import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { parseAst } from 'rollup/parseAst';
import { minifyLit } from '../../scripts/build/minify-lit.js';

const minify = (code) => minifyLit().transform.call({ parse: parseAst }, code, 'src/a.ts').code;

describe('minifying Lit literals', () => {
  it('keeps a space wherever markup had a line break, in nested templates too', () => {
    const code = 'html`<b\n  id=${a}\n  >one</b>\n  <i>${html`two\n   three`}</i>`';
    assert.equal(minify(code), 'html`<b id=${a}>one</b> <i>${html`two three`}</i>`');
  });

  it('keeps descendant selectors and the spaces around expressions', () => {
    const whole = 'css`\n  /* why */\n  a\n  :hover {\n    top: 0;\n  }\n`';
    assert.equal(minify(whole), 'css`a :hover{top:0}`');
    assert.equal(minify('css`a {\n  margin: ${x}\n    ${y};\n}`'), 'css`a {margin: ${x} ${y};}`');
  });

  it('leaves other literals alone', () => {
    const code = 'f(`a\n  b`, other`a\n  b`)';
    assert.equal(minify(code), code);
  });
});
