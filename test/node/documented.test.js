import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { it } from 'node:test';
import { docPages } from '../../scripts/docs.js';
import { compile, ENTRIES } from '../support/declarations.js';

/** Code spans and blocks only, since an export may be named as a plain word is. */
const CODE = /```.*?```|`.*?`/gs;

it('mentions every export of every entry in the docs', () => {
  const code = docPages().flatMap((page) => readFileSync(page, 'utf8').match(CODE) ?? []);
  const mentioned = new Set(code.join(' ').match(/\w+/g));
  const { exported } = compile(ENTRIES.map((entry) => `export * from '${entry}';`).join('\n'));
  const names = exported.map(({ name }) => name).sort();
  assert.ok(names.includes('Editor'));
  const missing = names.filter((name) => !mentioned.has(name));
  assert.ok(missing.length === 0, `Document these, or stop exporting them: ${missing.join(', ')}`);
});
