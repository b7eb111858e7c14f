import { expect } from '@open-wc/testing';
import {
  mergeConflictMarkers,
  mergeProjects,
  parseProject,
  serializeProject,
  validateProject,
} from '../../../src/core/index.js';
import { actor, allBuilt, at, built, refusal, saved } from '../../support/projects.js';
import { edited, LEVEL, merged, open, place, set, type Edit } from './authors.js';

const [turret, crate, barrel] = ['turret', 'crate', 'barrel'].map((template) => ({ template }));
const roots = (editor) => editor.project.tree('a').children(null);
const newest = (editor) => built(editor, roots(editor).at(-1).id);
const parentOf = (editor, id) => editor.project.get(actor(id)).parentId;
const mergedText = (base, ours, theirs) =>
  serializeProject(mergeProjects(base, ours, theirs).project);

/** Checks a merge without conflicts, whichever of the two is ours. */
function bothWays(title: string, one: Edit, other: Edit, check: Edit) {
  it(title, async () => {
    for (const editor of [merged(one, other), merged(other, one)]) {
      expect(editor.conflicts.map(({ text }) => text)).to.deep.equal([]);
      expect(await validateProject(saved(editor))).to.deep.equal([]);
      expect(saved(editor)).not.to.include('mergeConflicts');
      check(editor);
    }
  });
}

