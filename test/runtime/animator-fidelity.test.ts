import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { Editor, parseProject, serializeProject } from '../../src/core/index.js';
import { animationStates, createWorld, readPath, writePath } from '../../src/runtime/index.js';
import { comparing, onEvent, timeline, transition } from '../support/animations.js';
import { describeEngines, startInEngine } from '../support/real-engine.js';
import { describeReal, realText } from '../support/real-projects.js';
import { at, node } from './game.js';

const STEP_SECONDS = 0.02;
const ONLY_ANIMATOR = [{ name: 'Animator', options: {} }];

function randomFrom(seed: number) {
  const numbers = fc.sample(fc.noBias(fc.nat(2 ** 30)), { seed, numRuns: 20_011 });
  let used = 0;
  const below = (count: number) => numbers[used++ % numbers.length] % count;
  const one = <Item>(items: Item[]) => items[below(items.length)];
  const some = <Item>(least: number, most: number, make: (index: number) => Item) =>
    Array.from({ length: least + below(most - least + 1) }, (_, index) => make(index));
  return { below, one, some };
}

/** A live actor of ours, for `readPath` and `writePath`. */
const targetOf = (actor) =>
  actor && {
    get parent() {
      return targetOf(actor.parent);
    },
    child: (name) => targetOf(actor.children.find((child) => child.name === name)),
    component: (name) => actor.getComponent(name),
    set: (component, field, value) => (actor.getComponent(component)[field] = value),
  };

/** Walks a path on the engine's own objects. */
function inEngine(actor, [step, name, ...rest]: string[]) {
  if (step === 'components') return rest.reduce((at, key) => at?.[key], actor?.getComponent(name));
  return inEngine(
    actor?.children.find((child) => child.name === name),
    rest,
  );
}

/** What an Animatable writes, reads and listens for. */
function usesOf(config) {
  const states = animationStates(config);
  const conditions = states.flatMap((it) => it.transitions).flatMap((it) => it.conditions);
  const comparisons = conditions.flatMap((it) => (it.type === 'comparator' ? [it.operands] : []));
  const written = states.flatMap((it) => it.clips).flatMap((it) => it.frames);
  return {
    written: [...new Set(written.flatMap((frame) => [...frame.keys()]))],
    events: conditions.flatMap((it) => (it.type === 'event' ? it.event : [])),
    inputs: [
      ...comparisons.flatMap(([{ path }, { value }]) =>
        path ? [value, typeof value === 'number' ? value + 1 : value].map((it) => [path, it]) : [],
      ),
      ...states.flatMap((it) => it.axes).flatMap((path) => [-1, 0.5, 1].map((it) => [path, it])),
    ] as [string[], unknown][],
  };
}

/** Runs both with the same random events and values. Returns how often a state changed. */
async function compareRuns(file, seed: number, steps: number) {
  const text = JSON.stringify({ ...file, systems: ONLY_ANIMATOR });
  const world = createWorld(parseProject(text), file.startSceneId);
  const { below, one } = randomFrom(seed);
  const ours = world.query('Animatable').map((actor) => ({
    actor,
    ...usesOf(actor.getComponent('Animatable')),
  }));
  let changes = 0;
  const play = ({ actors, step, component }) => {
    for (let index = 0; index < steps; index++) {
      for (const { actor, events, inputs } of ours) {
        const theirs = actors.get(actor.id);
        if (events.length && !below(25)) {
          const event = one(events);
          for (const each of [actor, theirs]) each.dispatchEvent(event);
        }
        if (!inputs.length || below(10)) continue;
        const [path, value] = one(inputs);
        // The games' own classes make these objects, which no file holds.
        if (path.at(-2) === 'direction') {
          for (const each of [actor, theirs]) each.getComponent(path[1]).direction ??= {};
        }
        writePath(targetOf(actor), path.join('.'), value);
        const holder = inEngine(theirs, path.slice(0, -1));
        if (holder) holder[path.at(-1)!] = value;
      }
      const before = ours.map(({ actor }) => world.animationOf(actor)!.state);
      step();
      world.update(STEP_SECONDS);
      for (const [at, { actor, written }] of ours.entries()) {
        const { state, progress } = world.animationOf(actor)!;
        const { currentState, duration } = component(actor.id, 'Animatable');
        const same = (what: string, a, b, slack = 0) => {
          if (a === b || Math.abs(a - b) < slack) return;
          expect.fail(`${actor.name}, step ${index}: ${what} is ${a} here and ${b} in dacha`);
        };
        same('the state', state?.id, currentState?.id);
        same('the progress', progress, duration);
        if (state !== before[at]) changes++;
        for (const path of written) {
          const theirs = inEngine(actors.get(actor.id), path.split('.'));
          // Until a frame sets it, a field that the file lacks has dacha's default and not ours.
          if (theirs === undefined && path.endsWith('.disabled')) continue;
          same(path, readPath(targetOf(actor), path), theirs, /Transform/.test(path) ? 1e-6 : 0);
        }
      }
    }
  };
  await startInEngine(text, { frames: 0, play });
  return { changes, count: ours.length };
}

