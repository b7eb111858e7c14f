// Turns the figures of the runs into Markdown tables.

const SCENES = {
  grid: 'Grid scene',
  hard: 'Hard scene',
  gmtk: 'gmtk-jam-2026',
  tiles: 'One solid tile layer',
};

/** Each with the ratio that is its target at 100,000 actors, and the peers that it is held against. */
const COMPARED = [
  ['open', 'File text to first frame (ms)', 2, ['konva', 'dacha']],
  ['panNear', 'A frame of panning at zoom 1 (ms)', 20, ['konva', 'dacha']],
  ['panWhole', 'A frame of panning, whole scene (ms)', 30, ['konva', 'dacha']],
  ['heap', 'JS heap after opening (MB)', 3, ['dacha']],
];

const OURS = [
  ...COMPARED,
  ['text', 'of which the file’s text (MB)'],
  ['select', 'Select an actor'],
  ['drag', 'Drag one actor, a frame'],
  ['editField', 'Edit a field'],
  ['place', 'Place an instance'],
  ['placeFirst', 'the first time'],
  ['undo', 'Undo'],
  ['templateNear', 'Edit a template at zoom 1, until drawn'],
  ['templateNearFrames', 'frames that took'],
  ['templateWhole', 'Edit a template, whole scene, until drawn'],
  ['templateWholeLongest', 'longest frame'],
  ['zoom', 'Zoom, whole scene, a frame'],
  ['zoomLongest', 'longest frame until drawn'],
  ['scroll', 'Scroll the explorer, a frame'],
  ['search', 'Search, a keystroke'],
  ['searchLongest', 'longest frame'],
  ['selectAll', 'Select all'],
  ['moveMany', 'Move a tenth of the actors'],
  ['moveManyUndo', 'undo that'],
  ['deleteTemplate', 'Delete a template and its instances'],
  ['deleteTemplateUndo', 'undo that'],
  ['history', 'Heap that 100 undo steps add (MB)'],
  ['playStart', 'Start playing'],
  ['play', 'Play with 1,000 moving actors, a frame'],
  ['idle', 'CPU in an idle second'],
  ['tileFill', 'Fill the layer from code'],
  ['tileFirst', 'Press for the first stroke'],
  ['tileBrush', 'Paint one tile, a frame'],
  ['tileStamp', 'Paint a stamp of 6×6, a frame'],
  ['tileTerrain', 'Paint terrain, a frame'],
  ['tileErase', 'Erase terrain, a frame'],
  ['tileEraseEnd', 'Release, with its colliders'],
];

function figure(value) {
  if (value === undefined) return '';
  return value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 });
}

function table(title, head, rows) {
  const lines = [head, head.map((_, column) => (column ? '---:' : '---')), ...rows];
  return `### ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`;
}

function comparison(title, runs) {
  const figuresOf = (name) => runs.find(({ who }) => who === name)?.figures ?? {};
  const hasTargets = runs[0].size === 100_000;
  const rows = COMPARED.map(([key, label, target, peers]) => {
    const [ours, konva, dacha] = ['ours', 'konva', 'dacha'].map((who) => figuresOf(who)[key]);
    const ratio = Math.min(...peers.map((who) => figuresOf(who)[key])) / ours;
    const verdict = hasTargets && ratio ? `${target}×, ${ratio >= target ? 'met' : 'missed'}` : '';
    return [label, ...[ours, konva, dacha].map(figure), ratio ? `${figure(ratio)}×` : '', verdict];
  });
  return table(title, ['Work', 'Ours', 'Plain Konva', 'dacha', 'Lead', 'Target'], rows);
}

/** The viewer's target is a first frame sooner than plain Konva's. */
function viewerComparison(title, runs) {
  const [viewer, konva] = ['viewer', 'konva'].map(
    (name) => runs.find(({ who }) => who === name)?.figures.open,
  );
  if (!viewer || !konva) return [];
  const verdict = `1×, ${viewer < konva ? 'met' : 'missed'}`;
  const row = [
    COMPARED[0][1],
    figure(viewer),
    figure(konva),
    `${figure(konva / viewer)}×`,
    verdict,
  ];
  return [
    table(`${title}, in the viewer`, ['Work', 'Viewer', 'Plain Konva', 'Lead', 'Target'], [row]),
  ];
}

export function report(runs) {
  const tables = [];
  for (const [scene, title] of Object.entries(SCENES)) {
    const ofScene = runs.filter((run) => run.scene === scene);
    for (const size of new Set(
      ofScene.filter(({ who }) => who !== 'ours').map((run) => run.size),
    )) {
      const heading = size ? `${title}, ${figure(size)} actors` : title;
      tables.push(
        comparison(
          heading,
          ofScene.filter((run) => run.size === size),
        ),
      );
    }
    tables.push(...viewerComparison(title, ofScene));
    const ours = ofScene.filter(({ who }) => who === 'ours');
    if (!ours.length) continue;
    const rows = OURS.filter(([key]) => ours.some(({ figures }) => key in figures)).map(
      ([key, label]) => [label, ...ours.map(({ figures }) => figure(figures[key]))],
    );
    const sizes = ours.map(({ size }) => (size ? figure(size) : 'Level 1'));
    tables.push(table(`${title}, with all panels`, ['Work (ms unless stated)', ...sizes], rows));
  }
  return tables.join('\n');
}
