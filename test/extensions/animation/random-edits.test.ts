import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { setValue } from '../../../src/extensions/animation/model/frame-edits.js';
import { propertiesOf } from '../../../src/extensions/animation/model/properties.js';
import { puppetOf } from '../../../src/extensions/animation/model/puppet.js';
import {
  addSubstate,
  addTransition,
  setAxisCount,
} from '../../../src/extensions/animation/model/state-edits.js';
import { Actions, readPath } from '../../../src/index.js';
import { find } from '../../elements/scene-editor/rig.js';
import { at, node } from '../../runtime/game.js';
import { describeEngines, startInEngine } from '../../support/real-engine.js';
import { animated, fileWith, open, SPRITE, walk } from './rig.js';

describeEngines('random work in the timeline', () => {
  it('is never refused, runs in dacha, and undoes to the same text', async () => {
    const arm = node('Arm', { ...at(1, 1), Mesh: SPRITE, Shape: { type: 'circle', radius: 2 } });
    const { element, editor, timeline } = await open(fileWith([animated([walk()], [arm])]));
    await find(element, 'animation-timeline');
    const [before, actions, errors] = [element.value, editor.service(Actions), [] as unknown[]];
    editor.subscribe(
      (event) => event.type === 'notice' && event.level === 'error' && errors.push(event.message),
    );
    const ids = actions.all.map(({ id }) => id).filter((id) => /^animation\.(?!idle)/.test(id));

    for (const [kind, n] of fc.sample(fc.noBias(fc.tuple(fc.nat(11), fc.nat(9999))), {
      seed: 5,
      numRuns: 400,
    })) {
      const one = <Item>(items: readonly Item[]) => items[n % items.length];
      const { place } = timeline;
      if (!place) {
        actions.run('animation.animate');
        continue;
      }
      const { subject, state, clipIndex } = place;
      if (kind === 0)
        timeline.set({ view: one(['frames', 'states'] as const), stateId: one(subject.states).id });
      else if (kind === 1) addTransition(subject, state, one(subject.states));
      else if (kind === 2) setAxisCount(subject, state, n % 3, clipIndex);
      else if (kind === 3 && state.axes.length) addSubstate(subject, state, clipIndex);
      else if (kind === 4) {
        const { path } = one(propertiesOf(subject));
        setValue(place, timeline.selected, path, readPath(puppetOf(subject), path) as never);
      } else actions.run(one(ids));
    }
    timeline.set({ mode: 'off' });
    expect(errors).to.eql([]);
    expect(timeline.subject!.states.length).to.be.above(2);

    const play = ({ component, step }) => {
      for (const { id } of timeline.subject!.states) {
        // Leaving by a transition is what makes the engine set up a state's conditions.
        component('hero', 'Animatable').currentState.transitions = [{ state: id, conditions: [] }];
        step(30);
      }
    };
    await startInEngine(element.value, { play });
    while (editor.undo());
    expect(element.value).to.equal(before);
  });
});
