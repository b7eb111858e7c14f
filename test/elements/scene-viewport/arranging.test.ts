import { expect } from '@open-wc/testing';
import { Actions } from '../../../src/elements/shared/actions/actions.js';
import { actor, at, node, saved } from '../../support/projects.js';
import { box, clickOn, control, holding, mount, press, square, until } from './rig.js';

const three = () => [box('a', -100, -50, 20), box('b', -40, 0, 40), box('c', 100, 80, 60)];

async function mountAll(actors = three(), ids = ['a', 'b', 'c']) {
  const rig = await mount(actors);
  rig.editor.select(ids.map((id) => actor(id)));
  rig.viewport.focus();
  return { ...rig, positions: () => ids.map(rig.position).join(' ') };
}

describe('arranging the selection', () => {
  it('aligns, distributes and flips, each as one undo step', async () => {
    const { editor, positions } = await mountAll();
    const before = saved(editor);
    for (const [id, expected] of Object.entries({
      'align-left': '-100,-50 -90,0 -80,80',
      'align-centre': '10,-50 10,0 10,80',
      'align-right': '120,-50 110,0 100,80',
      'align-top': '-100,-50 -40,-40 100,-30',
      'align-middle': '-100,25 -40,25 100,25',
      'align-bottom': '-100,100 -40,90 100,80',
      'distribute-x': '-100,-50 -10,0 100,80',
      'distribute-y': '-100,-50 -40,5 100,80',
      'flip-x': '120,-50 60,0 -80,80',
      'flip-y': '-100,100 -40,50 100,-30',
    })) {
      editor.service(Actions).run(id);
      expect(positions(), id).to.equal(expected);
      editor.undo();
      expect([saved(editor), editor.canUndo]).to.eql([before, false]);
    }
  });

  it('is offered by key and in a menu, but not while read-only', async () => {
    const { editor, viewport, positions } = await mountAll();
    await press('Alt+w');
    await clickOn(control(viewport, 'Align and flip…'));
    await clickOn(control(viewport, 'Align left edges'));
    expect(positions()).to.equal('-100,-50 -90,-40 -80,-30');
    editor.readonly = true;
    expect(editor.service(Actions).run('flip-x')).to.equal(false);
  });

  it('offers no scaling where the host has taken its handles away', async () => {
    const { editor } = await mountAll();
    expect(editor.service(Actions).offer('resize-scale')?.checked).to.equal(false);
    editor.use({ handles: { scale: null } });
    expect(editor.service(Actions).offer('resize-scale')).to.equal(undefined);
  });

  it('flips a body by its fields, since physics takes a negative scale for half a turn', async () => {
    const Collider = { type: 'box', sizeX: 10, sizeY: 10, offsetX: 4, offsetY: 6 };
    const Sprite = { src: '', width: 40, height: 40 };
    const gun = node('gun', { ...at(10, 5), ...square(4) });
    const { editor, transform } = await mountAll(
      [node('a', { ...at(), Sprite, Collider, Patrol: { path: [{ x: 30, y: 9 }] } }, [gun])],
      ['a'],
    );
    await press('Shift+H');
    const built = Object.fromEntries(editor.stage!.components(editor.stage!.node('a')!));
    expect(built).to.eql({
      ...at(),
      Sprite: { ...Sprite, flipX: true },
      Collider: { ...Collider, offsetX: -4 },
      Patrol: { path: [{ x: -30, y: 9 }] },
    });
    expect(transform('gun')).to.eql(at(-10, 5).Transform);
  });

  it('groups with Ctrl+G and ungroups again, moving nothing', async () => {
    const { editor, viewport, positions, selected } = await mountAll(three(), ['a', 'c']);
    const roots = () => editor.stage!.children(null).map(({ name }) => name);
    await press('Control+g');
    expect([roots(), positions()]).to.eql([['Group', 'b'], '-100,-50 100,80']);
    editor.service(Actions).run('ungroup', { panel: viewport });
    expect([roots(), positions()]).to.eql([['a', 'c', 'b'], '-100,-50 100,80']);
    expect(selected()).to.eql(['a', 'c']);
  });

  it('asks before ungrouping what another actor refers to', async () => {
    const { editor, viewport } = await mountAll(
      [node('pair', at(), [box('a')]), node('lever', { ...at(), Lever: { opens: 'pair' } })],
      ['pair'],
    );
    editor.service(Actions).run('ungroup');
    await until(() => viewport.shadowRoot!.querySelector('dialog[open]'));
    expect(editor.canUndo).to.equal(false);
  });
});

describe('guides', () => {
  const pair = () => [box('a', -100, -100, 40), box('b', 100, 100, 80)];

  it('pull a move onto edges and centres, unless Ctrl is down or they are off', async () => {
    const { editor, down, moveTo, up, position } = await mountAll(pair(), ['a']);
    await down([-100, -100]);
    await moveTo([37, 103]);
    expect(position('a')).to.eql([40, 100]);
    await holding('Control', async () => expect(position('a')).to.eql([37, 103]));
    editor.service(Actions).run('show-guides');
    await moveTo([38, 102]);
    await up();
    expect(position('a')).to.eql([38, 102]);
  });

  it('pull a size handle onto an edge', async () => {
    const { viewport, drag } = await mountAll(pair(), ['a']);
    await drag([
      [-80, -100],
      [57, -100],
    ]);
    expect(viewport.geometry.bounds('a')).to.include({ minX: -120, maxX: 60 });
  });

  it('measure no more actors in a large scene than in a small one', async () => {
    const measured = async (side: number) => {
      const floor = Array.from({ length: side * side }, (_, i) =>
        box(`t${i}`, (i % side) * 8 - side * 4, Math.floor(i / side) * 8 - side * 4, 8),
      );
      const { root, viewport, down, moveTo, up } = await mountAll([...floor, box('a')], ['a']);
      await down([0, 0]);
      const { geometry } = viewport;
      const bounds = geometry.bounds.bind(geometry);
      const ids = new Set();
      geometry.bounds = (id) => (ids.add(id), bounds(id));
      await moveTo([12, 12]);
      await up();
      root.remove();
      return ids.size;
    };
    const small = await measured(30);
    expect(small).to.be.above(50);
    expect(await measured(70)).to.equal(small);
  });
});
