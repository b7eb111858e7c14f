// Twenty editors that edit one level at once, through Hocuspocus on loopback. All run in this process.
import { HocuspocusProvider } from '@hocuspocus/provider';
import { Server } from '@hocuspocus/server';
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import WebSocket from 'ws';
import * as Y from 'yjs';
import { Editor, parseProject, serializeProject } from '../dist/core/index.js';
import { connect, readProject, writeProject } from '../dist/extensions/collab/index.js';
import { figure, printTable } from './table.js';

const PEERS = 20;
const ACTORS = 1000;
const EDITS_EACH = 50;
const PAUSE_MS = 200;

function level() {
  const components = [{ name: 'Transform', config: { offsetX: 0, offsetY: 0 } }];
  const actors = Array.from({ length: ACTORS }, (_, index) => ({
    id: `${index.toString(16).padStart(8, '0')}-ac00-4000-8000-000000000000`,
    templateId: 'crate',
    name: `Crate ${index}`,
    components,
    children: [],
  }));
  const templates = [{ id: 'crate', name: 'Crate', components, children: [] }];
  return parseProject(JSON.stringify({ scenes: [{ id: 'level', actors }], templates }));
}

async function until(isDone) {
  const deadline = Date.now() + 60_000;
  while (!isDone()) {
    assert.ok(Date.now() < deadline, 'The peers did not hear all edits.');
    await delay(20);
  }
}

/** Each edit puts an actor at an x of its own, by which the others tell when it was made. */
function edit(editor, x) {
  if (x % 5 === 0) return editor.placeInstance({ sceneId: 'level', templateId: 'crate', x, y: 0 });
  const { id } = editor.project.tree('level').children(null)[(x * 7) % ACTORS];
  return editor.setWorldPosition({ scene: 'level', actor: id }, { x, y: x });
}

export async function crowd() {
  const server = new Server({
    quiet: true,
    stopOnSignals: false,
    onLoadDocument: async ({ document }) => writeProject(document, level()),
  });
  // The server's own `listen` takes every interface.
  await once(server.httpServer.listen(0, '127.0.0.1'), 'listening');
  const madeAt = new Map();
  const delays = [];
  const peers = Array.from({ length: PEERS }, () => {
    const [doc, editor] = [new Y.Doc(), new Editor()];
    const url = `ws://127.0.0.1:${server.address.port}`;
    const provider = new HocuspocusProvider({
      url,
      name: 'level',
      document: doc,
      WebSocketPolyfill: WebSocket,
    });
    connect(editor, { doc });
    editor.subscribe(({ type, origin, change }) => {
      if (type !== 'change' || origin !== 'remote') return;
      for (const { after } of change.records.get('level')?.values() ?? []) {
        const start = madeAt.get(after.components[0].config.offsetX);
        if (start) delays.push(performance.now() - start);
      }
    });
    return { doc, editor, provider };
  });
  await until(() => peers.every(({ editor }) => editor.project.actorCount === ACTORS));

  await Promise.all(
    peers.map(async ({ editor }, index) => {
      await delay((index * PAUSE_MS) / PEERS);
      for (let turn = 0; turn < EDITS_EACH; turn++) {
        const x = 1 + index * EDITS_EACH + turn;
        madeAt.set(x, performance.now());
        edit(editor, x);
        await delay(PAUSE_MS);
      }
    }),
  );
  await until(() => delays.length === madeAt.size * (PEERS - 1));
  const stored = serializeProject(readProject(server.hocuspocus.documents.get('level')));
  for (const { editor } of peers) assert.ok(serializeProject(editor.project) === stored);
  for (const { provider } of peers) provider.destroy();
  await server.destroy();

  delays.sort((a, b) => a - b);
  const share = (part) => figure(delays[Math.floor((delays.length - 1) * part)]);
  await printTable(
    `${PEERS} peers at once`,
    ['Edits', 'Edits a second', 'Median delay (ms)', '99th percentile (ms)', 'Longest (ms)'],
    [[figure(madeAt.size), figure((PEERS * 1000) / PAUSE_MS), share(0.5), share(0.99), share(1)]],
    0,
  );
}
