import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { Problems } from '../../../src/index.js';
import { click, find, findAll, press, until } from '../../elements/scene-editor/rig.js';
import { at, node } from '../../runtime/game.js';
import { comparing, frames, onEvent, state, transition } from '../../support/animations.js';
import { describeEngines, startInEngine } from '../../support/real-engine.js';
import { describeReal, realText, realUrl } from '../../support/real-projects.js';
import { animated, drag, fileWith, FRAME, open, SPRITE, walk } from './rig.js';

const dead = (rest = {}) => state('Dead', frames(FRAME, [3]), rest);

async function openGraph(states, components = {}) {
  const rig = await open(fileWith([animated(states, [], components)]));
  await click(await find(rig.element, '.tab', 'States'));
  // The graph is laid out again once it has been measured.
  await until(() => findAll(rig.element, '.plane')[0]?.offsetHeight > 100);
  return { ...rig, nodeOf: (name: string) => find(rig.element, '.node', name) };
}

describe('the graph of states', () => {
  it('draws a transition, gives it an event, and takes it when that is fired in the preview', async () => {
    const { element, editor, nodeOf, button, choose, states, timeline } = await openGraph([
      walk(),
      dead(),
    ]);
    await drag(await nodeOf('Walk'), await nodeOf('Dead'));
    expect(states()[0].transitions[0]).to.include({ state: 'Dead', time: 1 });
    await click(await button('Add event'));
    await choose('Kill');
    const fire = await find(element, '.trials button', 'Kill');
    const [{ time, conditions }] = states()[0].transitions;
    expect([time, conditions[0].props]).to.eql([0, { eventType: 'Kill' }]);

    const { revision } = editor;
    await click(fire);
    await find(element, '.node[aria-pressed=true]', 'Dead');
    expect([timeline.state!.id, editor.revision]).to.eql(['Dead', revision]);
  });

  it('builds a comparison from pickers, and tries a value for it', async () => {
    const first = walk({
      transitions: [transition('Dead', [onEvent('Never')]), transition('Dead', [], 99)],
    });
    const { element, button, choose, enter, states, timeline } = await openGraph([first, dead()], {
      Health: { points: 5 },
    });
    await click(await find(element, '.transition', '99'));
    await click(await button('Add comparison'));
    await choose('Points');
    await enter('Value', '0');
    await enter('After cycles', '0');
    expect(states()[0].transitions[1].conditions[0].props).to.eql(
      comparing('components.Health.points', 'equals', 0).props,
    );
    await enter('Health › Points', '0');
    await until(() => timeline.state!.id === 'Dead');
  });

  it('keeps transitions valid when a state is renamed, duplicated or deleted', async () => {
    const all = [
      walk({ transitions: [transition('Dead', [], 9)] }),
      dead({ transitions: [transition('Walk', [], 9)] }),
    ];
    const { editor, nodeOf, states, timeline, element } = await openGraph(all);
    const name = (await find(element, '.details input')) as HTMLInputElement;
    await click(name);
    await sendKeys({ type: 'ing' });
    await sendKeys({ press: 'Enter' });
    await click(await nodeOf('Walking'));
    await press('Control', 'd');
    await click(await nodeOf('Walking'));
    await press('Delete');
    expect(states().map((it) => [it.name, it.transitions.map((each) => each.state)])).to.eql([
      ['Dead', []],
      ['Walking 2', ['Dead']],
    ]);
    expect(timeline.subject!.config.initialState).to.equal('Dead');
    expect(editor.components.check('Animatable', timeline.subject!.config)).to.eql([]);
  });

  describeEngines('in dacha', () => {
    it('makes a 2D group whose substate the engine picks', async () => {
      const { element, labelled, button, choose, enter, states } = await openGraph([walk()], {
        Aim: { sideways: 1, upward: 0 },
      });
      (await labelled('Kind')).focus();
      await sendKeys({ type: '2' });
      for (const axis of ['Sideways', 'Upward']) {
        await click(await button('Choose…'));
        await choose(axis);
        await button(axis);
      }
      await click(await labelled('Add a substate'));
      await find(element, '.layout.wide button', 'Walk 2');
      await click(await find(element, '.tab', 'Frames'));
      await enter('Sprite › Current frame, frame 1', '2');
      expect(states()[0].pickProps).to.eql({
        x: 'components.Aim.sideways',
        y: 'components.Aim.upward',
      });
      const game = await startInEngine(element.value, { frames: 1 });
      expect(game.component('hero', 'Sprite').currentFrame).to.equal(2);
    });
  });
});

