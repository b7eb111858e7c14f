import { expect } from '@open-wc/testing';
import { Editor } from '../../src/core/index.js';
import { createWorld, Player, ScriptError, System } from '../../src/runtime/index.js';
import { frames, onEvent, state, transition } from '../support/animations.js';
import { at, game, node, thrownBy } from './game.js';

const FRAME = 'components.Sprite.currentFrame';
const listed = { systems: [{ name: 'Animator', options: {} }] };
const walk = (rest = {}) => state('walk', frames(FRAME, [0, 1, 2]), rest);
const animated = (id, states, components = {}) =>
  node(id, {
    ...at(0, 0),
    Sprite: { slice: 3 },
    ...components,
    Animatable: { initialState: states[0].id, states },
  });

function run(actors, settings: object = listed, options = {}) {
  const world = createWorld(game({ actors, ...settings }), 'scene', options);
  return { world, hero: world.getActor('hero')! };
}

describe('the Animator', () => {
  it('runs only when the project lists it, and gives way to one that the host registers', () => {
    const frameWith = (settings, options = {}) => {
      const { world, hero } = run([animated('hero', [walk()])], settings, options);
      world.update(0.15);
      expect(world.skipped).to.eql([]);
      return hero.getComponent('Sprite')!.currentFrame;
    };
    expect(frameWith(listed)).to.equal(1);
    expect(frameWith({})).to.be.undefined;
    expect(frameWith(listed, { systems: { Animator: System } })).to.be.undefined;
  });

  it('shows its frames in play mode, with no code registered', () => {
    const editor = new Editor(game({ actors: [animated('hero', [walk()])], ...listed }));
    const player = editor.service(Player);
    player.play();
    for (let step = 0; step < 3; step++) player.tick(80);
    const stage = editor.stage!;
    expect(stage.component(stage.node('hero')!, 'Sprite')!.currentFrame).to.equal(2);
  });

  it('hears an event when the next step begins', () => {
    const transitions = [transition('dead', [onEvent('Kill')])];
    const { world, hero } = run([animated('hero', [walk({ transitions }), state('dead')])]);
    world.update(0.01);
    hero.dispatchEvent('Kill');
    expect(world.animationOf(hero)!.state!.id).to.equal('walk');
    world.update(0.01);
    expect(world.animationOf(hero)!.state!.id).to.equal('dead');
  });

  it("ignores a stored field's name where dacha's live component has another", () => {
    const { world, hero } = run([
      animated('hero', [state('a', frames('components.Transform.offsetX', [9]))]),
    ]);
    world.update(0.01);
    expect(hero.transform.offsetX).to.equal(0);
  });

  it('gives scripts a handle for an image that a frame sets, and releases it', () => {
    const states = [state('a', frames('components.Sprite.src', ['b.png', 'a.png']))];
    const { world, hero } = run([animated('hero', states, { Sprite: { src: 'a.png' } })]);
    for (let step = 0; step < 5; step++) world.update(0.09);
    expect(hero.getComponent<any>('Sprite').src.path).to.equal('b.png');
    hero.remove();
    expect(world.assets).to.eql([]);
  });

  it('writes to no prototype', () => {
    const paths = ['components.Data.__proto__.x', 'components.Data.box.constructor.prototype.x'];
    const states = [state('a', [Object.fromEntries(paths.map((path) => [path, 1]))])];
    run([animated('hero', states, { Data: { box: {} } })]).world.update(0.01);
    expect({}).not.to.have.property('x');
  });

  it('names the actor whose animation would crash dacha, and still steps the others', () => {
    const { world, hero } = run([animated('broken', [state('a', [])]), animated('hero', [walk()])]);
    const error = thrownBy(() => world.update(0.15));
    expect(error).to.be.instanceOf(ScriptError);
    expect(error.message).to.contain('“broken”').and.contain('no frame');
    expect(hero.getComponent('Sprite')!.currentFrame).to.equal(1);
  });
});
