import { expect } from '@open-wc/testing';
import {
  parseProject,
  ProjectError,
  resolveScene,
  serializeProject,
} from '../../src/core/index.js';
import { Behavior, createWorld, ScriptError, System } from '../../src/runtime/index.js';
import { describeReal, realText } from '../support/real-projects.js';
import { at, behaving, game, instance, node, thrownBy } from './game.js';

const names = (actors) => actors.map(({ name }) => name);
const ship = node('ship', { ...at(0, 0), Cargo: { crates: [{ mass: 1 }] } }, [
  node('gun', { ...at(10, 0), Gun: {} }),
]);
const shipWorld = (actors = []) => createWorld(game({ templates: [ship], actors }), 'scene');

function record(world) {
  const log = [];
  for (const type of ['added', 'removed'])
    world.on(type, ({ name }) => log.push(`${type} ${name}`));
  return log;
}

describe('a world', () => {
  it('builds instances by the template rules', () => {
    const rock = node('rock', { Sprite: { src: 'rock.png', width: 32 }, Solid: { mass: 2 } }, [
      node('moss'),
    ]);
    const actors = [instance('a', 'rock', { Sprite: { color: '#f00' } })];
    const actor = createWorld(game({ templates: [rock], actors }), 'scene').getActor('a');
    expect(actor.getComponent('Sprite')).to.include({ color: '#f00', width: 10 });
    expect(actor.getComponent('Sprite').src).to.equal(undefined);
    expect(actor.getComponent('Solid')).to.eql({ mass: 2 });
    expect(actor.getComponent('Absent')).to.equal(undefined);
    expect(actor.children).to.eql([]);
    expect(actor.transform).to.eql(at(0, 0).Transform);
  });

  it('builds old spellings as today’s', () => {
    const world = shipWorld([node('a', { Collider: { centerX: 3 } })]);
    expect(world.getActor('a').getComponent('Collider')).to.include({ offsetX: 3, offsetY: 0 });
  });

  it('keeps world transforms current', () => {
    const world = shipWorld([node('a', at(5, 5, { scaleX: 2 }), [node('b', at(10, 0))])]);
    expect(world.getActor('b').worldPosition).to.eql({ x: 25, y: 5 });
    world.getActor('a').transform.offsetY = 7;
    expect(world.getActor('b').worldMatrix).to.eql([2, 0, 0, 1, 25, 7]);
  });

  it('names an unknown scene, and a missing template', () => {
    expect(() => createWorld(game(), 'nowhere')).to.throw(ProjectError, 'nowhere');
    expect(() => shipWorld([instance('a', 'gone')])).to.throw(ProjectError, /“a”.*“gone”/);
  });

  it('spawns a whole branch with fresh ids, which joins when it is appended', () => {
    const world = shipWorld();
    const log = record(world);
    const [first, second] = [world.actorSpawner.spawn('ship'), world.actorSpawner.spawn('ship')];
    const ids = [first, second].flatMap((actor) => [actor.id, actor.children[0].id]);
    expect(new Set([...ids, 'ship', 'gun']).size).to.equal(6);
    expect(world.getActor(first.id)).to.equal(undefined);
    expect(log).to.eql([]);

    world.appendChild(first);
    expect(log).to.eql(['added ship', 'added gun']);
    expect(world.getActor(ids[1]).parent).to.equal(first);
    expect(() => world.actorSpawner.spawn('shp')).to.throw(ProjectError, 'shp');
  });

  it('shares no mutable data, and never changes the project', () => {
    const project = game({ templates: [ship], actors: [instance('a', 'ship')] });
    const before = JSON.stringify([serializeProject(project), resolveScene(project, 'scene')]);
    const world = createWorld(project, 'scene');
    for (const actor of [world.getActor('a'), world.actorSpawner.spawn('ship')]) {
      actor.getComponent('Cargo').crates[0].mass = 99;
      actor.transform.offsetX = 99;
      actor.remove();
    }
    const fresh = world.actorSpawner.spawn('ship');
    expect(fresh.getComponent('Cargo')).to.eql({ crates: [{ mass: 1 }] });
    expect(fresh.transform.offsetX).to.equal(0);
    expect(JSON.stringify([serializeProject(project), resolveScene(project, 'scene')])).to.equal(
      before,
    );
  });

  it('answers queries as actors come and go', () => {
    const world = shipWorld([node('a', { Gun: {}, Cargo: {} }), node('b', { Gun: {} })]);
    expect(names(world.query('Gun', 'Cargo'))).to.eql(['a']);
    world.getActor('b').appendChild(world.actorSpawner.spawn('ship'));
    expect(names(world.query('Gun'))).to.eql(['a', 'b', 'gun']);
    world.getActor('b').remove();
    expect(names(world.query('Gun'))).to.eql(['a']);
    expect(names(world.query())).to.eql(['a']);
  });

  it('announces a removed branch once, and a move not at all', () => {
    const world = shipWorld([node('a', {}, [node('b')]), node('c')]);
    const log = record(world);
    const [a, c] = world.children;
    c.appendChild(a);
    expect(names(world.children)).to.eql(['c']);
    a.remove();
    a.remove();
    expect(log).to.eql(['removed a', 'removed b']);
    expect(c.children).to.eql([]);
  });

  it('keeps siblings in order through removals in a loop and appending again', () => {
    const world = shipWorld(Array.from({ length: 30 }, (_, i) => node(`${i}`)));
    for (const actor of world.children) if (actor.id % 10) actor.remove();
    world.appendChild(world.getActor('0'));
    world.appendChild(world.getActor('10'));
    expect(names(world.children)).to.eql(['20', '0', '10']);
  });

  it('ends a loop over actors that appends more', () => {
    const world = shipWorld([node('a', {}, [node('b')])]);
    const a = world.getActor('a');
    const lists = [
      [world, () => world.children],
      [a, () => a.children],
      [world, () => world.query('Transform')],
    ];
    for (const [parent, list] of lists) {
      const before = names(list());
      const seen = [];
      for (const { name } of list()) {
        if (seen.push(name) > 50) break;
        parent.appendChild(world.actorSpawner.spawn('ship'));
      }
      expect(seen).to.eql(before);
      expect(names(list())).to.include('ship');
    }
  });

  it('refuses loops, removed actors, other worlds’ actors and made-up ones', () => {
    const world = shipWorld([node('a', {}, [node('b')]), node('c')]);
    const [a, c] = world.children;
    c.remove();
    expect(() => a.children[0].appendChild(a)).to.throw('inside itself');
    expect(() => a.appendChild(c)).to.throw('“c” was removed');
    expect(() => c.appendChild(a)).to.throw('“c” was removed');
    expect(() => a.appendChild(shipWorld().actorSpawner.spawn('ship'))).to.throw('another world');
    expect(() => world.appendChild({ id: 'fake' })).to.throw('Only a spawned actor');
    expect(names(world.query())).to.eql(['a', 'b']);
  });

  it('takes __proto__ as an ordinary id, component and field', () => {
    const data = JSON.parse('{"__proto__":{"list":[1]}}');
    const world = shipWorld([node('__proto__', { ['__proto__']: data, Camera: data })]);
    for (const name of ['__proto__', 'Camera']) {
      const built = world.getActor('__proto__').getComponent(name);
      expect(Object.entries(built)[0]).to.eql(['__proto__', { list: [1] }]);
      expect(built.list).to.equal(undefined);
    }
  });

  it('gives the view of the current camera', () => {
    const world = shipWorld([
      node('off', { Camera: { current: false } }),
      node('hero', at(4, 4), [node('eye', { ...at(1, 2), Camera: { current: true, zoom: 3 } })]),
    ]);
    expect(world.camera).to.eql({ x: 5, y: 6, zoom: 3 });
    world.getActor('hero').remove();
    expect(world.camera).to.equal(undefined);
  });
});

