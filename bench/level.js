// What the parts that run in Node share: a large project, and ways to measure work on it.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

export const idOf = (index) => `${index.toString(16).padStart(8, '0')}-ac00-4000-8000-000000000000`;
export const transform = (offsetX) => ({
  name: 'Transform',
  config: { offsetX, offsetY: 0, rotation: 0, scaleX: 1, scaleY: 1 },
});
const sprite = { src: 'tile.png', width: 24, height: 24, color: '#fff', sortingLayer: 'default' };

/** Instances of four templates. One in five overrides its colour, and so holds copies. */
export function level(size) {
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

/** CPU time, which other work on the machine disturbs less than it does the clock. */
export function time(run) {
  collectGarbage();
  const start = process.cpuUsage();
  const result = run();
  const { user, system } = process.cpuUsage(start);
  return [(user + system) / 1000, result];
}

export const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];

export function heapBytes() {
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