const NUMBER_PATHS = [
  ...['Sprite.currentFrame', 'Sprite.opacity', 'Sprite.sortOffset.y', 'Sprite.textureOffset.x'],
  ...['Transform.local.position.x', 'Transform.local.rotation', 'Transform.local.rotationDeg'],
  ...['Shape.geometry.size.x', 'Shape.geometry.radius', 'Collider.offset.x'],
  ...['Collider.shape.size.y', 'Data.count', 'Data.box.x', 'Data.none.x', 'Absent.x'],
].flatMap((path) => [`components.${path}`, `children.Arm.components.${path}`]);
/** Their last digits depend on the order of the arithmetic, so no condition compares them. */
const WORLD_PATHS = ['position.x', 'position.y', 'scale.x'].map(
  (path) => `children.Arm.components.Transform.world.${path}`,
);
const OPERATIONS = ['equals', 'notEquals', 'greater', 'less', 'greaterOrEqual', 'lessOrEqual'];

function randomAnimatable({ below, one, some }: ReturnType<typeof randomFrom>) {
  const ids = some(1, 4, (index) => `state${index}`);
  const paths = some(2, 5, () => one([...NUMBER_PATHS, 'children.Gone.components.Sprite.width']));
  const value = () => one([-2, 0.5, 1, 1, 2, 3]);
  const readable = () => (below(3) ? one(paths) : one(paths).split('.'));
  const field = () => (below(8) ? [one(paths), value()] : [one(WORLD_PATHS), 1 + below(3)]);
  const clip = () =>
    timeline(
      some(1, 5, () => Object.fromEntries(some(0, 3, field))),
      !!below(3),
    );
  const condition = () => ({
    ...(below(2) ? onEvent(one(['Hit', 'Jump'])) : comparing(readable(), one(OPERATIONS), value())),
    ...(!below(6) && { id: 'repeated' }),
  });
  const group = () => ({
    type: 'group',
    pickMode: one(['1D', '2D', undefined]),
    pickProps: { x: readable(), y: readable() },
    substates: some(1, 4, (id) => ({ id, name: '', x: value(), y: value(), timeline: clip() })),
  });
  return {
    initialState: below(20) ? one(ids) : 'none',
    states: ids.map((id) => ({
      id,
      name: id,
      speed: one([0, 0.3, 1, 1, 2.5, 12]),
      ...(below(3) ? { type: 'individual', timeline: clip() } : group()),
      transitions: some(0, 3, () => ({
        ...transition(one(ids), some(0, 2, condition), one([0, 0, 0.5, 1, 2])),
        ...(!below(6) && { id: 'repeated' }),
      })),
    })),
  };
}

describeEngines("the Animator beside dacha's", () => {
  for (const seed of [1, 2, 3]) {
    it(`gives the same states and values for random animations, seed ${seed}`, async () => {
      const random = randomFrom(seed);
      const parts = () => ({
        ...at(3, 4, { rotation: 30, scaleX: 2 }),
        Sprite: { slice: 4 },
        Shape: { type: 'roundRectangle', sizeX: 4, sizeY: 4, radius: 1 },
        Collider: { type: 'box', sizeX: 2, sizeY: 2, offsetX: 0, offsetY: 0 },
        Data: { count: 0, box: { x: 1 } },
        Animatable: randomAnimatable(random),
      });
      const actors = Array.from({ length: 30 }, (_, index) =>
        node(`body${index}`, parts(), [node(`arm${index}`, parts(), [], { name: 'Arm' })]),
      );
      const scenes = [{ id: 'scene', name: 'Scene', actors }];
      const file = { scenes, templates: [], globalOptions: [], startSceneId: 'scene' };
      expect((await compareRuns(file, seed, 150)).changes).to.be.above(100);
    });
  }

  describeReal('in the real games', () => {
    for (const name of ['gmtk-jam-2026', 'ludum-dare-58'] as const) {
      it(`gives the same states and values for every Animatable of ${name}`, async () => {
        const editor = new Editor(parseProject(await realText(name)));
        const { templates, sceneIds } = editor.project;
        const isAnimated = ({ components }) => components.some((it) => it.name === 'Animatable');
        const sceneId = sceneIds.find((id) =>
          [...editor.project.tree(id).values()].some(isAnimated),
        )!;
        const animated = [...templates.values()].filter(isAnimated);
        // Most have a state that they never leave, so several copies see more than one long run.
        for (const { id } of animated.flatMap((it) => Array(4).fill(templates.rootOf(it)))) {
          editor.placeInstance({ templateId: id, sceneId, x: 0, y: 0 });
        }
        const file = { ...JSON.parse(serializeProject(editor.project)), startSceneId: sceneId };
        const { changes, count } = await compareRuns(file, 7, 150);
        expect(count).to.be.above(animated.length * 4);
        expect(changes).to.be.above(50);
      });
    }
  });
});
