import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { actor, at, built, node, reopened, saved } from '../../support/projects.js';
import { box, clickOn, control, holding, mount, press, tank } from './rig.js';

describe('moving, rotating and scaling in the viewport', () => {
  it('moves the whole selection as one undo step', async () => {
    const { editor, drag, position } = await mount([box('a'), box('b', 100.5)]);
    const before = saved(editor);
    editor.select([actor('a'), actor('b')]);
    await drag([
      [2, 2],
      [20, 20],
      [35, -9],
    ]);
    expect([position('a'), position('b')]).to.eql([
      [33, -11],
      [133.5, -11],
    ]);
    editor.undo();
    expect([saved(editor), editor.canUndo]).to.eql([before, false]);
  });

  it('ends a drag without an error when another writer deletes what it holds', async () => {
    const { editor, down, moveTo, up, notices } = await mount([box('a'), box('b', 100)]);
    await down([2, 2]);
    await moveTo([20, 20]);
    editor.applyChange({ version: 1, records: [{ scene: 'a', actor: 'a', remove: true }] });
    await moveTo([40, 40]);
    expect([editor.inGesture, notices]).to.eql([false, ['Selected a']]);
    await up();
    expect([editor.project.get(actor('a')), editor.canUndo]).to.eql([undefined, false]);
  });

  it('moves a selected child once when its parent is selected too', async () => {
    const { editor, drag, position } = await mount([tank('t')]);
    editor.select([actor('t'), actor('t gun')]);
    await drag([
      [0, 50],
      [40, 50],
    ]);
    expect(position('t gun')).to.eql([40, 50]);
  });

  it('saves the move of a child instance that has no Transform of its own', async () => {
    const { editor, drag } = await mount([tank('t')]);
    editor.select([actor('t gun')]);
    await drag([
      [0, 50],
      [70, 90],
    ]);
    expect(built(reopened(editor), 't gun').worldMatrix.slice(4)).to.eql([70, 90]);
    expect(built(editor, 't').worldMatrix.slice(4)).to.eql([0, 0]);
  });

  for (const [name, parent] of Object.entries({
    rotated: at(0, 0, 37),
    scaled: at(0, 0, 0, 3, 1.5),
    mirrored: at(0, 0, 90, -2, 2),
  })) {
    it(`keeps an actor under the pointer inside a ${name} parent`, async () => {
      const { drag, position } = await mount([node('parent', parent, [box('a', 40)])]);
      const [x, y] = position('a').map(Math.round);
      await drag([
        [x, y],
        [x + 60, y - 45],
      ]);
      expect(position('a')[0]).to.be.closeTo(x + 60, 1e-6);
      expect(position('a')[1]).to.be.closeTo(y - 45, 1e-6);
    });
  }

  it('keeps to an axis with Shift, and snaps by bounds when that is switched on', async () => {
    const { drag, position, viewport } = await mount([box('a')]);
    await drag(
      [
        [0, 0],
        [50, 12],
      ],
      'Shift',
    );
    expect(position('a')).to.eql([50, 0]);
    await clickOn(control(viewport, 'Snap while moving'));
    await drag([
      [50, 0],
      [-1, 30],
    ]);
    expect(position('a')).to.eql([-6, 26]);
  });

  it('drags a selected actor out from under a larger one, but never a selected backdrop', async () => {
    const { editor, drag, position } = await mount([
      box('sky', 0, -9, 600),
      box('a'),
      box('lid', 0, 5, 80),
    ]);
    editor.select([actor('a')]);
    await drag([
      [0, 0],
      [100, 0],
    ]);
    editor.select([actor('sky')]);
    await drag([
      [100, 0],
      [150, 0],
    ]);
    expect(['sky', 'a', 'lid'].map(position)).to.eql([
      [0, -9],
      [150, 0],
      [0, 5],
    ]);
  });

  it('duplicates with Alt, as one step', async () => {
    const { editor, drag, placed, selected } = await mount([tank('t')]);
    await drag(
      [
        [0, 0],
        [50, 0],
        [120, 10],
      ],
      'Alt',
    );
    expect(placed('gun')).to.eql([
      [0, 50],
      [120, 60],
    ]);
    expect(selected()).to.have.length(1).and.not.include('t');
    editor.undo();
    expect([placed('tank'), editor.canUndo]).to.eql([[[0, 0]], false]);
  });

  it('rolls a drag back on Escape, and ignores the rest of it', async () => {
    const { editor, down, moveTo, up, position, selected } = await mount([box('a'), box('b', 200)]);
    const before = saved(editor);
    editor.select([actor('b')]);
    await down([0, 0]);
    await moveTo([60, 0]);
    expect(position('a')).to.eql([60, 0]);
    await press('Escape');
    await moveTo([90, 0]);
    await up();
    expect([saved(editor), editor.canUndo, editor.dirty]).to.eql([before, false, false]);
    expect(selected()).to.eql(['b']);
  });

  for (const key of ['Shift', 'Alt']) {
    it(`rolls a drag back on Escape while ${key} is still down`, async () => {
      const { editor, down, moveTo, up, selected } = await mount([box('a')]);
      editor.select([actor('a')]);
      await down([0, 0]);
      await holding(key, async () => {
        await moveTo([60, 0]);
        await press('Escape');
        await up();
      });
      expect([editor.dirty, editor.canUndo, selected()]).to.eql([false, false, ['a']]);
    });
  }

  it('survives the actor being deleted in the middle of a drag', async () => {
    const { editor, down, moveTo, up, notices } = await mount([box('a')]);
    await down([0, 0]);
    await moveTo([60, 0]);
    await press('Delete');
    await moveTo([90, 0]);
    await up();
    expect(editor.stage!.size).to.equal(0);
    expect(notices).to.eql(['Selected a', 'Deleted 1']);
  });

  it('nudges with the arrows, a held key or quick presses being one step', async () => {
    const { editor, click, position, notices } = await mount([box('a')]);
    await click([0, 0]);
    let now = performance.now();
    performance.now = () => now;
    try {
      await press('ArrowUp', 'Shift+ArrowLeft');
      now += 600;
      for (let i = 0; i < 3; i++) await sendKeys({ down: 'ArrowDown' });
      await sendKeys({ up: 'ArrowDown' });
    } finally {
      Reflect.deleteProperty(performance, 'now');
    }
    expect(notices.at(-1)).to.equal('Moved a to -16, 2');
    await press('Control+z');
    expect([position('a'), editor.canUndo]).to.eql([[-16, -1], true]);
    await press('Control+z');
    expect([position('a'), editor.canUndo]).to.eql([[0, 0], false]);
  });

  it('rotates by the knob, in steps of 15° with Shift', async () => {
    const { editor, drag, transform } = await mount([box('a', 0, 0, 100)]);
    editor.select([actor('a')]);
    await drag(
      [
        [0, -72],
        [100, -90],
      ],
      'Shift',
    );
    expect(transform('a')).to.eql(at(0, 0, 45).Transform);
    editor.undo();
    await drag([
      [0, -72],
      [100, -90],
    ]);
    expect(transform('a').rotation).to.equal(48);
  });

  it('rotates several about their middle', async () => {
    const { editor, drag, transform } = await mount([box('a', -100), box('b', 100)]);
    editor.select([actor('a'), actor('b')]);
    await drag([
      [0, -32],
      [80, 0],
    ]);
    expect(transform('a')).to.eql(at(0, -100, 90).Transform);
    expect(transform('b')).to.eql(at(0, 100, 90).Transform);
  });

  it('scales from the opposite grip, evenly with Shift and from the middle with Alt', async () => {
    const { editor, drag, transform } = await mount([box('a', 0, 0, 100)]);
    editor.select([actor('a')]);
    editor.view.set({ resizing: 'scale' });
    for (const [key, expected] of [
      [undefined, at(50, 25, 0, 2, 1.5)],
      ['Shift', at(50, 50, 0, 2, 2)],
      ['Alt', at(0, 0, 0, 3, 2)],
    ] as const) {
      await drag(
        [
          [50, 50],
          [150, 100],
        ],
        key,
      );
      expect(transform('a')).to.eql(expected.Transform);
      editor.undo();
    }
  });

  it('scales a turned actor along its own axes, and never to nothing', async () => {
    const turned = { ...box('a', 0, 0, 100) };
    turned.components[0].config = at(0, 0, 90).Transform;
    const { editor, drag, transform } = await mount([turned]);
    editor.view.set({ resizing: 'scale' });
    editor.select([actor('a')]);
    await drag([
      [0, 50],
      [30, 150],
      [0, -50],
    ]);
    expect(transform('a')).to.eql(at(0, 50, 90, 2, 1).Transform);
  });

  it('scales several together', async () => {
    const { editor, drag, transform } = await mount([box('a', -40, 0, 40), box('b', 40, 0, 40)]);
    editor.select([actor('a'), actor('b')]);
    await drag([
      [60, 0],
      [180, 0],
    ]);
    expect(transform('a')).to.eql(at(-20, 0, 0, 2, 1).Transform);
    expect(transform('b')).to.eql(at(140, 0, 0, 2, 1).Transform);
  });

  it('edits the children of an open template, and every instance follows', async () => {
    const { editor, viewport, drag, position, part } = await mount([tank('t', 100)]);
    editor.openTemplate('tank');
    await viewport.drawComplete;
    viewport.camera = { x: 0, y: 0, zoom: 1 };
    await drag([
      [0, 50],
      [30, 80],
    ]);
    expect(part('breadcrumb').innerText).to.match(/a\s+tank/);
    await clickOn(part('breadcrumb').querySelector('button')!);
    expect(position('t gun')).to.eql([130, 80]);
  });

  it('drops a drag when the host shows another scene, and stays there', async () => {
    const { editor, down, moveTo, up } = await mount([box('a')]);
    await down([0, 0]);
    await moveTo([60, 0]);
    editor.showScene('b');
    await up();
    expect([editor.scope, editor.dirty]).to.eql(['b', false]);
  });
});
