// Merges and diffs large projects, beside parsing them: npm run build && node bench/merge.js
import assert from 'node:assert/strict';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as core from '../dist/core/index.js';
import { figure, printTable, times, verdict } from './table.js';

const { diffProjects, Editor, mergeProjects, parseProject, serializeProject } = core;
const SIZE = 100_000;
const ROUNDS = 3;
const AIM = 3;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const idOf = (index) => `${index.toString(16).padStart(8, '0')}-ac00-4000-8000-000000000000`;
const transform = (offsetX) => ({
  name: 'Transform',
  config: { offsetX, offsetY: 0, rotation: 0, scaleX: 1, scaleY: 1 },
});
const sprite = { src: 'tile.png', width: 24, height: 24, color: '#fff', sortingLayer: 'default' };

/** Instances of four templates. One in five overrides its colour, and so holds copies. */
function level(size) {
  const templates = [0, 1, 2, 3].map((index) => ({
    id: `tile${index}`,
    name: `Tile ${index}`,
    components: [transform(0), { name: 'Sprite', config: sprite }],
    children: [],
  }));
  const tinted = { name: 'Sprite', config: { ...sprite, color: '#f00' }, own: ['color'] };
  const actors = Array.from({ length: size }, (_, index) => ({
    id: idOf(index),
    templateId: `tile${index % 4}`,
    name: `Tile ${index}`,
    components: index % 5 ? [transform(index)] : [transform(index), tinted],
    children: [],
  }));
  const scenes = [{ id: 'level', name: 'Level', actors }];
  return JSON.stringify({ scenes, templates, startSceneId: 'level' }, null, 2);
}

/** Edits a template, moves every `step`th actor, and deletes, reorders and places one in a thousand. */
function work(text, size, step, author) {
  const editor = new Editor(parseProject(text));
  const actor = (index) => ({ scene: 'level', actor: idOf(index) });
  editor.transact('work', () => {
    editor.setField({ template: `tile${author}` }, 'Sprite', 'width', 32);
    for (let i = 0; i < size; i += step) {
      editor.setField(actor(i), 'Transform', author ? 'offsetX' : 'offsetY', -1);
    }
    for (let i = 1 + author * 2; i < size; i += 1000) {
      editor.delete(actor(i));
      editor.moveActor(actor(i + 4), null);
      editor.placeInstance({ sceneId: 'level', templateId: 'tile2', x: i, y: author });
    }
  });
  return serializeProject(editor.project);
}

/** CPU time, which other work on the machine disturbs less than it does the clock. */
function time(run) {
  collectGarbage();
  const start = process.cpuUsage();
  const result = run();
  const { user, system } = process.cpuUsage(start);
  return [(user + system) / 1000, result];
}

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

function round(texts) {
  const [parseTwo, [ours, theirs]] = time(() => texts.slice(1).map((text) => parseProject(text)));
  const base = parseProject(texts[0]);
  const [merge, { project, conflicts }] = time(() => mergeProjects(base, ours, theirs));
  const [diff, differences] = time(() => diffProjects(base, ours));
  assert.deepEqual([conflicts.length, project.actorCount], [0, base.actorCount]);
  assert.ok(differences.length > base.actorCount / 100);
  return { parseTwo, merge, diff };
}

const base = level(SIZE);
const rows = [100, 2].map((step) => {
  const texts = [base, work(base, SIZE, step, 0), work(base, SIZE, step, 1)];
  const rounds = Array.from({ length: ROUNDS }, () => round(texts));
  const [parse, ...others] = ['parseTwo', 'merge', 'diff'].map((name) =>
    median(rounds.map((figures) => figures[name])),
  );
  const cells = others.map((ms) => `${figure(ms)} (${times(ms / parse)})`);
  const isMet = Math.max(...others) <= parse * AIM;
  return [`${100 / step}%`, figure(parse), ...cells, verdict(times(AIM), isMet)];
});
const head = ['Moved by both', 'Parse two (ms)', 'Merge (ms)', 'Diff (ms)', 'Aim'];
await printTable('Merging and diffing', head, rows);