describe('merging', () => {
  it('keeps what both placed, ours first and not shuffled', () => {
    const twice = (x) => (editor) => [x, x + 1].forEach((at) => place('crate', at)(editor));
    const editor = merged(twice(1), twice(3));
    const xs = roots(editor).map(({ id }) => built(editor, id).worldMatrix[4]);
    expect(xs).to.deep.equal([10, 20, 30, 100, 200, 1, 2, 3, 4]);
  });

  bothWays(
    'gives a new instance the child that its template gained',
    (editor) => editor.createTemplate({ parentId: 'turret', name: 'flag' }),
    place('turret'),
    (editor) => expect(newest(editor).children.map(({ name }) => name)).to.eql(['barrel', 'flag']),
  );

  bothWays(
    'takes from a new instance the child that its template lost',
    (editor) => editor.delete(barrel),
    place('turret'),
    (editor) => expect(newest(editor).children).to.deep.equal([]),
  );

  bothWays(
    'renames the child of a new instance with its template',
    (editor) => editor.rename(barrel, 'gun'),
    place('turret'),
    (editor) => expect(newest(editor).children[0].name).to.equal('gun'),
  );

  bothWays(
    'does not turn a stale copy into an override',
    set(turret, 'Sprite', 'width', 12),
    set(actor('t1'), 'Sprite', 'color', '#f00'),
    (editor) => {
      expect(built(editor, 't1').components.Sprite).to.include({ width: 12, color: '#f00' });
      expect(editor.project.get(actor('t1'))!.components[1].own).to.deep.equal(['color']);
    },
  );

  bothWays(
    'adds up overrides of different fields',
    set(actor('t1'), 'Sprite', 'width', 3),
    set(actor('t1'), 'Sprite', 'color', '#f00'),
    (editor) =>
      expect(built(editor, 't1').components.Sprite).to.include({ width: 3, color: '#f00' }),
  );

  bothWays(
    'joins edits to different items of a list with ids',
    set(actor('kid'), 'Spawner', ['waves', 0, 'size'], 5),
    set(actor('kid'), 'Spawner', ['waves', 1, 'size'], 6),
    (editor) =>
      expect(built(editor, 'kid').components.Spawner.waves.map(({ size }) => size)).to.eql([5, 6]),
  );

  bothWays(
    'joins a move and an edit',
    (editor) => editor.moveActor(actor('kid'), 'right'),
    set(actor('kid'), 'Spawner', 'rate', 9),
    (editor) => {
      expect(parentOf(editor, 'kid')).to.equal('right');
      expect(built(editor, 'kid').components.Spawner.rate).to.equal(9);
      expect(built(editor, 'kid').worldMatrix[4]).to.equal(101);
    },
  );

  bothWays(
    'joins a reorder and an insertion',
    (editor) => editor.moveActor(actor('right'), null, 't1'),
    (editor) => editor.moveActor(actor('kid'), null, 'c1'),
    (editor) =>
      expect(
        roots(editor)
          .map(({ id }) => id)
          .join(' '),
      ).to.equal('right t1 t2 kid c1 left'),
  );

  bothWays(
    'keeps an override on an instance that was unpacked',
    (editor) => editor.unpack(actor('t1')),
    set(actor('t1'), 'Sprite', 'color', '#f00'),
    (editor) => {
      expect(built(editor, 't1').templateId).to.equal(undefined);
      expect(built(editor, 't1').components.Sprite).to.include({ width: 8, color: '#f00' });
    },
  );

  bothWays(
    'renames a layer in what the other side added, and lets it delete what used the layer',
    (editor) => editor.setSortingLayers([{ id: 'l', name: 'ground' }]),
    (editor) => {
      editor.addComponent(actor('right'), 'Sprite');
      editor.delete(crate);
    },
    (editor) => expect(built(editor, 'right').components.Sprite.sortingLayer).to.equal('ground'),
  );

  bothWays(
    'joins settings and extensions’ data key by key',
    (editor) => {
      editor.setOption('systems', 'Renderer', 'backgroundColor', '#111');
      editor.setData(actor('t1'), ['notes', 'a'], 1);
    },
    (editor) => {
      editor.setStartScene('b');
      editor.setData(actor('t1'), ['notes', 'b'], 2);
    },
    (editor) => {
      const file = JSON.parse(saved(editor));
      expect(file.startSceneId).to.equal('b');
      expect(file.systems.at(-1).options.backgroundColor).to.equal('#111');
      expect(file.scenes[0].actors[0].notes).to.deep.equal({ a: 1, b: 2 });
    },
  );

  it('leaves untouched text as it is, and keeps numbers that a double cannot hold', () => {
    const file = (x, y, more = '') =>
      `{ "scenes":[ {"id":"a", "actors":[\n\t{"id":"p","components":[{"name":"N","config":{"x":${x}, "keep":1.50,"y":${y}${more}}}]} ]} ] }\r\n`;
    const base = file(1, '9007199254740993');
    const ours = file('9007199254740995', '9007199254740993');
    const theirs = file(1, '9007199254740997', ',"z":1e999');
    const expected = file('9007199254740995', '9007199254740997', ', "z":1e999');
    expect(mergedText(base, ours, theirs)).to.equal(expected);
    expect(mergedText(parseProject(base), parseProject(ours), parseProject(theirs))).to.equal(
      expected,
    );
    const clash = mergeProjects(base, ours, file('9007199254740996', '9007199254740993'));
    const editor = open(serializeProject(clash.project));
    editor.resolveConflict(editor.conflicts[0].id, 'theirs');
    expect(saved(editor)).to.equal(file('9007199254740996', '9007199254740993'));
  });

  describe('records without ids', () => {
    const one = (name, x) => ({
      name,
      components: [{ name: 'Transform', config: at(x).Transform }],
    });
    const file = (...actors) => JSON.stringify({ scenes: [{ id: 'a', actors }], templates: [] });
    const base = file(one('A', 1), one('B', 2), one('B', 3));

    it('are known again when they have shifted', () => {
      const ours = file(one('New', 0), one('A', 1), one('B', 2), one('B', 3));
      const theirs = file(one('B', 2), one('B', 9), one('Last', 4));
      expect(mergedText(base, ours, theirs)).to.equal(
        file(one('New', 0), one('B', 2), one('B', 9), one('Last', 4)),
      );
    });

    it('keep their conflicts through a save', () => {
      const ours = file(one('New', 0), one('A', 5), one('B', 2), one('B', 3));
      const theirs = file(one('First', 0), one('A', 6), one('B', 2), one('B', 3));
      const editor = open(mergedText(base, ours, theirs));
      editor.resolveConflict(editor.conflicts[0].id, 'theirs');
      expect(allBuilt(editor).map(({ worldMatrix }) => worldMatrix[4])).to.eql([0, 0, 6, 2, 3]);
    });
  });
});

