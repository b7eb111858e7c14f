import { expect } from '@open-wc/testing';
import { defineComponent, Editor, field, serializeProject } from '../../src/core/index.js';
import { builtWith, createWorld, SpawnError } from '../../src/runtime/index.js';
import { game, instance, node, thrownBy } from './game.js';

const Link = defineComponent('Link', { to: field.actor() });
const Gun = defineComponent('Gun', { ammo: field.template() });
const link = (to) => ({ Link: { to } });
const target = (actor) => actor.getComponent(Link).to;
const sprite = (src) => ({ Sprite: { src } });

let loads;
let releases;
beforeEach(() => {
  loads = [];
  releases = [];
});

function worldOf(content, components = [], options = {}) {
  return createWorld(game(content), 'scene', {
    components: [Link, Gun, ...components],
    loadAsset(path) {
      loads.push(path);
      if (path === 'missing.png') throw new Error('404');
      return `image of ${path}`;
    },
    releaseAsset: (value) => releases.push(value),
    ...options,
  });
}

/** The component that a spawn builds from these fields and this stored config. */
function build(fields, config, options) {
  const world = worldOf(
    { templates: [node('t', { C: config })] },
    [defineComponent('C', fields)],
    options,
  );
  return world.actorSpawner.spawn('t').getComponent('C');
}

describe('plain fields', () => {
  it('take the default where the value is missing or null, and keep falsy and unknown ones', () => {
    const five = field.number({ default: 5 });
    const fields = { a: five, b: five, c: five, d: field.struct({ e: five }) };
    expect(build(fields, { b: null, c: 0, more: [1] })).to.eql({
      a: 5,
      b: 5,
      c: 0,
      d: { e: 5 },
      more: [1],
    });
  });

  it('do not share a default between spawns', () => {
    const C = defineComponent('C', { tags: field.multiSelect(['a'], { default: ['a'] }) });
    const { actorSpawner } = worldOf({ templates: [node('t', { C: {} })] }, [C]);
    actorSpawner.spawn('t').getComponent(C).tags.pop();
    expect(actorSpawner.spawn('t').getComponent(C).tags).to.eql(['a']);
  });

  it('fail on a value of the wrong type', () => {
    expect(() => build({ hp: field.number() }, { hp: 'ten' })).to.throw(
      SpawnError,
      /C\.hp .*must be a number/,
    );
  });

  it('build no hidden reference', () => {
    const fields = { on: field.boolean(), to: field.actor({ when: { on: true } }) };
    expect(build(fields, { on: false, to: 'gone' }).to).to.equal(undefined);
  });
});

describe('asset fields', () => {
  const templates = [node('rock', sprite('art/rock.png')), node('stone', sprite('art\\rock.png'))];

  it('share one handle, loaded once and released with its last user', async () => {
    const { actorSpawner } = worldOf({ templates });
    const [rock, stone] = [actorSpawner.spawn('rock'), actorSpawner.spawn('stone')];
    const handle = rock.getComponent('Sprite').src;
    expect(stone.getComponent('Sprite').src).to.equal(handle);
    expect(handle.state).to.equal('loading');
    await handle.loaded;
    expect(handle).to.include({ state: 'ready', value: 'image of art/rock.png' });
    expect(loads).to.eql(['art/rock.png']);

    rock.remove();
    expect(releases).to.eql([]);
    stone.remove();
    expect(releases).to.eql(['image of art/rock.png']);
  });

  it('keep the cause when loading fails, and the actor stays', async () => {
    const world = worldOf({ actors: [node('a', sprite('missing.png'))] });
    const handle = world.getActor('a').getComponent('Sprite').src;
    await handle.loaded;
    expect([handle.state, handle.error.message]).to.eql(['failed', '404']);
  });

  it('let go of an image whose actor was destroyed while it loaded', async () => {
    let finish;
    const loadAsset = () => new Promise((resolve) => (finish = resolve));
    const world = worldOf({ templates, actors: [instance('a', 'rock')] }, [], { loadAsset });
    const [handle] = world.assets;
    await Promise.resolve();
    world.getActor('a').remove();
    finish('late');
    await handle.loaded;
    expect(handle).to.include({ state: 'released', value: undefined });
    expect(releases).to.eql(['late']);
  });

  it('build to a handle or nothing at any depth, never a path', () => {
    const image = field.optional(field.asset());
    const fields = { none: image, pages: field.list(field.struct({ images: field.list(image) })) };
    const built = build(fields, { pages: [{ images: ['a.png', null, ''] }] });
    expect(built.none).to.equal(undefined);
    expect(built.pages[0].images.map((handle) => handle?.state ?? handle)).to.eql([
      'loading',
      undefined,
      undefined,
    ]);
  });

  it('are preloaded for a branch and the templates that it refers to, until released', async () => {
    const world = worldOf({
      templates: [
        node('tank', sprite('tank.png'), [node('gun', { Gun: { ammo: 'shell' } })]),
        node('shell', { ...sprite('missing.png'), Gun: { ammo: 'tank' } }),
        ...templates,
      ],
    });
    const { assets, release } = await world.actorSpawner.preload('tank');
    expect(assets.map(({ path, state }) => `${path} ${state}`)).to.eql([
      'tank.png ready',
      'missing.png failed',
    ]);
    world.actorSpawner.spawn('tank').remove();
    const tank = world.actorSpawner.spawn('tank');
    release();
    release();
    expect(tank.getComponent('Sprite').src.state).to.equal('ready');
    tank.remove();
    expect(releases).to.eql(['image of tank.png']);
  });

  it('are released with the world, for actors never appended too', async () => {
    const world = worldOf({ templates });
    const rock = world.actorSpawner.spawn('rock');
    await world.assets[0].loaded;
    world.destroy();
    rock.remove();
    expect(releases).to.have.length(1);
  });
});