describe('problems of animations made elsewhere', () => {
  it('lists dead paths and what keeps states from playing, and mends what it can', async () => {
    const paths = [
      'components.Transform.offsetX',
      'components.Sprite.frame',
      'children.Arm.components.Mesh.opacity',
    ];
    const twice = transition('A', [], 1);
    const states = [
      state('A', [Object.fromEntries(paths.map((path) => [path, 1]))], {
        transitions: [twice, twice],
      }),
      state('A'),
      { id: 'odd', type: 'odd' },
    ];
    const hero = node(
      'hero',
      { ...at(0, 0), Sprite: SPRITE, Animatable: { initialState: 'gone', states } },
      [node('Arm')],
    );
    const { editor, problems } = await open(fileWith([hero]));
    const keys = async () => (await problems()).map(({ message }) => message.key.split('.')[1]);
    const lasting = ['repeatedTransition', 'dropped', 'repeatedState', 'storedName', 'noProperty'];
    expect(await keys()).to.have.members([...lasting, 'noInitial', 'noComponent']);

    for (const problem of await problems()) {
      if (problem.fixes[0]) editor.service(Problems).fix(problem, problem.fixes[0]);
    }
    editor.addComponent({ scene: 'scene', actor: 'Arm' }, 'Mesh');
    expect(await keys()).to.have.members(lasting);
  });

  it('opens states that would crash the engine, and lets them be deleted', async () => {
    const broken = [
      state('Empty', []),
      { id: 'Group', type: 'group', speed: 1 },
      null,
      state('Lost', [{ x: 1 }], { transitions: [transition('gone')] }),
    ];
    const { element, timeline, states, labelled } = await open(fileWith([animated(broken)]));
    const panel = (await find(element, 'animation-timeline')) as any;
    for (const view of ['frames', 'states'] as const) {
      for (const { id } of timeline.subject!.states) {
        timeline.set({ view, stateId: id, mode: 'still' });
        await panel.updateComplete;
      }
    }
    await click(await labelled('Delete the state'));
    expect(states().map((it) => it?.id)).to.eql(['Empty', 'Group', undefined]);
  });
});

describeReal('the real games in the timeline', () => {
  for (const name of ['gmtk-jam-2026', 'ludum-dare-58'] as const) {
    it(`opens every state of ${name}, and changes no byte`, async () => {
      const text = await realText(name);
      const { element, editor, timeline } = await open(text, realUrl(name, 'assets/'));
      let opened = 0;
      for (const scene of [null, ...editor.project.sceneIds]) {
        for (const { id, components } of editor.project.tree(scene).values()) {
          if (!components.some((it) => it.name === 'Animatable')) continue;
          if (scene === null) editor.openTemplate(id);
          else {
            editor.showScene(scene);
            editor.select([{ scene, actor: id }]);
          }
          const panel = (await find(element, 'animation-timeline')) as any;
          for (const { id: stateId } of timeline.subject!.states) {
            for (const view of ['frames', 'states'] as const) {
              timeline.set({ stateId, view, mode: 'playing' });
              await panel.updateComplete;
            }
          }
          opened++;
        }
      }
      expect(opened).to.be.at.least(15);
      expect([element.value === text, editor.canUndo]).to.eql([true, false]);
    });
  }
});
