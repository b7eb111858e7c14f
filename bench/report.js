// Turns the figures of the runs into the tables of docs/performance.md.
import { figure, printTable, times, verdict } from './table.js';

/** The size that the aims are for. The peers go no larger. */
export const AIM_SIZE = 100_000;
/** Milliseconds past which a browser calls a task long. */
const LONG_TASK = 50;
/** The most that panning at pixel ratio 2 should cost, beside ratio 1. */
const SHARP_SCREEN_AIM = 1.5;
/** The viewer should show a real game's level sooner than either peer. */
const VIEWER_AIM = 1;

const SCENES = { grid: 'Grid', hard: 'Hard', gmtk: 'gmtk', tiles: 'Tiles' };

/** `peers` names the figure of each that ours is held against. */
const COMPARED = [
  { key: 'open', label: 'File text to first frame', aim: 3 },
  { key: 'panNear', label: 'Pan at zoom 1, a frame', aim: 20 },
  { key: 'panWhole', label: 'Pan the whole scene, a frame', aim: 30 },
  {
    key: 'templateWhole',
    label: 'Edit a template, whole scene in view',
    aim: 3,
    peers: { konva: 'panWhole' },
  },
  { key: 'play', label: 'Play with 1,000 movers, a frame', aim: 3, peers: { dacha: 'play' } },
  { key: 'heap', label: 'JS heap after opening (MB)', aim: 3, peers: { dacha: 'heap' } },
];

const EDITING = {
  open: 'File text to first frame',
  heap: 'JS heap after opening (MB)',
  panNear: 'Pan, a frame',
  zoom: 'Zoom the whole scene, a frame',
  select: 'Select an actor',
  drag: 'Drag an actor, a frame',
  editField: 'Edit a field',
  place: 'Place an instance',
  undo: 'Undo',
  templateNear: 'Edit a template at zoom 1, until drawn',
  scroll: 'Scroll the explorer, a frame',
  search: 'Search, a keystroke',
  moveMany: 'Move a tenth of the actors',
  deleteTemplate: 'Delete a template and its instances',
  playStart: 'Start playing',
  play: 'Play with 1,000 movers, a frame',
  idle: 'CPU in an idle second',
};

/** Each with the largest size that its aim is for. */
const LONGEST_TASKS = [
  ['selectAllTask', 'Select all', AIM_SIZE],
  ['templateTask', 'Edit a template, whole scene in view', Infinity],
  ['placeFirstTask', 'Place the first instance', Infinity],
];

const STROKES = {
  tileBrush: 'One tile',
  tileStamp: 'A stamp of 6×6',
  tileTerrain: 'Terrain',
  tileErase: 'Erasing terrain',
};

const nameOf = ({ scene, size }) => (size ? `${SCENES[scene]}, ${figure(size)}` : SCENES[scene]);

function comparisonRow(run, figuresOf, { key, label, aim, peers = { konva: key, dacha: key } }) {
  const theirs = ['konva', 'dacha'].map((who) => figuresOf(who)?.[peers[who]]);
  const known = theirs.filter(Number.isFinite);
  if (!known.length || !(key in run.figures)) return [];
  const lead = Math.min(...known) / run.figures[key];
  const isViewer = run.who === 'viewer';
  const hasAim = (isViewer || run.size === AIM_SIZE) && known.length === Object.keys(peers).length;
  const wanted = isViewer ? VIEWER_AIM : aim;
  const scene = isViewer ? `${nameOf(run)}, in the viewer` : nameOf(run);
  const cells = [...[run.figures[key], ...theirs].map(figure), times(lead)];
  return [[label, scene, ...cells, hasAim ? verdict(times(wanted), lead >= wanted) : '']];
}

function printComparison(runs) {
  const ours = runs.filter(({ who }) => who === 'ours' || who === 'viewer');
  const beside = (run) => (name) =>
    runs.find((other) => other.who === name && nameOf(other) === nameOf(run))?.figures;
  const rows = COMPARED.flatMap((work) =>
    ours.flatMap((run) => comparisonRow(run, beside(run), work)),
  );
  const head = ['Work (ms)', 'Scene', 'Ours', 'Plain Konva', 'dacha', 'Lead', 'Aim'];
  return printTable('Beside plain Konva and dacha', head, rows, 2);
}

function printEditing(runs) {
  const rows = Object.entries(EDITING)
    .filter(([key]) => runs.some(({ figures }) => key in figures))
    .map(([key, label]) => [label, ...runs.map(({ figures }) => figure(figures[key]))]);
  return printTable('Editing', ['Work (ms)', ...runs.map(nameOf)], rows);
}

function printLongestTasks(runs) {
  const rows = LONGEST_TASKS.flatMap(([key, label, largest]) => {
    const aimed = runs.filter(({ size, figures }) => size <= largest && key in figures);
    if (!aimed.length) return [];
    const isMet = aimed.every(({ figures }) => figures[key] <= LONG_TASK);
    return [[label, ...runs.map(({ figures }) => figure(figures[key])), verdict(LONG_TASK, isMet)]];
  });
  return printTable('The longest task', ['Work (ms)', ...runs.map(nameOf), 'Aim'], rows);
}

function printLargeScreen(runs) {
  const rows = runs
    .filter(({ ratio }) => ratio === 2)
    .map((sharp) => {
      const plain = runs.find((run) => run.ratio === 1 && nameOf(run) === nameOf(sharp));
      const pans = [plain?.figures.panLarge, sharp.figures.panLarge];
      const cost = pans[1] / pans[0];
      const aim = verdict(times(SHARP_SCREEN_AIM), cost <= SHARP_SCREEN_AIM);
      return [nameOf(sharp), ...pans.map(figure), times(cost), aim];
    });
  const head = ['Pan, a frame (ms)', 'Pixel ratio 1', 'Pixel ratio 2', 'Cost', 'Aim'];
  return printTable('A screen of 2560×1440', head, rows);
}

function printStrokes(runs) {
  const rows = Object.entries(runs.length ? STROKES : {}).map(([key, label]) => [
    label,
    ...runs.map(({ figures }) => figure(figures[key])),
  ]);
  const sizes = runs.map(({ size }) => `${figure(size)} cells`);
  return printTable('Painting tiles', ['Stroke, a frame (ms)', ...sizes], rows);
}

export async function report(runs) {
  const scenes = runs.filter(({ scene, ratio }) => scene !== 'tiles' && !ratio);
  const ours = scenes.filter(({ who }) => who === 'ours');
  await printComparison(scenes);
  await printEditing(ours);
  await printLongestTasks(ours);
  await printLargeScreen(runs);
  await printStrokes(runs.filter(({ scene }) => scene === 'tiles'));
}