describe('references', () => {
  const turret = node('turret', link('barrel'), [
    node('sight', link('barrel'), [node('lens', link('turret'))]),
    node('barrel', link('sight')),
  ]);

  it('find parents, children and siblings of their own spawn, and never cross-link', () => {
    const world = worldOf({ templates: [turret] });
    for (const root of [world.actorSpawner.spawn('turret'), world.actorSpawner.spawn('turret')]) {
      world.appendChild(root);
      const [sight, barrel] = root.children;
      expect(target(root)).to.equal(barrel);
      expect(target(sight)).to.equal(barrel);
      expect(target(barrel)).to.equal(sight);
      expect(target(sight.children[0])).to.equal(root);
    }
  });

  it('find a placed instance’s own child, and scene actors in any order', () => {
    const placed = (id) =>
      instance(id, 'turret', {}, [instance(`${id} barrel`, 'barrel', link('last'))]);
    const actors = [placed('a'), placed('b'), node('last', link('a'))];
    const world = worldOf({ templates: [turret], actors });
    expect(world.query(Link).map((actor) => target(actor).id)).to.eql([
      'a barrel',
      'last',
      'b barrel',
      'last',
      'a',
    ]);
  });

  it('stay within each nested use of a template', () => {
    const use = (id) =>
      node(id, link('pipe'), [node(`${id} pipe`, {}, [], { base: 'pipe' })], { base: 'gun' });
    const templates = [
      node('gun', link('pipe'), [node('pipe')]),
      node('fort', {}, [use('left'), use('right')]),
    ];
    const fort = worldOf({ templates }).actorSpawner.spawn('fort');
    expect(fort.children.map((gun) => target(gun).name)).to.eql(['left pipe', 'right pipe']);
  });

  it('to a misspelled or deleted actor are an error with the field’s path', () => {
    const Route = defineComponent('Route', {
      stops: field.list(field.struct({ at: field.actor() })),
    });
    const actors = [node('bus', { Route: { stops: [{ at: 'bus' }, { at: 'depo' }] } })];
    expect(() => worldOf({ actors }, [Route])).to.throw(SpawnError, /Route\.stops\[1]\.at.*“depo”/);
    expect(() => worldOf({ templates: [turret], actors: [instance('a', 'turret')] })).to.throw(
      /Link\.to.*“barrel”/,
    );
  });

  it('that are not set are an error, unless optional', () => {
    expect(() => build({ to: field.actor() }, { to: '' })).to.throw('not set');
    expect(build({ to: field.optional(field.actor()) }, { to: '' }).to).to.equal(undefined);
  });

  it('to a template build to something that spawns, even the holder’s own', () => {
    const { actorSpawner } = worldOf({
      templates: [node('cell', { Gun: { ammo: 'cell' } }), node('dud', { Gun: { ammo: 'gone' } })],
    });
    expect(actorSpawner.spawn('cell').getComponent(Gun).ammo.spawn().templateId).to.equal('cell');
    expect(() => actorSpawner.spawn('dud')).to.throw(SpawnError, /Gun\.ammo.*“gone”/);
  });
});

