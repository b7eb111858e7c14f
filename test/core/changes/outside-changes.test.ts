import { expect } from '@open-wc/testing';
import { Editor, parseProject, Problems } from '../../../src/core/index.js';
import {
  actor,
  allBuilt,
  at,
  built,
  fileOf,
  instance,
  node,
  refusedWhole,
  saved,
} from '../../support/projects.js';

const text = JSON.stringify(
  fileOf([node('crate', { ...at(), Box: { width: 1, color: 'red' } }, [node('lid', at())])], {
    a: [
      instance('c', 'crate', at(), [instance('l', 'lid')]),
      node('x', {
        ...at(),
        Route: {
          stops: [
            { id: 'p', wait: 1 },
            { id: 'q', wait: 2 },
          ],
        },
      }),
      node('y', at(10)),
    ],
  }),
  null,
  2,
);

/** Two editors on one file. `sync` hands each the changes that the other has made since. */
function pair() {
  const editors = [0, 1].map(() => new Editor(parseProject(text)));
  const sent = editors.map((editor) => {
    const outbox = [];
    editor.subscribe((event) => {
      const isOwn =
        event.type === 'change' && !['remote', 'preview', 'cancel'].includes(event.origin);
      if (isOwn) outbox.push(JSON.stringify(event.change));
    });
    return outbox;
  });
  const sync = () =>
    editors.forEach((editor, i) =>
      sent[1 - i].splice(0).forEach((json) => editor.applyChange(json)),
    );
  return { me: editors[0], them: editors[1], sync, sent: sent[0] };
}
const place = (editor) => editor.placeInstance({ templateId: 'crate', sceneId: 'a', x: 0, y: 0 });
const crate = { template: 'crate' };

describe('a change as JSON', () => {
  it('names only the fields that changed, inside lists too', () => {
    const { me, sent } = pair();
    me.setField(actor('x'), 'Route', ['stops', 1, 'wait'], 5);
    expect(JSON.parse(sent[0])).to.eql({
      version: 1,
      records: [
        {
          scene: 'a',
          actor: 'x',
          set: [
            {
              path: ['components', { name: 'Route' }, 'config', 'stops', { id: 'q' }, 'wait'],
              from: 2,
              to: 5,
            },
          ],
        },
      ],
    });
  });

  it('is applied as text or parsed, as no undo step, and while read-only', () => {
    const { me, them, sent } = pair();
    const origins = [];
    them.subscribe((event) => event.type === 'change' && origins.push(event.origin));
    them.readonly = true;
    me.rename(actor('x'), 'one');
    place(me);
    them.applyChange(sent[0]);
    them.applyChange(JSON.parse(sent[1]));
    them.applyChange(sent[1]);
    expect([saved(them), them.canUndo, them.dirty, origins]).to.eql([
      saved(me),
      false,
      true,
      ['remote', 'remote'],
    ]);
  });

  it('is refused whole when it is malformed', () => {
    const { me } = pair();
    const rename = { scene: 'a', actor: 'x', set: [{ path: ['name'], to: 'new' }] };
    const after = (edit) => ({
      version: 1,
      records: [rename, { scene: 'a', actor: 'y', ...edit }],
    });
    for (const change of [
      null,
      { version: 2, records: [] },
      after({}),
      after({ set: [{ path: ['name'], to: 7 }] }),
      after({ set: [{ path: ['place'], to: [null, '?'] }] }),
      after({ set: [{ path: ['components'], to: [null] }] }),
      after({ set: [{ path: ['components', { name: 'Box' }], to: 4 }] }),
      after({ actor: 'new', add: { name: 'new' } }),
    ]) {
      expect(refusedWhole(me, () => me.applyChange(change as any))).to.contain('not a change');
    }
  });
});

describe('a change with a value past the limit of depth', () => {
  it('is refused, since the saved file would not open', () => {
    const { me } = pair();
    const to = JSON.parse('['.repeat(101) + ']'.repeat(101));
    const path = ['components', { name: 'Route' }, 'config', 'stops'];
    const change = { version: 1 as const, records: [{ ...actor('x'), set: [{ path, to }] }] };
    expect(refusedWhole(me, () => me.applyChange(change))).to.contain('limit of 100');
  });
});

