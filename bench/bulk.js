// Commands that reach many records: npm run build && node bench/bulk.js
import assert from 'node:assert/strict';
import { defineComponent, Editor, field, parseProject } from '../dist/core/index.js';
import { median, time, transform } from './level.js';
import { figure, printTable, times, verdict } from './table.js';

const INSTANCES = 50_000;
const CHILDREN = 1000;
/** How much slower still counts as the same, given the noise of a run. */
const SLACK = 1.5;

const record = (id, components, children = [], templateId) => ({
  id,
  templateId,
  name: id,
  components: [transform(0), ...components],
  children,
});
const aim = (at, more) => ({ name: 'Aim', config: { at }, ...more });
const textOf = (templates, actors) =>
  JSON.stringify({ scenes: [{ id: 'level', name: 'Level', actors }], templates });
const open = (text, kind) =>
  new Editor(parseProject(text), { components: [defineComponent('Aim', { at: field[kind]() })] });

/** Towers that each aim at their own gun, as placing them leaves them. */
function towers() {
  const actors = Array.from({ length: INSTANCES }, (_, i) =>
    record(`tower${i}`, [aim(`gun${i}`, { own: [] })], [record(`gun${i}`, [], [], 'gun')], 'tower'),
  );
  return textOf([record('tower', [aim('gun')], [record('gun', [])]), record('rock', [])], actors);
}

const COMMANDS = {
  'Move the template': (editor) => editor.moveTemplate('tower', 'rock'),
  'Delete the template': (editor) => editor.deleteTemplate('tower'),
  'Delete the child that each names': (editor) => editor.deleteTemplate('gun'),
};

function timeCommands(text, kind) {
  const editor = open(text, kind);
  const once = (command) => {
    const [ms] = time(() => command(editor));
    assert.ok(editor.undo());
    return ms;
  };
  return Object.values(COMMANDS).map((command) => median([1, 2, 3].map(() => once(command))));
}

/** Each child of one instance aims at the next, and is unpacked by a command of its own. */
function timeUnpacking(count) {
  const each = (make) => Array.from({ length: count }, (_, i) => make(i));
  const parts = each((i) => record(`part${i}`, [aim(`part${(i + 1) % count}`)]));
  const copies = each((i) => record(`copy${i}`, [], [], `part${i}`));
  const text = textOf([record('wide', [], parts)], [record('root', [], copies, 'wide')]);
  const editor = open(text, 'actor');
  const [ms] = time(() => copies.forEach(({ id }) => editor.unpack({ scene: 'level', actor: id })));
  assert.ok(
    editor.project
      .tree('level')
      .children('root')
      .every(({ templateId }) => !templateId),
  );
  return ms;
}

const row = (name, ms, beside, aim) => [
  name,
  figure(ms),
  figure(beside),
  times(ms / beside),
  verdict(times(aim * SLACK), ms / beside <= aim * SLACK),
];

const text = towers();
const [plain, referring] = ['string', 'actor'].map((kind) => timeCommands(text, kind));
await printTable(
  `A template with ${figure(INSTANCES)} instances`,
  ['Work', 'With an actor field (ms)', 'With a text field (ms)', 'Cost', 'Aim'],
  Object.keys(COMMANDS).map((name, i) => row(name, referring[i], plain[i], 1)),
);

timeUnpacking(CHILDREN);
await printTable(
  'Unpacking each child of an instance',
  ['Work', `${figure(CHILDREN * 4)} children (ms)`, `${figure(CHILDREN)} (ms)`, 'Cost', 'Aim'],
  [row('Unpack them one by one', timeUnpacking(CHILDREN * 4), timeUnpacking(CHILDREN), 4)],
);