describe('custom field templates', () => {
  let rolls;
  const services = { roll: () => ++rolls };
  const size = builtWith(field.number(), {
    build: (stored, context) => stored * context.services.roll(),
  });
  const Rock = defineComponent('Rock', { size });
  const templates = [node('rock', { Rock: { size: 10 } })];
  beforeEach(() => (rolls = 0));

  it('run once per spawn, and never on copy or save', () => {
    const editor = new Editor(game({ templates }));
    editor.components.define(Rock);
    editor.setField({ template: editor.createVariant('rock') }, 'Rock', 'size', 3);
    serializeProject(editor.project);
    const { actorSpawner } = createWorld(editor.project, 'scene', { components: [Rock], services });
    expect(rolls).to.equal(0);
    const spawnedSize = () => actorSpawner.spawn('rock').getComponent(Rock).size;
    expect([spawnedSize(), spawnedSize()]).to.eql([10, 20]);
  });

  it('do not run when a template is cloned, and the clone is its own recipe', () => {
    const rock = worldOf({ templates }, [Rock], { services }).actorSpawner.template('rock');
    const boulder = rock.clone({ Rock: { size: 100 } });
    expect(rolls).to.equal(0);
    expect(boulder.spawn().getComponent(Rock).size).to.equal(100);
    expect(rock.spawn().getComponent(Rock).size).to.equal(20);
  });

  it('get the actor, its assets and a copy of the stored value', () => {
    const frames = builtWith(field.list(field.string()), {
      build: (paths, { actor, asset }) => [actor.name, asset(paths.pop()).path],
    });
    const C = defineComponent('C', { frames });
    const world = worldOf({ templates: [node('t', { C: { frames: ['a.png'] } })] }, [C]);
    const actors = [world.actorSpawner.spawn('t'), world.actorSpawner.spawn('t')];
    expect(actors[1].getComponent(C).frames).to.eql(['t', 'a.png']);
    for (const actor of actors) actor.remove();
    expect(world.assets).to.eql([]);
  });
});

describe('a spawn that fails', () => {
  const cause = new Error('jammed');
  const trapWorld = (action, actors = []) => {
    const spring = builtWith(field.number(), { build: (_, context) => action(context) });
    const Trap = defineComponent('Trap', { parts: field.struct({ spring }) });
    const templates = [
      node('box', sprite('box.png'), [node('lid', sprite('lid.png')), node('last', { Trap: {} })]),
      node('spark', sprite('spark.png')),
    ];
    return worldOf({ templates, actors }, [Trap]);
  };

  it('names template, component and path, keeps the cause and leaves nothing behind', async () => {
    let spark;
    const world = trapWorld((context) => {
      spark = context.world.actorSpawner.spawn('spark');
      throw cause;
    });
    const events = [];
    for (const type of ['added', 'removed']) world.on(type, (actor) => events.push(actor));
    const error = thrownBy(() => world.actorSpawner.spawn('box'));
    expect(error).to.deep.include({
      templateId: 'last',
      component: 'Trap',
      path: ['parts', 'spring'],
      cause,
    });
    expect(error.message).to.match(/Trap\.parts\.spring .*template “last”.*jammed/);
    await spark.getComponent('Sprite').src.loaded;
    expect([world.query(), world.assets, events, loads]).to.eql([[], [], [], []]);
  });

  it('cannot have changed the world, which field templates may only read', () => {
    const world = trapWorld((context) => context.world.appendChild(context.actor));
    expect(() => world.actorSpawner.spawn('box')).to.throw(SpawnError, 'cannot add');
    expect(world.children).to.eql([]);
  });

  it('in a scene that is loading requests no asset', async () => {
    let handle;
    const fail = (context) => {
      [handle] = context.world.assets;
      throw cause;
    };
    expect(() => trapWorld(fail, [instance('a', 'spark'), instance('b', 'last')])).to.throw('jam');
    await handle.loaded;
    expect(loads).to.eql([]);
  });
});