describe('two writers at once', () => {
  function expectAgreed(...edits) {
    const { me, them, sync } = pair();
    const results = [edits[0](me), edits[1](them)];
    sync();
    expect(allBuilt(me)).to.have.deep.members(allBuilt(them));
    return { me, them, results };
  }

  it('keep both edits of one component, and of one list', () => {
    const { me } = expectAgreed(
      (editor) => (
        editor.setField(actor('c'), 'Box', 'width', 5),
        editor.setField(actor('x'), 'Route', ['stops', 0], undefined)
      ),
      (editor) => (
        editor.setField(actor('c'), 'Box', 'color', 'blue'),
        editor.setField(actor('x'), 'Route', ['stops', 1, 'wait'], 9)
      ),
    );
    expect(built(me, 'c').components.Box).to.eql({ width: 5, color: 'blue' });
    expect(built(me, 'x').components.Route).to.eql({ stops: [{ id: 'q', wait: 9 }] });
  });

  it('bring a template’s new child to the instance that the other placed', () => {
    const { me, results } = expectAgreed(
      (editor) => editor.createTemplate({ parentId: 'crate', name: 'label' }),
      place,
    );
    expect(built(me, results[1]).children.map(({ name }) => name)).to.eql(['lid', 'label']);
  });

  it('bring a template’s new width to the instance whose colour the other overrode', async () => {
    const { me, them } = expectAgreed(
      (editor) => editor.setField(crate, 'Box', 'width', 5),
      (editor) => editor.setField(actor('c'), 'Box', 'color', 'blue'),
    );
    expect(built(me, 'c').components.Box).to.eql({ width: 5, color: 'blue' });
    for (const editor of [me, them]) expect(await editor.service(Problems).settled()).to.eql([]);
  });

  it('let an override stand against the other’s template edit of that field', () => {
    const { me, them, sync } = pair();
    me.setField(actor('c'), 'Box', 'color', 'blue');
    sync();
    me.setField(actor('c'), 'Box', 'width', 7);
    them.setField(crate, 'Box', 'width', 5);
    sync();
    for (const editor of [me, them]) expect(built(editor, 'c').components.Box['width']).to.equal(7);
  });

  it('put new siblings in one order, and can still insert between them', () => {
    const add = (editor) => editor.createActor({ sceneId: 'a' });
    const { me, them } = expectAgreed(add, add);
    expect(saved(me)).to.equal(saved(them));
    const [first, second] = allBuilt(me)
      .slice(-2)
      .map(({ id }) => id);
    me.moveActor(actor('x'), null, second);
    expect(
      allBuilt(me)
        .slice(-3)
        .map(({ id }) => id),
    ).to.eql([first, 'x', second]);
  });

  it('keep what one put under, or made from, what the other deleted', () => {
    const { me, results } = expectAgreed(
      (editor) => editor.delete([actor('x'), crate]),
      (editor) => [editor.createActor({ sceneId: 'a', parentId: 'x' }), place(editor)],
    );
    const [child, placed] = results[1].map((id) => built(me, id));
    expect([child.name, placed.templateId, placed.components.Box, placed.children.length]).to.eql([
      'Actor',
      undefined,
      { width: 1, color: 'red' },
      1,
    ]);
  });

  it('lose no actor to two moves that would form a loop', () => {
    const { me, them, sync } = pair();
    me.moveActor(actor('x'), 'y');
    them.moveActor(actor('y'), 'x');
    sync();
    for (const editor of [me, them]) expect(allBuilt(editor)).to.have.length(4);
  });
});

