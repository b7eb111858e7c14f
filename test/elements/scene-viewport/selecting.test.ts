import { expect } from '@open-wc/testing';
import { TargetSet } from '../../../src/core/index.js';
import { actor, at, node } from '../../support/projects.js';
import { box, clickOn, control, mount, press, square, tank, until } from './rig.js';

describe('selecting in the viewport', () => {
  it('gives thousands of actors their handles once it has measured them', async () => {
    const inner = Array.from({ length: 5100 }, (_, i) => node(`a${i}`, at(i % 50, 0)));
    const { click, pixel } = await mount([
      box('first', -100, -100),
      ...inner,
      box('last', 100, 100),
    ]);
    await click([300, 200]);
    const bare = await pixel([110, -110]);
    await press('Control+a');
    expect(await pixel([110, -110])).not.to.eql(bare);
  });

  it('picks with a click, toggles with Shift and clears on empty space', async () => {
    const { click, selected, editor } = await mount([box('a'), box('b', 100)]);
    await click([0, 0]);
    await click([100, 0], 'Shift');
    expect(selected()).to.eql(['a', 'b']);
    await click([0, 0], 'Shift');
    expect(selected()).to.eql(['b']);
    await click([200, 100]);
    expect(selected()).to.eql([]);
    expect(editor.canUndo).to.be.false;
  });

  it('outlines what the pointer is over', async () => {
    const { moveTo, pixel } = await mount([box('a')]);
    const before = await pixel([-10, 0]);
    await moveTo([0, 0]);
    expect(await pixel([-10, 0])).not.to.eql(before);
    await moveTo([100, 0]);
    expect(await pixel([-10, 0])).to.eql(before);
  });

  it('takes what a marquee touches, as whole instances, and adds with Shift', async () => {
    const { drag, selected } = await mount([box('a', -200), box('b', 200), tank('t')]);
    await drag([
      [-250, 100],
      [0, 45],
      [-195, -5],
    ]);
    expect(selected()).to.eql(['a']);
    await drag(
      [
        [-50, 100],
        [0, 45],
      ],
      'Shift',
    );
    expect(selected()).to.eql(['a', 't']);
  });

  it('starts a marquee on top of a backdrop with Ctrl', async () => {
    const { drag, selected, editor } = await mount([box('sky', 0, -50, 2000), box('a')]);
    await drag(
      [
        [-50, -50],
        [50, 50],
      ],
      'Control',
    );
    expect(selected()).to.eql(['a']);
    expect(editor.canUndo).to.be.false;
  });

  it('cycles through a stack with Alt', async () => {
    const { click, selected } = await mount([box('c', 0, 0), box('b', 0, 1), box('a', 0, 2)]);
    const seen = [];
    for (let i = 0; i < 4; i++) seen.push(await click([0, 0], 'Alt').then(selected));
    expect(seen.flat()).to.eql(['a', 'b', 'c', 'a']);
  });

  it('picks an instance’s root, and goes into it on a double click', async () => {
    const { click, selected, part } = await mount([tank('t'), tank('u', 200)]);
    await click([0, 50]);
    expect(selected()).to.eql(['t']);
    // The test runner's mouse cannot count clicks.
    const { x, y, width, height } = part('canvas').getBoundingClientRect();
    const at = { clientX: x + width / 2, clientY: y + height / 2 + 50 };
    part('canvas').dispatchEvent(new MouseEvent('dblclick', at));
    expect(selected()).to.eql(['t gun']);
    await click([0, 50]);
    expect(selected()).to.eql(['t gun']);
    await click([200, 50]);
    expect(selected()).to.eql(['u']);
  });

  it('picks a plain child itself, and an actor that draws nothing', async () => {
    const { click, selected } = await mount([node('group', at(), [box('child', 100)])]);
    await click([100, 0]);
    expect(selected()).to.eql(['child']);
    await click([0, 0]);
    expect(selected()).to.eql(['group']);
  });

  it('passes through locked and hidden branches, until they are freed', async () => {
    const sky = node('sky', at(300, 0), [node('cloud', { ...at(-300, 5), ...square(300) })]);
    const { click, down, up, selected, editor, viewport, pixel } = await mount([box('a'), sky]);
    for (const [mark, release] of [
      ['locked', 'Unlock all'],
      ['hidden', 'Show all'],
    ]) {
      editor.view.set({ [mark]: new TargetSet([actor('sky')]) });
      await click([0, 0]);
      expect(selected()).to.eql(['a']);
      expect((await pixel([100, 100]))[0] === 255).to.equal(mark === 'locked');
      await down([-300, -200], 'right');
      await up('right');
      await until(() => control(viewport, release));
      await clickOn(control(viewport, release));
      await click([0, 0]);
      expect(selected()).to.eql(['cloud']);
    }
  });

  it('opens a context menu for the actor under the pointer', async () => {
    const { down, up, viewport, editor } = await mount([box('a', -100, -200), box('b')]);
    await down([-100, -200], 'right');
    await up('right');
    await until(() => control(viewport, 'Delete'));
    await clickOn(control(viewport, 'Delete'));
    expect(editor.stage!.children(null).map(({ id }) => id)).to.eql(['b']);
  });

  it('closes the context menu on a press elsewhere', async () => {
    const { down, up, click, viewport } = await mount();
    await down([0, 0], 'right');
    await up('right');
    await until(() => control(viewport, 'Select all'));
    await click([-200, -100]);
    expect(control(viewport, 'Select all')).to.be.undefined;
  });

  it('walks the actors by keyboard, announcing each and keeping it in view', async () => {
    const { viewport, selected, notices } = await mount([box('a'), tank('t', 3000)]);
    viewport.focus();
    await press('n', 'n', 'Enter', 'Shift+Enter');
    expect(notices).to.eql(['Selected a', 'Selected t', 'Selected t gun', 'Selected t']);
    expect(viewport.camera.x).to.equal(3000);
    await press('Control+a');
    expect(selected()).to.eql(['a', 't']);
    await press('Escape');
    expect(selected()).to.eql([]);
  });
});
