import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import {
  parseProject,
  ProjectError,
  resolveScene,
  serializeProject,
  validateProject,
} from '../../../src/core/index.js';
import { colliderEdits } from '../../../src/extensions/tiles/model/colliders.js';
import {
  addLayer,
  setSolid,
  TileLayer,
  tilesModel,
} from '../../../src/extensions/tiles/model/index.js';
import { commands, Dice, Link, startingFile } from '../../core/commands/random-commands.js';
import { dachaBuilds, expectSameActors } from '../../support/dacha.js';
import { flatten } from '../../support/projects.js';
import { describeEngines, startInEngine } from '../../support/real-engine.js';
import { realText } from '../../support/real-projects.js';
import { dataCommands } from './data-commands.js';
import { expectSameText, meet, room, seeded, type Peer } from './room.js';

const RUNS = 60;
const SEED = 2026;

const state = seeded(startingFile);
const numbers = fc.array(fc.noBias(fc.nat(1000)), { minLength: 6, maxLength: 6 });
const command = fc.constantFrom(...Object.keys(commands), 'undo', 'undo', 'undo', 'redo');

function run({ editor }: Peer, name: string, dice: number[]) {
  try {
    (commands[name] ?? dataCommands[name])(editor, new Dice(editor, dice));
  } catch (error) {
    if (!(error instanceof ProjectError)) throw error;
  }
}

/** Has what the editor mirrors count as a fault, which it is while nobody else has written. */
function corrections({ editor }: Peer) {
  const found: string[] = [];
  editor.subscribe((event) => {
    if (event.type === 'change' && event.origin === 'remote')
      found.push(JSON.stringify(event.change));
  });
  return found;
}

async function expectValid({ text, editor }: Peer) {
  const engine = dachaBuilds(text);
  for (const sceneId of editor.project.sceneIds) {
    const actors = resolveScene(editor.project, sceneId);
    expect(flatten(actors).length).to.equal(editor.project.tree(sceneId).size);
    expectSameActors(actors, engine.scene(sceneId));
  }
  expect(parseProject(text).sceneIds).to.include(editor.project.settings.startSceneId);
  const broken = (await validateProject(text)).filter(({ kind }) => BROKEN.includes(kind));
  expect(broken.map((problem) => problem.text)).to.deep.equal([]);
}
const BROKEN = ['missing-template', 'base-loop', 'repeated-id', 'missing-lists', 'start-scene'];

type Step = [name: string, dice: number[]];

function planOf(action: fc.Arbitrary<string>, length: number) {
  const step = fc.tuple(fc.oneof(action, action, fc.constant('deliver')), numbers);
  return fc.array(step, { minLength: length / 3, maxLength: length, size: 'max' });
}

/** A peer hears nothing between its `deliver` steps, and then only some updates, in any order. */
function playApart(peers: Peer[], plan: Step[], act: (peer: Peer, ...step: Step) => unknown) {
  const inboxes: Uint8Array[][] = peers.map(() => []);
  const deliver = (to: number, count: number, dice: number[]) => {
    for (let i = 0; i < count && inboxes[to].length; i++) {
      peers[to].receive(inboxes[to].splice(dice[i % 4] % inboxes[to].length, 1)[0]);
    }
  };
  for (const [name, dice] of plan) {
    const index = dice[5] % peers.length;
    if (name === 'deliver') deliver(index, 1 + (dice[4] % 8), dice);
    else act(peers[index], name, dice);
    const updates = peers[index].sent.splice(0);
    inboxes.forEach((inbox, to) => to !== index && inbox.push(...updates));
  }
  peers.forEach((_, to) => deliver(to, Infinity, [7, 0, 3, 11]));
  meet(peers);
  expect(peers.flatMap(({ notices }) => notices).join()).not.to.match(/cannot be read/);
}

describe('random commands in a shared document', () => {
  it('do what they do alone, and reach a peer as the same text', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(command, numbers), { maxLength: 30, size: 'max' }), (steps) => {
        const peers = room(state, 2, { components: [Link] });
        for (const [name, dice] of steps) {
          const [author] = dice[5] % 4 ? peers : peers.toReversed();
          const corrected = corrections(author);
          run(author, name, dice);
          expect(corrected.join(), name).to.equal('');
          meet(peers);
        }
        expect(peers.flatMap(({ notices }) => notices).join()).not.to.match(/kept|cannot be read/);
      }),
      { seed: SEED, numRuns: RUNS, includeErrorInReport: true },
    );
  });

  it('bring three peers to one text that dacha builds, through partitions and reordered delivery', async () => {
    await fc.assert(
      fc.asyncProperty(planOf(command, 45), async (plan) => {
        const peers = room(state, 3, { components: [Link] });
        playApart(peers, plan, (peer, name, dice) => {
          run(peer, name, dice);
          peer.expectInStep(name);
        });
        await expectValid(peers[0]);
      }),
      { seed: SEED, numRuns: RUNS, includeErrorInReport: true },
    );
  });

  it('bring them to one text when they edit lists, data and tilesets, merge and revert', () => {
    const data = fc.constantFrom(...Object.keys(dataCommands), 'undo', 'undo', 'redo');
    fc.assert(
      fc.property(planOf(fc.oneof(data, data, data, command), 45), (plan) => {
        const peers = room(state, 3, { components: [Link], ...tilesModel });
        playApart(peers, plan, (peer, name, dice) => {
          run(peer, name, dice);
          peer.expectInStep(name);
        });
        expectSameText(serializeProject(parseProject(peers[0].text)), peers[0].text);
      }),
      { seed: SEED, numRuns: RUNS / 2, includeErrorInReport: true },
    );
  });

  it('leave painters with one tile in each cell, and colliders that fit', () => {
    const strokes = fc.constantFrom('moss', 'rock', 'turret', 'erase', 'undo', 'redo');
    fc.assert(
      fc.property(planOf(strokes, 30), (plan) => {
        const peers = room(state, 3, { components: [Link], ...tilesModel });
        const grid = { cellWidth: 8, cellHeight: 8 };
        setSolid(addLayer(peers[0].editor, { sceneId: 'a', id: 'ground', ...grid }), true);
        meet(peers);
        const layerOf = ({ editor }: Peer) => new TileLayer(editor, 'a', 'ground');
        playApart(peers, plan, (peer, name, [x, y, length]) => {
          // The first peer's history also holds the making of the layer.
          if (name.endsWith('do')) return peer !== peers[0] && peer.editor[name]();
          const tile = name === 'erase' ? undefined : { template: name };
          const cells = [0, 1, 2]
            .slice(length % 3)
            .map((i) => ({ x: (x % 3) + i, y: y % 2, tile }));
          return layerOf(peer).set(cells);
        });
        const layer = layerOf(peers[0]);
        expect(layer.index.buried).to.equal(0);
        expect(colliderEdits(layer)).to.deep.equal({ added: [], removed: [] });
      }),
      { seed: SEED, numRuns: RUNS / 2, includeErrorInReport: true },
    );
  });
});

describeEngines('random commands by three peers on a real game', () => {
  it('end in one text that the real dacha starts', async function () {
    this.timeout(300_000);
    const game = seeded(await realText('gmtk-jam-2026'));
    // The other commands write a made-up component or layer list, which the game would not know.
    const fitting = command.filter(
      (name) => !/^(setSortingLayers|setReference|gesture)$/.test(name),
    );
    for (const plan of fc.sample(planOf(fitting, 60), { seed: SEED, numRuns: 2 })) {
      const peers = room(game, 3, { components: [Link] });
      playApart(peers, plan, run);
      await startInEngine(peers[0].text);
    }
  });
});
