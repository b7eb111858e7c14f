import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, it } from 'node:test';
import * as core from '../../dist/core/index.js';
import * as tiles from '../../dist/extensions/tiles/model/index.js';
import { BIN, cli } from '../support/cli.js';
import { gameFolder } from '../support/pages.js';

const { Editor, mergeConflictMarkers, parseProject, serializeProject } = core;

/** The commands that the docs give, so that it is their set-up that is tested. */
const SET_UP = /```sh\n(.*?)```/s.exec(readFileSync('docs/teams.md', 'utf8'))[1];

/** A repository with the demo game, in which `npx scene-elements` runs this build. */
function repository({ hasDrivers = true } = {}) {
  const cwd = gameFolder({ '.gitignore': 'bin/\n' });
  const file = join(cwd, 'data.json');
  mkdirSync(join(cwd, 'bin'));
  const npx = `#!/bin/sh\nshift\nexec "${process.execPath}" "${BIN}" "$@"\n`;
  writeFileSync(join(cwd, 'bin/npx'), npx);
  chmodSync(join(cwd, 'bin/npx'), 0o755);
  const PATH = join(cwd, 'bin') + delimiter + process.env.PATH;
  const env = { PATH, HOME: cwd, GIT_CONFIG_NOSYSTEM: '1' };
  const sh = (command) => spawnSync(command, { cwd, env, shell: true, encoding: 'utf8' });
  const must = (command) => assert.equal(sh(command).status, 0, command);
  const text = () => readFileSync(file, 'utf8');
  const edit = (work) => {
    const editor = new Editor(parseProject(text()));
    editor.use(tiles.tilesModel);
    work(editor);
    writeFileSync(file, serializeProject(editor.project));
  };
  must('git init -qb main && git config user.name A && git config user.email a@example.com');
  if (hasDrivers) must(SET_UP);
  must('git add . && git commit -qm Start');

  /** Commits each edit on a branch of its own, and merges them. */
  const merge = (ours, theirs) => {
    must('git switch -qc other');
    edit(theirs);
    must('git commit -qam Theirs && git switch -q main');
    edit(ours);
    must('git commit -qam Ours');
    return sh('git merge --no-edit other');
  };
  return { cwd, sh, text, edit, merge };
}

const named = (tree, name) => [...tree.values()].find((record) => record.name === name).id;
const template = ({ project }, name) => ({ template: named(project.templates, name) });
const ship = ({ project, scope }) => ({ scene: scope, actor: named(project.tree(scope), 'Ship') });
const place = (name, x) => (editor) =>
  editor.placeInstance({
    sceneId: editor.scope,
    templateId: template(editor, name).template,
    x,
    y: 0,
  });
const turn = (degrees) => (editor) =>
  editor.setField(ship(editor), 'Transform', 'rotation', degrees);

function lastRoots(project, count) {
  const { scope } = new Editor(project);
  return core.resolveScene(project, scope).slice(-count);
}

describe('through git', () => {
  it('two branches place crates while one gives the template a child', () => {
    const { cwd, text, merge } = repository();
    const { status, stdout } = merge(place('Crate', 1), (editor) => {
      editor.createTemplate({ parentId: template(editor, 'Crate').template, name: 'Lid' });
      place('Crate', 2)(editor);
    });
    assert.equal(status, 0, stdout);
    const crates = lastRoots(parseProject(text()), 2);
    const found = crates.map(({ worldMatrix, children }) => [worldMatrix[4], children.at(-1).name]);
    assert.deepEqual(found, [
      [1, 'Lid'],
      [2, 'Lid'],
    ]);
    assert.equal(cli(cwd, 'check', 'data.json').status, 0);
  });

  it('two branches paint one solid layer, and its colliders are made again', () => {
    const { sh, edit, merge } = repository();
    const paint = (x) => (editor) => {
      const [layer] = tiles.layersOf(editor, editor.scope).filter(({ name }) => name === 'Ledge');
      layer.set([{ x, y: 0, tile: template(editor, 'Block') }]);
    };
    edit((editor) => {
      const grid = { sceneId: editor.scope, name: 'Ledge', cellWidth: 16, cellHeight: 16 };
      editor.createTemplate({ name: 'Block' });
      tiles.setSolid(tiles.addLayer(editor, grid), true);
      paint(0)(editor);
    });
    sh('git commit -qam Layer');
    assert.equal(merge(paint(-1), paint(1)).status, 0);
    edit((editor) => {
      const boxes = editor.usages('solid-tiles').map((box) => editor.componentStates(box));
      const widths = boxes.map(
        (states) => states.find(({ name }) => name === 'Collider').config.sizeX,
      );
      assert.deepEqual(widths, [48]);
    });
  });

  it('a conflict stops the merge, and leaves a project that holds both values', () => {
    const { cwd, sh, text, edit, merge } = repository();
    const { status, stdout } = merge(turn(5), turn(7));
    assert.equal(status, 1);
    assert.match(
      stdout,
      /data\.json: conflict: .*Ship: Transform\.rotation\. Mine: 5\. Theirs: 7\./,
    );
    assert.match(sh('git status --short').stdout, /^UU data\.json/m);
    assert.match(cli(cwd, 'check', 'data.json').stdout, /Unresolved conflict/);
    assert.equal(sh('git diff --cached').status, 0);

    edit((editor) => editor.resolveConflict(editor.conflicts[0].id, 'theirs'));
    assert.equal(text(), sh('git show other:data.json').stdout);
    assert.equal(sh('git commit -qam Merged').status, 0);
  });

  it('a side that is no project leaves ours as it was', () => {
    const { cwd, text } = repository({ hasDrivers: false });
    const before = text();
    writeFileSync(join(cwd, 'theirs'), '{ "scenes": 3 }');
    const { status, stderr } = cli(cwd, 'merge', 'data.json', 'data.json', 'theirs', '--name', 'x');
    assert.deepEqual([status, text()], [2, before]);
    assert.match(stderr, /x \(theirs\): .*scenes/);
  });

  for (const style of ['merge', 'diff3']) {
    it(`two crates that git itself could not merge, in its ${style} style, both open`, () => {
      const { sh, text, merge } = repository({ hasDrivers: false });
      sh(`git config merge.conflictStyle ${style}`);
      assert.equal(merge(place('Crate', 1), place('Crate', 2)).status, 1);
      const { project, conflicts } = mergeConflictMarkers(text());
      assert.deepEqual(conflicts, []);
      assert.deepEqual(
        lastRoots(project, 2).map(({ worldMatrix }) => worldMatrix[4]),
        [1, 2],
      );
    });
  }

  it('git diff says what changed, in an edited file and in a new one', () => {
    const { sh, edit } = repository();
    edit(turn(5));
    assert.match(
      sh('git diff').stdout,
      /^data\.json:\n {2}.* > Ship: Transform\.rotation \S+ → 5\n$/,
    );
    assert.match(sh('git show --ext-diff -- data.json').stdout, /Template Crate: added/);
  });
});
