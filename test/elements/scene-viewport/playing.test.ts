import { expect, nextFrame } from '@open-wc/testing';
import { Behavior, Player } from '../../../src/runtime/index.js';
import { TargetSet } from '../../../src/core/index.js';
import { actor, at, node, saved } from '../../support/projects.js';
import { clickOn, control, holding, mount, square, until } from './rig.js';

const behaving = (...names: string[]) => ({
  Behaviors: { list: names.map((name) => ({ id: name, name, options: {} })) },
});

async function game(update: (behavior: Behavior) => void) {
  const hero = { ...at(), ...square(), Camera: { zoom: 2, current: true } };
  const rig = await mount([node('hero', { ...hero, ...behaving('Hero', 'Unknown') })]);
  const player = rig.editor.service(Player);
  class Hero extends Behavior {
    update() {
      update(this);
    }
  }
  player.register({ behaviors: { Hero } });
  return { ...rig, player, use: (name: string) => clickOn(control(rig.toolbar, name)) };
}

describe('play mode in the viewport', () => {
  it('passes keys, follows the game’s camera, and stops on exactly the edited state', async () => {
    const { use, viewport, editor, pixel, part } = await game(({ actor, world }) => {
      if (world.input.isDown('KeyH')) actor.transform.offsetX = 300;
    });
    const before = saved(editor);
    await use('Play');
    await holding('h', () => until(() => viewport.camera.x === 300));
    await use('Pause');
    expect(viewport.camera).to.eql({ x: 300, y: 0, zoom: 2 });
    expect(await pixel([300, 0])).to.eql([255, 0, 0]);
    expect(part('play-status').textContent).to.include('Paused').and.include('Unknown');
    await use('Stop');
    expect([saved(editor), editor.view.state.tool]).to.eql([before, 'pointer']);
    expect(viewport.camera).to.eql({ x: 0, y: 0, zoom: 1 });
    expect(part('play-status')).to.be.null;
  });

  it('passes the pointer in world units, and selects nothing', async () => {
    let clicked;
    const { use, click, editor } = await game(({ world }) => {
      if (world.input.wasPressed('Mouse0')) clicked = world.input.pointer;
    });
    await use('Play');
    await click([4, -3]);
    await until(() => clicked);
    expect([clicked, editor.selection.size]).to.eql([{ x: 4, y: -3 }, 0]);
  });

  it('steps one frame at a time, and lets a paused world be inspected but not edited', async () => {
    const { use, viewport, click, drag, selected, editor } = await game(
      ({ actor }) => (actor.transform.offsetY += 10),
    );
    await use('Step');
    await use('Step');
    expect(viewport.camera.y).to.equal(20);
    await click([0, 20]);
    await drag([
      [0, 20],
      [30, 20],
    ]);
    expect([selected(), editor.dirty, viewport.camera.x]).to.eql([['hero'], false, -30]);
  });

  it('stays where it was panned to for a step, and follows again on Play', async () => {
    const { use, viewport, drag } = await game(({ actor }) => (actor.transform.offsetY += 1));
    await use('Step');
    await drag([
      [50, 50],
      [80, 50],
    ]);
    const panned = viewport.camera;
    await use('Step');
    expect(viewport.camera).to.eql(panned).and.include({ x: -30 });
    await use('Play');
    await until(() => viewport.camera.x === 0);
  });

  for (const [button, state] of [
    ['Pause', 'paused'],
    ['Stop', 'stopped'],
  ]) {
    it(`pans with Space after a click on ${button}`, async () => {
      const { use, viewport, drag, player } = await game(() => {});
      await use('Play');
      await use(button);
      await drag(
        [
          [50, 50],
          [80, 50],
        ],
        ' ',
      );
      expect([player.state, viewport.camera.x]).to.eql([state, -30]);
    });
  }

  it('shows an actor that is hidden in the editor, and hides it again after', async () => {
    const { use, editor, pixel } = await game(() => {});
    editor.view.set({ hidden: new TargetSet([actor('hero')]) });
    await use('Play');
    await use('Pause');
    expect(await pixel([0, 0])).to.eql([255, 0, 0]);
    await use('Stop');
    expect(await pixel([0, 0])).not.to.eql([255, 0, 0]);
  });

  it('pauses and names the behaviour that throws', async () => {
    const { use, part, player } = await game(() => {
      throw new Error('Out of fuel');
    });
    const { error } = console;
    console.error = () => {};
    await use('Play');
    await until(() => player.state === 'paused').finally(() => (console.error = error));
    expect(part('play-status').innerText).to.include('Hero').and.include('Out of fuel');
  });

  it('steps once a frame with two viewports', async () => {
    const frames: unknown[] = [];
    const { root, editor, player } = await game(() => frames.push(document.timeline.currentTime));
    const second = Object.assign(document.createElement('scene-viewport'), { editor });
    root.append(second);
    player.play();
    await until(() => frames.length > 10);
    expect(new Set(frames).size).to.equal(frames.length);
  });

  it('rests while off screen', async () => {
    let steps = 0;
    const { root, player } = await game(() => steps++);
    player.play();
    await until(() => steps);
    root.style.marginTop = '5000px';
    for (let i = 0; i < 5; i++) await nextFrame();
    const rested = steps;
    for (let i = 0; i < 5; i++) await nextFrame();
    expect(steps).to.equal(rested);
    root.style.marginTop = '';
    await until(() => steps > rested);
  });
});
