// Merges and diffs large projects, beside parsing them: npm run build && node bench/merge.js
import assert from 'node:assert/strict';
import * as core from '../dist/core/index.js';
import { idOf, level, median, time } from './level.js';
import { figure, printTable, times, verdict } from './table.js';

const { diffProjects, Editor, mergeProjects, parseProject, serializeProject } = core;
const SIZE = 100_000;
const ROUNDS = 3;
const AIM = 3;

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
