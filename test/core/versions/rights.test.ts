import { expect } from '@open-wc/testing';
import {
  checkRights,
  guardRights,
  projectChange,
  type AuthorRights,
} from '../../../src/core/index.js';
import { actor, refusedWhole, saved } from '../../support/projects.js';
import { edited, LEVEL, open, place, set, type Edit } from './authors.js';

const PLACE_AND_MOVE: AuthorRights = { edits: ['place'], components: ['Transform'] };

function limited(rights = PLACE_AND_MOVE) {
  const editor = open();
  editor.guard(guardRights(editor, rights));
  return editor;
}

describe('an author who may place and move', () => {
  it('can, in the editor and on the server', () => {
    const editor = limited();
    place('turret')(editor);
    editor.duplicate(editor.usages('turret').at(-1)!);
    editor.setWorldPosition(actor('t1-barrel'), { x: 3, y: 4 });
    expect(checkRights(LEVEL, saved(editor), PLACE_AND_MOVE)).to.equal(undefined);
  });

  const refused: [string, Edit, AuthorRights][] = [
    ['delete “c1”', (editor) => editor.delete(actor('c1')), { edits: ['delete'] }],
    ['rename “c1”', (editor) => editor.rename(actor('c1'), 'x'), { edits: ['rename'] }],
    [
      'replace or unpack “c1”',
      (editor) => editor.unpack(actor('c1')),
      { edits: ['replace'], components: 'all' },
    ],
    [
      'replace or unpack “c1”',
      (editor) => editor.replaceTemplate(actor('c1'), 'barrel'),
      { edits: ['replace'], components: 'all' },
    ],
    ['the Sprite of “c1”', set(actor('c1'), 'Sprite', 'width', 1), { components: ['Sprite'] }],
    ['the order of “t1”', (editor) => editor.moveActor(actor('t1'), null), { edits: ['arrange'] }],
    [
      'only place templates',
      (editor) => editor.createActor({ sceneId: 'a' }),
      { edits: ['create'] },
    ],
    [
      'change templates',
      set({ template: 'crate' }, 'Transform', 'scaleX', 2),
      { edits: ['templates'], components: ['Transform'] },
    ],
    ['scenes', (editor) => editor.renameScene('b', 'x'), { edits: ['scenes'] }],
    ['settings', (editor) => editor.setStartScene('b'), { edits: ['settings'] }],
    ['data on “c1”', (editor) => editor.setData(actor('c1'), 'note', 1), { edits: ['data'] }],
  ];
  for (const [reason, edit, enough] of refused) {
    it(`is told the same by both: ${reason}`, () => {
      const editor = limited();
      const onServer = checkRights(LEVEL, edited(edit), PLACE_AND_MOVE)!;
      expect(onServer).to.include(reason);
      expect(refusedWhole(editor, () => edit(editor))).to.include(onServer);
      edit(limited(enough));
      expect(checkRights(LEVEL, edited(edit), enough)).to.equal(undefined);
    });
  }

  it('can take back a placement, but not slip other edits into it', () => {
    const editor = limited();
    const placed = actor(place('turret')(editor) as string);
    const [child] = editor.project.tree('a').children(placed.actor);
    refusedWhole(editor, () => editor.setField(placed, 'Sprite', 'width', 1));
    refusedWhole(editor, () => editor.rename(placed, 'Boss'));
    refusedWhole(editor, () => editor.delete(actor(child.id)));
    editor.delete(placed);
    editor.undo();
    editor.undo();
    expect(saved(editor)).to.equal(LEVEL);
  });

  it('can merge a designer’s work and resolve its conflicts', () => {
    const editor = limited();
    set(actor('t1'), 'Transform', 'offsetX', 1)(editor);
    const stored = edited((designer) => {
      designer.delete(actor('left'));
      set(actor('t1'), 'Transform', 'offsetX', 2)(designer);
    });
    const [{ id }] = editor.merge(stored);
    expect(checkRights(stored, saved(editor), PLACE_AND_MOVE)).to.include('settings');
    editor.resolveConflict(id, 'theirs');
    editor.undo();
    editor.resolveConflict(id, 'ours');
    expect(checkRights(stored, saved(editor), PLACE_AND_MOVE)).to.equal(undefined);
  });
});

it('projectChange gives a guard the difference between two texts', () => {
  const change = projectChange(
    LEVEL,
    edited((editor) => editor.delete(actor('t1'))),
  );
  expect([...change.records.get('a')!.keys()].sort()).to.deep.equal(['t1', 't1-barrel']);
});
