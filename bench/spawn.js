// Spawns a two-actor branch 50,000 times, here and with dacha's ActorCreator: node bench/spawn.js
import { build } from 'esbuild';
import assert from 'node:assert/strict';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const SPAWNS = 50_000;
const ROUNDS = 7;
const TARGET = 3;

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

// dacha runs only once bundled, and its index would bring a WebGL renderer along.
const engine = './node_modules/dacha/build';
const { outputFiles } = await build({
  stdin: {
    resolveDir: fileURLToPath(new URL('..', import.meta.url)),
    contents: `
      export { parseProject } from './src/core/index.ts';
      export { createWorld } from './src/runtime/index.ts';
      export { ActorCreator } from '${engine}/engine/actor/index.js';
      export { TemplateCollection } from '${engine}/engine/template/index.js';
      export { Transform } from '${engine}/contrib/components/transform/index.js';
      export { Sprite } from '${engine}/contrib/components/sprite/index.js';
      export { Collider } from '${engine}/contrib/components/collider/index.js';`,
  },
  bundle: true,
  format: 'esm',
  write: false,
});
const { parseProject, createWorld, ActorCreator, TemplateCollection, Transform, Sprite, Collider } =
  await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

const transform = (offsetX) => ({
  name: 'Transform',
  config: { offsetX, offsetY: 0, rotation: 0, scaleX: 1, scaleY: 1 },
});
const sprite = (src) => ({
  name: 'Sprite',
  config: {
    ...{ src, width: 24, height: 24, slice: 1, flipX: false, flipY: false, color: '#fff' },
    ...{ fit: 'stretch', sortOffsetX: 0, sortOffsetY: 0, sortingLayer: 'default' },
    ...{ blending: 'normal', opacity: 1, disabled: false },
  },
});
const collider = {
  name: 'Collider',
  config: { type: 'circle', radius: 12, offsetX: 0, offsetY: 0, layer: 'default', disabled: false },
};
const gun = { id: 'gun', name: 'Gun', components: [transform(8), sprite('gun.png')], children: [] };
const components = [transform(100), sprite('ship.png'), collider];
const ship = { id: 'ship', name: 'Ship', components, children: [gun] };
const text = JSON.stringify({ scenes: [{ id: 's', name: 'S', actors: [] }], templates: [ship] });

/** Each sets up, and gives a way to spawn and a way to read a child's place and size. */
const contenders = {
  'scene-elements'() {
    const { actorSpawner } = createWorld(parseProject(text), 's');
    return {
      spawn: () => actorSpawner.spawn('ship'),
      read: (actor) => actor.worldPosition.x + actor.getComponent('Sprite').width,
    };
  },
  dacha() {
    const templates = new TemplateCollection();
    templates.register(JSON.parse(text).templates[0]);
    const creator = new ActorCreator([Transform, Sprite, Collider], templates);
    return {
      spawn: () => creator.create({ templateId: 'ship', isNew: true }),
      read: (actor) =>
        actor.getComponent(Transform).world.position.x + actor.getComponent(Sprite).width,
    };
  },
};

/** Every actor is kept to the end, as a game would keep it, and checked outside the timing. */
function time(contender, reads) {
  const { spawn, read } = contender();
  const actors = [];
  let sum = 0;
  collectGarbage();
  const start = performance.now();
  for (let i = 0; i < SPAWNS; i++) {
    actors.push(spawn());
    if (reads) sum += read(actors[i].children[0]);
  }
  const elapsed = performance.now() - start;
  assert.equal(sum, reads ? SPAWNS * 132 : 0);
  assert.equal(
    new Set(actors.flatMap(({ id, children }) => [id, children[0].id])).size,
    SPAWNS * 2,
  );
  return elapsed;
}

const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, median of ${ROUNDS}`);
for (const [work, reads] of [
  ['50,000 spawns', false],
  ['50,000 spawns, reading each child', true],
]) {
  const rounds = Array.from({ length: ROUNDS }, () =>
    Object.values(contenders).map((contender) => time(contender, reads)),
  );
  const [ours, theirs] = [0, 1].map((index) => median(rounds.map((round) => round[index])));
  const ratio = `${(theirs / ours).toFixed(1)}× (target ${TARGET}×)`;
  console.log(`${work}: ${ours.toFixed(0)} ms, dacha ${theirs.toFixed(0)} ms, ${ratio}`);
}
