import { marked } from 'marked';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Editor } from 'scene-elements/core';

const root = new URL('../..', import.meta.url);
const tokensOf = (page) =>
  marked
    .lexer(readFileSync(new URL(`docs/${page}`, root), 'utf8'))
    .filter(({ type }) => type !== 'space');

for (const page of [
  'components.md',
  'problems.md',
  'references.md',
  'templates.md',
  'runtime.md',
]) {
  test(`the programs in ${page} print what is shown under them`, () => {
    const tokens = tokensOf(page);
    const examples = tokens.flatMap(({ lang, text }, index) =>
      lang === 'js' && tokens[index + 1]?.lang === 'text' ? [[text, tokens[index + 1].text]] : [],
    );
    assert.ok(examples.length > 0);
    for (const [input, output] of examples) {
      const options = { cwd: root, input, encoding: 'utf8' };
      assert.equal(execFileSync(process.execPath, ['--input-type=module'], options), `${output}\n`);
    }
  });
}

test('the JSON definitions in components.md are accepted', () => {
  const { components, project } = new Editor();
  components.defineFromJson(
    JSON.parse(tokensOf('components.md').find(({ lang }) => lang === 'json').text),
  );
  assert.deepEqual(components.defaults('Door', project), { lock: 'none', knocks: [] });
});
