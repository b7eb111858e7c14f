// The text after an edit, and the history's memory: npm run build && node bench/saving.js
import assert from 'node:assert/strict';
import { Editor, parseProject, serializeProject } from '../dist/core/index.js';
import { heapBytes, idOf, level, median } from './level.js';
import { figure, printTable, times, verdict } from './table.js';

const SIZE = 100_000;
const TEXT_AIM = 5;
const HISTORY_AIM = 4;
const MOVES = 4;

const actor = (index) => ({ scene: 'level', actor: idOf(index) });

/** By the clock, since CPU time would count the collector's threads, which outlast so short a job. */
function time(write) {
  const start = performance.now();
  const text = write();
  // Reading a character makes the engine join a text that it holds in pieces.
  text.charCodeAt(text.length >> 1);
  return [performance.now() - start, text];
}

const timeText = (editor) => time(() => serializeProject(editor.project));

function moveAll(editor, by) {
  editor.transact('move', () => {
    for (let i = 0; i < SIZE; i++) editor.setWorldPosition(actor(i), { x: i + by, y: i / 8 + by });
  });
}

function afterOneEdit(editor, round) {
  const y = 987_654 + round;
  editor.setWorldPosition(actor((round * 9973) % SIZE), { x: 0, y });
  const [ms, text] = timeText(editor);
  assert.ok(text.includes(`"offsetY": ${y}`));
  return ms;
}

const afterEachEdit = (editor, from) =>
  median(Array.from({ length: 9 }, (_, round) => afterOneEdit(editor, from + round)));

async function measureText(text) {
  const value = JSON.parse(text);
  const stringify = median([1, 2, 3].map(() => time(() => JSON.stringify(value, null, 2))[0]));
  const row = (name, ms, hasAim = true) => [
    name,
    figure(ms),
    times(stringify / ms),
    hasAim ? verdict(times(TEXT_AIM), stringify / ms >= TEXT_AIM) : '',
  ];
  const byHand = new Editor(parseProject(text.replaceAll('"scaleX": 1,', '"scaleX": 1.0,')));
  const editor = new Editor(parseProject(text));
  const first = afterOneEdit(editor, 0);
  const rows = [
    row('One edit', afterEachEdit(editor, 1)),
    row('One edit, in a file with `1.0` in each actor', afterEachEdit(byHand, 1)),
    row('The first edit after opening', first, false),
  ];
  moveAll(editor, 0.5);
  rows.push(
    row('Moving every actor', timeText(editor)[0], false),
    row('One edit after that', afterEachEdit(editor, 10)),
    ['`JSON.stringify` of everything', figure(stringify), '', ''],
  );
  await printTable('The text after an edit', ['After', 'Time (ms)', 'Lead', 'Aim'], rows);
}

/** What each further move of every actor adds to the heap, for each actor. */
function bytesPerMove(editor, from) {
  // The latest moves stay whole, so the first ones tell nothing of the others.
  for (let move = 0; move < MOVES; move++) moveAll(editor, from + move);
  const before = heapBytes();
  for (let move = MOVES; move < 2 * MOVES; move++) moveAll(editor, from + move);
  return (heapBytes() - before) / MOVES / SIZE;
}

async function measureHistory(text) {
  const editor = new Editor(parseProject(text));
  const packed = bytesPerMove(editor, 0.5);
  // A subscriber that keeps each change holds its records whole.
  const changes = [];
  editor.subscribe((event) => event.type === 'change' && changes.push(event.change));
  const kept = bytesPerMove(editor, 10.5) - packed;
  assert.equal(changes.length, 2 * MOVES);
  const lead = kept / packed;
  await printTable(
    'History after moving every actor',
    ['Bytes for each actor and step', 'As whole records', 'Lead', 'Aim'],
    [[figure(packed), figure(kept), times(lead), verdict(times(HISTORY_AIM), lead >= HISTORY_AIM)]],
    0,
  );
}

const text = level(SIZE);
await measureText(text);
await measureHistory(text);