describe('undo after someone else’s change', () => {
  it('takes back its own field and leaves their rename, and redo brings it again', () => {
    const { me, them, sync } = pair();
    me.setWorldPosition(actor('x'), { x: 5, y: 0 });
    them.rename(actor('x'), 'theirs');
    sync();
    const state = () => [built(me, 'x').name, built(me, 'x').worldMatrix[4]];
    me.undo();
    expect(state()).to.eql(['theirs', 0]);
    them.setField(actor('x'), 'Transform', 'offsetY', 3);
    sync();
    me.redo();
    sync();
    expect([...state(), saved(me)]).to.eql(['theirs', 5, saved(them)]);
  });

  it('leaves a value that they have set since', () => {
    const { me, them, sync } = pair();
    me.setWorldPosition(actor('x'), { x: 5, y: 5 });
    me.setField(actor('c'), 'Box', 'width', 5);
    sync();
    them.setField(actor('x'), 'Transform', 'offsetX', 8);
    them.setField(actor('c'), 'Box', 'width', 8);
    sync();
    while (me.undo());
    expect([built(me, 'x').worldMatrix.slice(4), built(me, 'c').components.Box['width']]).to.eql([
      [8, 0],
      8,
    ]);
  });

  it('leaves their override in a component that my step first overrode', () => {
    const { me, them, sync } = pair();
    me.setField(actor('c'), 'Box', 'width', 5);
    sync();
    them.setField(actor('c'), 'Box', 'color', 'blue');
    sync();
    me.undo();
    expect(me.project.get(actor('c')).components[1]).to.eql({
      name: 'Box',
      config: { width: 1, color: 'blue' },
      own: ['color'],
    });
  });

  it('keeps what they built on my actor, template and scene', () => {
    const { me, them, sync } = pair();
    const [parentId, templateId, sceneId] = [
      me.createActor({ sceneId: 'a', x: 4, y: 4 }),
      me.createTemplate(),
      me.createScene(),
    ];
    sync();
    const child = them.createActor({ sceneId: 'a', parentId });
    const placed = them.placeInstance({ templateId, sceneId, x: 1, y: 1 });
    sync();
    while (me.undo());
    expect(built(me, child).worldMatrix.slice(4)).to.eql([4, 4]);
    expect(built(me, placed, sceneId).templateId).to.equal(templateId);
    expect(me.project.get(actor(child)).parentId).to.equal(parentId);
  });
});

describe('a gesture and an outside change', () => {
  it('both stand, and only the finished step is sent', () => {
    const { me, them, sync, sent } = pair();
    const source = me.resolver('a');
    const gesture = me.beginGesture('drag');
    const drag = (x) => gesture.update(() => me.setWorldPosition(actor('x'), { x, y: 0 }));
    drag(5);
    them.rename(actor('x'), 'theirs');
    sync();
    expect([
      gesture.active,
      source.node('x').name,
      source.worldMatrix(source.node('x'))[4],
      sent,
    ]).to.eql([true, 'theirs', 5, []]);
    drag(6);
    gesture.commit();
    sync();
    expect(saved(them)).to.equal(saved(me));
    me.undo();
    expect([built(me, 'x').name, built(me, 'x').worldMatrix[4], me.canUndo]).to.eql([
      'theirs',
      0,
      false,
    ]);
  });

  it('leave only the outside change when the gesture is cancelled', () => {
    const { me, them, sync } = pair();
    const gesture = me.beginGesture('paint');
    gesture.extend(() => me.select([actor(place(me))]));
    them.createTemplate({ parentId: 'crate' });
    sync();
    expect(built(me, me.selection.targets[0]['actor']).children).to.have.length(2);
    gesture.cancel();
    expect(saved(me)).to.equal(saved(them));
  });
});

describe('a guard', () => {
  const noDeleting = (change) =>
    change.toJSON().records.some(({ remove }) => remove) ? 'Ask an {admin}.' : undefined;

  it('refuses commands, undo and outside changes with its reason, until it is removed', () => {
    const { me, them, sync } = pair();
    place(me);
    const remove = me.guard(noDeleting);
    them.delete(actor('y'));
    for (const attempt of [() => me.delete(actor('x')), () => me.undo(), sync]) {
      expect(refusedWhole(me, attempt)).to.equal('Ask an {admin}.');
    }
    remove();
    expect(me.undo()).to.equal(true);
    expect(saved(me)).to.equal(text);
  });

  it('judges a gesture whole, and leaves its last allowed preview', () => {
    const { me } = pair();
    me.guard(noDeleting);
    me.guard(() => (me.worldMatrix(actor('x'))[4] > 9 ? 'Too far.' : undefined));
    const gesture = me.beginGesture('drag');
    const drag = (x) =>
      gesture.update(
        () => (me.duplicate(actor('y')), me.setWorldPosition(actor('x'), { x, y: 0 })),
      );
    drag(1);
    drag(2);
    expect(refusedWhole(me, () => drag(10))).to.equal('Too far.');
    expect(refusedWhole(me, () => gesture.extend(() => me.delete(actor('y'))))).to.contain('Ask');
    gesture.cancel();
    expect(saved(me)).to.equal(text);
  });

  it('cannot edit', () => {
    const { me } = pair();
    me.guard(() => void me.rename(actor('y'), 'sneaky'));
    expect(refusedWhole(me, () => me.rename(actor('x'), 'one'))).to.contain(
      'middle of another command',
    );
  });
});
