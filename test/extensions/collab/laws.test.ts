import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import {
  parseProject,
  ProjectError,
  resolveScene,
  validateProject,
} from '../../../src/core/index.js';
import { commands, Dice, Link, startingFile } from '../../core/commands/random-commands.js';
import { dachaBuilds, expectSameActors } from '../../support/dacha.js';
import { flatten } from '../../support/projects.js';
import { expectSameText, meet, room, seeded, type Peer } from './room.js';

const RUNS = Number(globalThis['RUNS'] ?? 60);
const SEED = Number(globalThis['SEED'] ?? 2026);

const state = seeded(startingFile);
const numbers = fc.array(fc.noBias(fc.nat(1000)), { minLength: 6, maxLength: 6 });
const command = fc.constantFrom(...Object.keys(commands), 'undo', 'undo', 'undo', 'redo');

function run({ editor }: Peer, name: string, dice: number[]) {
  try {
    commands[name](editor, new Dice(editor, dice));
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

describe('random commands in a shared document', () => {
  it('do what they do alone, and reach a peer as the same text', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(command, numbers), { maxLength: 30, size: 'max' }), (steps) => {
        const peers = room(state, 2, { components: [Link] });
        for (const [name, dice] of steps) {
          const [author] = dice[5] % 4 ? peers : peers.toReversed();
          const corrected = corrections(author);
          run(author, name, dice);
          expect(corrected, name).to.deep.equal([]);
          meet(peers);
        }
        expect(peers.flatMap(({ notices }) => notices).join()).not.to.match(/kept|cannot be read/);
      }),
      { endOnFailure: true, seed: SEED, numRuns: RUNS, includeErrorInReport: true },
    );
  });

  it('bring three peers to one text that dacha builds, through partitions and reordered delivery', async () => {
    const step = fc.tuple(fc.oneof(command, command, fc.constant('deliver')), numbers);
    await fc.assert(
      fc.asyncProperty(fc.array(step, { maxLength: 45, size: 'max' }), async (steps) => {
        const peers = room(state, 3, { components: [Link] });
        const inboxes: Uint8Array[][] = peers.map(() => []);
        const post = () =>
          peers.forEach(({ sent }, from) => {
            const updates = sent.splice(0);
            inboxes.forEach((inbox, to) => to !== from && inbox.push(...updates));
          });
        const deliver = (to: number, count: number, dice: number[]) => {
          for (let i = 0; i < count && inboxes[to].length; i++) {
            peers[to].receive(inboxes[to].splice(dice[i % 4] % inboxes[to].length, 1)[0]);
          }
        };
        for (const [name, dice] of steps) {
          const index = dice[5] % 3;
          if (name === 'deliver') deliver(index, 1 + (dice[4] % 8), dice);
          else run(peers[index], name, dice);
          post();
          peers[index].expectInStep(name);
        }
        peers.forEach((_, to) => deliver(to, Infinity, [7, 0, 3, 11]));
        meet(peers);
        for (const peer of peers) expectSameText(peer.text, peers[0].text);
        expect(peers.flatMap(({ notices }) => notices).join()).not.to.match(/cannot be read/);
        await expectValid(peers[0]);
      }),
      { endOnFailure: true, seed: SEED, numRuns: RUNS, includeErrorInReport: true },
    );
  });
});
