// An editor that is not shown, so that drawing adds nothing to its tasks.
import '/dist/scene-elements.min.js';
import { gridScene } from '../scenes.js';

const element = document.createElement('scene-editor');
const { editor } = element;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const actors = () => editor.project.tree('scene').children(null);
const move = ({ id }, x) => editor.setWorldPosition({ scene: 'scene', actor: id }, { x, y: 0.5 });

function timeOf(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

async function timeWholeWrite(value) {
  const opening = indexedDB.open('whole');
  opening.onupgradeneeded = () => opening.result.createObjectStore('texts');
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction('texts', 'readwrite');
  const ms = timeOf(() => transaction.objectStore('texts').put(JSON.stringify(value, null, 2), 1));
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  return ms;
}

export async function open(size) {
  const text = gridScene(size);
  const value = JSON.parse(text);
  const stringify = Math.min(
    ...[1, 2, 3].map(() => timeOf(() => JSON.stringify(value, null, 2).charCodeAt(0))),
  );
  const wholeWrite = await timeWholeWrite(value);
  element.draft = 'bench';
  // With a child, it adds no panels of its own.
  element.append(document.createElement('div'));
  document.body.append(element);
  element.value = text;
  await element.loadComplete;
  await sleep(2000);
  return { length: text.length, stringify, wholeWrite };
}

/** Watches the page from the first part of the next draft until its head is stored. */
async function watchWrite() {
  const { put } = IDBObjectStore.prototype;
  let [start, end] = [];
  IDBObjectStore.prototype.put = function (value, key) {
    start ??= performance.now();
    if (value.version)
      this.transaction.addEventListener('complete', () => (end = performance.now()));
    return put.call(this, value, key);
  };
  let longest = 0;
  while (!end) {
    const before = performance.now();
    await sleep(0);
    if (start) longest = Math.max(longest, performance.now() - before);
  }
  IDBObjectStore.prototype.put = put;
  return { longest, total: end - start };
}

export async function writeDrafts() {
  const edits = {
    'The first edit': () => move(actors()[1], 1),
    'Another edit': () => move(actors()[2], 2),
    'Moving every actor': () => editor.transact('move', () => [...actors()].forEach(move)),
  };
  const figures = {};
  for (const [name, edit] of Object.entries(edits)) {
    edit();
    figures[name] = await watchWrite();
  }
  editor.undo();
  element.draft = undefined;
  return figures;
}

/** The median time of reading `value` and setting it back, after each edit. */
export function readValues(count) {
  const times = Array.from({ length: count }, (_, i) => {
    move(actors()[(i * 9973) % actors().length], Math.random());
    return timeOf(() => {
      const { value } = element;
      element.value = value;
    });
  });
  return times.sort((a, b) => a - b)[count >> 1];
}