describe('a conflict', () => {
  /** The one conflict of two edits, and the project after each way to resolve it. */
  async function conflict(ours: Edit, theirs: Edit) {
    const editor = merged(ours, theirs);
    expect(editor.conflicts.map(({ text }) => text)).to.have.length(1);
    expect(await validateProject(saved(editor))).to.deep.equal([]);
    const resolved = (side) => {
      const copy = open(saved(editor));
      copy.resolveConflict(copy.conflicts[0].id, side);
      expect(saved(copy)).not.to.include('mergeConflicts');
      return copy;
    };
    return {
      editor,
      found: editor.conflicts[0],
      mine: resolved('ours'),
      other: resolved('theirs'),
    };
  }
  const same = (editor, edit: Edit) =>
    expect(JSON.parse(saved(editor))).to.deep.equal(JSON.parse(edited(edit)));

  it('of one field has both values', async () => {
    const [ours, theirs] = [5, 7].map((x) => set(actor('t1'), 'Transform', 'offsetX', x));
    const { found, mine, other } = await conflict(ours, theirs);
    expect(found).to.deep.include({
      kind: 'field',
      target: actor('t1'),
      base: 10,
      ours: 5,
      theirs: 7,
    });
    expect(found.text).to.equal('a > t1: Transform.offsetX. Mine: 5. Theirs: 7.');
    same(mine, ours);
    same(other, theirs);
  });

  const cases: Record<string, [Edit, Edit, string]> = {
    'in a template is one, however many instances follow': [
      (editor) => editor.rename(barrel, 'gun'),
      (editor) => editor.rename(barrel, 'pipe'),
      'field',
    ],
    'of an edit under something deleted': [
      (editor) => editor.delete(actor('left')),
      set(actor('kid'), 'Spawner', 'rate', 9),
      'deleted',
    ],
    'of an edit in a deleted scene': [
      (editor) => editor.deleteScene('b'),
      (editor) => editor.rename(actor('lone', 'b'), 'x'),
      'deleted',
    ],
    'of an edit in a removed component': [
      (editor) => editor.removeComponent(actor('kid'), 'Spawner'),
      set(actor('kid'), 'Spawner', 'rate', 9),
      'field',
    ],
    'of two moves that form a loop': [
      (editor) => editor.moveActor(actor('left'), 'right'),
      (editor) => editor.moveActor(actor('right'), 'kid'),
      'loop',
    ],
    'of two moves of one actor': [
      (editor) => editor.moveActor(actor('kid'), 'right'),
      (editor) => editor.moveActor(actor('kid'), 'c1'),
      'move',
    ],
    'of an instance that is unpacked and replaced': [
      (editor) => editor.unpack(actor('c1')),
      (editor) => editor.replaceTemplate(actor('c1'), 'barrel'),
      'field',
    ],
    'of a setting': [
      (editor) => editor.setOption('globalOptions', 'sorting', 'order', 'topLeft'),
      (editor) => editor.setOption('globalOptions', 'sorting', 'order', 'topRight'),
      'field',
    ],
  };
  for (const [title, [one, another, kind]] of Object.entries(cases)) {
    it(`${title}, and resolves to either side`, async () => {
      for (const [ours, theirs] of [
        [one, another],
        [another, one],
      ]) {
        const { found, mine, other } = await conflict(ours, theirs);
        expect(found.kind).to.equal(kind);
        same(mine, ours);
        same(other, theirs);
      }
    });
  }

  it('of a template that is deleted and placed keeps the template with all its instances', async () => {
    const remove: Edit = (editor) => editor.delete(turret);
    const { editor, found, mine, other } = await conflict(remove, place('turret'));
    expect(found).to.deep.include({ target: turret, ours: 'deleted', theirs: 'kept' });
    expect(editor.usages('turret')).to.have.length(3);
    expect(other.usages('barrel')).to.have.length(3);
    same(mine, remove);
  });

  it('of a new reference to something deleted keeps what it refers to', async () => {
    const refer = set(actor('kid'), 'Spawner', 'target', 'c1');
    const { found, other } = await conflict((editor) => editor.delete(actor('c1')), refer);
    expect(found.target).to.deep.equal(actor('c1'));
    same(other, refer);
  });

  it('of two templates that are nested in each other leaves no loop', () => {
    const editor = merged(
      (ours) => ours.nestTemplate({ templateId: 'crate', parentId: 'turret' }),
      (theirs) => theirs.nestTemplate({ templateId: 'turret', parentId: 'crate' }),
    );
    const [{ id }] = editor.conflicts;
    expect(refusal(() => editor.resolveConflict(id, 'theirs'))).to.match(/crate.*turret/);
    editor.resolveConflict(id, 'ours');
  });

  it('opens from a stored file, with each kind', async () => {
    const text = await (await fetch('/test/fixtures/merge-conflicts.json')).text();
    const editor = open(text);
    expect(saved(editor)).to.equal(text);
    expect(editor.conflicts.map(({ kind }) => kind).sort()).to.eql([
      'deleted',
      'field',
      'loop',
      'move',
    ]);
    for (const { id } of editor.conflicts) editor.resolveConflict(id, 'theirs');
    expect(editor.project.sceneIds).to.deep.equal(['a']);
    expect(built(editor, 't1').worldMatrix[4]).to.equal(7);
    expect(['left', 'right', 'c1'].map((id) => parentOf(editor, id))).to.eql([null, 'left', 't2']);
  });

  it('that a file has mangled is left alone', () => {
    const text = JSON.stringify({
      ...JSON.parse(LEVEL),
      mergeConflicts: [{ id: 'x', kind: 'move' }, 3],
    });
    expect(open(text).conflicts).to.deep.equal([]);
    expect(saved(open(text))).to.equal(text);
  });
});

