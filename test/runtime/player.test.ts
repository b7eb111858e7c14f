import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { modernConfig } from '../../src/core/components/spellings.js';
import { defineComponent, Editor, field, serializeProject } from '../../src/core/index.js';
import { Behavior, builtWith, Player, System } from '../../src/runtime/index.js';
import { at, behaving, game, instance, node } from './game.js';

const templates = [
  node('rock', { ...at(0, 0), Sprite: { src: 'rock.png' }, Path: { points: [{ x: 0 }] } }, [
    node('moss', at(1, 0)),
  ]),
];
const rocks = ['a', 'b', 'c'].map((id) =>
  instance(id, 'rock', {}, [instance(`${id} moss`, 'moss')]),
);

let editor;
let player;
let logged;
const { error } = console;
beforeEach(() => {
  logged = [];
  console.error = (value) => logged.push(value);
});
afterEach(() => (console.error = error));

function open(content = { templates, actors: rocks }, options = {}) {
  editor = new Editor(game(content));
  player = editor.service(Player);
  player.register(options);
}

const shown = (id, name) => editor.stage.component(editor.stage.node(id), name);

/** Starts play, and returns a function that runs game code as one step and gives its deltas. */
function scripted() {
  let action;
  class Script extends System {
    update() {
      action(this.world);
    }
  }
  player.register({ systems: { Script } });
  player.play();
  let deltas;
  editor.stage.subscribe((delta) => deltas.push(delta));
  return (code) => {
    [action, deltas] = [code, []];
    player.tick(16);
    expect(player.error).to.equal(undefined);
    return deltas;
  };
}

describe('play mode', () => {
  it('plays, pauses and steps, and does not leap after a stall', () => {
    open();
    const states = [];
    player.subscribe(() => states.push(player.state));
    player.play();
    player.tick(50);
    player.tick(60_000);
    player.pause();
    player.tick(50);
    player.step();
    expect(player.world.time).to.be.closeTo(0.05 + 0.1 + 1 / 60, 1e-9);
    player.stop();
    player.step();
    expect(states).to.eql(['playing', 'paused', 'stopped', 'paused']);
  });

  it('returns to exactly the edited state', () => {
    open();
    editor.setField({ template: 'rock' }, 'Sprite', 'width', 5);
    editor.openTemplate('rock');
    const [text, view] = [serializeProject(editor.project), editor.view.state];
    scripted()((world) => {
      world.getActor('a').remove();
      world.getActor('b').getComponent('Path').points[0].x = 9;
    });
    editor.select([{ scene: 'scene', actor: 'b' }]);
    expect(() => editor.createScene()).to.throw();
    player.stop();
    expect(serializeProject(editor.project)).to.equal(text);
    expect(editor.view.state).to.eql(view);
    expect(editor.selection).to.equal(view.selection);
    expect(editor.undo()).to.equal(true);
  });

  it('pauses when a behaviour throws, and says which', () => {
    class Fly extends Behavior {
      update() {
        this.actor.transform.offsetX = 3;
        throw new Error('no fuel');
      }
    }
    open({ actors: [node('kite', behaving('Fly'))] }, { behaviors: { Fly } });
    player.play();
    player.tick(16);
    expect(player.state).to.equal('paused');
    expect(player.error.message).to.match(/Fly.*kite.*no fuel/);
    expect(logged).to.eql([player.error]);
    expect(shown('kite', 'Transform').offsetX).to.equal(3);
    player.stop();
    expect(player.error).to.equal(undefined);
  });

  it('keeps the old scene when the scene fails to load', () => {
    open({ actors: [instance('a', 'gone')] });
    const { stage } = editor;
    player.play();
    expect([player.state, editor.stage, editor.editable]).to.eql(['stopped', stage, true]);
    expect(player.error.message).to.include('gone');
  });

  it('lists what is unregistered once, as it turns up', () => {
    const systems = ['Physics', 'Renderer', 'CameraSystem'].map((name) => ({ name, options: {} }));
    open({ systems, templates: [node('bee', behaving('Buzz'))] });
    const step = scripted();
    expect(player.skipped).to.eql(['Physics']);
    let changes = 0;
    player.subscribe(() => changes++);
    for (let i = 0; i < 2; i++) step((world) => world.appendChild(world.actorSpawner.spawn('bee')));
    expect([player.skipped, changes]).to.eql([['Physics', 'Buzz'], 1]);
  });

  it('stops when another scene or project is opened', () => {
    open();
    const other = editor.createScene();
    player.play();
    editor.showScene(other);
    expect([player.state, editor.scope, editor.editable]).to.eql(['stopped', other, true]);
    player.play();
    editor.open(game());
    expect([player.state, player.world]).to.eql(['stopped', undefined]);
  });

  it('gives handles the URL of their file', async () => {
    open();
    editor.assets.base = `${location.origin}/art/`;
    player.play();
    const [handle] = player.world.assets;
    await handle.loaded;
    expect(handle.value).to.equal(`${location.origin}/art/rock.png`);
  });
});

