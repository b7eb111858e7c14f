import { aTimeout, expect } from '@open-wc/testing';
import { causeText, Editor } from '../../src/core/index.js';
import { Behavior, createWorld, Player } from '../../src/runtime/index.js';
import { behaving, game, node, thrownBy } from './game.js';

const NAMED = 'The behaviour Fly of “kite” threw: no fuel';
const project = () =>
  game({
    templates: [node('bird', { Sprite: { src: 'bird.png' } })],
    actors: [node('kite', behaving('Fly'))],
  });
const reject = () => Promise.reject(new Error('no fuel'));

function flying(methods) {
  class Fly extends Behavior {}
  Object.assign(Fly.prototype, methods);
  return { behaviors: { Fly } };
}

const worldWith = (methods, options = {}) =>
  createWorld(project(), 'scene', { ...flying(methods), ...options });

function playerWith(methods) {
  const player = new Editor(project()).service(Player);
  player.register(flying(methods));
  return player;
}

describe('faults in scripts', () => {
  let logged;
  const { error } = console;
  beforeEach(() => {
    logged = [];
    console.error = ({ message }) => logged.push(message);
  });
  afterEach(() => (console.error = error));

  for (const hook of ['start', 'update', 'destroy']) {
    it(`throws from the next step what an async ${hook} rejected with`, async () => {
      const world = worldWith({ [hook]: reject });
      world.update(1);
      world.getActor('kite').remove();
      await aTimeout(0);
      expect(thrownBy(() => world.update(1)).message).to.equal(NAMED);
    });
  }

  it('does not run a script again whose async start rejected', async () => {
    let updates = 0;
    const heard = [];
    const onRejected = ({ message }) => heard.push(message);
    const world = worldWith({ start: reject, update: () => updates++ }, { onRejected });
    world.update(1);
    await aTimeout(0);
    world.update(1);
    expect({ updates, heard }).to.eql({ updates: 1, heard: [NAMED] });
  });

  it('logs what rejects once the world is destroyed', async () => {
    const world = worldWith({ destroy: reject });
    world.update(1);
    world.destroy();
    await aTimeout(0);
    expect(logged).to.eql([NAMED]);
  });

  it('logs the rejections of a host’s own listener and releaseAsset', async () => {
    const world = worldWith({}, { releaseAsset: reject });
    world.on('added', reject);
    const bird = world.actorSpawner.spawn('bird');
    world.appendChild(bird);
    await world.assets[0].loaded;
    bird.remove();
    await aTimeout(0);
    expect(logged).to.eql(['no fuel', 'no fuel']);
  });

  it('names the script that added a listener which throws', () => {
    const world = worldWith({
      start() {
        this.world.on('added', () => {
          throw new Error('no fuel');
        });
      },
    });
    world.update(1);
    world.appendChild(world.actorSpawner.spawn('bird'));
    expect(thrownBy(() => world.update(1)).message).to.equal(NAMED);
  });

  it('pauses play at the first rejection, with no further step', async () => {
    const player = playerWith({ update: reject });
    player.play();
    player.tick(16);
    player.tick(16);
    await aTimeout(0);
    expect([player.state, player.error.message]).to.eql(['paused', NAMED]);
    expect(logged).to.eql([NAMED]);
  });

  it('does not pause a run for a rejection from the one before', async () => {
    const player = playerWith({ update: reject });
    player.step();
    player.stop();
    player.play();
    await aTimeout(0);
    expect(player.state).to.equal('playing');
    expect(logged).to.eql([NAMED]);
  });

  it('pauses play for a thrown value with no prototype', () => {
    const player = playerWith({
      update() {
        throw Object.assign(Object.create(null), { fuel: 0 });
      },
    });
    player.play();
    player.tick(16);
    expect(player.error.message).to.equal('The behaviour Fly of “kite” threw: {"fuel":0}');
  });

  it('has a text for any thrown value', () => {
    const loop = Object.create(null);
    loop.self = loop;
    const unprintable = { toString: () => loop };
    const texts = [
      [new TypeError('no fuel'), 'no fuel'],
      [new TypeError(), 'TypeError'],
      [{ message: 'no fuel' }, 'no fuel'],
      [{ code: 7 }, '{"code":7}'],
      [Symbol('fuel'), 'Symbol(fuel)'],
      [undefined, 'undefined'],
      [null, 'null'],
      [loop, '[object Object]'],
      [unprintable, '[object Object]'],
    ];
    for (const [thrown, text] of texts) expect(causeText(thrown)).to.equal(text);
  });
});