describe('a file with git’s markers', () => {
  const marked = (base: string) =>
    LEVEL.replace(
      /.*"offsetX": 30,\n/,
      `<<<<<<< HEAD\n"offsetX": 1,\n${base}=======\n"offsetX": 2,\n>>>>>>> other\n`,
    );

  it('has a conflict where the sides differ', () => {
    const { conflicts } = mergeConflictMarkers(marked(''));
    expect(conflicts.map(({ text }) => text)).to.eql([
      'a > c1: Transform.offsetX. Mine: 1. Theirs: 2.',
    ]);
  });

  it('uses the base where git wrote one', () => {
    const { project, conflicts } = mergeConflictMarkers(marked('||||||| base\n"offsetX": 1,\n'));
    expect(conflicts).to.deep.equal([]);
    expect(serializeProject(project)).to.include('"offsetX": 2,');
  });

  it('says so when a marker is missing', () => {
    expect(refusal(() => mergeConflictMarkers(marked('').replace('=======\n', '')))).to.include(
      'markers',
    );
  });
});

describe('editor.merge', () => {
  const theirs = edited(set(actor('t2'), 'Transform', 'offsetX', 7));
  const xs = (editor) => ['t1', 't2'].map((id) => built(editor, id).worldMatrix[4]);
  const moveT1 = (x) => set(actor('t1'), 'Transform', 'offsetX', x);

  it('is one undo step, and keeps the history and the selection', () => {
    const editor = open();
    moveT1(5)(editor);
    editor.select([actor('t1')]);
    expect(editor.merge(theirs)).to.deep.equal([]);
    expect([xs(editor), [...editor.selection], editor.dirty]).to.eql([[5, 7], [actor('t1')], true]);
    editor.undo();
    expect(xs(editor)).to.deep.equal([5, 20]);
    editor.undo();
    expect([saved(editor), editor.dirty]).to.deep.equal([LEVEL, true]);
  });

  it('leaves an editor that had no edits saved', () => {
    const editor = open();
    editor.merge(theirs);
    expect([saved(editor), editor.dirty]).to.deep.equal([theirs, false]);
  });

  it('starts from the revision that was saved, though edits went on meanwhile', () => {
    const editor = open();
    moveT1(5)(editor);
    const [text, revision] = [saved(editor), editor.revision];
    moveT1(6)(editor);
    editor.markSaved(revision);
    expect(serializeProject(editor.savedVersion())).to.equal(text);
    expect(editor.merge(edited(set(actor('t2'), 'Transform', 'offsetX', 7), text))).to.eql([]);
    expect(xs(editor)).to.deep.equal([6, 7]);
  });

  it('starts from the version that it merged last, and so asks only once', () => {
    const editor = open();
    moveT1(5)(editor);
    const first = edited(moveT1(8));
    editor.resolveConflict(editor.merge(first)[0].id, 'ours');
    expect(editor.merge(edited(set(actor('t2'), 'Transform', 'offsetX', 7), first))).to.eql([]);
    expect(xs(editor)).to.deep.equal([5, 7]);
  });

  it('changes nothing for a text that is no project', () => {
    const editor = open();
    refusal(() => editor.merge('{'));
    expect([editor.canUndo, editor.dirty]).to.deep.equal([false, false]);
  });
});