describe('the live scene', () => {
  const named = (deltas) => deltas.map(({ nodes }) => [...nodes].sort());

  it('names only what changed, in one delta a step', () => {
    open();
    const step = scripted();
    const deltas = step((world) => {
      for (const actor of world.query('Sprite')) actor.getComponent('Sprite').opacity = 1;
      world.getActor('a').transform.offsetX += 5;
      world.getActor('b').getComponent('Sprite').color = '#f00';
    });
    expect(named(deltas)).to.eql([['a', 'a moss', 'b']]);
    expect(deltas[0].structure).to.equal(false);
    expect(editor.stage.worldMatrix(editor.stage.node('a moss'))[4]).to.equal(6);
    expect(shown('b', 'Sprite')).to.include({ color: '#f00', src: 'rock.png' });
    expect(shown('c', 'Sprite')).to.equal(shown('a', 'Sprite'));
    expect(step(() => {})).to.eql([]);
  });

  it('sees changes through components and nested values kept from earlier steps', () => {
    open();
    const step = scripted();
    let sprite, points;
    step((world) => {
      sprite = world.getActor('a').getComponent('Sprite');
      points = world.getActor('b').getComponent('Path').points;
    });
    const before = shown('b', 'Path');
    const point = { x: 1 };
    expect(named(step(() => points.push(point)))).to.eql([['b']]);
    expect(named(step(() => (point.x = sprite.currentFrame = 2)))).to.eql([['a', 'b']]);
    expect(shown('b', 'Path')).to.eql({ points: [{ x: 0 }, { x: 2 }] });
    expect(before).to.eql({ points: [{ x: 0 }] });
  });

  it('shows references, custom values and old spellings in stored form', () => {
    const Sprite = { sortCenter: [0, 0], rotation: 90 };
    open({ templates: [node('t', { Sprite, C: { to: 'kid' } }, [node('kid')])] });
    const size = builtWith(field.number(), { build: () => 7 });
    editor.components.define(defineComponent('C', { to: field.actor(), size }));
    const step = scripted();
    let actor;
    step((world) => world.appendChild((actor = world.actorSpawner.spawn('t'))));
    expect(shown(actor.id, 'C')).to.eql({ to: actor.children[0].id, size: 7 });
    step(() => {
      actor.getComponent('Sprite').sortOffsetY = 4;
      const loop = [];
      actor.getComponent('C').loop = loop;
      loop.push(loop);
    });
    expect(modernConfig('Sprite', shown(actor.id, 'Sprite'))).to.include({
      sortOffsetY: 4,
      rotation: 90,
    });
    expect(shown(actor.id, 'C').loop).to.eql([null]);
  });

  it('keeps a mirror that reads only its deltas equal to the world', () => {
    const actions = [
      (world, actor) => actor.appendChild(world.actorSpawner.spawn('rock')),
      (world) => world.appendChild(world.actorSpawner.spawn('rock')),
      (world, actor) => world.appendChild(actor),
      (world, actor) => world.actorSpawner.spawn('rock').appendChild(actor),
      (_, actor) => actor.remove(),
      (_, actor) => (actor.transform.rotation += 30),
      (_, actor) => actor.getComponent('Path')?.points.push({ x: 1 }),
    ];
    const steps = fc.array(fc.array(fc.tuple(fc.constantFrom(...actions), fc.nat())));
    const property = fc.property(steps, (plan) => {
      open();
      const step = scripted();
      const source = editor.stage;
      const read = (id) => {
        const found = source.node(id);
        return JSON.stringify([found.parentId, source.worldMatrix(found), shown(id, 'Path')]);
      };
      const mirror = new Map(player.world.query().map(({ id }) => [id, read(id)]));
      for (const calls of plan) {
        const [delta] = step((world) => {
          for (const [action, pick] of calls) {
            const actors = world.query();
            if (actors.length) action(world, actors[pick % actors.length]);
          }
        });
        for (const id of delta?.nodes ?? []) {
          if (source.node(id)) mirror.set(id, read(id));
          else mirror.delete(id);
        }
      }
      const walk = (actors) => actors.flatMap((actor) => [actor, ...walk(actor.children)]);
      const truth = walk(player.world.children).map((actor) => [
        actor.id,
        JSON.stringify([actor.parent?.id, actor.worldMatrix, actor.getComponent('Path')]),
      ]);
      expect(Object.fromEntries(mirror)).to.eql(Object.fromEntries(truth));
    });
    fc.assert(property, { seed: 5, numRuns: 60 });
  });
});
