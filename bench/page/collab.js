// One editor, with all its panels, that joins a shared grid scene and shows a peer's edits.
import * as Y from 'yjs';
import { connect, writeProject } from '../../dist/extensions/collab/index.js';
import { gridScene } from '../scenes.js';
import { finishDrawing, frame, timeOf } from './clock.js';
import { editor, library, open, viewport } from './ours.js';

const EDITS = 41;
const CAMERA = { x: 0, y: 0, zoom: 1 };
const doc = new Y.Doc();
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
let state;
let moves;

/** Has a peer move the actors in the middle of the scene, each for the first time. */
export function prepare(size) {
  const theirs = new Y.Doc();
  writeProject(theirs, library.parseProject(gridScene(size)));
  state = Y.encodeStateAsUpdate(theirs);
  const peer = new library.Editor();
  connect(peer, { doc: theirs });
  moves = [];
  theirs.on('update', (update) => moves.push(update));
  const side = Math.ceil(Math.sqrt(size));
  const first = (side >> 1) * side;
  for (const { id } of peer.project
    .tree('scene')
    .children(null)
    .slice(first, first + EDITS)) {
    peer.setWorldPosition(
      { scene: 'scene', actor: id },
      { x: moves.length * 10 - 200.5, y: 100.25 },
    );
  }
  theirs.destroy();
  return { document: state.length, bytes: Math.max(...moves.map(({ length }) => length)) };
}

async function untilDrawn(action) {
  action();
  await frame();
  finishDrawing(viewport.shadowRoot.querySelector('canvas'));
}

export async function join() {
  const time = await timeOf(async () => {
    Y.applyUpdate(doc, state);
    connect(editor, { doc });
    viewport.camera = CAMERA;
    await viewport.drawComplete;
    await untilDrawn(() => {});
  });
  state = undefined;
  return time;
}

export async function showEdits() {
  await editor.service(library.Problems).settled();
  const times = [];
  for (const move of moves) {
    const { revision } = editor;
    times.push(await timeOf(() => untilDrawn(() => Y.applyUpdate(doc, move))));
    if (editor.revision === revision) throw new Error('The edit did not arrive.');
  }
  return median(times);
}

export function openAlone(size) {
  const text = gridScene(size);
  return timeOf(() => open(text, CAMERA));
}
