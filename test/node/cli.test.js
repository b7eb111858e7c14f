import assert from 'node:assert/strict';
import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { cli } from '../support/cli.js';
import { gameFolder } from '../support/pages.js';

const project = (...actors) =>
  JSON.stringify({ scenes: [{ id: 's', name: 'Sky', actors }], templates: [], startSceneId: 's' });
const ship = (more) => ({ id: 'a', name: 'Ship', children: [], components: [], ...more });

describe('the command line', () => {
  const folder = gameFolder({ 'cut.json': '{\n"scenes": [' });

  it('has help for itself and for each command', () => {
    assert.match(cli(folder, '--help').stdout, /check <project> +Lists/);
    assert.match(cli(folder, 'check', '--help').stdout, /--assets <folder>/);
    assert.match(cli(folder, '--version').stdout, /^\d+\.\d+/);
  });

  for (const [args, message] of [
    [['check'], /<project> is missing/],
    [['check', 'data.json', 'more'], /"more" is one argument too many/],
    [['check', 'data.json', '--nope'], /--nope/],
    [['check', 'gone.json'], /gone\.json: no such file/],
    [['check', 'cut.json'], /cut\.json: .*line 2/i],
    [['check', 'data.json', '--assets', 'gone'], /gone: no such file/],
  ]) {
    it(`exits with 2 and one line for ${args.join(' ')}`, () => {
      const { status, stderr } = cli(folder, ...args);
      assert.equal(status, 2);
      assert.match(stderr, message);
      assert.equal(stderr.trim().split('\n').length, 1);
    });
  }
});

describe('scene-elements check', () => {
  it('passes the demo, and finds its assets beside it or by the config', () => {
    const folder = gameFolder();
    assert.equal(cli(folder, 'check', 'data.json').stdout, 'data.json: no problems\n');
    mkdirSync(join(folder, 'art'));
    renameSync(join(folder, 'assets'), join(folder, 'art/all'));
    assert.equal(cli(folder, 'check', 'data.json').status, 1);
    const config = join(folder, 'dacha-workbench.config.js');
    writeFileSync(config, "module.exports = { projectConfig: 'data.json', assets: 'art/all' };");
    assert.equal(cli(folder, 'check', 'data.json').status, 0);
    rmSync(config);
    assert.equal(cli(folder, 'check', 'data.json', '--assets', 'art/all').status, 0);
  });

  it('names each problem and where it is', () => {
    const components = [{ name: 'Transform', config: { offsetX: 'abc' } }];
    const folder = gameFolder({ 'bad.json': project(ship({ templateId: 'gone', components })) });
    const { status, stdout } = cli(folder, 'check', 'bad.json');
    assert.equal(status, 1);
    assert.match(stdout, /bad\.json: error: The template “gone” is missing\.\n {2}Sky > Ship/);
    assert.match(stdout, /offsetX/);
  });

  it('checks the fields of components that a module defines', () => {
    const folder = gameFolder({
      'bad.json': project(ship({ components: [{ name: 'Health', config: { points: 'x' } }] })),
      'mine.mjs': `import { defineComponent, field } from '${pathToFileURL(resolve('dist/core/index.js'))}';
        export const Health = defineComponent('Health', { points: field.number() });`,
    });
    assert.equal(cli(folder, 'check', 'bad.json').status, 0);
    const { stdout } = cli(folder, 'check', 'bad.json', '--components', 'mine.mjs', '--json');
    assert.deepEqual(JSON.parse(stdout)[0].targets, [{ scene: 's', actor: 'a' }]);
  });
});