describe('systems and behaviours', () => {
  let log;
  const logging = (Base, label) =>
    class extends Base {
      start() {
        log.push(`start ${label}`);
      }
      update(seconds) {
        log.push(`${label} ${seconds * (this.options.rate ?? 1)}`);
      }
      destroy() {
        log.push(`destroy ${label}`);
      }
    };
  beforeEach(() => (log = []));

  it('run in the project’s order with their options, and unregistered ones are listed once', () => {
    const systems = ['Late', 'Physics', 'BehaviorSystem', 'Early'].map((name) => ({
      name,
      options: { rate: 10 },
    }));
    const actors = [
      node('a', behaving('Walk', { rate: 3 })),
      node('b', behaving('constructor')),
      node('c', behaving('constructor')),
    ];
    const world = createWorld(game({ systems, actors }), 'scene', {
      systems: {
        Unlisted: logging(System, 'unlisted'),
        Early: logging(System, 'early'),
        Late: logging(System, 'late'),
      },
      behaviors: { Walk: logging(Behavior, 'walk') },
    });
    expect(log).to.eql([]);
    world.update(1);
    log = [];
    world.update(2);
    expect(log).to.eql(['late 20', 'walk 6', 'early 20', 'unlisted 2']);
    expect(world.time).to.equal(3);
    expect(world.skipped).to.eql(['Physics', 'constructor']);
  });

  it('start once, and end with their actor or the world', () => {
    const world = createWorld(game({ actors: [node('a', behaving('Walk'))] }), 'scene', {
      systems: { Clock: logging(System, 'clock') },
      behaviors: { Walk: logging(Behavior, 'walk') },
    });
    world.update(1);
    world.getActor('a').remove();
    world.update(1);
    world.destroy();
    world.update(1);
    expect(log.join(', ')).to.equal(
      'start clock, clock 1, start walk, walk 1, destroy walk, clock 1, destroy clock',
    );
  });

  it('spawn actors that first run in the next step', () => {
    class Split extends Behavior {
      update() {
        this.world.appendChild(this.actorSpawner.spawn('cell'));
      }
    }
    const templates = [node('cell', behaving('Split'))];
    const project = game({ templates, actors: [instance('a', 'cell')] });
    const world = createWorld(project, 'scene', { behaviors: { Split } });
    world.update(1);
    world.update(1);
    expect(world.children).to.have.length(4);
  });

  it('do not run on an actor removed earlier in the step', () => {
    class Kill extends Behavior {
      update() {
        this.world.getActor('b').remove();
      }
    }
    const actors = [node('a', behaving('Kill')), node('b', behaving('Walk'))];
    const behaviors = { Kill, Walk: logging(Behavior, 'walk') };
    createWorld(game({ actors }), 'scene', { behaviors }).update(1);
    expect(log).to.eql([]);
  });

  it('are named when they throw, after the others have had their step', () => {
    const cause = new Error('no fuel');
    class Fly extends Behavior {
      update() {
        throw cause;
      }
    }
    const actors = [node('kite', behaving('Fly')), node('b', behaving('Walk'))];
    const behaviors = { Fly, Walk: logging(Behavior, 'walk') };
    const world = createWorld(game({ actors }), 'scene', { behaviors });
    const error = thrownBy(() => world.update(1));
    expect(error).to.be.instanceOf(ScriptError);
    expect(error).to.include({ script: 'Fly', actor: world.getActor('kite'), cause });
    expect(error.message).to.equal('The behaviour Fly of “kite” threw: no fuel');
    expect(log).to.include('walk 1');
  });

  it('see a press for one step, however short, and no auto-repeat', () => {
    class Keys extends System {
      update() {
        log.push([this.world.input.wasPressed('KeyA'), this.world.input.isDown('KeyA')].join());
      }
    }
    const world = createWorld(game(), 'scene', { systems: { Keys } });
    for (const presses of [[true], [true], [false], [true, false]]) {
      for (const down of presses) world.input.setKey('KeyA', down);
      world.update(1);
    }
    expect(log).to.eql(['true,true', 'false,true', 'false,false', 'true,false']);
  });
});

describeReal('worlds of real games', () => {
  const outline = (actors) =>
    actors.map(({ id, name, worldMatrix, children }) => [id, name, worldMatrix, outline(children)]);

  for (const name of ['gmtk-jam-2026', 'ludum-dare-58', 'ludum-dare-57']) {
    it(`hold what ${name} resolves to, and spawn all its templates`, async () => {
      const project = parseProject(await realText(name));
      for (const sceneId of project.sceneIds) {
        const world = createWorld(project, sceneId);
        expect(outline(world.children)).to.eql(outline(resolveScene(project, sceneId)));
        for (const { id } of project.templates.values()) {
          expect(world.actorSpawner.spawn(id).children.length).to.equal(
            project.templates.childCount(id),
          );
        }
      }
    });
  }
});
